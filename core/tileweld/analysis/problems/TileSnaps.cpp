#include "tileweld/analysis/problems/TileSnaps.h"

#include "tileweld/analysis/problems/ShapeFaults.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld::problems {
namespace {

/// Proposes where each point of one shape was meant to be.
class ShapeSnapper {
public:
    ShapeSnapper(const DrawnShape& shape, const TileFrame& frame, double hairline)
        : m_shape(shape), m_frame(frame), m_hairline(hairline)
    {
        for (const Vec2 point : shape.points) {
            m_bounds.include(point);
        }
    }

    /// A margin of whole pixels may follow the art, so it is closed only if `closesMargins`.
    DrawnShape snapped(bool closesMargins) const
    {
        DrawnShape result = m_shape;
        for (std::ptrdiff_t index = 0; index < std::ssize(result.points) && !m_shape.isRound(); ++index) {
            result.points[index] = target(index, closesMargins);
        }
        return keepsItsForm(result) ? result : m_shape;
    }

private:
    Vec2 point(std::ptrdiff_t index) const
    {
        const std::ptrdiff_t count = std::ssize(m_shape.points);
        return m_shape.points[m_shape.isOpen() ? std::clamp<std::ptrdiff_t>(index, 0, count - 1)
                                               : (index % count + count) % count];
    }

    /// Zero unless the shape bends a little there.
    double gentleTurnAt(std::ptrdiff_t index) const
    {
        if (point(index - 1) == point(index) || point(index) == point(index + 1)) {
            return 0;
        }
        const double turn = turnAt(point(index - 1), point(index), point(index + 1));
        return std::abs(turn) < gentleTurn && std::abs(turn) > 0.02 ? turn : 0;
    }

    bool isOnCurve(std::ptrdiff_t index, const TileSide& side) const
    {
        const auto isFlatTowards = [&](Vec2 other) {
            const double length = distanceBetween(point(index), other);
            return length >= side.ruler.length / 4 &&
                   std::abs(side.ruler.above(other) - side.ruler.above(point(index))) < length / 100;
        };
        const auto bendsAway = [&](std::ptrdiff_t other) {
            return gentleTurnAt(index) * gentleTurnAt(other) > 0 &&
                   std::abs(gentleTurnAt(index) + gentleTurnAt(other)) > 0.2;
        };
        return (bendsAway(index - 1) || bendsAway(index + 1)) && !isFlatTowards(point(index - 1)) &&
               !isFlatTowards(point(index + 1));
    }

    bool isMeant(std::ptrdiff_t index, const TileSide& side, bool closesMargins) const
    {
        const double distance = std::abs(side.ruler.above(point(index)));
        if (distance < latticeStep / 2) {
            return false;
        }
        if (side.isLevelOrUpright() && isWhole(distance)) {
            const Vec2 offCentre =
                Vec2{m_bounds.left + m_bounds.right, m_bounds.top + m_bounds.bottom} * 0.5 - m_frame.middle;
            const auto isOnSide = [&](Vec2 other) {
                return std::abs(side.ruler.above(other)) < latticeStep &&
                       distanceBetween(other, point(index)) <= 2 * m_hairline;
            };
            if (!closesMargins || std::abs(side.stride.x == 0 ? offCentre.x : offCentre.y) < latticeStep ||
                isOnSide(point(index - 1)) || isOnSide(point(index + 1))) {
                return true;
            }
        }
        return isOnCurve(index, side);
    }

    Vec2 target(std::ptrdiff_t index, bool closesMargins) const
    {
        const Vec2 at = point(index);
        const TileSide* first = m_frame.sideNear(at, m_hairline);
        const TileSide* second = first != nullptr ? m_frame.sideNear(at, m_hairline, first) : nullptr;
        second = second != nullptr && !isMeant(index, *second, closesMargins) ? second : nullptr;
        if (first != nullptr && isMeant(index, *first, closesMargins)) {
            first = std::exchange(second, nullptr);
        }
        if (first == nullptr) {
            return at;
        }
        const Ruler& ruler = first->ruler;
        if (second != nullptr) {
            const double start = second->ruler.above(ruler.origin);
            return first->pointAt(start / (start - second->ruler.above(ruler.at(1))));
        }
        if (first->isLevelOrUpright()) {
            return first->stride.x == 0 ? Vec2{ruler.origin.x, at.y} : Vec2{at.x, ruler.origin.y};
        }
        return std::abs(ruler.above(at)) < 1e-9 && toPixels(toLattice(at)) == at
                   ? at
                   : first->pointAt(ruler.along(at));
    }

    /// A thin shape along the edge would be flattened.
    bool keepsItsForm(const DrawnShape& result) const
    {
        if (result == m_shape) {
            return true;
        }
        const auto areaOf = [](const DrawnShape& shape) {
            std::vector<Point> ring;
            ring.reserve(shape.points.size());
            for (const Vec2 corner : shape.points) {
                ring.push_back(toLattice(corner));
            }
            return std::abs(static_cast<double>(doubledArea(ring)));
        };
        return m_shape.isOpen() ? result.isOpen()
                                : !faultOf(result) && areaOf(result) > 0.6 * areaOf(m_shape) &&
                                      areaOf(m_shape) > 0.6 * areaOf(result);
    }

    const DrawnShape& m_shape;
    const TileFrame& m_frame;
    double m_hairline;
    Bounds m_bounds;
};

/// If each corner of the cell has one of the shape's within reach, and the shape has no others.
std::optional<DrawnShape> asItsCell(DrawnShape shape, std::vector<Vec2> corners, double reach)
{
    if (shape.isOpen() || shape.isRound() || shape.points.size() != corners.size()) {
        return std::nullopt;
    }
    for (Vec2& point : shape.points) {
        const auto nearest = std::ranges::min_element(
            corners, {}, [&](Vec2 corner) { return distanceBetween(corner, point); });
        if (distanceBetween(*nearest, point) > reach) {
            return std::nullopt;
        }
        point = distanceBetween(*nearest, point) < latticeStep / 2 ? point : *nearest;
        corners.erase(nearest);
    }
    return faultOf(shape) ? std::nullopt : std::optional(std::move(shape));
}

EdgeMiss missOf(const DrawnShape& shape, Vec2 point, const TileSide& side, const TileFrame& frame)
{
    const double above = side.ruler.above(point);
    return {
        shape.apparentType(), std::abs(above), above * side.ruler.above(frame.middle) < 0, {point, point}};
}

void noteMisses(TileSnap& snap, const DrawnShape& drawn, const DrawnShape& meant, double hairline)
{
    const std::size_t count = drawn.points.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 from = drawn.points[index];
        const Vec2 to = drawn.points[(index + 1) % count];
        for (const TileSide& side : snap.frame.sides) {
            const auto liesOnSide = [&](Vec2 point) { return side.ruler.distanceTo(point) < latticeStep; };
            if (!liesOnSide(meant.points[index])) {
                continue;
            }
            const EdgeMiss atFrom = missOf(drawn, from, side, snap.frame);
            snap.worst = atFrom.distance > snap.worst.distance ? atFrom : snap.worst;
            if (!liesOnSide(meant.points[(index + 1) % count]) || (drawn.isOpen() && index + 1 == count) ||
                distanceBetween(from, to) < side.ruler.length / 4) {
                continue;
            }
            EdgeMiss miss =
                std::ranges::max({atFrom, missOf(drawn, to, side, snap.frame)}, {}, &EdgeMiss::distance);
            const bool isWholeMiss =
                side.isLevelOrUpright() ? isWhole(miss.distance) : isWhole(miss.place.from);
            if (std::abs(side.ruler.above(from) - side.ruler.above(to)) > latticeStep) {
                miss.slopeEnd = miss.place.from;
            }
            miss.place = {from, to};
            if (!isWholeMiss && miss.distance >= latticeStep / 2 &&
                miss.distance <= std::max(hairline / 2, 1.0) &&
                (!snap.slip || miss.distance > snap.slip->distance)) {
                snap.slip = miss;
            }
        }
    }
}

} // namespace

TileSnap::TileSnap(const Map& map, Culprit tile, const TileUse& use)
    : before(drawnShapesOf(tileOf(map, tile), weldOf(map))),
      frame(map.grid, tileOf(map, tile), before, use.isInCells), firstAlike(tile)
{
    const double hairline = hairlineOf(map.grid);
    for (const DrawnShape& shape : before) {
        const ShapeSnapper snapper(shape, frame, hairline);
        after.push_back(snapper.snapped(false));
        if (after.back() == shape) {
            after.back() = snapper.snapped(true);
        }
        if (const auto cell = asItsCell(shape, frame.slantedCell, slipReachOf(map.grid));
            cell && *cell != shape) {
            after.back() = *cell;
            isNearlyItsCell = true;
        }
        noteMisses(*this, shape, after.back(), hairline);
        isOnWholePixels &= std::ranges::all_of(shape.points, [](Vec2 point) { return isWhole(point); });
    }
    if (!use.isInCells) {
        slip.reset();
    }
}

double TileSnap::movementAt(Vec2 point) const
{
    constexpr double touching = 3 * latticeStep;
    double movement = 0;
    for (std::size_t shape = 0; shape < before.size() && worst.distance > 0; ++shape) {
        const std::vector<Vec2>& drawn = before[shape].points;
        const std::vector<Vec2>& meant = after[shape].points;
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            const std::size_t next = (index + 1) % drawn.size();
            if (distanceBetween(point, drawn[index]) < touching) {
                movement = std::max(movement, distanceBetween(drawn[index], meant[index]));
            } else if (const Ruler edge(drawn[index], drawn[next]); edge.distanceTo(point) < touching) {
                const Vec2 on = edge.nearest(point);
                movement = std::max(movement, Ruler(meant[index], meant[next]).distanceTo(on));
            }
        }
    }
    return movement;
}

TileSnaps snapTiles(const Map& map, const TileUses& uses, Progress* progress)
{
    TileSnaps snaps;
    std::map<std::vector<double>, Culprit> firsts;
    for (const auto& [tile, use] : uses.tiles) {
        Progress::report(progress, 0);
        TileSnap& snap = snaps.try_emplace(tile, map, tile, use).first->second;
        std::vector<double> likeness{static_cast<double>(tile.owner), snap.frame.middle.x,
                                     snap.frame.middle.y, use.isInCells ? 1.0 : 0.0};
        for (const DrawnShape& shape : snap.before) {
            likeness.push_back(static_cast<double>(shape.points.size()));
            for (const Vec2 point : shape.points) {
                likeness.insert(likeness.end(), {point.x, point.y});
            }
        }
        snap.firstAlike = firsts.try_emplace(std::move(likeness), tile).first->second;
    }
    return snaps;
}

} // namespace tileweld::problems
