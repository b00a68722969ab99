#pragma once

#include "tileweld/base/BulkMemory.h"
#include "tileweld/weld/bucket/Parcel.h"

#include <tuple>

namespace tileweld {

/// A direction, with room for any difference of coordinates.
struct Arm {
    std::int64_t x = 0;
    std::int64_t y = 0;

    static Arm between(Point from, Point to)
    {
        return {std::int64_t{to.x} - from.x, std::int64_t{to.y} - from.y};
    }
    auto operator<=>(const Arm&) const = default;
};

/// Where one of a parcel's edges meets its bucket's border.
struct Port {
    /// From the side's top or left end, in half units: odd between two lattice points.
    int position = 0;
    Arm arm;              ///< Along the edge, into the parcel.
    bool isStart = false; ///< The edge runs into the parcel from here.
    Segment passing{};    ///< The edge, if it goes on into the next bucket. Such a parcel is in map space.
    int edge = 0;         ///< Its index in the parcel. No concern of the neighbours, so not compared.

    auto key() const { return std::tie(position, arm, isStart, passing); }
    bool operator==(const Port& other) const { return key() == other.key(); }
};

/// All that a neighbour needs to know about one side of a parcel.
struct Side {
    bool isSolidBefore = false;  ///< Just inside the parcel, before the first port. Each port flips it.
    std::span<const Port> ports; ///< Sorted.

    std::uint64_t hash() const;
    bool operator==(const Side& other) const
    {
        return isSolidBefore == other.isSolidBefore && std::ranges::equal(ports, other.ports);
    }
};

/// A parcel's border. Each corner belongs to the side that starts there; the top-left one to `top`.
struct Rim {

    Side top; ///< Before it lies the left side's top end.
    Side left;
    Side right;  ///< Before it lies the top side's right end.
    Side bottom; ///< Before it lies the left side's bottom end.
    Side corner; ///< The bottom-right one. Before it lies the bottom side's right end.
};

/// Keeps its buffers from call to call.
class RimBuilder {
public:
    Rim build(const Parcel& parcel, Arena& arena);

private:
    std::array<std::vector<Port>, 5> m_ports; ///< By side, in Rim's order.
};

} // namespace tileweld
