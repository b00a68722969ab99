#include "cli/Console.h"
#include "cli/MapInput.h"
#include "render/MapPicture.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Export.h"

#include "render/ImageCache.h"
#include <QGuiApplication>
#include <QImage>
#include <set>

namespace tileweld::cli {
namespace {

bool hasTextObjects(const Map& map)
{
    bool isFound = false;
    for (const Map* level : map.withLevels()) {
        level->forEachObject(
            [&](const MapObject& object) { isFound = isFound || object.shape == ObjectShape::Text; });
    }
    return isFound;
}

/// Only fonts need an application object. This one opens no display.
std::unique_ptr<QGuiApplication> startFonts()
{
    static int count = 1;
    static std::string name = "tileweld-cli";
    static std::array<char*, 2> arguments{name.data(), nullptr};
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN) // Elsewhere only the system's own platform is deployed.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
    QGuiApplication::setDesktopSettingsAware(false);
    return std::make_unique<QGuiApplication>(count, arguments.data());
}

class RenderCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addPath("-o,--output", "OUT.png", m_output, "The picture to write");
        arguments.require("--output");
        arguments.addFlag("--no-collision", m_leavesOutCollision, "Draw the map alone");
        arguments.addNumber("--scale", "FACTOR", m_scale,
                            "Pixels of the picture per pixel of the map; 1 if not given");
    }

    int run() override
    {
        if (asciiLowercase(toUtf8(m_output.extension())) != ".png") {
            throw Error({.file = m_output, .cause = "the name of the picture must end in .png"});
        }
        if (m_scale.value_or(1) <= 0) {
            throw Error({.place = "--scale", .cause = "the factor must be above 0"});
        }
        LoadedMap loaded = m_input.read();
        for (MissingFile& missing : loaded.missing) {
            missing.affectsCollision = missing.affectsCollision && !m_leavesOutCollision;
        }
        const Map map = m_input.prepare(loaded);
        refuseToOverwriteInput(m_output, map, loaded.sourceFiles);
        ImageCache images;
        std::set<std::filesystem::path> unreadable;
        for (const Image* image : imagesOf(map)) {
            if ((image->path.empty() || diskFiles().exists(image->path)) && images.image(*image).isNull() &&
                unreadable.insert(image->path).second) {
                printWarnings({{image->path.empty() ? map.path : image->path,
                                image->path.empty() ? "an embedded picture" : "",
                                "this is no picture that can be read, so crosses stand in for it"}});
            }
        }
        const MapPicture picture(map, m_scale.value_or(1));

        const std::unique_ptr<QGuiApplication> fonts = hasTextObjects(map) ? startFonts() : nullptr;
        picture.save(m_output, m_leavesOutCollision ? Collision() : merge(map));
        return exitDone;
    }

private:
    MapInput m_input;
    std::filesystem::path m_output;
    bool m_leavesOutCollision = false;
    std::optional<double> m_scale;
};

} // namespace

CommandEntry renderCommand()
{
    return {"render",
            "Draw the map, with its collision on top, as a PNG",
            {"level.tmx -o level.png", "world.tmx -o overview.png --no-collision --scale 0.25"},
            std::make_unique<RenderCommand>()};
}

} // namespace tileweld::cli
