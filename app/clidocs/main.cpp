#include "cli/Console.h"
#include "clidocs/CliDocs.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Replacing.h"

using namespace tileweld;
using namespace tileweld::cli;

namespace {

DescribedCommand describe(const CommandEntry& entry)
{
    static bool asksForHelp = false;
    Arguments arguments;
    entry.command->declare(arguments);
    arguments.addFlag("-h,--help", asksForHelp, "Print the command's options, with examples");
    DescribedCommand described{&entry};
    for (const Argument& argument : arguments.all()) {
        (argument.isPositional() ? described.positionals : described.options).push_back(argument);
    }
    return described;
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const std::filesystem::path folder = pathFromUtf8(argc > 1 ? argv[1] : ".");
        const std::vector<CommandEntry> entries = allCommands();
        Reference commands;
        for (const CommandEntry& entry : entries) {
            commands.push_back(describe(entry));
        }
        writeFileAtomically(folder / "tileweld-cli.1", manPage(commands));
        writeFileAtomically(folder / "tileweld-cli.bash", bashCompletion(commands));
        writeFileAtomically(folder / "_tileweld-cli", zshCompletion(commands));
        writeFileAtomically(folder / "tileweld-cli.fish", fishCompletion(commands));
        return exitDone;
    } catch (const std::exception&) {
        printCurrentError();
        return exitBadInput;
    }
}
