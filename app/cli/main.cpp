#include "cli/Command.h"
#include "cli/CommandLine.h"
#include "cli/Console.h"
#include "render/ImageCache.h"

#ifdef Q_OS_WIN
#include <QCoreApplication>
#endif

namespace {

/// In UTF-8, without the program's name.
std::vector<std::string> wordsOf(int argc, char** argv)
{
#ifdef Q_OS_WIN
    // There `argv` has lost the letters that the code page lacks. Qt reads the wide command line.
    const QCoreApplication application(argc, argv);
    std::vector<std::string> words;
    for (const QString& word : QCoreApplication::arguments().mid(1)) {
        words.push_back(word.toStdString());
    }
    return words;
#else
    return {argv + 1, argv + argc};
#endif
}

} // namespace

int main(int argc, char** argv)
{
    tileweld::cli::prepareConsole();
    tileweld::measurePicturesWithQt();
    try {
        return tileweld::cli::runCommandLine(wordsOf(argc, argv));
    } catch (const std::exception&) {
        tileweld::cli::printCurrentError();
        return tileweld::cli::exitBadInput;
    }
}
