#pragma once

#include "tileweld/weld/trace/ChunkScanner.h"

namespace tileweld {

/// Lays down the outline within one row of chunks as linked nodes, without following it.
///
/// It passes along each row of buckets from the left, and copies in each junction's nodes. An edge that
/// leaves a junction is a wire, and neighbours list their common wires in the same order. So nothing is
/// searched for: a junction takes its wires from two queues, and fills them for the next.
///
///                    m_fromAbove (the last row's m_toBelow)
///                         |
///       m_fromLeft --> junction --> m_fromLeft
///                         |
///                     m_toBelow
class BandSweep {
public:
    using Node = Junction::Node;
    /// In a node's `next`: the outline leaves the band here. The other bits are twice the gate's number, plus
    /// 1 at the bottom.
    static constexpr std::uint32_t gateBit = 1U << 30;
    /// An edge that crosses the band's top or bottom.
    struct Gate {
        std::uint32_t node;
        bool leadsIn;
    };

    explicit BandSweep(const Field& field) : m_field(&field), m_cache(field.grid(), JunctionDetail::Whole) {}

    /// What the others return is good until this is called again.
    void sweep(int row);

    std::span<Node> nodes() { return std::span(m_nodes).first(m_cursor.node); }
    /// From the left.
    std::span<const Gate> gates(bool atBottom) const { return m_gates[atBottom ? 1 : 0]; }
    /// More than the number of any point at which solid areas touch.
    std::uint32_t sharedCount() const { return m_cursor.shared; }
    /// Pairs of nodes that bound the same solid area: the top of a possible hole, and a node west of it.
    std::span<const std::pair<std::uint32_t, std::uint32_t>> sameArea() const { return m_sameArea; }

private:
    struct Visit {
        const Junction* junction;
        Coord x;
        std::uint32_t firstNode;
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

    const Field* m_field;
    JunctionCache m_cache;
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
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_sameArea;
};

} // namespace tileweld
