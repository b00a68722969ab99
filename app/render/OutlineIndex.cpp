#include "render/OutlineIndex.h"

#include "tileweld/geometry/Predicates.h"

namespace tileweld {

OutlineIndex::OutlineIndex(Outlines outlines)
    : m_outlines(std::move(outlines)), m_totals(totalsOf(m_outlines))
{
    for (std::uint32_t group = 0; group < m_outlines.size(); ++group) {
        const PolygonSet& polygons = m_outlines[group].polygons;
        m_bounds.emplace_back(polygons.size());
        for (std::uint32_t index = 0; index < polygons.size(); ++index) {
            const Polygon polygon = polygons[index];
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                addRing(polygon.ring(ring), {group, index}, ring > 0);
            }
        }
    }
    fileRuns();
    fileLines();
}

void OutlineIndex::fileLines()
{
    std::vector<Bounds> boxes;
    for (std::uint32_t group = 0; group < m_outlines.size(); ++group) {
        for (const bool isOneWay : {false, true}) {
            for (const Line& line : isOneWay ? m_outlines[group].oneWayLines : m_outlines[group].lines) {
                m_lines.push_back({&line, group, isOneWay});
                boxes.push_back(tileweld::boundsOf(line));
            }
        }
    }
    m_lineTree = BoxTree(boxes);
}

void OutlineIndex::addRing(Ring ring, PolygonId id, bool isHole)
{
    constexpr std::size_t runLength = 32;
    for (std::size_t first = 0; first < ring.size(); first += runLength) {
        const Ring points = ring.subspan(first, std::min(runLength, ring.size() - first));
        const Point end = ring[first + points.size() < ring.size() ? first + points.size() : 0];
        Run run{points.data(), static_cast<std::uint32_t>(points.size()), end, end, end, id, isHole};
        for (const Point point : points) {
            run.least = {std::min(run.least.x, point.x), std::min(run.least.y, point.y)};
            run.greatest = {std::max(run.greatest.x, point.x), std::max(run.greatest.y, point.y)};
        }
        m_bounds[id.group][id.polygon].include(toPixels(run.least));
        m_bounds[id.group][id.polygon].include(toPixels(run.greatest));
        m_runs.push_back(run);
    }
}

void OutlineIndex::fileRuns()
{
    if (m_runs.empty()) {
        return;
    }
    m_top = m_runs.front().least.y;
    double bottom = m_top;
    double heights = 0;
    for (const Run& run : m_runs) {
        m_top = std::min<double>(m_top, run.least.y);
        bottom = std::max<double>(bottom, run.greatest.y);
        heights += 1.0 * run.greatest.y - run.least.y;
    }
    // With bands as high as the average run, each run is filed about twice.
    const auto runCount = static_cast<double>(m_runs.size());
    const double bandHeight = std::max({heights / runCount, (bottom - m_top) / runCount, 1.0});
    m_bandsPerUnit = 1 / bandHeight;
    m_bands.resize(static_cast<std::size_t>((bottom - m_top) / bandHeight) + 1);
    for (std::uint32_t index = 0; index < m_runs.size(); ++index) {
        for (std::size_t band = bandOf(m_runs[index].least.y); band <= bandOf(m_runs[index].greatest.y);
             ++band) {
            m_bands[band].push_back(index);
        }
    }
}

std::vector<PolygonId> OutlineIndex::polygonsAt(Vec2 point) const
{
    const double x = point.x * unitsPerPixel;
    const double y = point.y * unitsPerPixel;
    std::vector<PolygonId> inside;
    // A polygon's runs follow each other in a band, so its crossings toggle the last entry.
    forEachRun(point.y, point.y, [&](const Run& run) {
        for (std::uint32_t index = 0; run.greatest.x >= x && index < run.count; ++index) {
            if (const Segment edge = run.edge(index); !rayCrosses(edge.from, edge.to, x, y)) {
                continue;
            }
            if (!inside.empty() && inside.back() == run.polygon) {
                inside.pop_back();
            } else {
                inside.push_back(run.polygon);
            }
        }
    });
    return inside;
}

} // namespace tileweld
