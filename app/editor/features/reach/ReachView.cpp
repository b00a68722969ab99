#include "editor/features/reach/ReachView.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/MarkPainter.h"
#include "editor/features/play/PlayerCharacter.h"
#include "editor/features/reach/JumpRuler.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"

#include <QPainter>
#include <QToolButton>

namespace tileweld {
namespace {

// They lie on the map's art, so they do not follow the theme.
constexpr std::array<QRgb, 3> accessColors{qRgb(255, 64, 84), qRgb(60, 235, 130), qRgb(255, 200, 40)};
constexpr std::array<QRgb, 4> gaitColors{qRgb(255, 255, 255), qRgb(90, 225, 255), qRgb(215, 150, 255),
                                         qRgb(255, 170, 80)};

QRgb colorOfAccess(reach::Access access)
{
    return accessColors.at(static_cast<std::size_t>(access));
}

std::vector<Marking> markingsOf(const reach::Reach& found, const Bounds& map)
{
    const reach::Terrain& terrain = *found.terrain;
    std::vector<Marking> markings;
    for (std::uint32_t foothold = 0; foothold < terrain.footholdCount(); ++foothold) {
        QPolygonF points = toQt(terrain.pointsOf(foothold));
        const Bounds bounds = toBounds(points.boundingRect());
        if (terrain.holdOf(foothold) != nullptr) {
            const double x = (bounds.left + bounds.right) / 2;
            points = {{x, bounds.top}, {x, bounds.bottom}};
        }
        // Nobody expects to stand on the roof of a closed level.
        if (found.reaches(foothold) || bounds.bottom > map.top) {
            markings.push_back({points, colorOfAccess(found.access[foothold])});
        }
    }
    const auto addBox = [&](const Bounds& box, QRgb color) {
        markings.push_back({QPolygonF(toQt(box)), color});
    };
    for (std::size_t index = 0; index < found.goals.size(); ++index) {
        addBox(grown(Bounds::at(found.goals[index].position), terrain.box.right),
               colorOfAccess(found.access[found.startIndex() + index]));
    }
    if (found.start) {
        addBox(moved(terrain.box, found.start->feet), qRgb(255, 255, 255));
    }
    return markings;
}

QString summaryOf(const reach::Reach& found)
{
    if (!found.start) {
        return asSentence(found.obstacle);
    }
    const auto missed =
        std::ranges::count(std::span(found.access).subspan(found.startIndex()), reach::Access::OutOfReach);
    return found.goals.empty() ? ReachView::tr("No object has must_reach.")
           : missed == 0
               ? ReachView::tr("Every goal is in reach.")
               : ReachView::tr("Goals out of reach: %L1 of %L2").arg(missed).arg(found.goals.size());
}

/// The goal or floor that a click there means, and the place on it.
std::optional<std::pair<std::uint32_t, Vec2>> targetNear(const reach::Reach& found, Vec2 place)
{
    const reach::Terrain& terrain = *found.terrain;
    for (std::uint32_t goal = 0; goal < found.goals.size(); ++goal) {
        if (found.goals[goal].isTouchedFrom(place + Vec2{0, terrain.box.height() / 2})) {
            return std::pair(found.startIndex() + goal, found.goals[goal].position);
        }
    }
    std::optional<std::pair<std::uint32_t, Vec2>> nearest;
    double least = 0.75 * terrain.box.height();
    for (const reach::Tread& tread : terrain.treads) {
        if (const Vec2 point = nearestOnSegment(place, tread.from, tread.to);
            distanceBetween(point, place) < least) {
            least = distanceBetween(point, place);
            nearest = {tread.floor, point};
        }
    }
    return nearest;
}

QString describeStages(const reach::Route& route)
{
    const std::array names{ReachView::tr("walks: %L1"), ReachView::tr("jumps: %L1"),
                           ReachView::tr("drops: %L1"), ReachView::tr("climbs: %L1")};
    QStringList parts;
    for (std::size_t gait = 0; gait < names.size(); ++gait) {
        if (const auto count =
                std::ranges::count(route.stages, static_cast<reach::Gait>(gait), &reach::Stage::gait);
            count > 0) {
            parts << names[gait].arg(count);
        }
    }
    return parts.join(", ");
}

ReachView::Answer answerAbout(const reach::Reach& found, std::uint32_t target, Vec2 place, Progress& progress)
{
    if (std::optional<reach::Route> route = reach::routeTo(found, target, place.x, &progress)) {
        const QString title = found.access[target] == reach::Access::Trap
                                  ? ReachView::tr("A trap, reached in %L1 s")
                                  : ReachView::tr("Reached in %L1 s");
        QStringList text{title.arg(route->seconds, 0, 'f', 1), describeStages(*route)};
        text.removeAll({});
        return {place, std::make_shared<const reach::Route>(std::move(*route)), {}, text};
    }
    const reach::Miss miss = reach::nearestMiss(found, target, &progress);
    return {place, nullptr, miss.jump, {ReachView::tr("Out of reach"), asSentence(miss.text)}};
}

} // namespace

ReachView::ReachView(Editor& editor)
    : LiveOverlay(editor,
                  {.id = "reach.show", .text = tr("Show Reach"), .menu = Menu::Collision, .section = 72},
                  {{colorOfAccess(reach::Access::Reachable), tr("reachable")},
                   {colorOfAccess(reach::Access::Trap), tr("trap")},
                   {colorOfAccess(reach::Access::OutOfReach), tr("out of reach")}}),
      m_search(
          [this](std::optional<Answer> answer) {
              if (m_answer || answer) {
                  this->editor().canvas().refresh();
              }
              m_answer = std::move(answer);
              runRouteIfReady();
          },
          [&editor](const QString& error) { editor.showStatus(error); })
{
    connect(&PlayerCharacter::of(editor), &PlayerCharacter::trialChanged, this, &ReachView::recompute);
    // The label stays in view, so it cannot scroll with the map.
    connect(&editor.canvas(), &Canvas::viewChanged, this, [this, &editor] {
        if (m_answer) {
            editor.canvas().refresh();
        }
    });
    ActionRegistry& actions = editor.actions();
    addToBar(actionButton(actions.add({.id = "reach.run",
                                       .text = tr("Run the Route"),
                                       .menu = Menu::Collision,
                                       .section = 72,
                                       .keys = {Qt::CTRL | Qt::Key_F5},
                                       .icon = "play"},
                                      [this] { runRoute(); })));
    addToBar(actionButton(&(new JumpRuler(editor, *this))->action()));
    addToBar(iconButton("character", tr("Show the character's figures"),
                        [&editor] { editor.showDock("character"); }));
}

LiveOverlay::Work ReachView::work()
{
    m_analyser = m_analyser ? m_analyser : std::make_shared<reach::Analyser>();
    return [this, analyser = m_analyser,
            character = PlayerCharacter::of(editor()).trial()](const Shared<Map>& map, Progress& progress) {
        const auto found =
            std::make_shared<const reach::Reach>(analyser->reachOf(map, {character}, &progress));
        return Result{markingsOf(*found, map->bounds()), summaryOf(*found), [this, found] {
                          m_reach = found;
                          findAnswer();
                          emit reachChanged();
                      }};
    };
}

void ReachView::forget()
{
    m_search.cancel();
    m_analyser.reset();
    m_reach.reset();
    m_place.reset();
    m_answer.reset();
    m_wantsToRun = false;
    emit reachChanged();
}

void ReachView::ask(std::optional<Vec2> place)
{
    show();
    m_place = place;
    findAnswer();
}

void ReachView::findAnswer()
{
    m_search.cancel();
    if (!m_reach) {
        return;
    }
    m_search.runNext([found = m_reach, place = m_place,
                      wantsRoute = m_wantsToRun](Progress& progress) -> std::optional<Answer> {
        if (place) {
            const auto target = targetNear(*found, *place);
            return target ? answerAbout(*found, target->first, target->second, progress)
                          : answerAbout(reach::withGoal(*found, reach::goalAt(*place, found->terrain->box),
                                                        &progress),
                                        static_cast<std::uint32_t>(found->access.size()), *place, progress);
        }
        for (std::uint32_t goal = 0; found->start && goal < found->goals.size(); ++goal) {
            if (found->reachesGoal(goal) == wantsRoute) {
                return answerAbout(*found, found->startIndex() + goal, found->goals[goal].position, progress);
            }
        }
        return std::nullopt;
    });
}

/// To the place that was asked about, or else to the first goal, once the route is that of the map as it is.
void ReachView::runRoute()
{
    show();
    m_wantsToRun = true;
    findAnswer();
}

void ReachView::runRouteIfReady()
{
    if (!isCurrent() || !std::exchange(m_wantsToRun, false)) {
        return;
    }
    if (m_answer && m_answer->route) {
        emit PlayerCharacter::of(editor()).routeRequested(m_answer->route);
    } else {
        editor().showStatus(tr("There is no route to run. Click a reachable place with the Route tool."));
        findAnswer();
    }
}

void ReachView::paint(QPainter& painter, const CanvasView& view)
{
    LiveOverlay::paint(painter, view);
    if (!m_answer) {
        return;
    }
    MarkPainter marks(painter, editor().canvas().visibleArea());
    for (const reach::Stage& stage :
         m_answer->route ? std::span(m_answer->route->stages) : std::span<const reach::Stage>()) {
        marks.polyline(screenTrackOf(stage.track, view.zoom),
                       {gaitColors.at(static_cast<std::size_t>(stage.gait)), 2.5});
    }
    if (const auto& route = m_answer->route; route && !route->stages.empty()) {
        marks.rectangle(moved(route->terrain->box, route->stages.back().track.back()), {.isDashed = true});
    }
    const QColor color =
        colorOfAccess(m_answer->route ? reach::Access::Reachable : reach::Access::OutOfReach);
    marks.dot(m_answer->place, color);
    Vec2 spoken = m_answer->place;
    if (m_answer->missedJump) {
        spoken = m_answer->missedJump->back();
        marks.line(m_answer->missedJump->front(), spoken, {color, 2.5, true});
        marks.dot(m_answer->missedJump->front(), Qt::white);
        marks.dot(spoken, color);
    }
    // Above, since most ways come from below.
    marks.label(spoken - Vec2{0, 64 / view.zoom}, m_answer->text);
}

} // namespace tileweld
