#include "tileweld/weld/trace/BandSweep.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/weld/bucket/Welder.h"

namespace tileweld {
namespace {

/// Links a node of the junction that starts at `first` with `other`, whichever way the wire leads.
inline void joinWire(Junction::Node* nodes, std::uint32_t first, Junction::Wire wire, std::uint32_t other)
{
    const std::uint32_t own = first + wire.node;
    // Which way it leads cannot be predicted, so the two are swapped by a mask and not by a branch.
    const std::uint32_t swap = (own ^ other) & wire.enters;
    nodes[own ^ swap].next = other ^ swap;
}

template <typename Buffer>
void growTo(Buffer& buffer, std::size_t size)
{
    if (buffer.size() < size) {
        buffer.resize(size * 2);
    }
}

} // namespace

void BandSweep::sweep(int row)
{
    constexpr int farthest = std::numeric_limits<int>::max();
    m_chunks.clear();
    for (const int column : columnsWithJunctions(*m_field, row, -farthest, farthest)) {
        m_chunks.emplace_back(*m_field, Cell{column, row});
    }
    m_cursor = {};
    m_sameArea.clear();
    m_gates[0].clear();
    m_gates[1].clear();
    for (int y = 0; y < chunkSize; ++y) {
        sweepRow(y, row * chunkSize + y);
    }
    for (const Visit& visit : std::span(m_visits).first(m_cursor.visit)) {
        addGates(visit.junction->toBelow, visit.firstNode, true);
    }
}

void BandSweep::sweepRow(int y, int bucketRow)
{
    const bool isTrimmed = m_cache.trim();
    const bool follows = !isTrimmed && y > 0;
    m_hasSimpleSteps = m_hasSimpleSteps && !isTrimmed;
    m_fromAbove.swap(m_toBelow);
    growTo(m_fromAbove, m_cursor.toBelow + Junction::widest);
    m_cursor.visit = m_cursor.fromAbove = m_cursor.toBelow = 0;
    for (ChunkScanner& chunk : m_chunks) {
        chunk.moveTo(y, follows, m_cache);
        if (chunk.busy() == 0) {
            continue;
        }
        const Coord top = bucketRow * m_field->grid().size.y;
        if (y > 0 && chunk.isSimple()) {
            sweepSimpleRow(chunk, top);
        } else {
            sweepChunkRow(chunk, top, y == 0);
        }
    }
}

inline void BandSweep::makeRoom(const Cursor& cursor, std::uint32_t extra)
{
    const std::size_t room = std::size_t{extra} + std::size_t{chunkSize + 1} * Junction::widest;
    growTo(m_nodes, cursor.node + room);
    growTo(m_visits, cursor.visit + room);
    growTo(m_toBelow, cursor.toBelow + room);
    growTo(m_fromLeft, room);
}

// With a fixed width nothing here branches: it does the padding's harmless work too, and the next junction
// writes over it.
template <std::uint32_t Width>
[[gnu::always_inline]] inline void BandSweep::place(const Junction& junction, Point origin, Cursor& cursor,
                                                    bool isFirstRow)
{
    const auto lengthOf = [](const auto& items) {
        return Width > 0 ? Width : static_cast<std::uint32_t>(items.size());
    };
    const std::uint32_t first = cursor.node;
    Node* const nodes = m_nodes.data();
    for (std::uint32_t index = 0; index < lengthOf(junction.nodes); ++index) {
        const Node& node = junction.nodes.data()[index];
        const std::uint32_t sharedBefore = node.kind >= Junction::firstShared ? cursor.shared : 0;
        nodes[first + index] = {node.at + origin, node.next + first, node.kind + sharedBefore};
    }

    const auto join = [&](std::span<const Junction::Wire> wires, const std::uint32_t* others) {
        for (std::uint32_t index = 0; index < lengthOf(wires); ++index) {
            joinWire(nodes, first, wires.data()[index], others[index]);
        }
    };
    join(junction.fromLeft, m_fromLeft.data());
    if (Width == 0 && isFirstRow) {
        addGates(junction.fromAbove, first, false);
    } else {
        join(junction.fromAbove, m_fromAbove.data() + cursor.fromAbove);
    }
    const auto handOn = [&](std::span<const Junction::Wire> wires, std::uint32_t* queue) {
        for (std::uint32_t index = 0; index < lengthOf(wires); ++index) {
            queue[index] = first + wires.data()[index].node;
        }
    };
    handOn(junction.toRight, m_fromLeft.data());
    handOn(junction.toBelow, m_toBelow.data() + cursor.toBelow);

    m_visits[cursor.visit++] = {&junction, origin.x, first};
    cursor.node += static_cast<std::uint32_t>(junction.nodes.size());
    cursor.shared += junction.sharedCount;
    cursor.fromAbove += static_cast<std::uint32_t>(junction.fromAbove.size());
    cursor.toBelow += static_cast<std::uint32_t>(junction.toBelow.size());
}

[[gnu::flatten]] void BandSweep::sweepChunkRow(const ChunkScanner& chunk, Coord top, bool isFirstRow)
{
    Cursor cursor = m_cursor;
    makeRoom(cursor, 0);
    const int firstColumn = chunk.position().x * chunkSize;
    const Coord width = m_field->grid().size.x;
    RowMask withHoleTops = 0; // By visit.
    chunk.forEachJunction<true>(chunk.busy(), m_cache, [&](int x, const Junction& junction) {
        const Point origin{(firstColumn + x) * width, top};
        withHoleTops |= static_cast<RowMask>(!junction.holeTops.empty()) << (cursor.visit - m_cursor.visit);
        if (isFirstRow || junction.width > Junction::widest) [[unlikely]] {
            cursor = placeAnyWidth(junction, origin, cursor, isFirstRow);
        } else if (junction.width <= Junction::leastPadding) {
            place<Junction::leastPadding>(junction, origin, cursor, false);
        } else {
            place<Junction::widest>(junction, origin, cursor, false);
        }
    });
    forEachColumn(withHoleTops, [&](int index) { noteHoleTops(m_cursor.visit + index, top); });
    m_cursor = cursor;
}

void BandSweep::prepareSimpleSteps()
{
    for (std::size_t pattern = 0; pattern < m_simpleSteps.size(); ++pattern) {
        const Junction& junction = m_cache.plainJunction(pattern);
        const auto sizeOf = [](const auto& list) { return static_cast<std::uint8_t>(list.size()); };
        m_simpleSteps[pattern] = {&junction,
                                  *junction.fromLeft.data(),
                                  *junction.fromAbove.data(),
                                  static_cast<std::uint8_t>(junction.nodes.data()->kind),
                                  sizeOf(junction.fromAbove),
                                  sizeOf(junction.toBelow),
                                  sizeOf(junction.holeTops)};
    }
    m_hasSimpleSteps = true;
}

[[gnu::noinline]] void BandSweep::sweepSimpleRow(const ChunkScanner& chunk, Coord top)
{
    if (!m_hasSimpleSteps) {
        prepareSimpleSteps();
    }
    makeRoom(m_cursor, 0);
    Node* const nodes = m_nodes.data();
    Visit* const firstVisit = m_visits.data() + m_cursor.visit;
    Visit* visit = firstVisit;
    const std::uint32_t* fromAbove = m_fromAbove.data() + m_cursor.fromAbove;
    std::uint32_t* toBelow = m_toBelow.data() + m_cursor.toBelow;
    std::uint32_t node = m_cursor.node;
    std::uint32_t fromLeft = m_fromLeft[0];
    std::uint64_t withHoleTops = 0; // By visit, the last in the lowest bit.

    const Coord width = m_field->grid().size.x;
    const int firstColumn = chunk.position().x * chunkSize;
    const auto [full, fullAbove] = chunk.fullBuckets();
    for (RowMask columns = chunk.busy(); columns != 0; columns &= columns - 1) {
        const int x = std::countr_zero(columns);
        const SimpleStep& step =
            m_simpleSteps[static_cast<std::size_t>((full >> x & 3) | (fullAbove >> x & 3) << 2)];
        const Coord left = (firstColumn + x) * width;
        nodes[node] = {{left, top}, node, step.kind};
        joinWire(nodes, node, step.fromLeft, fromLeft);
        joinWire(nodes, node, step.fromAbove, *fromAbove);
        fromAbove += step.fromAboveCount;
        *toBelow = node;
        toBelow += step.toBelowCount;
        *visit++ = {step.junction, left, node};
        withHoleTops = withHoleTops * 2 + step.holeTopCount;
        fromLeft = node++;
    }

    m_fromLeft[0] = fromLeft;
    m_cursor.node = node;
    m_cursor.visit += static_cast<std::uint32_t>(visit - firstVisit);
    m_cursor.fromAbove = static_cast<std::uint32_t>(fromAbove - m_fromAbove.data());
    m_cursor.toBelow = static_cast<std::uint32_t>(toBelow - m_toBelow.data());
    forEachColumn(static_cast<RowMask>(withHoleTops),
                  [&](int age) { noteHoleTops(m_cursor.visit - 1 - age, top); });
}

[[gnu::noinline]] BandSweep::Cursor BandSweep::placeAnyWidth(const Junction& junction, Point origin,
                                                             Cursor cursor, bool isFirstRow)
{
    makeRoom(cursor, junction.width);
    place<0>(junction, origin, cursor, isFirstRow);
    return cursor;
}

void BandSweep::addGates(std::span<const Junction::Wire> wires, std::uint32_t firstNode, bool atBottom)
{
    std::vector<Gate>& gates = m_gates[atBottom ? 1 : 0];
    for (const Junction::Wire& wire : wires) {
        if (wire.enters == 0) {
            m_nodes[firstNode + wire.node].next =
                gateBit | static_cast<std::uint32_t>(gates.size() * 2 + (atBottom ? 1 : 0));
        }
        gates.push_back({firstNode + wire.node, wire.enters != 0});
    }
}

inline void BandSweep::noteHoleTops(std::uint32_t visit, Coord top)
{
    for (const std::uint32_t index : m_visits[visit].junction->holeTops) {
        const std::uint32_t node = m_visits[visit].firstNode + index;
        const Point point = m_nodes[node].at;
        // Nothing in its own junction is west of a point on the left side.
        const std::uint32_t nearest = point.x == m_visits[visit].x ? visit - 1 : visit;
        const Junction& junction = *m_visits[nearest].junction;
        m_sameArea.emplace_back(node, junction.isPlainWall
                                          ? m_visits[nearest].firstNode + junction.edges[0].node
                                          : nodeWestOf(nearest, point, top));
    }
}

// Solid ground lies west of a hole's top, so the nearest edge there runs upwards, and it is in this row.
[[gnu::noinline]] std::uint32_t BandSweep::nodeWestOf(std::uint32_t lastVisit, Point point, Coord top) const
{
    for (auto visit = std::make_reverse_iterator(m_visits.begin() + lastVisit + 1); visit != m_visits.rend();
         ++visit) {
        const Junction& junction = *visit->junction;
        const Point shift = Point{visit->x, top} - junction.frame;
        const Junction::Edge* nearest = nullptr;
        Segment nearestLine{};
        for (const Junction::Edge& edge : junction.edges.first(junction.upwardCount)) {
            const Segment line = Segment{edge.segment.to, edge.segment.from} + shift;
            if (line.from.y > point.y || line.to.y <= point.y ||
                orientation(line.from, line.to, point) >= 0) {
                continue;
            }
            // A long edge may have left the bucket by this height.
            const int side = orientation(line.from, line.to, Point{visit->x, point.y});
            if ((side > 0 || (side == 0 && line.to.x >= line.from.x)) &&
                (nearest == nullptr || isWestOf(nearestLine, line))) {
                nearest = &edge;
                nearestLine = line;
            }
        }
        if (nearest != nullptr) {
            return visit->firstNode + nearest->node;
        }
    }
    throw std::logic_error("a solid area has no west side");
}

} // namespace tileweld
