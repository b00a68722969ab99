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

    int group;
    std::vector<Segment> edges;
    std::vector<LineSegment> lines;
    Bounds bounds;
    Vec2 travel; ///< The pixels that its outline covers along each axis.
};

inline LineSegment operator+(LineSegment line, Point offset)
{
    line.segment = line.segment + offset;
    return line;
}

} // namespace tileweld
