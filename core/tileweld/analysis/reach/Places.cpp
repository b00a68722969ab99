#include "tileweld/analysis/reach/Places.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Owner.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/objects/PlacedObject.h"

namespace tileweld::reach {
namespace {

struct LevelObject {
    const Map& level;
    const Shared<MapObject>& object;
    Vec2 offset;

    /// In the pixels of the whole.
    PlacedObject placed() const { return PlacedObject::onMap(level, object, offset); }
    Owner owner() const { return Owner::ofObject(level, *object); }

    bool isGoal() const { return parseSwitch(owner().find("must_reach").value_or("")).value_or(false); }

    std::string label(const Map& whole) const
    {
        const std::string name = object->name.empty() ? owner().className : object->name;
        return (name.empty() ? "object " + std::to_string(object->id) : inQuotes(name)) +
               (whole.levels.empty() ? "" : " in level " + inQuotes(level.name()));
    }
};

void forEachLevelObject(const Map& map, const std::function<void(const LevelObject&)>& visit)
{
    for (const Map* level : map.withLevels()) {
        for (const PlacedLayer& placed : level->allLayers()) {
            if (const auto* layer = placed.layer->as<ObjectLayer>()) {
                for (const Shared<MapObject>& object : *layer->objects) {
                    visit({*level, object, placed.offset});
                }
            }
        }
    }
}

/// Touching counts, though a flight keeps its clearance from the wall that a goal lies on.
Zone zoneTouching(std::span<const Vec2> points, const Bounds& box)
{
    return Zone::touching(points, grown(box, toPixels(1)));
}

} // namespace

std::optional<Start> startOf(const Map& map)
{
    constexpr std::array<std::string_view, 3> words{"start", "spawn", "player"};
    std::optional<Start> start;
    std::size_t best = words.size();
    forEachLevelObject(map, [&](const LevelObject& each) {
        const std::string className = best > 0 ? each.owner().classOrType() : "";
        for (std::size_t rank = 0; rank < best; ++rank) {
            if (isSameSettingName(className, words[rank]) ||
                isSameSettingName(each.object->name, words[rank])) {
                const Bounds bounds = each.placed().bounds();
                start = {"the start " + each.label(map), {centreOf(bounds).x, bounds.bottom}};
                best = rank;
            }
        }
    });
    return start;
}

std::vector<Goal> goalsOf(const Map& map, const Bounds& box, std::optional<Vec2> start)
{
    std::vector<Goal> goals;
    forEachLevelObject(map, [&](const LevelObject& each) {
        if (!each.isGoal()) {
            return;
        }
        const PlacedObject placed = each.placed();
        Goal goal{"the goal " + each.label(map), each.level.name() + ' ' + std::to_string(each.object->id),
                  centreOf(placed.bounds())};
        goal.name = each.object->name;
        goal.objectId = each.object->id;
        goal.level = each.level.name();
        std::vector<Vec2> outline = placed.outline();
        if (each.object->shape == ObjectShape::Polygon) {
            outline.push_back(outline.front());
            // From anywhere else, the way in leads over an edge.
            if (start && placed.distanceTo(*start) == 0) {
                goal.zones.push_back(zoneTouching({&*start, 1}, box));
            }
        }

        for (std::size_t index = 0; placed.hasPoints() && index + 1 < outline.size(); ++index) {
            goal.zones.push_back(zoneTouching(std::span(outline).subspan(index, 2), box));
        }
        if (goal.zones.empty()) {
            goal.zones.push_back(zoneTouching(outline, box));
        }
        goals.push_back(std::move(goal));
    });
    return goals;
}

Goal goalAt(Vec2 point, const Bounds& box)
{
    return {"the point " + pointText(point), "", point, {zoneTouching({&point, 1}, box)}};
}

std::string pointText(Vec2 point)
{
    const auto text = [](double pixels) { return formatNumber(std::round(pixels * 100) / 100 + 0.0); };
    return '(' + text(point.x) + ", " + text(point.y) + ')';
}

} // namespace tileweld::reach
