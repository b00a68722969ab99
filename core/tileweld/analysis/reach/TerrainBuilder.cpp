#include "tileweld/analysis/reach/TerrainBuilder.h"

#include "tileweld/analysis/reach/OneWays.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/geometry/pieces/Pieces.h"

#include <algorithm>

namespace tileweld::reach {
namespace {

/// On the lattice, and never smaller than it should be.
Bounds boxOf(const Figures& figures)
{
    const auto roundedUp = [](double pixels) { return std::ceil(pixels * unitsPerPixel) / unitsPerPixel; };
    return {-roundedUp(figures.width / 2), -roundedUp(figures.height), roundedUp(figures.width / 2), 0};
}

std::vector<Point> sweptBy(const Bounds& box, const WallEdge& wall)
{
    const Zone zone = Zone::touching(std::array{toPixels(wall.from), toPixels(wall.to)},
                                     grown(box, wall.isDeadly ? Terrain::deadlyMargin : 0));
    std::vector<Point> ring;
    for (const Vec2 corner : zone.corners()) {
        ring.push_back(toLattice(corner));
    }
    return ring;
}

/// The groups, sorted by what they do to the character.
struct Scenery {
    std::vector<WallEdge> walls;
    std::vector<const Line*> oneWayLines;
    std::vector<Line> ladders; ///< Each is convex.

    void add(const GroupOutline& group, bool isDeadlyGroup, Progress* progress)
    {
        std::vector<WallEdge> own;
        if (isDeadlyGroup || !group.sensor) {
            addWallsOf(group, own);
            for (const Line& line : group.oneWayLines) {
                isDeadlyGroup ? addWallsOfLine(line, own) : oneWayLines.push_back(&line);
            }
        } else if (isOneOf(group.name, {"ladder"})) {
            constexpr int mostCorners = 64;
            for (const Polygon piece :
                 cutIntoPieces(group.polygons, PieceShape::Convex, mostCorners, progress)) {
                ladders.emplace_back(piece.outer().begin(), piece.outer().end());
            }
            for (const Line& line : group.lines) {
                for (std::size_t index = 1; index < line.size(); ++index) {
                    ladders.push_back({line[index - 1], line[index]});
                }
            }
        }
        // A box sweeps the same shape whichever way an edge runs, and whatever is next to it.
        for (const WallEdge& wall : own) {
            walls.push_back({.from = std::min(wall.from, wall.to),
                             .to = std::max(wall.from, wall.to),
                             .isDeadly = isDeadlyGroup});
        }
    }
};

Bounds boundsOfLine(const Segment& line)
{
    return boundsBetween(toPixels(line.from), toPixels(line.to));
}

Barrier barrierAlong(const Segment& line)
{
    return {toPixels(std::min(line.from, line.to)), toPixels(std::max(line.from, line.to)),
            line.to.y < line.from.y ? -1.0 : 1.0};
}

/// The top and bottom ends of what the room holds of a line, unless that only runs along a wall.
std::optional<std::array<Vec2, 2>> partIn(const Room& room, const Barrier& line)
{
    const auto at = [&](double y) { return Vec2{line.xAt(y), y}; };
    double top = std::max(room.top, line.top.y);
    double bottom = std::min(room.bottom, line.bottom.y);
    for (const Barrier& wall : room.walls) {
        const double upper = wall.distanceTo(at(top));
        const double lower = wall.distanceTo(at(bottom));
        if (top >= bottom || std::max(upper, lower) < clearance) {
            return std::nullopt;
        }
        if (std::min(upper, lower) < -clearance) {
            const double crossing = std::lerp(top, bottom, upper / (upper - lower));
            (upper < 0 ? top : bottom) = crossing;
        }
    }
    return std::array{at(top), at(bottom)};
}

/// Lays the treads of a terrain that has its rooms.
class TreadLayer {
public:
    explicit TreadLayer(Terrain& terrain) : m_terrain(terrain) {}

    void addSolidTreads(double maxSlope)
    {
        for (std::uint32_t index = 0; index < m_terrain.rooms.size(); ++index) {
            Room& room = m_terrain.rooms[index];
            const auto addFlat = [&](double left, double right) {
                if (room.bottom < limits::coordinatePx &&
                    !m_terrain.isDeadlyAt({(left + right) / 2, room.bottom})) {
                    add({{left, room.bottom}, {right, room.bottom}, index});
                }
            };
            double left = room.spanAt(room.bottom).left;
            for (const Door& door : room.below) {
                addFlat(std::exchange(left, door.span.right), door.span.left);
            }
            addFlat(left, room.spanAt(room.bottom).right);
            for (Barrier& wall : room.walls) {
                const Vec2 top{wall.xAt(room.top), room.top};
                const Vec2 bottom{wall.xAt(room.bottom), room.bottom};
                if (wall.slant() * wall.facing > 0 && !m_terrain.isDeadlyAt((top + bottom) * 0.5)) {
                    wall.isSlide = !isWalkable(wall.top, wall.bottom, maxSlope);
                    if (!wall.isSlide) {
                        add({top, bottom, index});
                    }
                }
            }
        }
    }

    void addOneWays(const OneWays& oneWays)
    {
        for (const Segment& line : oneWays.flats) {
            const Bounds bounds = boundsOfLine(line);
            forEachIn(m_terrain.roomTree, bounds, [&](std::uint32_t index) {
                const Room& room = m_terrain.rooms[index];
                for (const Door& door : room.bottom == bounds.top
                                            ? doorsIn(room.below, {bounds.left, bounds.right})
                                            : std::span<const Door>()) {
                    const Span span = door.span.within({bounds.left, bounds.right});
                    add({{span.left, room.bottom}, {span.right, room.bottom}, index, true});
                }
            });
        }
        for (const Segment& line : oneWays.slopes) {
            forEachIn(m_terrain.roomTree, boundsOfLine(line), [&](std::uint32_t index) {
                if (const auto part = partIn(m_terrain.rooms[index], barrierAlong(line))) {
                    add({part->front(), part->back(), index, true});
                }
            });
        }
    }

    /// Joins them into floors, and tells the rooms.
    void finish()
    {
        const auto startOf = [](const Tread& tread) {
            return std::tuple(tread.from.x, tread.from.y, tread.isOneWay, tread.to.y);
        };
        std::ranges::sort(m_treads, {}, startOf);
        for (std::size_t first = 0; first < m_treads.size(); ++first) {
            const auto begin = static_cast<std::uint32_t>(m_terrain.treads.size());
            for (auto tread = m_treads.begin() + static_cast<std::ptrdiff_t>(first); tread->floor == none;) {
                tread->floor = static_cast<std::uint32_t>(m_terrain.floors.size());
                m_terrain.treads.push_back(*tread);
                const auto next = std::ranges::lower_bound(
                    m_treads, std::tuple(tread->to.x, tread->to.y, false, -HUGE_VAL), {}, startOf);
                tread = next != m_treads.end() && next->from == tread->to ? next : tread;
            }
            if (begin < m_terrain.treads.size()) {
                m_terrain.floors.push_back({begin, static_cast<std::uint32_t>(m_terrain.treads.size() - 1)});
            }
        }
        for (std::uint32_t index = 0; index < m_terrain.treads.size(); ++index) {
            const Tread& tread = m_terrain.treads[index];
            Room& room = m_terrain.rooms[tread.room];
            (tread.isFlat() ? room.flats : room.slopes).push_back(index);
        }
        for (Room& room : m_terrain.rooms) {
            std::ranges::sort(room.flats, {},
                              [this](std::uint32_t index) { return m_terrain.treads[index].from.x; });
        }
    }

private:
    /// A floor can be walked both ways, so it ends on either side of a gate.
    void add(Tread tread, std::size_t firstGate = 0)
    {
        if (tread.to.x < tread.from.x) {
            std::swap(tread.from, tread.to);
        }
        const std::vector<Barrier>& gates = m_terrain.rooms[tread.room].gates;
        for (std::size_t gate = firstGate; gate < gates.size() && tread.from.x < tread.to.x; ++gate) {
            const double before = gates[gate].distanceTo(tread.from);
            const double after = gates[gate].distanceTo(tread.to);
            if (before * after <= 0 && before != after) {
                const double x = std::lerp(tread.from.x, tread.to.x, before / (before - after));
                const Tread whole = tread;
                if (x - clearance > whole.from.x) {
                    add({whole.from, {x - clearance, whole.yAt(x - clearance)}, whole.room, whole.isOneWay},
                        gate + 1);
                }
                tread.from = {x + clearance, whole.yAt(x + clearance)};
            }
        }
        if (tread.from.x < tread.to.x) {
            m_treads.push_back(tread);
        }
    }

    Terrain& m_terrain;
    std::vector<Tread> m_treads;
};

void addGates(Terrain& terrain, const OneWays& oneWays)
{
    for (const Segment& line : oneWays.gates) {
        forEachIn(terrain.roomTree, boundsOfLine(line), [&](std::uint32_t index) {
            if (Room& room = terrain.rooms[index]; partIn(room, barrierAlong(line))) {
                room.gates.push_back(barrierAlong(line));
            }
        });
    }
    for (const Segment& line : oneWays.ceilings) {
        const Bounds bounds = boundsOfLine(line);
        forEachIn(terrain.roomTree, bounds, [&](std::uint32_t index) {
            if (Room& room = terrain.rooms[index]; room.top == bounds.top) {
                for (const Door& door : std::exchange(room.above, {})) {
                    for (const Span side : {Span{-HUGE_VAL, bounds.left}, Span{bounds.right, HUGE_VAL}}) {
                        if (door.span.within(side).length() > 0) {
                            room.above.push_back({door.span.within(side), door.room});
                        }
                    }
                }
            }
        });
    }
}

void addHolds(Terrain& terrain, const Zone& ladder)
{
    const auto sideOf = [](const Zone& zone, const Barrier& line, double facing, double y) {
        return zone.beyond({line.xAt(y), y}, Vec2{1, -line.slant()} * facing, clearance);
    };
    std::vector<std::uint32_t> rooms;
    forEachIn(terrain.roomTree, ladder.bounds(), [&](std::uint32_t index) { rooms.push_back(index); });
    std::ranges::sort(rooms);
    for (const std::uint32_t index : rooms) {
        const Room& room = terrain.rooms[index];
        const double y = std::max(room.top, ladder.bounds().top);
        Zone inside =
            ladder.beyond({0, room.top}, {0, 1}, clearance).beyond({0, room.bottom}, {0, -1}, clearance);
        for (const Barrier& wall : room.walls) {
            inside = sideOf(inside, wall, wall.facing, y);
        }
        std::vector<Zone> parts{inside};
        for (const Barrier& gate : room.gates) {
            for (const Zone& part : std::exchange(parts, {})) {
                if (!part.corners().empty()) {
                    parts.insert(parts.end(), {sideOf(part, gate, 1, y), sideOf(part, gate, -1, y)});
                }
            }
        }
        for (Zone& part : parts) {
            if (std::min(part.bounds().width(), part.bounds().height()) > 4 * clearance) {
                terrain.holds.push_back({std::move(part), index});
            }
        }
    }
}

void addLadders(Terrain& terrain, const std::vector<Line>& ladders)
{
    // It needs some of the ladder in its box, and climbs until it can step onto a floor beside the top.
    const Bounds grip{terrain.box.left + toPixels(1), terrain.box.top, terrain.box.right - toPixels(1),
                      toPixels(2)};
    for (const Line& piece : ladders) {
        std::vector<Vec2> points;
        std::ranges::transform(piece, std::back_inserter(points),
                               [](Point point) { return toPixels(point); });
        const Zone& zone = terrain.ladders.emplace_back(Zone::touching(points, grip));
        addHolds(terrain, zone);
        Vec2 last = zone.corners().back();
        for (const Vec2 corner : zone.corners()) {
            terrain.features.push_back({toLattice(std::exchange(last, corner)), toLattice(corner)});
        }
        terrain.features.push_back({toLattice({zone.bounds().left, zone.bounds().top}),
                                    toLattice({zone.bounds().right, zone.bounds().bottom})});
    }
    terrain.ladderTree = treeOf(terrain.ladders, &Zone::bounds);
    terrain.holdTree = treeOf(terrain.holds, [](const Hold& hold) { return hold.zone.bounds(); });
}

} // namespace

TerrainBuilder::TerrainBuilder(const Map& map, const Figures& figures)
    : m_figures(figures), m_box(boxOf(figures)),
      m_grown(std::min(map.grid.tileWidth, map.grid.tileHeight), std::max(figures.width, figures.height) + 1,
              [box = m_box](const WallEdge& wall) { return sweptBy(box, wall); })
{
}

bool TerrainBuilder::suits(const Figures& figures) const
{
    return boxOf(figures) == m_box && figures.maxSlope == m_figures.maxSlope;
}

Terrain TerrainBuilder::build(const Map& map, const std::vector<const GroupOutline*>& groups,
                              const std::function<bool(Vec2)>& isInWall, Progress* progress)
{
    Scenery scenery;
    for (const GroupOutline* group : groups) {
        scenery.add(*group, isDeadly(map, group->name), progress);
    }
    Bounds extent;
    std::ranges::for_each(scenery.oneWayLines, [&](const Line* line) { extent.include(boundsOf(*line)); });
    std::ranges::for_each(scenery.ladders, [&](const Line& piece) { extent.include(boundsOf(piece)); });
    if (!isWithinCoordinateLimit(grown(extent, m_box.width() + m_box.height()))) {
        throw Error({.cause = "with the room around it, a platform or ladder lies too far out; " +
                              coordinateLimitText()});
    }
    Terrain terrain;
    terrain.box = m_box;
    for (const WallEdge& wall : scenery.walls) {
        if (wall.isDeadly) {
            terrain.deadlyEdges.push_back({wall.from, wall.to});
        }
    }
    terrain.deadlyTree = treeOf(terrain.deadlyEdges, boundsOfLine);
    for (const Polygon polygon : m_grown.around(std::move(scenery.walls), progress)) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            // The box also fits inside thick walls.
            if (const Ring ring = polygon.ring(index);
                !isInWall(toPixels(ring.front()) + Vec2{0, m_box.top / 2})) {
                for (Point last = ring.back(); const Point point : ring) {
                    terrain.features.push_back({std::exchange(last, point), point});
                }
            }
        }
    }
    const OneWays oneWays(scenery.oneWayLines, m_box, m_figures.maxSlope);
    terrain.rooms = roomsAround(terrain.features, oneWays.cuts(), progress);
    terrain.roomTree = treeOf(terrain.rooms, &Room::bounds);
    addGates(terrain, oneWays);
    TreadLayer treads(terrain);
    treads.addSolidTreads(m_figures.maxSlope);
    treads.addOneWays(oneWays);
    treads.finish();
    addLadders(terrain, scenery.ladders);
    std::ranges::copy(oneWays.all(), std::back_inserter(terrain.features));
    std::sort(terrain.features.begin(), terrain.features.end());
    return terrain;
}

} // namespace tileweld::reach
