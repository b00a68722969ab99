#include "editor/features/Editor.h"
#include "editor/features/tilesets/SheetSizeNotice.h"
#include "editor/features/tilesets/TilePalette.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace tileweld {
namespace {

/// The dock around the palette.
class TilesetPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TilesetPanel)

public:
    explicit TilesetPanel(Editor& editor)
        : m_editor(editor), m_chooser(narrowComboBox(tr("Tileset"))),
          m_zoom(narrowComboBox(tr("Palette zoom"))), m_palette(new TilePalette(editor)),
          m_invitation(createInvitation())
    {
        editor.actions().addSetting({.id = "tileset.showShapes",
                                     .text = tr("Show &Shapes in the Palette"),
                                     .menu = Menu::Tileset,
                                     .section = 80,
                                     .icon = "collision",
                                     .needs = Needs::Nothing},
                                    true, [this](bool shown) { m_palette->setShowsShapes(shown); });

        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(2);
        layout->addLayout(createTopRow());
        layout->addWidget(new SheetSizeNotice(editor));
        layout->addWidget(m_palette, 1);
        layout->addWidget(m_invitation, 1);
        layout->addLayout(createBottomRow());

        m_palette->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(m_palette, &QWidget::customContextMenuRequested, this, &TilesetPanel::showMenu);
        connect(m_palette, &TilePalette::tileActivated, action("shapes.edit"), &QAction::trigger);
        connect(&editor, &Editor::documentSwitched, this, &TilesetPanel::refresh);
        connect(&editor, &Editor::selectionChanged, this, &TilesetPanel::refresh);
        connect(&editor, &Editor::mapChanged, this, &TilesetPanel::refresh);
        refresh();
    }

private:
    QAction* action(const QString& id) const { return m_editor.actions().find(id); }

    QLayout* createTopRow()
    {
        connect(m_chooser, &QComboBox::activated, this,
                [this](int index) { selectTiles(*m_editor.document(), index, {}); });
        auto* row = new QHBoxLayout;
        row->addWidget(m_chooser, 1);
        for (const char* id : {"tileset.new", "tileset.add", "tileset.remove"}) {
            row->addWidget(actionButton(action(id)));
        }
        return row;
    }

    QLayout* createBottomRow()
    {
        m_zoom->addItem(tr("Fit"));
        for (const int percent : {25, 50, 100, 200, 300, 400}) {
            m_zoom->addItem(tr("%1%").arg(percent), percent / 100.0);
        }
        connect(m_zoom, &QComboBox::activated, this, [this](int index) {
            m_palette->setFixedZoom(index == 0 ? std::nullopt
                                               : std::optional(m_zoom->itemData(index).toDouble()));
        });
        connect(m_palette, &TilePalette::zoomChanged, this, [this] {
            const std::optional<double> zoom = m_palette->fixedZoom();
            m_zoom->setPlaceholderText(tr("%1%").arg(qRound(zoom.value_or(1) * 100)));
            m_zoom->setCurrentIndex(zoom ? m_zoom->findData(*zoom) : 0);
        });
        QToolButton* edit = actionButton(action("shapes.edit"));
        edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        edit->setMinimumWidth(edit->sizeHint().width() / 2); // In a narrow panel its text gives way.

        auto* row = new QHBoxLayout;
        row->addWidget(edit);
        row->addStretch();
        row->addWidget(actionButton(action("tileset.showShapes")));
        row->addWidget(m_zoom);
        return row;
    }

    QWidget* createInvitation()
    {
        auto* invitation = new QWidget;
        QLabel* text = wrappingLabel(tr("Drop an image on the window to make a tileset of it."));
        text->setAlignment(Qt::AlignCenter);
        auto* layout = new QVBoxLayout(invitation);
        layout->addStretch();
        layout->addWidget(text);
        layout->addWidget(textButton(tr("New Tileset…"), [this] { action("tileset.new")->trigger(); }), 0,
                          Qt::AlignCenter);
        layout->addStretch();
        return invitation;
    }

    void showMenu(QPoint position)
    {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const QString id :
             {"shapes.edit", "", "shapes.full", "shapes.trace", "shapes.apply", "shapes.copy", "shapes.paste",
              "shapes.clear", "shapes.adds", "", "animation.edit", "animation.fromSelection", "",
              "tileset.addImages", "tileset.removeTiles"}) {
            if (id.isEmpty()) {
                menu->addSeparator();
            } else if (action(id)->isEnabled()) {
                menu->addAction(action(id));
            }
        }
        menu->popup(m_palette->viewport()->mapToGlobal(position));
    }

    void refresh()
    {
        const Document* document = m_editor.document();
        QStringList names;
        if (document != nullptr) {
            for (const MapTileset& entry : document->map().tilesets) {
                const Tileset& tileset = *entry.tileset;
                names << (tileset.missing ? tr("%1 (missing)").arg(toQt(tileset.path.filename()))
                                          : toQt(tileset.name));
            }
        }
        if (names != m_names) {
            m_names = names;
            m_chooser->clear();
            m_chooser->addItems(names);
        }
        m_chooser->setCurrentIndex(document != nullptr ? document->selection().tilesetIndex : -1);
        m_chooser->setEnabled(!names.isEmpty());
        m_palette->setVisible(!names.isEmpty());
        m_invitation->setVisible(names.isEmpty());
    }

    Editor& m_editor;
    QComboBox* m_chooser;
    QComboBox* m_zoom;
    TilePalette* m_palette;
    QWidget* m_invitation;
    QStringList m_names;
};

} // namespace

/// After installTileShapes, whose actions the panel shows.
void installTilesets(Editor& editor)
{
    new TilesetCommands(editor);
    editor.addDock({.id = "tilesets", .title = TilesetPanel::tr("Tilesets"), .place = DockPlace::RightBottom},
                   new TilesetPanel(editor));
}

} // namespace tileweld
