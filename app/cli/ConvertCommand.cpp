#include "cli/Console.h"
#include "cli/LdtkOutput.h"
#include "cli/MapInput.h"
#include "tileweld/export/Export.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/project/WorldFile.h"

namespace tileweld::cli {
namespace {

class ConvertCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPath("IN", "", m_input, "A Tiled map (.tmx, .tmj, .json) or world, or an LDtk project");
        arguments.addPath("OUT", "", m_output,
                          "The map to write: .tmx, .tmj or .json; or the whole project: .ldtk");
        m_source.declare(arguments);
    }

    int run() override
    {
        if (isWorldFile(m_input) && m_source.level.empty()) {
            if (!isWorldFile(m_output)) {
                throw Error(
                    {m_input, "", "a world can only become another .world; choose a level with --level"});
            }
            writeFileAtomically(
                m_output, serializeWorld(readProjectFile(io::absolutePath(m_input), diskFiles()), m_output));
            return exitDone;
        }
        if (isLdtkName(m_output) && !m_source.level.empty()) {
            throw Error({m_output, "", "an LDtk project is written whole; leave out --level"});
        }
        if (isLdtkName(m_output)) {
            rewriteLdtk(m_input, m_output, m_source.options(), [](Map&) {});
            return exitDone;
        }
        const LoadedMap loaded = (isWorldFile(m_input) ? readMapOrWorld(m_input, m_source.options())
                                                       : readMap(m_input, m_source.options()));
        // The references are kept, so no missing file changes what is written.
        std::vector<Message> warnings = loaded.warnings;
        for (const MissingFile& missing : loaded.missing) {
            warnings.push_back(missing.message);
        }
        printWarnings(warnings);

        // A Tiled map may replace itself, but not a file that it needs, and a level not its LDtk project.
        std::error_code ignored;
        if (loaded.map.ldtkFile() != nullptr ||
            !std::filesystem::equivalent(loaded.map.path, m_output, ignored)) {
            refuseToOverwriteInput(m_output, loaded.map, loaded.sourceFiles);
        }
        const SerializedFile file = serializeMap(loaded.map, m_output);
        writeFileAtomically(m_output, file.bytes);
        printWarnings(file.warnings);
        return exitDone;
    }

private:
    std::filesystem::path m_input;
    std::filesystem::path m_output;
    SourceFlags m_source;
};

} // namespace

CommandEntry convertCommand()
{
    return {"convert",
            "Write a map as TMX or TMJ, or an LDtk project anew, by the extension of OUT",
            {"level.tmx level.tmj", "world.ldtk cave.tmx --level Cave"},
            std::make_unique<ConvertCommand>()};
}

} // namespace tileweld::cli
