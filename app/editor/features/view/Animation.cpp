#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/Editor.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Sprites.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTimer>

namespace tileweld {

namespace {

/// Plays the current map's animated tiles.
class TileAnimator : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TileAnimator)

public:
    explicit TileAnimator(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        constexpr int tickMs = 20;
        m_clock.start();
        m_ticks.setInterval(tickMs);
        connect(&m_ticks, &QTimer::timeout, this, &TileAnimator::tick);
        connect(&editor, &Editor::documentSwitched, this, &TileAnimator::findAnimations);
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            if (changes.changesTilesets()) {
                findAnimations();
            }
        });
        editor.actions().addSetting(
            {.id = "view.animations", .text = tr("Play Tile &Animations"), .menu = Menu::View, .section = 20},
            true, [this](bool plays) {
                m_plays = plays;
                findAnimations();
            });
    }

private:
    void findAnimations()
    {
        m_animations.clear();
        if (m_plays && m_editor.document() != nullptr) {
            for (const MapTileset& entry : m_editor.document()->map().tilesets) {
                for (const auto& [id, tile] : entry.tileset->tiles) {
                    if (!tile.animation.empty()) {
                        m_animations.push_back(tile.animation);
                    }
                }
            }
        }
        if (m_animations.empty()) {
            m_ticks.stop();
            show(0);
        } else {
            m_ticks.start();
        }
    }

    void tick()
    {
        const qint64 now = m_clock.elapsed();
        const auto hasMoved = [&](const auto& frames) {
            return frameAt(frames, now) != frameAt(frames, m_shownMs);
        };
        if (std::ranges::any_of(m_animations, hasMoved)) {
            show(now);
        }
    }

    void show(qint64 milliseconds)
    {
        m_shownMs = milliseconds;
        m_editor.canvas().content().setTime(milliseconds);
    }

    Editor& m_editor;
    bool m_plays = true;
    std::vector<std::vector<AnimationFrame>> m_animations;
    QElapsedTimer m_clock;
    qint64 m_shownMs = 0;
    QTimer m_ticks;
};

} // namespace

void installAnimation(Editor& editor)
{
    new TileAnimator(editor);
}

} // namespace tileweld
