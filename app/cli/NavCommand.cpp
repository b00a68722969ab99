#include "cli/Command.h"
#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"

namespace tileweld::cli {
namespace {

class NavCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addNumber("--radius", "R", m_options.radius, "Of the agent, in pixels");
        arguments.require("--radius");
        arguments.addPath("-o,--output", "OUT", m_options.file,
                          "A .json, .tscn or .svg file; else JSON on standard output");
        m_input.declare(arguments);
    }

    int run() override
    {
        if (m_options.file == "-") {
            m_options.file.clear();
        }
        const auto format = std::ranges::find_if(exportFormats(), [this](const ExportFormat& known) {
            return known.isMesh && (!m_options.file.has_extension() || known.hasExtensionOf(m_options.file));
        });
        if (format == exportFormats().end()) {
            throw Error({m_options.file, "", "a navigation mesh is written as .json, .tscn or .svg"});
        }
        m_options.format = format->name;
        m_options.title = m_input.level();
        checkOptions(m_options);
        const LoadedMap loaded = m_input.read();
        refuseToOverwriteInput(m_options.file, loaded.map, loaded.sourceFiles);
        const Map map = m_input.prepare(loaded);
        ExportResult result;
        showingProgress("Building the mesh",
                        [&](Progress* progress) { result = exportCollision(map, {}, m_options, progress); });
        printWarnings(result.warnings);
        writeResult(m_options.file, result.bytes);
        return exitDone;
    }

private:
    MapInput m_input;
    ExportOptions m_options;
};

} // namespace

CommandEntry navCommand()
{
    return {"nav",
            "Write the navigation mesh of a top-down map, for an agent of some radius",
            {"level.tmx --radius 6 -o level.tscn", "game.world --radius 10"},
            std::make_unique<NavCommand>()};
}

} // namespace tileweld::cli
