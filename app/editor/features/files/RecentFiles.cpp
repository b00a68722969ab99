#include "editor/features/files/RecentFiles.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/session/FileState.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

namespace tileweld {

namespace {

const QString recentFilesKey = "files/recent";

void rememberRecentFile(const Document* document)
{
    constexpr int kept = 12;
    if (const QString file = toQt(document->fileState().source); !file.isEmpty()) {
        QStringList files = recentFiles();
        files.removeAll(file);
        files.prepend(file);
        QSettings().setValue(recentFilesKey, files.mid(0, kept));
    }
}

void fillRecentMenu(Editor& editor, QMenu& menu)
{
    menu.clear();
    for (const QString& file : recentFiles()) {
        const QFileInfo info(file);
        const QString folder = menu.fontMetrics().elidedText(info.path(), Qt::ElideLeft, 320);
        menu.addAction(plainLabel(info.fileName()) + '\t' + plainLabel(folder), &editor,
                       [&editor, file] { openFile(editor, toPath(file)); });
    }
    menu.addSeparator();
    menu.addAction(Editor::tr("&Clear List"), [] { QSettings().remove(recentFilesKey); })
        ->setEnabled(!recentFiles().isEmpty());
}

} // namespace

QStringList recentFiles()
{
    return QSettings().value(recentFilesKey).toStringList();
}

void forgetRecentFile(const QString& file)
{
    QStringList files = recentFiles();
    files.removeAll(file);
    QSettings().setValue(recentFilesKey, files);
}

void installRecentFiles(Editor& editor)
{
    QObject::connect(&editor, &Editor::documentAdded, rememberRecentFile);
    QObject::connect(&editor, &Editor::documentSaved, rememberRecentFile);
    QObject::connect(&editor, &Editor::documentRemoved, rememberRecentFile);

    auto* menu = new QMenu(&editor.window());
    menu->setObjectName("recentFiles");
    QObject::connect(menu, &QMenu::aboutToShow, &editor, [&editor, menu] { fillRecentMenu(editor, *menu); });
    const ActionSpec spec{.id = "file.recent",
                          .text = Editor::tr("Open &Recent"),
                          .menu = Menu::File,
                          .section = 10,
                          .needs = Needs::Nothing};
    editor.actions().add(spec, [menu] { menu->popup(QCursor::pos()); })->setMenu(menu);
}

} // namespace tileweld
