#include "cli/Command.h"
#include "cli/CommandLine.h"
#include "cli/Console.h"

#include "render/ImageCache.h"
#include <csignal>

int main(int argc, char** argv)
{
    // A closed pipe or a file size quota is then a failed write, with a message, and not a silent death.
#if defined(SIGPIPE) && defined(SIGXFSZ)
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    tileweld::measurePicturesWithQt();
    try {
        return tileweld::cli::runCommandLine({argv + 1, argv + argc});
    } catch (const std::exception&) {
        tileweld::cli::printCurrentError();
        return tileweld::cli::exitBadInput;
    }
}
