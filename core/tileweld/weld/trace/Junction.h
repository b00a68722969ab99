#pragma once

#include "tileweld/weld/trace/InnerJoints.h"
#include "tileweld/weld/trace/Rim.h"

#include <span>

namespace tileweld {

/// The finished outline in one bucket, with its top and left sides. Here neighbours cancel what they share
/// and straight runs lose their points. It depends only on the bucket's parcel and on what three neighbours
/// show it, so a map has few distinct junctions, and tracing copies them.
struct Junction {
    /// One pass of the outline through a point. Where solid areas touch, each has a node of its own.
    struct Node {
        Point at;           ///< From the bucket's corner.
        std::uint32_t next; ///< Unless a wire leads on from here.
        std::uint32_t kind; ///< `straight`, `corner`, or `firstShared` plus the number of the shared point.
    };
    static constexpr std::uint32_t straight = 0; ///< No vertex: it only hands the outline on.
    static constexpr std::uint32_t corner = 1;
    static constexpr std::uint32_t firstShared = 2;

    /// An edge between a node and another junction. Both list their common wires in the same order.
    struct Wire {
        std::uint32_t node;
        std::uint32_t enters; ///< All ones if it leads to the node, 0 if away.
    };

    /// An edge or its part along a side, in the parcel's frame, and a node on the same ring.
    struct Edge {
        Segment segment;
        std::uint32_t node;
    };

    /// The longest of the five lists below. Up to `widest` it is a power of two. Each list is padded to it in
    /// memory, and to `leastPadding`; the padding's wires lead away from a node just past the real ones.
    std::uint32_t width = 1;
    static constexpr std::uint32_t leastPadding = 2;
    static constexpr std::uint32_t widest = 4;
    std::uint32_t sharedCount = 0;
    bool isIdle = false; ///< It has no edge, or only a level one that runs straight through.
    std::span<const Node> nodes;
    std::span<const Wire> fromLeft;
    std::span<const Wire> toRight;
    std::span<const Wire> fromAbove; ///< What one row lists as `toBelow`, the next lists here.
    std::span<const Wire> toBelow;

    std::span<const std::uint32_t> holeTops; ///< Nodes that could be the least point of a hole.
    std::span<const Edge> edges;             ///< Those that run upwards come first.
    std::uint32_t upwardCount = 0;
    bool isPlainWall = false; ///< The only upward edge is the whole left side.
    Point frame{};            ///< The bucket's corner in the parcel's frame.
};

/// What a junction depends on.
struct JunctionInput {
    const Parcel* parcel;
    const Rim* rim;
    const Side* ofLeft;     ///< The right side of the bucket to the left.
    const Side* ofAbove;    ///< The bottom side of the bucket above.
    const Side* ofDiagonal; ///< The corner of the bucket above and to the left.
};

enum class JunctionDetail {
    Whole,
    Border, ///< For drawing: only the nodes and edges on the top and left sides, which no parcel shows alone.
};

/// Keeps its buffers from call to call.
class JunctionBuilder {
public:
    explicit JunctionBuilder(JunctionDetail detail) : m_detail(detail) {}

    JunctionDetail detail() const { return m_detail; }
    const Junction* build(const JunctionInput& input, Arena& arena);

private:
    /// One end of an edge, at a place of this junction.
    struct End {
        Point place; ///< In half units.
        Segment passing;
        Arm arm;
        bool isStart;
        int link;
    };
    /// An edge by the nodes at its ends; -1 for an end in another junction.
    struct Link {
        int from = -1;
        int to = -1;
    };

    int addLink();
    void addInnerEnds(const Parcel& parcel);
    void addRimEnds(const Rim& rim);
    /// Adds the ports of a neighbour's side that runs along `axis`, as wires.
    void addNeighbourEnds(const Side& side, Point axis, std::vector<int>& wires);
    /// Adds the edge that comes to the corner along `axis`, if just one of the two sides of it is solid.
    void addArrivingEdge(Point axis, bool isOwnSideSolid, bool isOtherSideSolid, std::vector<int>& wires);
    /// Adds the edges along the top or left side, where just one of the two buckets is solid.
    void addSideEdges(Point axis, Coord length, const Side& own, const Side& other, std::vector<int>& wires);
    void addNodes(std::span<End> ends);
    void addNode(const End& out, const End& in, std::uint32_t kind);
    void finishNodes(const Parcel& parcel, const Rim& rim, Arena& arena);
    void finishEdges(const Parcel& parcel, Arena& arena);
    std::uint32_t nodeOf(int link) const;
    /// Those links, then the parcel's ports on those sides.
    std::span<const Junction::Wire> wiresOf(const std::vector<int>& links,
                                            std::initializer_list<const Side*> farSides, Arena& arena) const;

    JunctionDetail m_detail;
    Junction m_junction;
    InnerJoints m_joints;
    std::vector<End> m_ends;
    std::vector<Link> m_links;
    std::vector<Junction::Node> m_nodes;
    std::vector<Junction::Edge> m_edges; ///< With a link in place of the node.
    std::vector<std::uint32_t> m_holeTops;
    std::vector<int> m_fromLeft;
    std::vector<int> m_toRight;
    std::vector<int> m_fromAbove;
    std::vector<int> m_toBelow;
};

} // namespace tileweld
