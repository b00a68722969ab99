#include "tileweld/export/SturdyPieces.h"

#include "tileweld/export/PieceBorders.h"
#include "tileweld/export/TurnedBox.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <optional>

namespace tileweld {
namespace {

using ConvexPiece = std::vector<Point>;

/// The corners that the engine would weld or straighten.
std::vector<std::size_t> weakCorners(Ring piece, PieceLimits limits)
{
    std::vector<std::size_t> weak;
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const RingCorner corner = cornerOf(piece, index);
        // A long thin diamond has two near points that are not neighbours.
        const auto isNear = [&](Point other) {
            return other != corner.at && distanceBetween(other, corner.at) <= limits.spacing;
        };
        if (static_cast<double>(cross(corner.before, corner.at, corner.after)) <=
                limits.height * distanceBetween(corner.before, corner.after) ||
            std::ranges::any_of(piece, isNear)) {
            weak.push_back(index);
        }
    }
    return weak;
}

/// The convex hull of the piece and one more point.
ConvexPiece stretchedTo(Ring piece, Point point)
{
    ConvexPiece hull;
    for (std::size_t index = 0; index < piece.size(); ++index) {
        const auto [before, at, after] = cornerOf(piece, index);
        const bool keepsEdgeBefore = orientation(before, at, point) > 0;
        const bool keepsEdgeAfter = orientation(at, after, point) > 0;
        if (keepsEdgeBefore || keepsEdgeAfter) {
            hull.push_back(at);
        }
        if (keepsEdgeBefore && !keepsEdgeAfter) {
            hull.push_back(point);
        }
    }
    return hull;
}

/// Makes one weak piece sturdy.
class PieceMender {
public:
    PieceMender(Ring piece, const PieceBorders& borders, PieceLimits limits)
        : m_original(piece), m_limits(limits)
    {
        for (std::size_t index = 0; index < piece.size(); ++index) {
            const Segment edge{piece[index], cornerOf(piece, index).after};
            const std::vector<Segment> parts = borders.outsideParts(edge);
            m_outside.insert(m_outside.end(), parts.begin(), parts.end());
            if (parts != std::vector{edge}) {
                m_cutEnds.insert(m_cutEnds.end(), {edge.from, edge.to});
            }
        }
    }

    void addTo(SturdyPieces& result) const
    {
        const ConvexPiece piece = trimmedOutside();
        if (piece.size() >= 3) {
            addCover(piece, result.pieces);
        } else if (m_cutEnds.empty()) {
            result.losses.push_back(m_original.front());
        }
    }

private:
    /// Without the weak corners that no cut ends at, taken in the order in which they are missed least.
    ConvexPiece trimmedOutside() const
    {
        ConvexPiece piece(m_original.begin(), m_original.end());
        const auto lossAt = [&piece](std::size_t index) {
            const auto [before, at, after] = cornerOf(piece, index);
            return cross(before, at, after);
        };
        while (piece.size() >= 3) {
            std::vector<std::size_t> weak = weakCorners(piece, m_limits);
            std::erase_if(weak, [&](std::size_t index) { return !canDrop(cornerOf(piece, index)); });
            if (weak.empty()) {
                break;
            }
            piece.erase(piece.begin() + static_cast<std::ptrdiff_t>(std::ranges::min(weak, {}, lossAt)));
        }
        return piece;
    }

    bool canDrop(const RingCorner& corner) const
    {
        const auto isMissed = [&](Point point) {
            return orientation(corner.before, corner.after, point) < 0 &&
                   distanceToSegment(point, {corner.before, corner.after}) > m_limits.spacing;
        };
        return m_cutEnds.empty() ||
               (std::ranges::count(m_cutEnds, corner.at) == 0 && std::ranges::none_of(m_original, isMissed));
    }

    /// Adds sturdy pieces that hold all of this one, and have no more corners than the original.
    void addCover(const ConvexPiece& piece, PolygonSet& cover) const
    {
        const std::vector<std::size_t> weak = weakCorners(piece, m_limits);
        const bool isRectangle = piece.size() == 4 && isAxisRectangle(piece);
        if (weak.empty()) {
            cover.addPolygon(piece);
        } else if (const auto whole = isRectangle ? std::nullopt : grownUntilSturdy(piece)) {
            cover.addPolygon(*whole);
        } else if (isRectangle || piece.size() == 3) {
            addBoxAround(piece, cover);
        } else {
            ConvexPiece turned = piece;
            std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(weak.front()));
            const auto opposite = turned.begin() + static_cast<std::ptrdiff_t>(turned.size() / 2);
            ConvexPiece second(opposite, turned.end());
            second.push_back(turned.front());
            addCover({turned.begin(), opposite + 1}, cover);
            addCover(second, cover);
        }
    }

    /// Each step leaves fewer weak corners, and sticks out of the solid as little as it can.
    std::optional<ConvexPiece> grownUntilSturdy(ConvexPiece piece) const
    {
        for (auto weak = weakCorners(piece, m_limits); !weak.empty(); weak = weakCorners(piece, m_limits)) {
            ConvexPiece best;
            std::pair<double, Wide> leastCost;
            for (const Point point : pointsToGrowTo(piece, weak)) {
                ConvexPiece hull = stretchedTo(piece, point);
                const std::pair cost{heightAboveOutside(point), doubledArea(hull)};
                if (hull.size() <= m_original.size() && cost.second > doubledArea(piece) &&
                    (best.empty() || cost < leastCost) && weakCorners(hull, m_limits).size() < weak.size()) {
                    best = std::move(hull);
                    leastCost = cost;
                }
            }
            if (best.empty()) {
                return std::nullopt;
            }
            piece = std::move(best);
        }
        return piece;
    }

    /// Lattice points within the tolerance that make a weak corner's edge longer, the corner sharper, or
    /// one of its edges needless.
    std::vector<Point> pointsToGrowTo(Ring piece, const std::vector<std::size_t>& weak) const
    {
        constexpr std::size_t mostCorners = 4;
        const double step = m_limits.spacing / unitsPerPixel;
        std::vector<Vec2> places;
        for (const std::size_t index : std::span(weak).first(std::min(weak.size(), mostCorners))) {
            const auto near = [&](std::size_t ahead) {
                return toPixels(piece[(index + piece.size() + ahead - 2) % piece.size()]);
            };
            const Vec2 at = near(2);
            const Vec2 chord = near(3) - near(1);
            for (const Vec2 way : {at - near(1), at - near(3), Vec2{chord.y, -chord.x}}) {
                for (const double share : {0.25, 0.5, 0.75, 1.0}) {
                    places.push_back(at + way * (share * step / distanceBetween({}, way)));
                }
            }
            for (const std::size_t first : {0U, 1U}) {
                const Vec2 one = near(first + 1) - near(first);
                const Vec2 other = near(first + 3) - near(first + 2);
                const Vec2 gap = near(first + 2) - near(first + 1);
                if (const double turn = one.x * other.y - one.y * other.x; turn > 0) {
                    places.push_back(near(first + 1) + one * ((gap.x * other.y - gap.y * other.x) / turn));
                }
            }
        }
        std::vector<Point> points;
        for (const Vec2 place : places) {
            if (distanceToOriginal(place) <= step + toPixels(1)) {
                for (const Point nudge : {Point{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                    points.push_back(toLattice(place) + nudge);
                }
            }
        }
        return points;
    }

    double distanceToOriginal(Vec2 place) const
    {
        double least = std::numeric_limits<double>::infinity();
        for (std::size_t index = 0; index < m_original.size(); ++index) {
            least = std::min(least,
                             distanceToEdge(place, {m_original[index], cornerOf(m_original, index).after}));
        }
        return least;
    }

    /// How far the point lies beyond the piece's share of the outside, in lattice units.
    double heightAboveOutside(Point point) const
    {
        double height = 0;
        for (const auto& [from, to] : m_outside) {
            height =
                std::max(height, static_cast<double>(cross(to, from, point)) / distanceBetween(from, to));
        }
        return height;
    }

    /// The last resort for a piece that is no thicker than the tolerance.
    void addBoxAround(const ConvexPiece& piece, PolygonSet& cover) const
    {
        std::vector<Vec2> points;
        double longest = 0;
        for (std::size_t index = 0; index < piece.size(); ++index) {
            points.push_back(toPixels(piece[index]));
            longest = std::max(longest, distanceBetween(piece[index], cornerOf(piece, index).after));
        }
        ConvexPiece best;
        double leastHeight = 0;
        for (std::size_t index = 0; index < piece.size(); ++index) {
            const RingCorner corner = cornerOf(piece, index);
            if (distanceBetween(corner.at, corner.after) < longest - m_limits.spacing / 2) {
                continue;
            }
            // The margins make up for rounding.
            TurnedBox box = TurnedBox::around(points, toPixels(corner.at), toPixels(corner.after));
            box.widenTo((m_limits.spacing + 2) / unitsPerPixel);
            box.reach = grown(box.reach, box.isUpright() ? 0 : toPixels(1));
            ConvexPiece corners;
            double height = 0;
            for (const Vec2 point : box.corners()) {
                height += heightAboveOutside(corners.emplace_back(toLattice(point)));
            }
            if (best.empty() || height < leastHeight) {
                best = corners;
                leastHeight = height;
            }
        }
        if (m_original.size() == 3) {
            cover.addPolygon(std::array{best[0], best[2], best[3]});
            best.pop_back();
        }
        cover.addPolygon(best);
    }

    Ring m_original;
    PieceLimits m_limits;
    std::vector<Segment> m_outside;
    std::vector<Point> m_cutEnds;
};

} // namespace

SturdyPieces sturdyPieces(const PolygonSet& pieces, PieceLimits limits)
{
    SturdyPieces result;
    std::optional<PieceBorders> borders;
    for (const Polygon piece : pieces) {
        if (weakCorners(piece.outer(), limits).empty()) {
            result.pieces.addPolygon(piece.outer());
            continue;
        }
        if (!borders) {
            borders.emplace(pieces);
        }
        PieceMender(piece.outer(), *borders, limits).addTo(result);
    }
    return result;
}

} // namespace tileweld
