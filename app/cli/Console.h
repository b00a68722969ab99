#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Progress.h"

#include <functional>
#include <string_view>
#include <vector>

namespace tileweld::cli {

/// Before anything is printed.
void prepareConsole();

/// To standard output. Throws Error if it cannot be written.
void printResult(std::string_view text);

/// The same without a `file`. An ordinary file is replaced in one step; a pipe or device is written to.
void writeResult(const std::filesystem::path& file, std::string_view bytes);

/// These go to standard error.
void printMessage(std::string_view text);
void printWarnings(const std::vector<Message>& warnings);
void printError(const Message& error);
/// Runs `work`. On a terminal, a line shows how far it has got once it has taken a moment.
void showingProgress(std::string_view label, const std::function<void(Progress*)>& work);
/// To three decimals at most.
std::string roundedText(double number);

/// Prints the exception that is being handled.
void printCurrentError();

} // namespace tileweld::cli
