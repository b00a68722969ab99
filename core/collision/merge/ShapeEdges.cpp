#include "ShapeEdges.h"

#include "bucket/Hash.h"
#include "bucket/Welder.h"

namespace tileweld {
namespace {

/// The same wherever the line is moved to, and whichever way it runs.
std::uint64_t jointAt(const std::vector<Point>& line, std::size_t index)
{
    if (index == 0 || index + 1 == line.size()) {
        return 0;
    }
    const auto arm = [&](Point end) {
        return mixHash(mixHash(1, std::int64_t{end.x} - line[index].x), std::int64_t{end.y} - line[index].y);
    };
    return (arm(line[index - 1]) + arm(line[index + 1])) | 1;
}

} // namespace

int GroupNames::indexOf(const std::string& name)
{
    const std::lock_guard lock(m_mutex);
    return m_indices.try_emplace(name, static_cast<int>(m_indices.size())).first->second;
}

ShapeEdges::ShapeEdges(const Shape& shape, GroupNames& groups, Method method)
    : group(groups.indexOf(shape.group)), bounds(boundsOf(shape.points))
{
    const std::vector<Point>& points = shape.points;
    const bool isArea = shape.kind == ShapeKind::Area;
    if (isArea) {
        edges = solidEdges(points);
    }
    for (const Segment& edge : method == Method::PerTile ? std::span(edges) : std::span<Segment>()) {
        lines.push_back({edge, LineKind::ShapeEdge});
    }
    for (std::size_t index = isArea ? 0 : 1; index < points.size(); ++index) {
        const Segment segment{index > 0 ? points[index - 1] : points.back(), points[index]};
        const Vec2 step = toPixels(segment.to) - toPixels(segment.from);
        travel = travel + Vec2{std::abs(step.x), std::abs(step.y)};
        if (isArea) {
            continue;
        }
        LineSegment line{segment, shape.kind == ShapeKind::OneWay ? LineKind::OneWay : LineKind::Open,
                         jointAt(points, index - 1), jointAt(points, index)};
        if (line.kind == LineKind::Open && segment.to < segment.from) {
            line = {{segment.to, segment.from}, line.kind, line.toJoint, line.fromJoint};
        }
        lines.push_back(line);
    }
}

} // namespace tileweld
