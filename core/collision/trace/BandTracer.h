#pragma once

#include "JunctionCache.h"
#include "Loops.h"

namespace tileweld {

/// The outline within one row of chunks. It comes in runs: first the chains, which go on in the next band
/// up or down, and then the walks that close here.
struct Band {
    struct Chain {
        RingRange points;
        RingRange shared;
        bool leavesAtBottom;
        std::uint32_t gate; ///< Which of the edges that cross that border it leaves by, from the left.
    };

    std::vector<Point> points;
    std::vector<Chain> chains;
    std::vector<SharedPoint> shared;     ///< Of the chains.
    std::uint32_t sharedCount = 0;       ///< One more than their highest number could be.
    std::vector<std::uint32_t> topGates; ///< The chain that starts at each, where one does.
    std::vector<std::uint32_t> bottomGates;
    std::uint32_t chainPointCount = 0;
    std::vector<Loop> loops;            ///< Of the closed walks, sorted.
    std::vector<std::uint32_t> parents; ///< By run.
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
        std::uint32_t node;
        bool startsChain;
    };

    void sweepRow(int y, int bucketRow);
    void place(const Junction& junction, Point origin, bool isFirstRow);
    void addGates(std::span<const Junction::Wire> wires, std::uint32_t firstNode, bool atBottom);
    /// A node of the nearest edge west of a point of the last visited junction.
    std::uint32_t nodeWestOf(Point point, Coord top) const;
    void walkRuns(Band& band);
    /// Returns the last node's link.
    std::uint32_t walk(std::uint32_t start, std::uint32_t run, Band& band);

    const Field* m_field;
    JunctionCache m_cache;
    LoopCutter m_cutter;

    std::vector<std::pair<int, Neighbourhood>> m_chunks; ///< With their first bucket column.
    std::vector<Node> m_nodes;
    std::uint32_t m_sharedCount = 0;
    std::vector<Visit> m_visits; ///< In this row.
    std::vector<std::uint32_t> m_fromLeft;
    std::vector<std::uint32_t> m_fromAbove;
    std::size_t m_nextFromAbove = 0;
    std::vector<std::uint32_t> m_toBelow;
    std::array<std::vector<Gate>, 2> m_gates; ///< At the top, and at the bottom.
    /// Nodes that bound the same solid area: a possible hole's, and an earlier one.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_sameArea;
    std::vector<Point> m_points;
    std::uint32_t m_pointCount = 0;
    std::vector<Loop> m_loops;
};

} // namespace tileweld
