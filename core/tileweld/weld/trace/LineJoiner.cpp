#include "tileweld/weld/trace/LineJoiner.h"

#include "tileweld/weld/merge/Field.h"

#include <map>
#include <numeric>

namespace tileweld {
namespace {

constexpr std::size_t noEnd = ~std::size_t{0};

std::vector<LineSegment> distinctSegments(const Field& field, bool oneWay)
{
    std::vector<LineSegment> segments;
    for (const int y : field.storedRows()) {
        for (const ChunkSlot& slot : field.row(y)) {
            std::ranges::copy_if(slot.chunk->lines, std::back_inserter(segments),
                                 [&](const LineSegment& line) {
                                     return line.kind == (oneWay ? LineKind::OneWay : LineKind::Open);
                                 });
        }
    }
    std::ranges::sort(segments);
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    return segments;
}

/// Makes one of straight one-way lines that overlap, such as a platform on two layers.
void uniteOverlaps(std::vector<LineSegment>& segments)
{
    std::map<std::array<std::int64_t, 3>, std::size_t> lastOnLine;
    std::vector<LineSegment> united;
    const auto lowerEnd = [](const LineSegment& line) {
        return std::min(line.segment.from, line.segment.to);
    };
    std::ranges::stable_sort(segments, {}, lowerEnd);
    for (const LineSegment& line : segments) {
        const auto [from, to] = line.segment;
        if (line.fromJoint == 0 && line.toJoint == 0) {
            const std::int64_t divisor = std::gcd(std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y);
            const std::int64_t dx = (std::int64_t{to.x} - from.x) / divisor;
            const std::int64_t dy = (std::int64_t{to.y} - from.y) / divisor;
            const auto [last, isFirst] =
                lastOnLine.try_emplace({dx, dy, dx * from.y - dy * from.x}, united.size());
            if (!isFirst) {
                Segment& earlier = united[last->second].segment;
                if (Point& higherEnd = from < to ? earlier.to : earlier.from; lowerEnd(line) < higherEnd) {
                    higherEnd = std::max({higherEnd, from, to});
                    continue;
                }
                last->second = united.size();
            }
        }
        united.push_back(line);
    }
    std::ranges::sort(united);
    segments = std::move(united);
}

bool goesStraightOn(Point before, Point at, Point after)
{
    return orientation(before, at, after) == 0 && (before < at) == (at < after);
}

void startAtLeastPoint(Line& loop)
{
    loop.pop_back();
    if (loop.size() > 2 && goesStraightOn(loop.back(), loop[0], loop[1])) {
        loop.erase(loop.begin());
    }
    std::ranges::rotate(loop, std::ranges::min_element(loop));
    loop.push_back(loop.front());
}

/// Segment n has the ends 2n and 2n + 1.
class SegmentGraph {
public:
    SegmentGraph(std::vector<LineSegment> segments, bool oneWay)
        : m_segments(std::move(segments)), m_partners(m_segments.size() * 2, noEnd),
          m_isUsed(m_segments.size())
    {
        std::vector<std::pair<std::pair<Point, std::uint64_t>, std::size_t>> ends;
        for (std::size_t end = 0; end < m_partners.size(); ++end) {
            const LineSegment& line = m_segments[end / 2];
            ends.push_back({{pointOf(end), end % 2 == 0 ? line.fromJoint : line.toJoint}, end});
        }
        std::ranges::sort(ends);
        std::vector<std::size_t> meeting;
        for (auto first = ends.begin(); first != ends.end();) {
            const auto next =
                std::find_if(first, ends.end(), [&](const auto& end) { return end.first != first->first; });
            meeting.clear();
            std::transform(first, next, std::back_inserter(meeting),
                           [](const auto& end) { return end.second; });
            if (oneWay) {
                joinOneWay(meeting);
            } else if (meeting.size() == 2) {
                join(meeting[0], meeting[1]);
            }
            first = next;
        }
    }

    /// Open lines first, from a free end; what is left are loops.
    std::vector<Line> lines(bool oneWay)
    {
        std::vector<Line> found;
        for (const bool takesLoops : {false, true}) {
            for (std::size_t end = 0; end < m_partners.size(); end += oneWay ? 2 : 1) {
                if (!m_isUsed[end / 2] && (takesLoops || m_partners[end] == noEnd)) {
                    found.push_back(follow(end));
                }
            }
        }
        return found;
    }

private:
    Point pointOf(std::size_t end) const
    {
        return end % 2 == 0 ? m_segments[end / 2].segment.from : m_segments[end / 2].segment.to;
    }

    void join(std::size_t first, std::size_t second)
    {
        m_partners[first] = second;
        m_partners[second] = first;
    }

    /// One-way lines join head to tail, and never back onto themselves. A floor and a ceiling that lie back
    /// to back bring four ends to a point, but leave each only one way on.
    void joinOneWay(const std::vector<std::size_t>& ends)
    {
        constexpr std::size_t mostEnds = 4;
        const auto waysOn = [&](std::size_t end) {
            std::vector<std::size_t> ways;
            std::ranges::copy_if(ends, std::back_inserter(ways), [&](std::size_t other) {
                const Point before = pointOf(end ^ 1);
                const Point after = pointOf(other ^ 1);
                return end % 2 != other % 2 && (orientation(before, pointOf(end), after) != 0 ||
                                                goesStraightOn(before, pointOf(end), after));
            });
            return ways;
        };
        for (std::size_t index = 0; index < ends.size() && ends.size() <= mostEnds; ++index) {
            if (const auto ways = waysOn(ends[index]); ways.size() == 1 && waysOn(ways[0]).size() == 1) {
                join(ends[index], ways[0]);
            }
        }
    }

    Line follow(std::size_t end)
    {
        Line line{pointOf(end)};
        for (; end != noEnd && !m_isUsed[end / 2]; end = m_partners[end ^ 1]) {
            m_isUsed[end / 2] = true;
            const Point next = pointOf(end ^ 1);
            if (line.size() > 1 && goesStraightOn(line[line.size() - 2], line.back(), next)) {
                line.pop_back();
            }
            line.push_back(next);
        }
        return line;
    }

    std::vector<LineSegment> m_segments;
    std::vector<std::size_t> m_partners;
    std::vector<bool> m_isUsed;
};

} // namespace

std::vector<Line> joinLines(const Field& field, bool oneWay)
{
    std::vector<LineSegment> segments = distinctSegments(field, oneWay);
    if (oneWay) {
        uniteOverlaps(segments);
    }
    std::vector<Line> lines = SegmentGraph(std::move(segments), oneWay).lines(oneWay);
    for (Line& line : lines) {
        if (!oneWay && line.front() == line.back()) {
            startAtLeastPoint(line);
        }
        if (!oneWay && std::lexicographical_compare(line.rbegin(), line.rend(), line.begin(), line.end())) {
            std::ranges::reverse(line);
        }
    }
    std::ranges::sort(lines);
    return lines;
}

} // namespace tileweld
