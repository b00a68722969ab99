#pragma once

#include "tileweld/base/DisjointSets.h"
#include "tileweld/weld/trace/BandSweep.h"
#include "tileweld/weld/trace/Loops.h"

namespace tileweld {

/// The outline within one row of chunks. It comes in runs: first the strands, which go on in the next band
/// up or down, and then the walks that close here. Its arrays live in its tracer's arena.
struct Band {
    struct Strand {
        RingRange points;
        RingRange shared;
        std::uint32_t least; ///< The position of its least point, if it has any.
        std::uint32_t gate;  ///< Which of the edges that cross the band's border it leaves by, from the left.
        bool leavesAtBottom;
        std::uint32_t area = 0;
    };

    std::span<Point> points;
    std::uint32_t strandPointCount = 0;
    std::span<Strand> strands;
    std::span<SharedPoint> shared; ///< Of the strands.
    std::uint32_t sharedCount = 0; ///< More than any of their numbers.
    /// At the top and at the bottom: the strand that starts at each gate, where one does.
    std::array<std::span<std::uint32_t>, 2> gates;
    std::span<Loop> loops; ///< Of the closed walks, sorted.
    /// Runs that are known to bound the same solid area share a number below this: a strand's `area`, a
    /// loop's `run`.
    std::uint32_t areaCount = 0;
};

/// Traces bands on one thread: it follows the nodes that the sweep has linked, and keeps their corners.
class BandTracer {
public:
    explicit BandTracer(const Field& field) : m_sweep(field) {}

    Band trace(int row);

private:
    void walkStrands(Band& band);
    void walkClosedRuns(Band& band);
    void numberAreas(Band& band, std::uint32_t runCount);
    /// Appends the corners from that node on, up to a gate or back to it, and marks the nodes with their run.
    /// Returns the last one's link.
    std::uint32_t walk(std::uint32_t start, std::uint32_t run, Point* points);

    BandSweep m_sweep;
    LoopCutter m_cutter;
    Arena m_results;

    std::uint32_t m_pointCount = 0;
    std::vector<SharedPoint> m_shared;
    std::vector<SharedPoint> m_sharedOfStrands;
    std::vector<Band::Strand> m_strands;
    std::vector<Loop> m_loops;
    DisjointSets m_areas; ///< Of the runs.
};

} // namespace tileweld
