#include "tileweld/weld/merge/ShapeEdges.h"

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/bucket/Hash.h"
#include "tileweld/weld/bucket/RingWelder.h"
#include "tileweld/weld/bucket/Welder.h"

namespace tileweld {
namespace {

/// The same wherever the line is moved to. Two lines that collide in it could at worst swap their tails at
/// a bend that they share.
std::uint64_t fingerprintOf(const std::vector<Point>& line)
{
    std::uint64_t hash = 1;
    for (const Point point : line) {
        hash = mixHash(mixHash(hash, std::int64_t{point.x} - line[0].x), std::int64_t{point.y} - line[0].y);
    }
    return hash;
}

std::vector<LineSegment> segmentsOfLine(std::vector<Point> line, LineKind kind)
{
    if (kind == LineKind::Open && line.back() < line.front()) {
        std::ranges::reverse(line);
    }
    const std::uint64_t fingerprint = fingerprintOf(line);
    const auto jointAt = [&](std::size_t index) {
        return index == 0 || index + 1 == line.size() ? 0 : mixHash(fingerprint, index) | 1;
    };
    std::vector<LineSegment> segments;
    for (std::size_t index = 1; index < line.size(); ++index) {
        segments.push_back({{line[index - 1], line[index]}, kind, jointAt(index - 1), jointAt(index)});
    }
    return segments;
}

} // namespace

int GroupNames::indexOf(const std::string& name)
{
    const std::lock_guard lock(m_mutex);
    return m_indices.try_emplace(name, static_cast<int>(m_indices.size())).first->second;
}

ShapeEdges::ShapeEdges(const Shape& shape, GroupNames& groups, Method method)
    : group(groups.indexOf(shape.group)), box{shape.points.front(), shape.points.front()}
{
    const bool isArea = shape.kind == ShapeKind::Area;
    if (isArea) {
        edges = solidEdges(shape.points, &isClean);
        if (!isClean && edges.size() <= EdgeBoxes::mostEdges && !formsRings(edges)) {
            orderAsRings(edges);
        }
    } else {
        lines =
            segmentsOfLine(shape.points, shape.kind == ShapeKind::OneWay ? LineKind::OneWay : LineKind::Open);
    }
    if (method == Method::PerTile) {
        for (const Segment& edge : edges) {
            lines.push_back({edge, LineKind::ShapeEdge});
        }
    }
    Point previous = isArea ? shape.points.back() : shape.points.front();
    for (const Point point : shape.points) {
        const Vec2 step = toPixels(point) - toPixels(previous);
        travel = travel + Vec2{std::abs(step.x), std::abs(step.y)};
        box = box.united({point, point});
        previous = point;
    }
}

} // namespace tileweld
