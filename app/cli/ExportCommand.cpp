#include "AtomicFile.h"
#include "Console.h"
#include "Export.h"
#include "MapInput.h"
#include "Merger.h"

namespace tileweld::cli {
namespace {

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addPath("-o,--output", "OUT", m_options.file, "The file to write; else standard output");
        arguments.addText("--format", "F", m_options.format, "By default, what the extension of OUT says");
    }

    int run() override
    {
        const LoadedMap loaded = m_input.read();
        const Map map = m_input.prepare(loaded);
        refuseToOverwriteInput(m_options.file, map, loaded.sourceFiles);
        const ExportResult result = exportCollision(map, traceOutlines(merge(map)), m_options);
        printWarnings(result.warnings);
        if (m_options.file.empty()) {
            printResult(result.bytes);
        } else {
            writeFileAtomically(m_options.file, result.bytes);
        }
        return exitDone;
    }

private:
    MapInput m_input;
    ExportOptions m_options;
};

} // namespace

CommandEntry exportCommand()
{
    return {"export",
            "Write a map's collision for a game engine",
            {"level.tmx -o level.collision.json"},
            std::make_unique<ExportCommand>()};
}

} // namespace tileweld::cli
