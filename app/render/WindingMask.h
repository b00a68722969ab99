#pragma once

#include "render/OutlineIndex.h"
#include "render/Raster.h"

namespace tileweld {

/// The winding number at each pixel of a raster, kept as its changes along each row.
class WindingMask {
public:
    explicit WindingMask(const Raster& raster)
        : m_raster(&raster), m_area(raster.bounds()), m_width(raster.width()), m_height(raster.height()),
          m_steps(std::size_t{1} * (m_width + 1) * m_height)
    {
    }

    void addRun(const OutlineIndex::Run& run);

    /// Calls `visit(y, left, right)` for each span of a row where the number is not 0.
    template <typename Visit>
    void forEachSpan(const Visit& visit) const
    {
        for (int y = 0; y < m_height; ++y) {
            const int* steps = &m_steps[y * (m_width + 1)];
            int winding = 0;
            int left = 0;
            for (int x = 0; x < m_width; ++x) {
                if (steps[x] == 0) {
                    continue;
                }
                if (winding != 0) {
                    visit(y, left, x);
                }
                winding += steps[x];
                left = x;
            }
            if (winding != 0) {
                visit(y, left, m_width);
            }
        }
    }
    void fill(Raster& raster, QRgb color) const;

private:
    void addEdge(QPointF from, QPointF to);

    const Raster* m_raster;
    Bounds m_area;
    int m_width;
    int m_height;
    std::vector<int> m_steps;
};

} // namespace tileweld
