#pragma once

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/bucket/PointTable.h"

namespace tileweld {

/// How a parcel's edges follow one another away from its border. It keeps its buffers from call to call.
class InnerJoints {
public:
    void find(const Parcel& parcel)
    {
        m_interior = parcel.window.interior();
        m_starts.reset(parcel.edges.size());
        m_isShared.assign(parcel.edges.size(), 0);
        for (std::uint32_t edge = 0; edge < parcel.edges.size(); ++edge) {
            if (const Point start = parcel.edges[edge].from; isInner(start)) {
                if (const std::uint32_t first = m_starts.firstNumber(start, edge); first != edge) {
                    m_isShared[first] = m_isShared[edge] = 1;
                }
            }
        }
    }

    bool isInner(Point point) const { return m_interior.contains(point); }
    /// An edge that starts where one ends, at an inner point.
    std::uint32_t edgeFrom(Point end) { return m_starts.firstNumber(end, 0); }
    /// Whether it starts at an inner point where another does too.
    bool sharesStart(std::uint32_t edge) const { return m_isShared[edge] != 0; }

private:
    Window m_interior{};
    PointTable m_starts;
    std::vector<std::uint8_t> m_isShared;
};

} // namespace tileweld
