#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/AxisCuts.h"
#include "tileweld/geometry/pieces/ConvexFaces.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

/// How many further pieces it would be worth to be rid of this one.
std::size_t sliverPenalty(Ring piece)
{
    constexpr std::size_t forHairline = 16;
    constexpr std::size_t forNeedle = 4;
    constexpr int needleSlope = 8; // An angle of about 7°.
    if (thicknessOf(piece) < unitsPerPixel / 2.0) {
        return forHairline;
    }
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const RingCorner corner = cornerOf(piece, index);
        if (needleSlope * cross(corner.before, corner.at, corner.after) < dotAt(corner)) {
            return forNeedle;
        }
    }
    return 0;
}

struct ConvexCandidate {
    PolygonSet pieces;
    std::size_t penalty = 0;

    ConvexCandidate(const Polygon& polygon, std::span<const Segment> walls, const PieceSink& sink)
    {
        for (const Polygon face : convexFaces(polygon, walls, WallRule::RemoveIfNeedless, sink.progress)) {
            addWithinVertexLimit(face.outer(), {pieces, sink.maxVertices, sink.progress});
        }
        for (const Polygon piece : pieces) {
            penalty += sliverPenalty(piece.outer());
        }
    }

    std::size_t cost() const { return pieces.size() + penalty; }
};

} // namespace

/// Cuts between the polygon's own corners give the fewest pieces as a rule. But a bumpy floor over one
/// long edge then becomes a fan of needles, and level and upright cuts do better.
void addConvexPieces(const Polygon& polygon, const PieceSink& sink)
{
    ConvexCandidate best(polygon, {}, sink);
    if (best.penalty > 0) {
        ConvexCandidate upright(polygon, axisCuts(polygon, sink.progress), sink);
        if (upright.cost() < best.cost()) {
            best = std::move(upright);
        }
    }
    for (const Polygon piece : best.pieces) {
        sink.pieces.addPolygon(piece.outer());
    }
}

} // namespace tileweld
