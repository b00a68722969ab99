#include "editor/features/Editor.h"
#include "editor/features/files/OpenTabs.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Recovery.h"
#include "editor/features/files/Samples.h"
#include "editor/shell/MainWindow.h"
#include "render/QtTypes.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

#include <algorithm>
#include <array>
#include <cstdio>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace {

using tileweld::Editor;

constexpr int exitBadUsage = 2;

/// A Windows program with a window has no console. Unless they are redirected, its words go to its caller's.
void joinConsoleOfCaller()
{
#ifdef Q_OS_WIN
    if (GetStdHandle(STD_OUTPUT_HANDLE) == nullptr && AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
        std::freopen("CONOUT$", "w", stdout);
        std::freopen("CONOUT$", "w", stderr);
    }
#endif
}

QStringList sampleNames()
{
    QStringList names;
    for (const tileweld::Sample& sample : tileweld::bundledSamples()) {
        names.append(sample.name);
    }
    return names;
}

void declareOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription(
        Editor::tr("Paint tile maps, and see, test and export their welded collision."));
    parser.addOption({{"h", "help"}, Editor::tr("Print this help.")});
    parser.addOption({{"v", "version"}, Editor::tr("Print the version.")});
    parser.addOption(
        {"sample", Editor::tr("Open a copy of a sample: %1.").arg(sampleNames().join(", ")), "NAME"});
    parser.addPositionalArgument(
        "MAP", Editor::tr("Maps, worlds, projects or folders. Without any, the last run's."), "[MAP...]");
}

/// Prints the help or the version if it is asked for. A QApplication would need a display for that.
bool answersWithoutWindow(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    declareOptions(parser);
    parser.parse(QCoreApplication::arguments());
    if (parser.isSet("help")) {
        const QString examples = Editor::tr("\nExamples:\n"
                                            "  tileweld --sample dungeon\n"
                                            "  tileweld level.tmx\n"
                                            "  tileweld cave.tmj world.ldtk\n\n"
                                            "`tileweld-cli --help` tells how to export without a window.\n");
        std::fputs(qPrintable(parser.helpText() + examples), stdout);
    } else if (parser.isSet("version")) {
        std::puts("tileweld " TILEWELD_VERSION);
    }
    return parser.isSet("help") || parser.isSet("version");
}

/// Qt would abort, and blame its plugins.
bool lacksDisplay([[maybe_unused]] int argc, [[maybe_unused]] char** argv)
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty) &&
           std::none_of(argv, argv + argc, [](std::string_view word) {
               return word.ends_with("-platform") || word.ends_with("-display");
           });
#else
    return false;
#endif
}

int refuseToStart(const QString& cause)
{
    std::fprintf(stderr, "tileweld: error: %s\n", qPrintable(cause));
    return exitBadUsage;
}

} // namespace

int main(int argc, char** argv)
{
    joinConsoleOfCaller();
    if (answersWithoutWindow(argc, argv)) {
        return 0;
    }
    if (lacksDisplay(argc, argv)) {
        return refuseToStart(Editor::tr("there is no display. tileweld-cli works without one."));
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("tileweld");
    QApplication::setApplicationName("tileweld");
    QApplication::setApplicationDisplayName("Tileweld");
    QApplication::setApplicationVersion(TILEWELD_VERSION);
    QApplication::setDesktopFileName("tileweld");
    QApplication::setWindowIcon(QIcon(":/icons/tileweld.svg"));

    // Only now are Qt's own options, such as -style, gone from the arguments.
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(QApplication::arguments())) {
        return refuseToStart(Editor::tr("%1\nSee `tileweld --help`.").arg(parser.errorText()));
    }
    for (const QString& name : parser.values("sample")) {
        if (!sampleNames().contains(name)) {
            return refuseToStart(Editor::tr("there is no sample \"%1\"; the samples are %2")
                                     .arg(name, sampleNames().join(", ")));
        }
    }

    tileweld::MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&editor = window.editor(), &parser] {
        for (const QString& name : parser.values("sample")) {
            tileweld::openSample(editor, name);
        }
        tileweld::offerRecovery(editor);
        for (const QString& file : parser.positionalArguments()) {
            tileweld::openFile(editor, tileweld::toPath(file));
        }
        if (!parser.isSet("sample") && parser.positionalArguments().isEmpty()) {
            tileweld::reopenTabsOfLastRun(editor);
        }
    });
    return QApplication::exec();
}
