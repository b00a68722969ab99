#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/BoxTree.h"

namespace tileweld {

/// One polygon of some Outlines.
struct PolygonId {
    std::uint32_t group = 0;
    std::uint32_t polygon = 0;

    auto operator<=>(const PolygonId&) const = default;
};

/// Finished outlines, cut into short runs of edges that are filed by height. That finds the polygon under a
/// point, or the part of a polygon in a view, without walking a ring that may span the map.
class OutlineIndex {
public:
    /// Some consecutive edges of a ring.
    struct Run {
        const Point* points; ///< `count` of them, and then `end`.
        std::uint32_t count;
        Point end;
        Point least; ///< Corners of the bounds.
        Point greatest;
        PolygonId polygon;
        bool isHole;

        Segment edge(std::uint32_t index) const
        {
            return {points[index], index + 1 < count ? points[index + 1] : end};
        }
    };

    struct LineEntry {
        const Line* line;
        std::uint32_t group;
        bool isOneWay;
    };

    explicit OutlineIndex(Outlines outlines = {});
    /// The runs point into the outlines.
    OutlineIndex(const OutlineIndex&) = delete;
    OutlineIndex& operator=(const OutlineIndex&) = delete;

    const Outlines& outlines() const { return m_outlines; }
    const OutlineTotals& totals() const { return m_totals; }
    Polygon polygon(PolygonId id) const { return m_outlines[id.group].polygons[id.polygon]; }
    Bounds boundsOf(PolygonId id) const { return m_bounds[id.group][id.polygon]; }

    /// Sorted, and at most one per group. `point` is in pixels.
    std::vector<PolygonId> polygonsAt(Vec2 point) const;

    /// Calls `visit` once for each run that reaches between those heights, in pixels.
    template <typename Visit>
    void forEachRun(double top, double bottom, const Visit& visit) const
    {
        const double least = top * unitsPerPixel;
        const double greatest = bottom * unitsPerPixel;
        if (!(least <= greatest)) {
            return;
        }
        const std::size_t first = bandOf(least);
        for (std::size_t band = first; band <= bandOf(greatest); ++band) {
            for (const std::uint32_t index : m_bands[band]) {
                const Run& run = m_runs[index];
                if (run.greatest.y >= least && run.least.y <= greatest &&
                    (band == first || bandOf(run.least.y) == band)) {
                    visit(run);
                }
            }
        }
    }

    /// The same for the runs whose bounds touch `area`.
    template <typename Visit>
    void forEachRunIn(const Bounds& area, const Visit& visit) const
    {
        forEachRun(area.top, area.bottom, [&](const Run& run) {
            if (toPixels(run.least.x) <= area.right && toPixels(run.greatest.x) >= area.left) {
                visit(run);
            }
        });
    }

    template <typename Visit>
    void forEachLineIn(const Bounds& area, const Visit& visit) const
    {
        m_lineTree.forEach([&](const Bounds& box) { return box.touches(area); },
                           [&](std::size_t index) { visit(m_lines[index]); });
    }

private:
    void addRing(Ring ring, PolygonId id, bool isHole);
    void fileLines();
    void fileRuns();
    std::size_t bandOf(double y) const
    {
        return static_cast<std::size_t>(
            std::clamp((y - m_top) * m_bandsPerUnit, 0.0, static_cast<double>(m_bands.size() - 1)));
    }

    Outlines m_outlines;
    OutlineTotals m_totals;
    std::vector<std::vector<Bounds>> m_bounds;
    std::vector<Run> m_runs;
    std::vector<std::vector<std::uint32_t>> m_bands{1};
    double m_top = 0; ///< Lattice units.
    double m_bandsPerUnit = 0;
    std::vector<LineEntry> m_lines;
    BoxTree m_lineTree;
};

} // namespace tileweld
