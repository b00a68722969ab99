#include "tileweld/collision/chains/EdgeChain.h"

#include "tileweld/collision/chains/JointCutter.h"
#include "tileweld/collision/query/ShapeIndex.h"
#include "tileweld/weld/trace/ChunkScanner.h"

#include <optional>
#include <ranges>

namespace tileweld {
namespace {

/// In the order of ChainKind.
constexpr std::array chainSources{&Patch::edges, &Patch::lines, &Patch::oneWayLines};

Cell owningChunk(const BucketGrid& grid, const Segment& edge)
{
    const auto middle = [](std::int64_t from, std::int64_t to) {
        return static_cast<Coord>((from + to) >> 1);
    };
    return chunkOf(grid.bucketAt({middle(edge.from.x, edge.to.x), middle(edge.from.y, edge.to.y)}));
}

/// Enough to take in the buckets on both sides of a border.
Bounds withMargin(const Bounds& area)
{
    return grown(area, toPixels(1));
}

enum class Bend { Back, Outwards, Straight, Inwards };

/// Inwards is to the right hand if `hand` is 1, and to the left if it is -1.
Bend bendAt(Point before, Point at, Point after, int hand = 1)
{
    if (const int side = orientation(before, at, after) * hand; side != 0) {
        return side > 0 ? Bend::Inwards : Bend::Outwards;
    }
    return (before < at) == (at < after) ? Bend::Straight : Bend::Back;
}

/// Directed edges, which can tell how the outline goes on from one of them.
class EdgeFan {
public:
    EdgeFan(std::vector<Segment> edges, int hand) : m_edges(std::move(edges)), m_hand(hand)
    {
        std::ranges::sort(m_edges, [](const Segment& one, const Segment& other) {
            return one.from != other.from ? one.from.key() < other.from.key() : one.to.key() < other.to.key();
        });
        m_edges.erase(std::unique(m_edges.begin(), m_edges.end()), m_edges.end());
        m_starts.resize(m_edges.size());
        std::ranges::transform(m_edges, m_starts.begin(),
                               [](const Segment& edge) { return edge.from.key(); });
    }

    const std::vector<Segment>& edges() const { return m_edges; }

    /// Where areas touch at a point, the sharpest turn inwards stays with the same one. Null at a free end.
    const Segment* after(const Segment& edge) const
    {
        const Segment* best = nullptr;
        Bend bestBend = Bend::Back;
        const std::int64_t key = edge.to.key();
        for (auto start = std::lower_bound(m_starts.begin(), m_starts.end(), key);
             start != m_starts.end() && *start == key; ++start) {
            const Segment& next = m_edges[start - m_starts.begin()];
            const Bend bend = bendAt(edge.from, edge.to, next.to, m_hand);
            if (bend > bestBend ||
                (best != nullptr && bend == bestBend && orientation(edge.to, best->to, next.to) == m_hand)) {
                best = &next;
                bestBend = bend;
            }
        }
        return best;
    }

private:
    std::vector<Segment> m_edges;
    std::vector<std::int64_t> m_starts; ///< Their keys, which are quicker to search.
    int m_hand;
};

/// Links the edges of one chunk, given with all those that they meet.
class ChainLinker {
public:
    ChainLinker(const std::vector<Segment>& edges, const BucketGrid& grid, Cell chunk)
        : m_forwards(edges, 1), m_backwards(turnedRound(edges), -1), m_links(m_forwards.edges().size())
    {
        const std::vector<Segment>& sorted = m_forwards.edges();
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            m_links[index].isWaiting = owningChunk(grid, sorted[index]) == chunk;
        }
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            const Segment* next = m_links[index].isWaiting ? m_forwards.after(sorted[index]) : nullptr;
            if (next != nullptr && pointBefore(*next) == sorted[index].from) {
                m_links[index].next = next - sorted.data();
                m_links[*m_links[index].next].isContinuation = true;
            }
        }
    }

    /// Open chains first; what is left are loops, which the order of the edges starts at a corner.
    void addChains(ChainKind kind, std::vector<EdgeChain>& chains)
    {
        for (const bool takesLoops : {false, true}) {
            for (std::size_t index = 0; index < m_links.size(); ++index) {
                if (m_links[index].isWaiting && (takesLoops || !m_links[index].isContinuation)) {
                    chains.push_back(follow(kind, index));
                }
            }
        }
    }

private:
    struct Link {
        std::optional<std::size_t> next;
        bool isContinuation = false;
        bool isWaiting = false; ///< It is the chunk's own, and in no chain yet.
    };

    static std::vector<Segment> turnedRound(std::vector<Segment> edges)
    {
        for (Segment& edge : edges) {
            std::swap(edge.from, edge.to);
        }
        return edges;
    }

    Point pointBefore(const Segment& edge) const
    {
        const Segment* previous = m_backwards.after({edge.to, edge.from});
        return previous != nullptr ? previous->to : edge.from;
    }

    EdgeChain follow(ChainKind kind, std::size_t first)
    {
        const Segment* edge = &m_forwards.edges()[first];
        EdgeChain chain{kind, {edge->from}, pointBefore(*edge)};
        Line& points = chain.points;
        for (std::optional at = first; at && m_links[*at].isWaiting; at = m_links[*at].next) {
            m_links[*at].isWaiting = false;
            edge = &m_forwards.edges()[*at];
            if (points.size() > 1 &&
                bendAt(points[points.size() - 2], edge->from, edge->to) == Bend::Straight) {
                points.pop_back();
            }
            points.push_back(edge->to);
        }
        const Segment* next = m_forwards.after(*edge);
        chain.after = next != nullptr ? next->to : edge->to;
        return chain;
    }

    EdgeFan m_forwards;
    EdgeFan m_backwards;
    std::vector<Link> m_links; ///< For each of the forward edges.
};

/// By ChainKind.
using EdgesByKind = std::array<std::vector<Segment>, chainSources.size()>;
constexpr std::array chainSurfaces{Surface::Outline, Surface::OpenLine, Surface::OneWayLine};

/// The game does not tell its scale, and this is a common one.
constexpr double assumedPixelsPerMeter = 32;

void addEdgesIn(const CollisionGroup& group, const Bounds& area, EdgesByKind& edges)
{
    const Patch patch = group.patch(withMargin(area));
    for (std::size_t kind = 0; kind < edges.size(); ++kind) {
        std::ranges::copy(patch.*chainSources[kind], std::back_inserter(edges[kind]));
    }
}

/// `floors` has the edges of each group near the chains, which are those of the first.
std::vector<EdgeChain> cutAtJoints(std::vector<EdgeChain> chains, const std::vector<EdgesByKind>& floors)
{
    const std::vector<GroupOutline> groups(floors.size());
    std::vector<std::pair<Floor, std::span<const Segment>>> edges;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (std::size_t kind = 0; kind < chainSurfaces.size(); ++kind) {
            if (!floors[group][kind].empty()) {
                edges.emplace_back(Floor{&groups[group], chainSurfaces[kind]}, floors[group][kind]);
            }
        }
    }
    if (edges.size() < 2) {
        return chains;
    }
    const FloorJoints joints{std::span(std::as_const(edges))};
    const JointCutter cutter(groups.front(), joints, assumedPixelsPerMeter);
    std::vector<EdgeChain> cut;
    for (EdgeChain& chain : chains) {
        Line& points = chain.points;
        if (chain.kind == ChainKind::Boundary) {
            points.insert(points.begin(), chain.before);
            points.push_back(chain.after);
            for (const Line& part : cutter.cutChain(points)) {
                cut.push_back({chain.kind, {part.begin() + 1, part.end() - 1}, part.front(), part.back()});
            }
            continue;
        }
        const auto leadOn = [&](Point& ghost, Point inner, Point end, bool isAhead) {
            const Surface surface = chainSurfaces[static_cast<std::size_t>(chain.kind)];
            ghost =
                ghost != end ? ghost : cutter.ghostOnNeighbour(inner, end, surface, isAhead).value_or(end);
        };
        leadOn(chain.before, points[1], points.front(), false);
        leadOn(chain.after, points[points.size() - 2], points.back(), true);
        cut.push_back(std::move(chain));
    }
    return cut;
}

} // namespace

std::vector<EdgeChain> chainsIn(const Collision& collision, const CollisionGroup& group, Cell chunk)
{
    const BucketGrid& grid = group.field().grid();
    std::vector areas{grid.boundsOf(cellsOfChunk(chunk))};
    std::vector<EdgesByKind> floors(1);
    addEdgesIn(group, areas.front(), floors.front());
    // A long edge may end far outside, and what it meets there is needed too.
    for (const Segment& edge : floors.front() | std::views::join) {
        for (const Point end : {edge.from, edge.to}) {
            if (const Bounds place = Bounds::at(toPixels(end));
                !place.touches(areas.front()) && owningChunk(grid, edge) == chunk) {
                areas.push_back(place);
            }
        }
    }
    for (const Bounds& area : std::span(areas).subspan(1)) {
        addEdgesIn(group, area, floors.front());
    }
    std::vector<EdgeChain> chains;
    for (std::size_t kind = 0; kind < chainSources.size(); ++kind) {
        ChainLinker(floors.front()[kind], grid, chunk).addChains(static_cast<ChainKind>(kind), chains);
    }
    if (!group.isSensor() && !chains.empty()) {
        for (const CollisionGroup& other : collision.groups) {
            if (&other != &group && !other.isSensor()) {
                floors.emplace_back();
                std::ranges::for_each(areas,
                                      [&](const Bounds& area) { addEdgesIn(other, area, floors.back()); });
            }
        }
        chains = cutAtJoints(std::move(chains), floors);
    }
    std::ranges::sort(chains);
    return chains;
}

std::vector<EdgeChain> unmergedChainsIn(const SourceIndex& shapes, const CollisionGroup& group, Cell chunk)
{
    const BucketGrid& grid = group.field().grid();
    std::vector<EdgeChain> chains;
    shapes.forEachShapeIn(grid.boundsOf(cellsOfChunk(chunk)), [&](const PlacedShape& placed) {
        if (const Shape& shape = *placed.shape; shape.group == group.name()) {
            std::vector<Segment> edges = edgesOf(shape);
            std::ranges::for_each(edges, [&](Segment& edge) { edge = edge + toLattice(placed.offset); });
            ChainLinker(edges, grid, chunk)
                .addChains(shape.kind == ShapeKind::Area   ? ChainKind::Boundary
                           : shape.kind == ShapeKind::Open ? ChainKind::Open
                                                           : ChainKind::OneWay,
                           chains);
        }
    });
    std::ranges::sort(chains);
    chains.erase(std::unique(chains.begin(), chains.end()), chains.end());
    return chains;
}

std::vector<Cell> chunksWithChains(const CollisionGroup& group)
{
    const CellRect stored = group.field().storedChunks();
    std::vector<Cell> chunks;
    for (const int y : group.field().rowsWithJunctions(stored.top, stored.bottom + 1)) {
        for (const int x : columnsWithJunctions(group.field(), y, stored.left, stored.right + 1)) {
            chunks.push_back({x, y});
        }
    }
    return chunks;
}

std::vector<Cell> chunksWithChains(const CollisionGroup& group, const Bounds& area)
{
    const Patch patch = group.patch(area);
    std::vector<Cell> chunks;
    for (const auto source : chainSources) {
        for (const Segment& edge : patch.*source) {
            chunks.push_back(owningChunk(group.field().grid(), edge));
        }
    }
    return chunks;
}

} // namespace tileweld
