#include "cli/Command.h"

namespace tileweld::cli {

// Each is a file of its own.
CommandEntry exportCommand();
CommandEntry bakeCommand();
CommandEntry hitCommand();
CommandEntry infoCommand();
CommandEntry levelsCommand();
CommandEntry checkCommand();
CommandEntry reachCommand();
CommandEntry navCommand();
CommandEntry pathCommand();
CommandEntry renderCommand();
CommandEntry convertCommand();
CommandEntry automapCommand();

std::vector<CommandEntry> allCommands()
{
    std::vector<CommandEntry> commands;
    for (const auto make :
         {exportCommand, bakeCommand, hitCommand, infoCommand, levelsCommand, checkCommand, reachCommand,
          navCommand, pathCommand, convertCommand, automapCommand, renderCommand}) {
        commands.push_back(make());
    }
    return commands;
}

} // namespace tileweld::cli
