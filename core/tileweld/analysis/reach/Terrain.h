#pragma once

#include "tileweld/analysis/reach/Figures.h"
#include "tileweld/analysis/reach/Rooms.h"
#include "tileweld/collision/query/BoxTree.h"
#include "tileweld/navigation/GrownWalls.h"

namespace tileweld::reach {

/// A straight part of a floor, within one room. It runs from left to right.
struct Tread {
    Vec2 from;
    Vec2 to;
    std::uint32_t room = none;
    bool isOneWay = false;
    std::uint32_t floor = none;

    Span span() const { return {from.x, to.x}; }
    bool isFlat() const { return from.y == to.y; }
    /// These two go on beyond its ends.
    double yAt(double x) const
    {
        return x == to.x ? to.y : from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    }
    double xAt(double y) const { return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); }
};

/// Treads that follow each other, so that the character can walk from any of them to any other.
struct Floor {
    std::uint32_t first;
    std::uint32_t last;
};

/// The places in one room where the character can hang on a ladder.
struct Hold {
    Zone zone;
    std::uint32_t room;
};

/// A level as it is for a character of one size. It never changes. Its footholds are numbered: the floors,
/// and then the holds.
struct Terrain {
    Bounds box; ///< The character's, around its feet.
    std::vector<Room> rooms;
    std::vector<Tread> treads;
    std::vector<Floor> floors;
    std::vector<Zone> ladders;
    std::vector<Hold> holds;
    std::vector<Segment> deadlyEdges; ///< As in the map, and not grown.
    /// Sorted: all that the rooms were made from. Two terrains are the same wherever these are.
    std::vector<Segment> features;
    BoxTree roomTree;
    BoxTree ladderTree;
    BoxTree holdTree;
    BoxTree deadlyTree;

    /// Deadly walls grow by this much more, in pixels, so that none of their edges is in line with a safe
    /// one.
    static constexpr double deadlyMargin = 13.0 / unitsPerPixel;

    std::uint32_t footholdCount() const { return static_cast<std::uint32_t>(floors.size() + holds.size()); }
    /// Null for a floor.
    const Hold* holdOf(std::uint32_t foothold) const
    {
        return foothold < floors.size() ? nullptr : &holds[foothold - floors.size()];
    }
    std::span<const Tread> treadsOf(std::uint32_t floor) const
    {
        return std::span(treads).subspan(floors[floor].first, floors[floor].last - floors[floor].first + 1);
    }
    /// Along a floor, or round a hold.
    std::vector<Vec2> pointsOf(std::uint32_t foothold) const;
    /// The flat treads of the room that touch the span.
    std::span<const std::uint32_t> flatsIn(const Room& room, Span span) const;
    bool isOnLadder(Vec2 feet) const;
    bool isDeadlyAt(Vec2 feet) const;
};

template <typename Visit>
void forEachIn(const BoxTree& tree, const Bounds& area, const Visit& visit)
{
    tree.forEach([&](const Bounds& box) { return box.touches(area); },
                 [&](std::size_t index) { visit(static_cast<std::uint32_t>(index)); });
}

template <typename Items, typename BoundsOf>
BoxTree treeOf(const Items& items, const BoundsOf& boundsOfItem)
{
    std::vector<Bounds> boxes;
    boxes.reserve(items.size());
    for (const auto& item : items) {
        boxes.push_back(std::invoke(boundsOfItem, item));
    }
    return BoxTree(boxes);
}

} // namespace tileweld::reach
