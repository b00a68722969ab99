#include "editor/features/tilesets/Remapping.h"

#include "editor/features/Editor.h"
#include "editor/features/files/TilesetUsers.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/NoticeBar.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/Remaps.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QPushButton>
#include <QVBoxLayout>

namespace tileweld {
namespace {

/// One line for each map and template that uses the tileset.
QStringList listOfUsers(const Editor& editor, const Tileset& tileset, const std::filesystem::path& folder)
{
    const OpenProject& project = editor.project();
    QStringList lines;
    const auto add = [&](const QString& name, const QString& kind, bool isInStep) {
        lines << (isInStep ? Editor::tr("%1 (%2)")
                           : Editor::tr("%1 (%2): left out, as it missed an earlier remap"))
                     .arg(name, kind);
    };
    for (const auto& [id, map] : project.current().maps) {
        if (const int index = map->indexOfTileset(tileset.path); index >= 0) {
            const Document* document = editor.findDocument(id);
            const std::filesystem::path& file = project.fileState(id).path;
            add(file.empty() ? document->displayName() : toQt(file.lexically_proximate(folder)),
                document != nullptr ? Editor::tr("open map") : Editor::tr("map"),
                map->tilesets[index].onlyForTemplates ||
                    remapsFollowed(map->properties, tileset) == remapsOf(tileset));
        }
    }
    for (const auto& [file, content] : project.current().templates) {
        if (content->tileset == tileset.path) {
            add(toQt(file.lexically_proximate(folder)), Editor::tr("template"),
                remapsFollowed(content->object.properties, tileset) == remapsOf(tileset));
        }
    }
    lines.sort();
    return lines;
}

/// Offers to repair a map whose tileset was remapped while it was out of reach.
class MissedRemapNotice : public NoticeBar {
public:
    explicit MissedRemapNotice(Editor& editor) : NoticeBar("notice.remapped"), m_editor(editor)
    {
        addButton(Editor::tr("Remap Tiles"), [this] { answer(Editor::tr("Remap Tiles"), true); });
        addButton(Editor::tr("Keep Tile IDs"), [this] {
            answer(Editor::tr("Keep Tile IDs"), false);
        })->setToolTip(Editor::tr("Choose this if the map shows the right tiles now."));
        connect(&editor, &Editor::documentSwitched, this, &MissedRemapNotice::refresh);
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            if (changes.changesTilesets() || changes.before()->properties != changes.after()->properties) {
                refresh();
            }
        });
    }

private:
    void refresh()
    {
        const Document* document = m_editor.document();
        m_behind = document != nullptr ? tilesetsLeftBehind(document->map()) : std::vector<int>();
        if (m_behind.empty()) {
            hide();
        } else {
            present(
                Editor::tr("The tiles of “%1” were remapped without this map, so it may show the wrong ones.")
                    .arg(toQt(document->map().tilesets[m_behind.front()].tileset->name)));
        }
    }

    void answer(const QString& text, bool renumbers)
    {
        Document& document = *m_editor.document();
        document.editProject(
            text, [&](Project& project) { catchUp(project, document.id(), m_behind.front(), renumbers); });
        refresh();
    }

    Editor& m_editor;
    std::vector<int> m_behind;
};

} // namespace

bool confirmRemap(Editor& editor, const Document& document, int tilesetIndex)
{
    const Shared<Tileset> tileset = document.map().tilesets[tilesetIndex].tileset;
    if (tileset->path.empty()) {
        return true;
    }
    const std::optional<std::vector<Message>> unreadable = loadTilesetUsers(editor, document, tileset->path);
    if (!unreadable) {
        return false;
    }
    const std::filesystem::path folder =
        (document.filePath().empty() ? tileset->path : document.filePath()).parent_path();
    QStringList lines = listOfUsers(editor, *tileset, folder);
    for (Message problem : *unreadable) {
        problem.file = problem.file.lexically_proximate(folder);
        lines << Editor::tr("Left out: %1").arg(toQt(problem.text()));
    }
    if (lines.size() == 1) {
        return true;
    }
    QDialog dialog(&editor.window());
    dialog.setWindowTitle(Editor::tr("Remap Tiles"));
    QLabel* text = wrappingLabel();
    text->setText(
        Editor::tr("These files use “%1”. They are all remapped in one undo step, and written when you save. "
                   "A map elsewhere offers the same repair when it is next opened.")
            .arg(toQt(tileset->name)));
    auto* list = new QListWidget;
    list->setAccessibleName(Editor::tr("Files that use the tileset"));
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->addItems(lines);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(text);
    layout->addWidget(list);
    addDialogButtons(dialog).button(QDialogButtonBox::Ok)->setText(Editor::tr("&Remap"));
    resizeWithinScreen(dialog, {480, 320});
    return dialog.exec() == QDialog::Accepted;
}

void installMissedRemaps(Editor& editor)
{
    editor.addAboveCanvas(new MissedRemapNotice(editor));
}

} // namespace tileweld
