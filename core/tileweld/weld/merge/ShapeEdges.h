#pragma once

#include "tileweld/weld/Shape.h"
#include "tileweld/weld/merge/Chunk.h"

#include <map>
#include <mutex>

namespace tileweld {

/// Numbers the groups as they are met, from any thread.
class GroupNames {
public:
    int indexOf(const std::string& name);
    /// Sorted by name. Not while another thread may add one.
    const std::map<std::string, int>& all() const { return m_indices; }

private:
    std::mutex m_mutex;
    std::map<std::string, int> m_indices;
};

/// A shape as the merge takes it: an area's outline with winding 1 inside, or a line's segments.
struct ShapeEdges {
    ShapeEdges(const Shape& shape, GroupNames& groups, Method method);

    Bounds bounds() const { return boundsBetween(toPixels(box.min), toPixels(box.max)); }

    int group;
    std::vector<Segment> edges; ///< In the order of rings, unless they are too many for the RingWelder.
    std::vector<LineSegment> lines;
    Window box;
    bool isClean = false; ///< The edges are one ring that snap rounding would leave as it is.
    Vec2 travel;          ///< The pixels that its outline covers along each axis.
};

inline LineSegment operator+(LineSegment line, Point offset)
{
    line.segment = line.segment + offset;
    return line;
}

} // namespace tileweld
