#include "tileweld/analysis/reach/Places.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Owner.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/model/Placement.h"

namespace tileweld::reach {
namespace {

struct PlacedObject {
    const Map& level;
    const MapObject& object;
    Vec2 offset;

    /// In the pixels of the whole.
    std::vector<Vec2> outline() const
    {
        const Transform shift = Transform::translation(offset);
        if (const TileRef tile = level.tileOf(object.gid); tile.tileset != nullptr) {
            const Transform box = tileObjectBox(level.grid, tile, object).then(shift);
            const Vec2 size = drawnSize(tile, object);
            return {box(Vec2{}), box(Vec2{size.x, 0}), box(size), box(Vec2{0, size.y})};
        }
        const Transform transform = objectTransform(object, level.grid.projection()).then(shift);
        const std::vector<Vec2> points = objectOutline(object, transform);
        return points.empty() ? std::vector{transform(Vec2{})} : points;
    }

    Bounds bounds() const
    {
        Bounds around;
        std::ranges::for_each(outline(), [&](Vec2 point) { around.include(point); });
        return around;
    }

    bool isGoal() const
    {
        return parseSwitch(Owner::ofObject(level, object).find("must_reach").value_or("")).value_or(false);
    }

    std::string label(const Map& whole) const
    {
        const std::string name = object.name.empty() ? Owner::ofObject(level, object).className : object.name;
        return (name.empty() ? "object " + std::to_string(object.id) : inQuotes(name)) +
               (whole.levels.empty() ? "" : " in level " + inQuotes(level.name()));
    }
};

void forEachPlacedObject(const Map& map, const std::function<void(const PlacedObject&)>& visit)
{
    for (const Map* level : map.withLevels()) {
        for (const PlacedLayer& placed : level->allLayers()) {
            if (const auto* layer = placed.layer->as<ObjectLayer>()) {
                for (const Shared<MapObject>& object : *layer->objects) {
                    visit({*level, *object, placed.offset});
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

/// By the even-odd rule. The ring ends with its first point.
bool isEnclosed(Vec2 point, std::span<const Vec2> ring)
{
    bool isInside = false;
    for (std::size_t index = 0; index + 1 < ring.size(); ++index) {
        const Vec2 from = ring[index];
        const Vec2 to = ring[index + 1];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
            isInside = !isInside;
        }
    }
    return isInside;
}

} // namespace

std::optional<Start> startOf(const Map& map)
{
    constexpr std::array<std::string_view, 3> words{"start", "spawn", "player"};
    std::optional<Start> start;
    std::size_t best = words.size();
    forEachPlacedObject(map, [&](const PlacedObject& placed) {
        const std::string className =
            best > 0 ? Owner::ofObject(placed.level, placed.object).classOrType() : "";
        for (std::size_t rank = 0; rank < best; ++rank) {
            if (isSameSettingName(className, words[rank]) ||
                isSameSettingName(placed.object.name, words[rank])) {
                const Bounds bounds = placed.bounds();
                start = {"the start " + placed.label(map), {(bounds.left + bounds.right) / 2, bounds.bottom}};
                best = rank;
            }
        }
    });
    return start;
}

std::vector<Goal> goalsOf(const Map& map, const Bounds& box, std::optional<Vec2> start)
{
    std::vector<Goal> goals;
    forEachPlacedObject(map, [&](const PlacedObject& placed) {
        if (!placed.isGoal()) {
            return;
        }
        const Bounds bounds = placed.bounds();
        Goal goal{"the goal " + placed.label(map),
                  placed.level.name() + ' ' + std::to_string(placed.object.id),
                  {(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2}};
        goal.name = placed.object.name;
        goal.objectId = placed.object.id;
        goal.level = placed.level.name();
        std::vector<Vec2> outline = placed.outline();
        if (placed.object.shape == ObjectShape::Polygon) {
            outline.push_back(outline.front());
            // From anywhere else, the way in leads over an edge.
            if (start && isEnclosed(*start, outline)) {
                goal.zones.push_back(zoneTouching({&*start, 1}, box));
            }
        }
        const bool mayBeHollow =
            placed.object.shape == ObjectShape::Polygon || placed.object.shape == ObjectShape::Polyline;
        for (std::size_t index = 0; mayBeHollow && index + 1 < outline.size(); ++index) {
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
