#include "LineJoiner.h"

#include "merge/Field.h"

namespace tileweld {
namespace {

constexpr std::size_t noEnd = ~std::size_t{0};

std::vector<LineSegment> distinctSegments(const Field& field, bool oneWay)
{
    std::vector<LineSegment> segments;
    for (int y = field.firstRow(); y < field.endRow(); ++y) {
        for (const ChunkSlot& slot : field.row(y)) {
            std::ranges::copy_if(slot.chunk->lines, std::back_inserter(segments),
                                 [&](const LineSegment& line) { return line.isOneWay == oneWay; });
        }
    }
    std::ranges::sort(segments);
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    return segments;
}

bool goesStraightOn(Point before, Point at, Point after)
{
    return orientation(before, at, after) == 0 && (before < at) == (at < after);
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
        for (auto first = ends.begin(); first != ends.end();) {
            const auto next =
                std::find_if(first, ends.end(), [&](const auto& end) { return end.first != first->first; });
            if (next - first == 2 && (!oneWay || continues(first[0].second, first[1].second))) {
                m_partners[first[0].second] = first[1].second;
                m_partners[first[1].second] = first[0].second;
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

    /// One-way lines join head to tail, and never back onto themselves.
    bool continues(std::size_t first, std::size_t second) const
    {
        const Point before = pointOf(first ^ 1);
        const Point after = pointOf(second ^ 1);
        return first % 2 != second % 2 && (orientation(before, pointOf(first), after) != 0 ||
                                           goesStraightOn(before, pointOf(first), after));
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
    std::vector<Line> lines = SegmentGraph(distinctSegments(field, oneWay), oneWay).lines(oneWay);
    for (Line& line : lines) {
        if (!oneWay && std::lexicographical_compare(line.rbegin(), line.rend(), line.begin(), line.end())) {
            std::ranges::reverse(line);
        }
    }
    std::ranges::sort(lines);
    return lines;
}

} // namespace tileweld
