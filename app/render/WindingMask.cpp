#include "render/WindingMask.h"

namespace tileweld {

void WindingMask::addRun(const OutlineIndex::Run& run)
{
    if (toPixels(run.least.x) > m_area.right) {
        return;
    }
    QPointF from = m_raster->place(toPixels(run.points[0]));
    // To the left of the raster, only where a run starts and ends matters.
    const std::uint32_t first = toPixels(run.greatest.x) < m_area.left ? run.count - 1 : 0;
    for (std::uint32_t number = first; number < run.count; ++number) {
        const QPointF to = m_raster->place(toPixels(run.edge(number).to));
        addEdge(from, to);
        from = to;
    }
}

void WindingMask::addEdge(QPointF from, QPointF to)
{
    const int first = firstPixelFrom(from.y(), m_height);
    const int last = firstPixelFrom(to.y(), m_height);
    if (first == last) {
        return;
    }
    const double slope = (to.x() - from.x()) / (to.y() - from.y());
    for (int y = std::min(first, last); y < std::max(first, last); ++y) {
        const int x = firstPixelFrom(from.x() + (y + 0.5 - from.y()) * slope, m_width);
        m_steps[y * (m_width + 1) + x] += first < last ? 1 : -1;
    }
}

void WindingMask::fill(Raster& raster, QRgb color) const
{
    auto* pixels = reinterpret_cast<QRgb*>(raster.image().bits());
    forEachSpan([&](int y, int left, int right) {
        std::fill_n(pixels + std::ptrdiff_t{y} * m_width + left, right - left, color);
    });
}

} // namespace tileweld
