#include "tileweld/geometry/pieces/ConvexFaces.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Faces.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

/// For each diagonal, whether it alone would do away with a reflex corner at its start.
std::vector<bool> findResolvingDiagonals(const Triangulation& mesh)
{
    std::vector<bool> resolving(mesh.edgeCount());
    std::vector<HalfEdge> fan;
    for (HalfEdge leaving = 0; leaving < mesh.edgeCount(); ++leaving) {
        if (!mesh.isInside(leaving) || mesh.role(leaving) == EdgeRole::Diagonal) {
            continue;
        }
        fan.clear();
        HalfEdge arriving = Triangulation::previous(leaving);
        while (mesh.role(arriving) == EdgeRole::Diagonal) {
            fan.push_back(mesh.twin(arriving));
            arriving = Triangulation::previous(fan.back());
        }
        const RingCorner corner{mesh.from(arriving), mesh.from(leaving), mesh.to(leaving)};
        if (orientation(corner.before, corner.at, corner.after) < 0) {
            for (const HalfEdge diagonal : fan) {
                resolving[diagonal] = resolves(corner, mesh.to(diagonal));
            }
        }
    }
    return resolving;
}

bool isConvexPolygon(const Polygon& polygon)
{
    const auto turnsRight = [ring = polygon.outer()](std::size_t index) {
        const auto [before, at, after] = cornerOf(ring, index);
        return orientation(before, at, after) >= 0;
    };
    std::size_t index = 0;
    while (index < polygon.outer().size() && turnsRight(index)) {
        ++index;
    }
    return polygon.holeCount() == 0 && index == polygon.outer().size();
}

/// Where the run of `steps` edges starts whose chord halves the ring's area best.
std::size_t startOfEvenSplit(Ring ring, std::size_t steps)
{
    const Wide whole = doubledArea(ring);
    Wide part = doubledArea(ring.first(steps + 1));
    Wide bestSmaller = 0;
    std::size_t best = 0;
    for (std::size_t start = 0; start < ring.size(); ++start) {
        if (std::min(part, whole - part) > bestSmaller) {
            bestSmaller = std::min(part, whole - part);
            best = start;
        }
        const RingCorner first = cornerOf(ring, start);
        const RingCorner last = cornerOf(ring, (start + steps) % ring.size());
        part += cross(first.after, last.at, last.after) - cross(first.at, first.after, last.at);
    }
    return best;
}

} // namespace

PolygonSet convexFaces(const Polygon& polygon, std::span<const Segment> walls, WallRule rule,
                       const Progress* progress)
{
    PolygonSet result;
    if (isConvexPolygon(polygon)) {
        result.addPolygon(cornersOf(polygon.outer()));
        return result;
    }
    const Triangulation mesh(polygon, walls, progress);
    const std::vector<bool> resolving = findResolvingDiagonals(mesh);
    constexpr int wallWorth = 3;
    const auto worthOf = [&](HalfEdge edge) {
        return mesh.role(edge) == EdgeRole::Wall ? wallWorth
                                                 : int{resolving[edge]} + int{resolving[mesh.twin(edge)]};
    };

    // What goes last tends to stay: short cuts, and those that serve two corners at once.
    std::vector<HalfEdge> edges = innerEdgesByLength(mesh);
    std::ranges::reverse(edges);
    Faces faces(mesh);
    for (int worth = 0; worth < (rule == WallRule::Keep ? wallWorth : wallWorth + 1); ++worth) {
        stopIfCancelled(progress);
        for (const HalfEdge edge : edges) {
            if (worthOf(edge) == worth && faces.staysConvexWithout(edge)) {
                faces.remove(edge);
            }
        }
    }
    faces.forEachRing([&](Ring ring) { result.addPolygon(cornersOf(ring)); });
    return result;
}

void addWithinVertexLimit(Ring ring, const PieceSink& sink)
{
    if (ring.size() <= sink.maxVertices) {
        sink.pieces.addPolygon(ring);
        return;
    }
    // A ring of n points is n - 2 triangles. Each half gets its share of those, so none is left with a scrap.
    const std::size_t triangles = ring.size() - 2;
    const std::size_t pieceCount = (triangles + sink.maxVertices - 3) / (sink.maxVertices - 2);
    const std::size_t steps = triangles * (pieceCount / 2) / pieceCount + 1;

    std::vector<Point> turned(ring.size());
    std::ranges::rotate_copy(ring, ring.begin() + static_cast<std::ptrdiff_t>(startOfEvenSplit(ring, steps)),
                             turned.begin());
    turned.push_back(turned.front());
    addWithinVertexLimit(Ring(turned).first(steps + 1), sink);
    addWithinVertexLimit(Ring(turned).subspan(steps), sink);
}

} // namespace tileweld
