#include "tileweld/weld/merge/LongEdges.h"

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/bucket/SnapRounding.h"

#include <utility>

namespace tileweld {

std::optional<Segment> LongEdge::reroute()
{
    if (m_notes.empty()) {
        return std::nullopt;
    }
    std::vector<Visit> notes = std::exchange(m_notes, {});
    std::ranges::sort(notes, {}, &Visit::bucket);
    std::erase_if(m_hotPoints, [&](const auto& hot) {
        return std::ranges::binary_search(notes, hot.first, {}, &Visit::bucket);
    });
    for (const Visit& visit : notes) {
        for (const Point point : visit.points) {
            m_hotPoints.emplace_back(visit.bucket, point);
        }
    }
    std::vector<Point> path;
    path.reserve(m_hotPoints.size() + 2);
    for (const auto& hot : m_hotPoints) {
        path.push_back(hot.second);
    }
    if (!path.empty()) {
        makePath(m_source, path);
    }
    if (path == m_path) {
        return std::nullopt;
    }
    Segment moved = m_source;
    if (!path.empty() && !m_path.empty()) {
        moved = {*std::prev(std::ranges::mismatch(path, m_path).in1),
                 *std::mismatch(path.rbegin(), path.rend(), m_path.rbegin(), m_path.rend()).first.base()};
    }
    m_path = std::move(path);
    return moved;
}

int LongEdge::addFragments(const Window& window, bool isReversed, std::vector<Segment>& fragments) const
{
    const Segment& edge = m_source;
    const auto add = [&](Point from, Point to) {
        fragments.push_back(isReversed ? Segment{to, from} : Segment{from, to});
    };
    if (isStraight()) {
        add(edge.from, edge.to);
        return 0;
    }
    const auto progress = [&](Point point) { return progressAlong(edge, point); };
    const auto [least, most] =
        std::minmax({progress(window.min), progress(window.max), progress({window.min.x, window.max.y}),
                     progress({window.max.x, window.min.y})});
    auto to = std::ranges::lower_bound(std::next(m_path.begin()), m_path.end(), least, {}, progress);
    for (; to != m_path.end() && progress(*std::prev(to)) <= most; ++to) {
        add(*std::prev(to), *to);
    }

    const auto isOnStartSide = [&](Point point) {
        return (point.y <= window.min.y) == (edge.from.y <= window.min.y);
    };
    if (isOnStartSide(edge.to)) {
        return 0;
    }
    const auto beyond = std::ranges::partition_point(m_path, isOnStartSide);
    const int change =
        windingCrossing({*std::prev(beyond), *beyond}, window.min) - windingCrossing(edge, window.min);
    return isReversed ? -change : change;
}

} // namespace tileweld
