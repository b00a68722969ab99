#include "tileweld/geometry/pieces/AxisCuts.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/AxisRays.h"
#include "tileweld/geometry/pieces/Chords.h"
#include "tileweld/geometry/pieces/Cutters.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <array>

namespace tileweld {
namespace {

struct ReflexCorner {
    Point at;
    std::array<int, 2> direction; ///< By Axis: the sign of the cut that serves the corner, or 0.
    std::array<std::optional<Point>, 2> reach{};
    bool isCut = false;
};

int servingDirection(const RingCorner& corner, Point step)
{
    return int{resolves(corner, corner.at + step)} - int{resolves(corner, corner.at - step)};
}

/// A cut between two reflex corners, a chord, serves both. So the fewest rectangles come from the most
/// chords that do not meet, and then one cut from each corner that is left.
class AxisCutter {
public:
    AxisCutter(const Polygon& polygon, const Progress* progress) : m_progress(progress)
    {
        std::vector<Point> points;
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            for (std::size_t index = 0; index < polygon.ring(ring).size(); ++index) {
                const RingCorner corner = cornerOf(polygon.ring(ring), index);
                m_obstacles.push_back({corner.at, corner.after});
                points.push_back(corner.at);
                if (orientation(corner.before, corner.at, corner.after) < 0) {
                    m_corners.push_back(
                        {corner.at, {servingDirection(corner, {1, 0}), servingDirection(corner, {0, 1})}});
                }
            }
        }
        m_edgeCount = m_obstacles.size();
        // Where two rings touch, neither ring's own angle is the polygon's.
        std::ranges::stable_sort(points, {}, &Point::key);
        std::erase_if(m_corners, [&](const ReflexCorner& corner) {
            return std::ranges::equal_range(points, corner.at).size() > 1;
        });
        std::ranges::sort(m_corners, {}, &ReflexCorner::at);
    }

    std::vector<Segment> cuts()
    {
        measureReach(AlongX);
        measureReach(AlongY);
        for (const Segment& chord :
             mostDisjointChords(chordsAlong(AlongX), chordsAlong(AlongY), m_progress)) {
            cornerAt(chord.from)->isCut = true;
            cornerAt(chord.to)->isCut = true;
            m_obstacles.push_back(chord);
        }
        // Either way gives the same count. The shorter cut avoids a long thin strip behind a small step.
        measureReach(AlongX);
        cutWhereShorter(AlongX, AlongY);
        measureReach(AlongY);
        for (ReflexCorner& corner : m_corners) {
            corner.reach[AlongX].reset();
        }
        cutWhereShorter(AlongY, AlongX);
        return {m_obstacles.begin() + static_cast<std::ptrdiff_t>(m_edgeCount), m_obstacles.end()};
    }

private:
    ReflexCorner* cornerAt(Point point)
    {
        const auto found = std::ranges::lower_bound(m_corners, point, {}, &ReflexCorner::at);
        return found != m_corners.end() && found->at == point ? &*found : nullptr;
    }

    void measureReach(Axis axis)
    {
        stopIfCancelled(m_progress);
        std::vector<AxisRay> rays;
        for (ReflexCorner& corner : m_corners) {
            if (!corner.isCut && corner.direction[axis] != 0) {
                rays.push_back({corner.at, corner.direction[axis], &corner.reach[axis]});
            }
        }
        castAxisRays(axis, std::move(rays), m_obstacles);
    }

    std::vector<Segment> chordsAlong(Axis axis)
    {
        std::vector<Segment> chords;
        for (const ReflexCorner& corner : m_corners) {
            if (corner.direction[axis] > 0 && corner.reach[axis]) {
                const ReflexCorner* other = cornerAt(*corner.reach[axis]);
                if (other != nullptr && other->direction[axis] < 0) {
                    chords.push_back({corner.at, other->at});
                }
            }
        }
        return chords;
    }

    void cutWhereShorter(Axis axis, Axis otherAxis)
    {
        for (ReflexCorner& corner : m_corners) {
            const std::optional<Point> end = corner.reach[axis];
            const std::optional<Point> otherEnd = corner.reach[otherAxis];
            if (!corner.isCut && end &&
                (!otherEnd || distanceBetween(corner.at, *end) < distanceBetween(corner.at, *otherEnd))) {
                corner.isCut = true;
                m_obstacles.push_back({corner.at, *end});
            }
        }
    }

    const Progress* m_progress;
    std::vector<ReflexCorner> m_corners; ///< Sorted.
    std::vector<Segment> m_obstacles;    ///< The polygon's edges, then the cuts so far.
    std::size_t m_edgeCount = 0;
};

} // namespace

std::vector<Segment> axisCuts(const Polygon& polygon, const Progress* progress)
{
    return AxisCutter(polygon, progress).cuts();
}

} // namespace tileweld
