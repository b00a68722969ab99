#include "editor/features/Editor.h"
#include "editor/features/animation/AnimationPreview.h"
#include "editor/features/tilesets/TilePicker.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/ImageCache.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QSpinBox>
#include <QToolButton>

namespace tileweld {
namespace {

/// Edits the frames of the current tile.
class AnimationPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(AnimationPanel)

public:
    explicit AnimationPanel(Editor& editor)
        : m_editor(editor), m_preview(new AnimationPreview(editor.images())), m_heading(wrappingLabel()),
          m_list(new QListWidget), m_duration(new QSpinBox), m_picker(new TilePicker(editor))
    {
        addActions();
        m_heading->setObjectName("animationHeading");
        m_list->setObjectName("frames");
        m_list->setAccessibleName(tr("Frames"));
        m_list->setViewMode(QListView::IconMode);
        m_list->setMovement(QListView::Static);
        m_list->setResizeMode(QListView::Adjust);
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setIconSize({frameIconSize, frameIconSize});
        m_list->setSpacing(2);
        m_picker->setAccessibleName(tr("Tiles to add as frames"));
        m_picker->setToolTip(tr("Click a tile to add it as a frame, or drag over several"));

        auto* middle = new QVBoxLayout;
        middle->addWidget(m_heading);
        middle->addWidget(m_list, 1);
        middle->addLayout(createButtons());
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(4);
        layout->addWidget(m_preview);
        layout->addLayout(middle, 3);
        layout->addWidget(m_picker, 2);

        connect(m_picker, &TilePicker::picked, this, &AnimationPanel::addFrames);
        connect(m_list, &QListWidget::itemSelectionChanged, this, &AnimationPanel::showChosenFrames);
        connect(&editor, &Editor::documentSwitched, this, &AnimationPanel::follow);
        connect(&editor, &Editor::selectionChanged, this, &AnimationPanel::follow);
        connect(&editor, &Editor::mapChanged, this, &AnimationPanel::follow);
        connect(&editor, &Editor::imagesChanged, this, &AnimationPanel::refresh);
        refresh();
    }

protected:
    bool event(QEvent* event) override
    {
        // Here they are about frames, and not the map's cells.
        if (const auto* key =
                event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
            key != nullptr && (key->matches(QKeySequence::Delete) || key->matches(QKeySequence::SelectAll))) {
            event->accept();
            return true;
        }
        return QWidget::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->matches(QKeySequence::Delete)) {
            removeFrames();
        } else {
            QWidget::keyPressEvent(event);
        }
    }

private:
    using Frames = std::vector<AnimationFrame>;
    static constexpr int frameIconSize = 40;

    void addActions()
    {
        m_editor.actions().add({.id = "animation.edit",
                                .text = tr("Edit Tile Animation"),
                                .menu = Menu::Tileset,
                                .section = 70,
                                .icon = "animation"},
                               [this] { m_editor.showDock("animation"); });
        m_editor.actions().add(
            {.id = "animation.fromSelection",
             .text = tr("Animate with Selected Tiles"),
             .menu = Menu::Tileset,
             .section = 70,
             .icon = "animation",
             .enabledIf = [this] { return m_editor.document()->selection().tileIds.size() > 1; }},
            [this] {
                edit(tr("Animate Tile"), [&](Frames& frames) {
                    frames.clear();
                    for (const int id : m_editor.document()->selection().tileIds) {
                        frames.push_back({id, m_duration->value()});
                    }
                });
                m_editor.showDock("animation");
            });
    }

    QLayout* createButtons()
    {
        constexpr int longestFrameMs = 3'600'000;
        m_duration->setObjectName("frameDuration");
        m_duration->setAccessibleName(tr("Frame duration"));
        m_duration->setToolTip(tr("How long the selected frames show, or all if none is selected"));
        m_duration->setRange(1, longestFrameMs);
        m_duration->setSingleStep(10);
        m_duration->setValue(100);
        m_duration->setSuffix(tr(" ms"));
        m_duration->setKeyboardTracking(false);
        connect(m_duration, &QSpinBox::valueChanged, this, &AnimationPanel::setDuration);

        auto* row = new QHBoxLayout;
        row->setSpacing(0);
        row->addWidget(m_duration);
        for (QToolButton* button : {iconButton("back", tr("Move Frames Earlier"), [this] { moveFrames(-1); }),
                                    iconButton("forward", tr("Move Frames Later"), [this] { moveFrames(1); }),
                                    iconButton("delete", tr("Remove Frames"), [this] { removeFrames(); })}) {
            row->addWidget(button);
            m_needFrames << button->defaultAction();
        }
        row->addStretch();
        row->addWidget(actionButton(m_editor.actions().find("animation.fromSelection")));
        return row;
    }

    Frames shownFrames() const
    {
        const Tile* tile = m_tileset->findTile(m_tileId);
        return tile != nullptr ? tile->animation : Frames();
    }

    /// Rising.
    std::vector<int> chosenRows() const
    {
        std::vector<int> rows;
        for (int row = 0; row < m_list->count(); ++row) {
            if (m_list->item(row)->isSelected()) {
                rows.push_back(row);
            }
        }
        return rows;
    }

    void choose(const std::vector<int>& rows)
    {
        for (int row = 0; row < m_list->count(); ++row) {
            m_list->item(row)->setSelected(std::ranges::binary_search(rows, row));
        }
    }

    void edit(const QString& text, const std::function<void(Frames&)>& change,
              const QString& mergeKey = {}) const
    {
        if (const auto tile = CurrentTile::of(m_editor)) {
            const auto changeMap = [&](Map& map) {
                Tileset& tileset = editTileset(map, tile->tilesetIndex);
                change(tileset.tiles[tile->id].animation);
                dropIfBlank(tileset, tile->id);
            };
            m_editor.document()->edit(text, changeMap, mergeKey);
        }
    }

    /// After the selected frames, or else at the end.
    void addFrames(const std::vector<int>& tileIds)
    {
        const std::vector<int> rows = chosenRows();
        int last = rows.empty() ? m_list->count() - 1 : rows.back();
        edit(tr("Add Frame"), [&](Frames& frames) {
            for (const int id : tileIds) {
                frames.insert(frames.begin() + ++last, {id, m_duration->value()});
            }
        });
        if (!rows.empty()) {
            choose({last});
        }
        m_list->scrollToItem(m_list->item(last));
    }

    void removeFrames()
    {
        const std::vector<int> rows = chosenRows();
        m_list->clearSelection();
        edit(tr("Remove Frames"), [&](Frames& frames) {
            for (int removed = 0; const int row : rows) {
                frames.erase(frames.begin() + row - removed++);
            }
        });
    }

    void moveFrames(int step)
    {
        std::vector<int> rows = chosenRows();
        if (rows.empty() || rows.front() + step < 0 || rows.back() + step >= m_list->count()) {
            return;
        }
        edit(tr("Move Frames"), [&](Frames& frames) {
            // The one in front goes first, and makes way for the next.
            for (std::size_t turn = 0; turn < rows.size(); ++turn) {
                int& row = rows[step < 0 ? turn : rows.size() - 1 - turn];
                std::iter_swap(frames.begin() + row, frames.begin() + row + step);
                row += step;
            }
        });
        choose(rows);
    }

    void setDuration(int milliseconds)
    {
        const std::vector<int> rows = chosenRows();
        const auto change = [&](Frames& frames) {
            for (int row = 0; AnimationFrame & frame : frames) {
                if (rows.empty() || std::ranges::binary_search(rows, row++)) {
                    frame.durationMs = milliseconds;
                }
            }
        };
        edit(tr("Change Frame Duration"), change,
             QString("duration of tile %1, frame %2").arg(m_tileId).arg(rows.empty() ? -1 : rows.front()));
    }

    void follow()
    {
        const auto tile = CurrentTile::of(m_editor);
        const int id = tile ? tile->id : -1;
        if (id == m_tileId && (!tile || tile->tileset == &*m_tileset)) {
            return;
        }
        if (std::exchange(m_tileId, id) != id) {
            m_list->clearSelection();
        }
        m_tileset = tile ? m_editor.document()->currentTileset()->tileset : Shared<Tileset>();
        refresh();
    }

    QIcon iconOfFrame(int tileId) const
    {
        QPixmap pixmap(2 * frameIconSize, 2 * frameIconSize);
        QPainter painter(&pixmap);
        drawFittedTile(painter, pixmap.rect(),
                       m_tileset->hasTile(tileId) ? m_editor.images().tile(*m_tileset, tileId)
                                                  : placeholderImage(pixmap.size()));
        painter.end();
        return pictureIcon(pixmap);
    }

    void refresh()
    {
        const Frames frames = shownFrames();
        const std::vector<int> rows = chosenRows();
        std::int64_t totalMs = 0;
        {
            const QSignalBlocker blocker(m_list);
            m_list->clear();
            for (const AnimationFrame& frame : frames) {
                auto* item =
                    new QListWidgetItem(iconOfFrame(frame.tileId), tr("%1 ms").arg(frame.durationMs), m_list);
                item->setToolTip(tr("Tile %1").arg(frame.tileId));
                totalMs += frame.durationMs;
            }
            choose(rows);
        }
        m_heading->setText(
            m_tileId < 0 ? tr("Select the tile to animate in the palette.")
            : frames.empty()
                ? tr("Tile %1. Click tiles on the right to add frames.").arg(m_tileId)
                : tr("Tile %1. Frames: %2, in %L3 ms").arg(m_tileId).arg(frames.size()).arg(totalMs));
        m_preview->setTile(m_tileset, m_tileId);
        m_picker->setTileset(m_tileset);
        showChosenFrames();
    }

    void showChosenFrames()
    {
        const std::vector<int> rows = chosenRows();
        for (QAction* action : std::as_const(m_needFrames)) {
            action->setEnabled(!rows.empty());
        }
        const Frames frames = shownFrames();
        if (const auto row = static_cast<std::size_t>(rows.empty() ? 0 : rows.front()); row < frames.size()) {
            const QSignalBlocker blocker(m_duration);
            m_duration->setValue(frames[row].durationMs);
        }
    }

    Editor& m_editor;
    Shared<Tileset> m_tileset;
    int m_tileId = -1;
    AnimationPreview* m_preview;
    QLabel* m_heading;
    QListWidget* m_list;
    QSpinBox* m_duration;
    TilePicker* m_picker;
    QList<QAction*> m_needFrames;
};

} // namespace

void installAnimationEditor(Editor& editor)
{
    editor.addDock({.id = "animation",
                    .title = AnimationPanel::tr("Tile Animation"),
                    .place = DockPlace::Bottom,
                    .shownAtFirst = false},
                   new AnimationPanel(editor));
}

} // namespace tileweld
