#include "tileweld/export/EdgeMaterials.h"

#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

BoxTree treeOfStretches(std::span<const MaterialStretch> stretches)
{
    std::vector<Bounds> boxes(stretches.size());
    std::ranges::transform(stretches, boxes.begin(), [](const MaterialStretch& stretch) {
        return boundsBetween(toPixels(stretch.edge.from), toPixels(stretch.edge.to));
    });
    return BoxTree(boxes);
}

} // namespace

EdgeMaterials::EdgeMaterials(std::span<const MaterialStretch> stretches, double tolerancePx,
                             double shortestRunPx)
    : m_stretches(stretches), m_tree(treeOfStretches(stretches)), m_tolerancePx(tolerancePx),
      m_shortestRunPx(shortestRunPx)
{
}

std::vector<EdgeMaterials::Span> EdgeMaterials::spansOf(Segment edge, Surface surface) const
{
    const Vec2 start = toPixels(edge.from);
    const double length = distanceBetween(start, toPixels(edge.to));
    const Vec2 ahead = (toPixels(edge.to) - start) * (1 / length);
    const Vec2 aside{-ahead.y, ahead.x};
    const Bounds near = grown(boundsBetween(start, toPixels(edge.to)), m_tolerancePx);
    const auto isNear = [&](const Bounds& box) {
        const Vec2 middle{(box.left + box.right) / 2, (box.top + box.bottom) / 2};
        const double reach = (std::abs(aside.x) * box.width() + std::abs(aside.y) * box.height()) / 2;
        return box.touches(near) && std::abs(dotProduct(middle - start, aside)) <= reach + m_tolerancePx;
    };

    std::vector<Span> found;
    m_tree.forEach(isNear, [&](std::size_t index) {
        const MaterialStretch& stretch = m_stretches[index];
        Vec2 first = toPixels(stretch.edge.from) - start;
        Vec2 last = toPixels(stretch.edge.to) - start;
        if (surface == Surface::OpenLine && dotProduct(last - first, ahead) < 0) {
            std::swap(first, last);
        }
        const Span span{std::max(dotProduct(first, ahead), 0.0), std::min(dotProduct(last, ahead), length),
                        stretch.material + 1};
        const auto isOnEdge = [&](double along) {
            const double share = (along - dotProduct(first, ahead)) / dotProduct(last - first, ahead);
            return std::abs(dotProduct(first + (last - first) * share, aside)) <= m_tolerancePx;
        };
        if (stretch.surface == surface && span.from < span.to && isOnEdge(span.from) && isOnEdge(span.to)) {
            found.push_back(span);
        }
    });
    std::ranges::sort(found, {},
                      [](const Span& span) { return std::tie(span.from, span.to, span.material); });

    std::vector<Span> spans;
    const auto extend = [&spans](double to, MaterialNumber material) {
        const double from = spans.empty() ? 0 : spans.back().to;
        if (to > from && !spans.empty() && spans.back().material == material) {
            spans.back().to = to;
        } else if (to > from) {
            spans.push_back({from, to, material});
        }
    };
    for (const Span& span : found) {
        extend(span.from, 0);
        extend(span.to, span.material);
    }
    extend(length, 0);
    return spans;
}

std::vector<EdgeMaterials::Run> EdgeMaterials::along(Segment edge, Surface surface) const
{
    if (m_stretches.empty() || edge.from == edge.to) {
        return {{edge.from, 0}};
    }
    const std::vector<Span> spans = spansOf(edge, surface);
    const auto lengthOf = [](const Span& span) { return span.to - span.from; };
    const Vec2 step = (toPixels(edge.to) - toPixels(edge.from)) * (1 / spans.back().to);
    std::vector<Run> runs;
    for (const Span& span : spans) {
        if (lengthOf(span) >= m_shortestRunPx && (runs.empty() || runs.back().material != span.material)) {
            runs.push_back(
                {runs.empty() ? edge.from : edge.from + toLattice(step * span.from), span.material});
        }
    }
    if (runs.empty()) {
        runs.push_back({edge.from, std::ranges::max(spans, {}, lengthOf).material});
    }
    return runs;
}

MaterialNumber EdgeMaterials::ofPiece(Ring piece) const
{
    std::map<MaterialNumber, double> lengths{{0, 0}};
    for (std::size_t index = 0; !m_stretches.empty() && index < piece.size(); ++index) {
        if (const RingCorner corner = cornerOf(piece, index); corner.at.x < corner.after.x) {
            for (const Span& span : spansOf({corner.at, corner.after}, Surface::Outline)) {
                lengths[span.material] += span.to - span.from;
            }
        }
    }
    return std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; })->first;
}

} // namespace tileweld
