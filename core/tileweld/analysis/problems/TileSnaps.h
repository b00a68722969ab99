#pragma once

#include "tileweld/analysis/problems/TileFrame.h"
#include "tileweld/analysis/problems/TileUses.h"

namespace tileweld::problems {

/// How a shape misses its tile's edge.
struct EdgeMiss {
    ObjectShape type = ObjectShape::Rectangle;
    double distance = 0;
    bool isOutside = false;
    ProblemPlace place; ///< In the tile's image.
    /// Where it misses, unless it does so evenly all along. A gentle slope looks the same.
    std::optional<Vec2> slopeEnd;
};

/// A tile's shapes as they are, and with the corners that just miss the tile's edge moved onto it. Curves
/// and even margins of whole pixels are taken as meant.
struct TileSnap {
    TileSnap(const Map& map, Culprit tile, const TileUse& use);

    /// How far snapping moves the outline at a point of it, which is given in the tile's image.
    double movementAt(Vec2 point) const;

    std::vector<DrawnShape> before;
    TileFrame frame;
    std::vector<DrawnShape> after;
    EdgeMiss worst;
    /// A whole side that misses by part of a pixel, which is a slip even where no harm shows yet.
    std::optional<EdgeMiss> slip;
    bool isNearlyItsCell = false; ///< A shape has the corners of the slanted cell, but not quite.
    bool isOnWholePixels = true;
    Culprit firstAlike; ///< The first tile in use of this tileset that has the same shapes.
};

using TileSnaps = std::map<Culprit, TileSnap>;

TileSnaps snapTiles(const Map& map, const TileUses& uses, Progress* progress);

/// Also slides the corners that lie on a side along it, to where other tiles have theirs.
TileSnaps withCornersAligned(TileSnaps snaps, double hairline);

} // namespace tileweld::problems
