#pragma once

#include "cli/Arguments.h"

#include <memory>

namespace tileweld::cli {

constexpr int exitDone = 0;
constexpr int exitFoundProblems = 1;
constexpr int exitBadInput = 2;

constexpr const char* programSummary =
    "Welds a tile map's collision shapes into seamless polygons, and tests and exports them.";
constexpr const char* exitStatusHelp =
    "The exit status is 0 when done, 1 for a problem, a stale file, a broken rule map or a place "
    "out of reach, and 2 for bad input or usage.";

/// One verb of tileweld-cli. The table in Commands.cpp lists them.
class Command {
public:
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;
    /// Returns the exit status. Throws Error for bad input.
    virtual int run() = 0;
};

struct CommandEntry {
    std::string name;
    std::string summary;
    std::vector<std::string> examples; ///< What follows the command's name.
    std::unique_ptr<Command> command;
};

std::vector<CommandEntry> allCommands();

} // namespace tileweld::cli
