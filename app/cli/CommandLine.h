#pragma once

#include <string>
#include <vector>

namespace tileweld::cli {

/// Runs the command that `words` ask for, which do not include the program's name. Returns the exit status.
/// Throws Error for bad input or usage.
int runCommandLine(const std::vector<std::string>& words);

} // namespace tileweld::cli
