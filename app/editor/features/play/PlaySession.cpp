#include "editor/features/play/PlaySession.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/play/PlayerCharacter.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {
namespace {

Map asPlayed(Map map, bool isUnmerged)
{
    if (isUnmerged != (methodOf(map) == Method::PerTile)) {
        return withOverrides(std::move(map), {.method = isUnmerged ? Method::PerTile : Method::Exact});
    }
    return map;
}

/// Along one axis: how far the view must move to have the character in its middle part. It does not move past
/// the end of the map.
double shiftToFollow(double character, double viewStart, double viewEnd, double mapStart, double mapEnd)
{
    const double margin = (viewEnd - viewStart) / 3;
    const double shift = character - std::clamp(character, viewStart + margin, viewEnd - margin);
    return std::clamp(shift, std::min(mapStart - viewStart, 0.0), std::max(mapEnd - viewEnd, 0.0));
}

} // namespace

PlaySession::PlaySession(Editor& editor, Vec2 start, bool isUnmerged)
    : m_editor(editor), m_isUnmerged(isUnmerged), m_overlay(editor.canvas(), m_world),
      m_keys(editor, [this] { emit stopRequested(); }),
      m_loading([this](Loaded loaded) { takeLevel(std::move(loaded)); },
                [this](const QString& error) {
                    m_error = error;
                    takeLevel({});
                })
{
    constexpr int frameMs = 16;
    // A route holds only for the map and the character that it was found for.
    const auto startAfresh = [this] {
        m_world.leaveRoute();
        load();
    };
    connect(&editor, &Editor::mapChanged, this, startAfresh);
    connect(&PlayerCharacter::of(editor), &PlayerCharacter::trialChanged, this, startAfresh);
    connect(&m_frames, &QTimer::timeout, this, &PlaySession::tick);
    m_frames.setTimerType(Qt::PreciseTimer);
    m_frames.start(frameMs);
    m_clock.start();
    dropCharacter(start);
}

void PlaySession::dropCharacter(Vec2 point)
{
    m_world.dropCharacter(point);
    m_isFollowing = !m_editor.canvas().visibleArea().touches(Bounds::at(point));
    if (m_world.needsLevel()) {
        load();
    }
    m_overlay.refresh();
    emit stateChanged();
}

void PlaySession::runRoute(std::shared_ptr<const reach::Route> route)
{
    m_world.runRoute(std::move(route));
    m_overlay.refresh();
}

void PlaySession::dropBall(Vec2 point)
{
    if (!m_world.dropBall(point)) {
        m_editor.showStatus(tr("A ball needs room, and must be dropped near the character."));
    }
    m_overlay.refresh();
}

void PlaySession::setUnmerged(bool isUnmerged)
{
    m_isUnmerged = isUnmerged;
    load();
}

QString PlaySession::obstacle() const
{
    return m_world.isBuried() ? tr("There is no room here. Erase some, or drop the character elsewhere.")
                              : m_error;
}

void PlaySession::load()
{
    // A load under way is left to finish, or a long stroke would never reach the world.
    m_loading.runNext([map = m_editor.document()->map(), around = m_world.character().position(),
                       levelsIn = m_editor.document()->collision().surroundings().levelsIn,
                       isUnmerged = m_isUnmerged,
                       character = PlayerCharacter::of(m_editor).trial()](Progress& progress) {
        Map whole = map;
        if (levelsIn && methodOf(map) != Method::Dots) {
            whole.levels = levelsIn(PlayLevel::mostLoadedAround(map, around));
        }
        const Map played = asPlayed(whole, isUnmerged);
        Loaded loaded{std::make_shared<PlayLevel>(played, around, character, &progress)};
        if (methodOf(played) != methodOf(map) ||
            isConvex(playedExportOptions(played).shape.value_or(PieceShape::Outline))) {
            loaded.seams.emplace();
            for (const ExportGroup& group : loaded.level->geometry().groups) {
                loaded.seams->addEdgesOf(group);
            }
        }
        return loaded;
    });
}

void PlaySession::takeLevel(Loaded loaded)
{
    if (loaded.level) {
        m_error.clear();
        if (const std::size_t lost = loaded.level->lostPieces(); std::exchange(m_lostParts, lost) < lost) {
            m_editor.showStatus(tr("Pieces too long and thin for Box2D are left out: %L1").arg(lost));
        }
    }
    m_world.setLevel(std::move(loaded.level));
    m_overlay.setSeams(std::move(loaded.seams));
    m_overlay.refresh();
    emit stateChanged();
}

void PlaySession::tick()
{
    // After a stall the game slows down rather than leaps.
    constexpr double mostSteps = playStepsPerSecond / 10.0;
    const double seconds = static_cast<double>(m_clock.nsecsElapsed()) / 1e9;
    m_clock.start();
    if (!isWindowBusy()) {
        m_stepsDue = std::min(m_stepsDue + seconds * playStepsPerSecond, mostSteps);
        const int steps = static_cast<int>(m_stepsDue);
        m_stepsDue -= steps;
        advance(steps);
    }
}

void PlaySession::advance(int steps)
{
    const Vec2 before = m_world.character().position();
    const int fallsBefore = m_world.fallCount();
    const int deathsBefore = m_world.deathCount();
    const int arrivalsBefore = m_world.arrivalCount();
    const bool wasBuried = m_world.isBuried();
    for (int step = 0; step < steps; ++step) {
        m_world.step(m_keys.take());
    }
    if (m_world.needsLevel() && !isLoading() && m_error.isEmpty()) {
        load();
    }
    if (m_world.fallCount() != fallsBefore) {
        m_editor.showStatus(tr("The character left the map, and is back where it was dropped."));
    }
    if (m_world.deathCount() != deathsBefore) {
        m_editor.showStatus(tr("The character touched something deadly, and is back where it was dropped."));
    }
    if (m_world.arrivalCount() != arrivalsBefore) {
        m_editor.showStatus(tr("The character has arrived."));
    }
    if (m_world.isBuried() != wasBuried) {
        emit stateChanged();
    }
    // A character at rest lets the user look elsewhere.
    const Vec2 moved = (m_world.character().position() - before) * m_editor.canvas().zoom();
    m_isFollowing = m_isFollowing || std::hypot(moved.x, moved.y) > 0.25;
    m_overlay.refresh();
    followCharacter();
}

void PlaySession::followCharacter()
{
    Canvas& canvas = m_editor.canvas();
    const std::optional<PointerEvent> pointer = canvas.pointer();
    // Scrolling under a pressed brush would paint.
    if (!m_isFollowing || m_world.level() == nullptr || (pointer && pointer->buttons != Qt::NoButton)) {
        return;
    }
    const Vec2 at = m_world.character().position();
    const Bounds view = canvas.visibleArea();
    const Bounds map = m_world.areaToShow();
    const double easing = 0.2 * canvas.zoom();
    const QPoint shift = toQt(Vec2{shiftToFollow(at.x, view.left, view.right, map.left, map.right),
                                   shiftToFollow(at.y, view.top, view.bottom, map.top, map.bottom)} *
                              easing)
                             .toPoint();
    m_isFollowing = !shift.isNull();
    if (m_isFollowing) {
        canvas.panBy(shift);
    }
}

} // namespace tileweld
