#include "QtTypes.h"
#include "files/Opening.h"
#include "files/Recovery.h"
#include "window/Editor.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTimer>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("tileweld");
    QApplication::setApplicationName("tileweld");
    QApplication::setApplicationDisplayName("Tileweld");
    QApplication::setApplicationVersion(TILEWELD_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/tileweld.svg"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        tileweld::Editor::tr("Paint tile maps, and see, test and export their welded collision."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "MAP", tileweld::Editor::tr("Tiled maps or LDtk projects. Without one, a sample opens."), "[MAP...]");
    parser.process(application);

    tileweld::MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&editor = window.editor(), files = parser.positionalArguments()] {
        tileweld::offerRecovery(editor);
        for (const QString& file : files) {
            tileweld::openFile(editor, tileweld::toPath(file));
        }
        if (files.isEmpty() && editor.documents().empty()) {
            tileweld::openSample(editor);
        }
    });
    return QApplication::exec();
}
