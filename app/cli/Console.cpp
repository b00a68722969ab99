#include "cli/Console.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Replacing.h"

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <future>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <csignal>
#include <unistd.h>
#endif

namespace tileweld::cli {

void prepareConsole()
{
#ifdef _WIN32
    // A redirected export has the bytes of a written one, and names show in any script.
    _setmode(_fileno(stdout), _O_BINARY);
    static const UINT codePageBefore = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePageBefore); });
#else
    // A closed pipe or a file size quota is then a failed write, with a message, and not a silent death.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void printResult(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error({.cause = "cannot write to standard output: " + std::generic_category().message(errno)});
    }
}

void writeResult(const std::filesystem::path& file, std::string_view bytes)
{
    std::error_code absent;
    if (file.empty()) {
        printResult(bytes);
    } else if (!std::filesystem::is_fifo(file, absent) && !std::filesystem::is_character_file(file, absent)) {
        writeFileAtomically(file, bytes);
    } else if (std::ofstream stream(file, std::ios::binary); !(stream << bytes << std::flush)) {
        throw Error({.file = file, .cause = "cannot be written: " + std::generic_category().message(errno)});
    }
}

void printMessage(std::string_view text)
{
    std::fprintf(stderr, "tileweld-cli: %.*s\n", static_cast<int>(text.size()), text.data());
}

void printWarnings(const std::vector<Message>& warnings)
{
    for (const Message& warning : warnings) {
        printMessage("warning: " + warning.text());
    }
}

void printError(const Message& error)
{
    printMessage("error: " + error.text());
}

void showingProgress(std::string_view label, const std::function<void(Progress*)>& work)
{
    if (isatty(fileno(stderr)) == 0) {
        work(nullptr);
        return;
    }
    Progress progress;
    std::future<void> done = std::async(std::launch::async, work, &progress);
    int shown = 0;
    while (done.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready) {
        shown = std::fprintf(stderr, "\r%.*s: %3.0f%% of this step; Ctrl+C stops",
                             static_cast<int>(label.size()), label.data(), 100 * progress.fraction());
    }
    if (shown > 0) {
        std::fprintf(stderr, "\r%*s\r", shown, "");
    }
    done.get();
}

std::string roundedText(double number)
{
    return formatNumber(std::round(number * 1000) / 1000 + 0.0); // Adding zero turns -0 into 0.
}

void printCurrentError()
{
    try {
        throw;
    } catch (const std::bad_alloc&) {
        printMessage("error: there is not enough memory for this map");
    } catch (const std::exception& error) {
        printMessage(std::string("error: ") + error.what());
    }
}

} // namespace tileweld::cli
