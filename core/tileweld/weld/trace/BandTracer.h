#pragma once

#include "tileweld/weld/trace/ChunkScanner.h"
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

/// Traces bands on one thread. It sweeps the rows from left to right, copying each junction's nodes and
/// joining their wires. Wires come in order, so two queues do all the linking, without a search.
class BandTracer {
public:
    explicit BandTracer(const Field& field) : m_field(&field), m_cache(field.grid()) {}

    Band trace(int row);

private:
    using Node = Junction::Node;
    struct Visit {
        const Junction* junction;
        Coord x;
        std::uint32_t firstNode;
    };
    struct Gate {
        std::uint32_t node; ///< Once the strands are walked, the strand.
        bool startsStrand;
    };
    /// How far the sweep has got in each buffer. It is a local of the hot loop, so it stays in registers.
    struct Cursor {
        std::uint32_t node = 0;
        std::uint32_t shared = 0;
        std::uint32_t visit = 0;
        std::uint32_t fromAbove = 0;
        std::uint32_t toBelow = 0;
    };

    /// A junction of one node, laid out for the loop that places it.
    struct SimpleStep {
        const Junction* junction;
        Junction::Wire fromLeft;
        Junction::Wire fromAbove;
        std::uint8_t kind;
        std::uint8_t fromAboveCount;
        std::uint8_t toBelowCount;
        std::uint8_t holeTopCount;
    };

    void sweepRow(int y, int bucketRow);
    void sweepChunkRow(const ChunkScanner& chunk, Coord top, bool isFirstRow);
    /// The same for the commonest kind of row, where each junction is one node.
    void sweepSimpleRow(const ChunkScanner& chunk, Coord top);
    void prepareSimpleSteps();
    /// Width is the junction's, or 0 for loops of any length.
    template <std::uint32_t Width>
    void place(const Junction& junction, Point origin, Cursor& cursor, bool isFirstRow);
    Cursor placeAnyWidth(const Junction& junction, Point origin, Cursor cursor, bool isFirstRow);
    /// For a chunk row of padded junctions, and `extra` more entries.
    void makeRoom(const Cursor& cursor, std::uint32_t extra);
    void addGates(std::span<const Junction::Wire> wires, std::uint32_t firstNode, bool atBottom);
    void noteHoleTops(std::uint32_t visit, Coord top);
    /// A node of the nearest edge west of a point, in that junction or an earlier one.
    std::uint32_t nodeWestOf(std::uint32_t lastVisit, Point point, Coord top) const;

    void walkStrands(Band& band);
    void walkClosedRuns(Band& band);
    void numberAreas(Band& band, std::uint32_t runCount);
    /// Returns the last node's link.
    std::uint32_t walk(std::uint32_t start, std::uint32_t run, Point* points);

    const Field* m_field;
    JunctionCache m_cache;
    LoopCutter m_cutter;
    Arena m_results;

    std::vector<ChunkScanner> m_chunks;
    Cursor m_cursor;
    std::array<SimpleStep, 16> m_simpleSteps{}; ///< By pattern.
    bool m_hasSimpleSteps = false;
    BulkVector<Node> m_nodes;
    BulkVector<Visit> m_visits; ///< In this row.
    std::vector<std::uint32_t> m_fromLeft;
    std::vector<std::uint32_t> m_fromAbove;
    std::vector<std::uint32_t> m_toBelow;
    std::array<std::vector<Gate>, 2> m_gates;
    /// Nodes that bound the same solid area: a possible hole's, and an earlier one.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_sameArea;

    std::uint32_t m_pointCount = 0;
    std::vector<SharedPoint> m_shared;
    std::vector<SharedPoint> m_sharedOfStrands;
    std::vector<Band::Strand> m_strands;
    std::vector<Loop> m_loops;
    std::vector<std::uint32_t> m_areas; ///< By run.
};

} // namespace tileweld
