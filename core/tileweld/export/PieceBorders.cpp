#include "tileweld/export/PieceBorders.h"

#include "tileweld/geometry/pieces/Rings.h"

#include <numeric>

namespace tileweld {

PieceBorders::PieceBorders(const PolygonSet& pieces)
{
    m_backs.reserve(pieces.pointCount());
    for (const Polygon piece : pieces) {
        for (std::size_t index = 0; index < piece.outer().size(); ++index) {
            const RingCorner corner = cornerOf(piece.outer(), index);
            m_backs.push_back(runOf({corner.after, corner.at}));
        }
    }
    std::ranges::sort(m_backs);
}

std::vector<Segment> PieceBorders::outsideParts(Segment edge) const
{
    Run rest = runOf(edge);
    auto back = std::ranges::lower_bound(m_backs, rest);
    if (back != m_backs.begin() && std::prev(back)->line == rest.line) {
        --back;
    }
    std::vector<Segment> parts;
    for (; back != m_backs.end() && back->line == rest.line && back->start < rest.end; ++back) {
        if (back->start > rest.start) {
            parts.push_back({rest.edge.from, back->edge.from});
        }
        if (back->end > rest.start) {
            rest.start = back->end;
            rest.edge.from = back->edge.to;
        }
    }
    if (rest.start < rest.end) {
        parts.push_back(rest.edge);
    }
    return parts;
}

PieceBorders::Run PieceBorders::runOf(Segment edge)
{
    std::int64_t x = std::int64_t{edge.to.x} - edge.from.x;
    std::int64_t y = std::int64_t{edge.to.y} - edge.from.y;
    const std::int64_t divisor = std::max<std::int64_t>(std::gcd(x, y), 1);
    x /= divisor;
    y /= divisor;
    return {{x, y, x * edge.from.y - y * edge.from.x},
            x * edge.from.x + y * edge.from.y,
            x * edge.to.x + y * edge.to.y,
            edge};
}

} // namespace tileweld
