#include "tileweld/analysis/reach/Rooms.h"

#include "tileweld/base/Limits.h"
#include "tileweld/weld/bucket/Welder.h"

#include <algorithm>

namespace tileweld::reach {
namespace {

/// Goes down through the walls, which from left to right open and close rooms in turn.
class RoomSweep {
public:
    /// The walls run downwards, and are sorted by their tops and then from west to east.
    RoomSweep(std::vector<Segment> walls, std::vector<Segment> cuts)
        : m_walls(std::move(walls)), m_cuts(std::move(cuts)), m_lastRooms(m_walls.size())
    {
    }

    void pass(Coord y)
    {
        updateActiveWalls(y);
        const double height = toPixels(y);
        const auto firstNew = static_cast<std::uint32_t>(rooms.size());
        std::swap(m_open, m_wasOpen);
        m_open.clear();
        for (std::size_t index = 0; index + 1 < m_active.size(); index += 2) {
            const std::uint32_t left = m_active[index];
            const std::uint32_t right = m_active[index + 1];
            LastRoom& last = m_lastRooms[left];
            if (last.rightWall != right || isCut(y, rooms[last.room])) {
                last = {static_cast<std::uint32_t>(rooms.size()), right};
                rooms.push_back({.top = height, .walls = {barrierOf(left, 1), barrierOf(right, -1)}});
            }
            m_open.push_back(last.room);
        }
        // The rooms that go on are in the same order in both lists.
        std::uint32_t under = firstNew;
        auto kept = m_open.begin();
        for (const std::uint32_t old : m_wasOpen) {
            kept =
                std::find_if(kept, m_open.end(), [firstNew](std::uint32_t room) { return room < firstNew; });
            if (kept != m_open.end() && *kept == old) {
                ++kept;
            } else {
                close(old, height, under);
            }
        }
    }

    std::vector<Room> rooms;

private:
    struct LastRoom {
        std::uint32_t room = none;
        std::uint32_t rightWall = none;
    };

    Barrier barrierOf(std::uint32_t wall, double facing) const
    {
        return {toPixels(m_walls[wall].from), toPixels(m_walls[wall].to), facing};
    }

    void updateActiveWalls(Coord y)
    {
        std::erase_if(m_active, [&](std::uint32_t wall) { return m_walls[wall].to.y <= y; });
        const std::ptrdiff_t old = std::ssize(m_active);
        for (; m_nextWall < m_walls.size() && m_walls[m_nextWall].from.y == y; ++m_nextWall) {
            m_active.push_back(m_nextWall);
        }
        std::inplace_merge(
            m_active.begin(), m_active.begin() + old, m_active.end(),
            [&](std::uint32_t one, std::uint32_t other) { return isWestOf(m_walls[one], m_walls[other]); });
    }

    /// The rooms are asked about from left to right.
    bool isCut(Coord y, const Room& room)
    {
        for (; m_nextCut < m_cuts.size() && m_cuts[m_nextCut].from.y <= y; ++m_nextCut) {
            const Segment& cut = m_cuts[m_nextCut];
            if (const Span span = room.spanAt(toPixels(y));
                cut.from.y == y && toPixels(cut.to.x) >= span.left) {
                return toPixels(cut.from.x) <= span.right;
            }
        }
        return false;
    }

    /// `under` moves along the rooms that have just been opened.
    void close(std::uint32_t index, double y, std::uint32_t& under)
    {
        Room& room = rooms[index];
        room.bottom = y;
        const Span span = room.spanAt(y);
        for (; under < rooms.size(); ++under) {
            const Span other = rooms[under].spanAt(y);
            if (const Span door = span.within(other); door.length() > 0) {
                room.below.push_back({door, under});
                rooms[under].above.push_back({door, index});
            }
            if (other.right > span.right) {
                break;
            }
        }
    }

    std::vector<Segment> m_walls;
    std::vector<Segment> m_cuts;
    std::vector<LastRoom> m_lastRooms; ///< By left wall.
    std::uint32_t m_nextWall = 0;
    std::size_t m_nextCut = 0;
    std::vector<std::uint32_t> m_active;
    std::vector<std::uint32_t> m_open;
    std::vector<std::uint32_t> m_wasOpen;
};

} // namespace

Bounds Room::bounds() const
{
    const Span upper = spanAt(top);
    const Span lower = spanAt(bottom);
    return {std::min(upper.left, lower.left), top, std::max(upper.right, lower.right), bottom};
}

std::span<const Door> doorsIn(const std::vector<Door>& doors, Span span)
{
    const auto first = std::partition_point(doors.begin(), doors.end(),
                                            [&](const Door& door) { return door.span.right < span.left; });
    return {first,
            std::find_if(first, doors.end(), [&](const Door& door) { return door.span.left > span.right; })};
}

std::vector<Room> roomsAround(std::span<const Segment> outline, std::vector<Segment> cuts, Progress* progress)
{
    constexpr Coord far = limits::coordinatePx * unitsPerPixel;
    std::vector<Segment> walls{{{-far, -far}, {-far, far}}, {{far, -far}, {far, far}}};
    std::vector<Coord> heights{-far, far};
    for (const Segment& edge : outline) {
        heights.push_back(edge.from.y);
        if (edge.from.y != edge.to.y) {
            walls.push_back({std::min(edge.from, edge.to), std::max(edge.from, edge.to)});
        }
    }
    for (const Segment& cut : cuts) {
        heights.push_back(cut.from.y);
    }
    std::sort(walls.begin(), walls.end(), [](const Segment& one, const Segment& other) {
        return one.from != other.from ? one.from < other.from : isWestOf(one, other);
    });
    std::ranges::sort(cuts);
    std::sort(heights.begin(), heights.end());
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    RoomSweep sweep(std::move(walls), std::move(cuts));
    for (std::size_t index = 0; index < heights.size(); ++index) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(heights.size()));
        sweep.pass(heights[index]);
    }
    return std::move(sweep.rooms);
}

} // namespace tileweld::reach
