#pragma once

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/bucket/SnapRounding.h"

namespace tileweld {

enum class FillRule { NonZero, EvenOdd };

/// Unites what overlaps one window, whatever its edges.
/// It keeps its buffers from call to call, so each thread has its own.
class Welder {
public:
    explicit Welder(std::int64_t mostCrossings = limits::resultVertices) : m_hotPixels(mostCrossings) {}

    /// The parcel's edges are good until the next call. `edges` are snap-rounded here. `fragments` are parts
    /// of long edges, rounded already, whose ends must include their crossings with everything else.
    /// `cornerWinding` is the number of shapes that cover the window's top-left corner.
    Parcel weld(const Window& window, int cornerWinding, std::span<const Segment> edges,
                std::span<const Segment> fragments = {}, FillRule rule = FillRule::NonZero);

private:
    /// Coinciding fragments as one. It runs down, or if level to the right.
    struct Strand {
        Segment line;
        int weight = 0; ///< The winding number on its right hand less that on its left.
        int leftWinding = 0;
        bool isLabelled = false;
    };

    void addStrand(const Segment& fragment);
    void combineStrands();
    void labelStrands();
    void labelSlab(Coord top, Coord bottom, int farWinding);

    Window m_window{};
    int m_cornerWinding = 0;
    HotPixels m_hotPixels;
    std::vector<Point> m_points;
    std::vector<Strand> m_strands;
    std::vector<Segment> m_outline;
    std::vector<std::pair<Coord, int>> m_slabTops; ///< With the change in winding beyond the right side.
    std::vector<Strand*> m_active;                 ///< From east to west.
    std::vector<int> m_windingEastOf;              ///< For each active strand, and west of them all.
};

/// Whether the first of two downward segments is west of the second, just below where both have begun.
/// They share some height and do not cross.
bool isWestOf(const Segment& first, const Segment& second);

/// The outline of what a ring fills by the even-odd rule, solid on the right, whatever the ring's winding.
/// Unless the ring touches itself, each edge follows on from the last.
/// `isClean`, if given, is set where they are one ring that snap rounding would leave as it is.
std::vector<Segment> solidEdges(std::span<const Point> ring, bool* isClean = nullptr);

} // namespace tileweld
