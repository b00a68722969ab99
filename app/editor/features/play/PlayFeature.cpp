#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/play/PlayBar.h"
#include "editor/features/play/PlaySession.h"
#include "editor/features/play/PlayerCharacter.h"
#include "editor/session/LiveCollision.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/geometry/CoordinateLimit.h"

#include <QLayout>

namespace tileweld {
namespace {

bool asksForPerTile(const Map& map)
{
    return statedMethod(map.properties) == Method::PerTile;
}

/// The play test's commands, which start and stop its session.
class PlayCommands : public QObject {
public:
    explicit PlayCommands(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        addActions();
        m_bar = new PlayBar(editor.actions());
        editor.addAboveCanvas(m_bar);
        connect(&PlayerCharacter::of(editor), &PlayerCharacter::routeRequested, this,
                [this](const std::shared_ptr<const reach::Route>& route) {
                    dropCharacter(route->start.feet - Vec2{0, route->figures.height / 2});
                    m_topDown->setChecked(false);
                    m_session->runRoute(route);
                });
        connect(&editor, &Editor::documentSwitched, this, [this] { stop(false); });
        connect(&editor, &Editor::documentRemoved, this,
                [this](Document* document) { m_isTopDown.erase(document); });
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            const Map& previous = *changes.before();
            const bool isPerTile = asksForPerTile(m_editor.document()->map());
            if (m_session && isPerTile != asksForPerTile(previous)) {
                m_perTile->setChecked(isPerTile);
            }
        });
    }

private:
    void addActions()
    {
        const auto spec = [this](const char* id, const QString& text, const QKeySequence& key) {
            return ActionSpec{.id = id,
                              .text = text,
                              .menu = Menu::Collision,
                              .section = 70,
                              .keys = {key},
                              .enabledIf = [this] { return m_session != nullptr; }};
        };
        ActionRegistry& actions = m_editor.actions();
        ActionSpec drop = spec("play.drop", PlayBar::tr("Pla&y Test"), Qt::Key_F5);
        drop.icon = "play";
        drop.enabledIf = {};
        drop.onToolBar = true;
        actions.add(drop, [this] { dropCharacter(placeToDrop()); })
            ->setWhatsThis(
                PlayBar::tr("Drops a character at the start or the pointer, to steer with the arrow keys"));
        actions.add(spec("play.ball", PlayBar::tr("Drop a &Ball"), Qt::Key_F6), [this] { dropBall(); });
        m_perTile = actions.addSwitch(spec("play.perTile", PlayBar::tr("Play Per Tile"), Qt::Key_F7), false,
                                      [this](bool isOn) {
                                          if (m_session) {
                                              m_session->setUnmerged(isOn);
                                          }
                                      });
        m_perTile->setWhatsThis(
            PlayBar::tr("Plays on unmerged shapes, to feel their seams. The map is not changed"));
        m_topDown = actions.addSwitch(spec("play.topDown", PlayBar::tr("Play Top-Down"), Qt::Key_F8), false,
                                      [this](bool) { showStyle(); });
        actions.add(spec("play.stop", PlayBar::tr("Stop Play Test"), Qt::SHIFT | Qt::Key_F5),
                    [this] { stop(true); });
    }

    /// A play test begins at the level's start. From then on, or without one, the pointer says where.
    Vec2 placeToDrop() const
    {
        const Canvas& canvas = m_editor.canvas();
        const std::optional<reach::Start> start =
            m_session && canvas.pointer() ? std::nullopt : reach::startOf(m_editor.document()->map());
        if (start && isWithinCoordinateLimit(Bounds::at(start->feet))) {
            return start->feet - Vec2{0, PlayerCharacter::of(m_editor).figures().height / 2};
        }
        const Vec2 point = canvas.pointer() ? canvas.pointer()->pixel : canvas.center();
        const Document& document = *m_editor.document();
        const Bounds map = mapBounds(document.map());
        // Beside or below a lone map it would fall for ever.
        const double margin = std::min(document.map().grid.tileHeight / 2.0, map.width() / 4);
        return document.collision().surroundings().levelsIn
                   ? point
                   : Vec2{std::clamp(point.x, map.left + margin, map.right - margin),
                          std::min(point.y, map.bottom - margin)};
    }

    void dropCharacter(Vec2 point)
    {
        Canvas& canvas = m_editor.canvas();
        zoomInToPlay();
        canvas.setFocus();
        if (m_session) {
            m_session->dropCharacter(point);
            return;
        }
        const Document& document = *m_editor.document();
        const bool looksTopDown = document.map().grid.orientation != Orientation::Orthogonal;
        m_topDown->setChecked(m_isTopDown.try_emplace(&document, looksTopDown).first->second);
        m_perTile->setChecked(asksForPerTile(document.map()));
        m_session = std::make_unique<PlaySession>(m_editor, point, m_perTile->isChecked());
        m_session->setParent(this);
        connect(m_session.get(), &PlaySession::stateChanged, this, &PlayCommands::showStyle);
        // Queued, since the session's own key filter asks for it.
        connect(m_session.get(), &PlaySession::stopRequested, m_editor.actions().find("play.stop"),
                &QAction::trigger, Qt::QueuedConnection);
        showStyle();
        showBar(true);
        m_editor.actions().updateEnabled();
    }

    void dropBall()
    {
        const std::optional<PointerEvent> pointer = m_editor.canvas().pointer();
        const Character& character = m_session->world().character();
        const Vec2 ahead = Vec2{1.0 * character.facing(), -1} * m_editor.document()->map().grid.tileHeight;
        m_session->dropBall(pointer ? pointer->pixel : character.position() + ahead);
    }

    /// From a view so far out that the character would be a speck.
    void zoomInToPlay()
    {
        constexpr double leastScreenPixelsPerTile = 10;
        constexpr double goodScreenPixelsPerTile = 32;
        const Grid& grid = m_editor.document()->map().grid;
        const double tile = std::min(grid.tileWidth, grid.tileHeight);
        if (tile * m_editor.canvas().zoom() < leastScreenPixelsPerTile) {
            m_editor.canvas().setZoom(std::exp2(std::round(std::log2(goodScreenPixelsPerTile / tile))));
        }
    }

    void showStyle()
    {
        if (m_session) {
            const bool isTopDown = m_isTopDown[m_editor.document()] = m_topDown->isChecked();
            m_session->setStyle(isTopDown ? PlayStyle::TopDown : PlayStyle::Platformer);
            m_bar->describe(isTopDown, m_session->obstacle());
        }
    }

    void stop(bool keepsView)
    {
        if (!m_session) {
            return;
        }
        m_session.reset();
        m_perTile->setChecked(false);
        if (keepsView) {
            showBar(false);
        } else {
            m_bar->hide();
        }
        m_editor.actions().updateEnabled();
    }

    /// The map stays where it is on the screen, though the canvas's top edge moves.
    void showBar(bool isShown)
    {
        Canvas& canvas = m_editor.canvas();
        const int top = canvas.y();
        canvas.panBy({}); // Or a view that was fitted would be fitted again.
        m_bar->setVisible(isShown);
        m_bar->parentWidget()->layout()->activate();
        canvas.panBy({0, canvas.y() - top});
    }

    Editor& m_editor;
    QAction* m_perTile = nullptr;
    QAction* m_topDown = nullptr;
    PlayBar* m_bar = nullptr;
    std::map<const Document*, bool> m_isTopDown;
    std::unique_ptr<PlaySession> m_session;
};

} // namespace

void installPlayTest(Editor& editor)
{
    new PlayCommands(editor);
}

} // namespace tileweld
