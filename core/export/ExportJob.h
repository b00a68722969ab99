#pragma once

#include "Error.h"
#include "ExportFormats.h"
#include "Map.h"
#include "Outlines.h"
#include "TextWriter.h"

namespace tileweld {

/// What a format's writer is given.
struct ExportJob {
    const Map& map;
    const Outlines& groups;
    const std::filesystem::path& file; ///< Empty for standard output.
    double pixelsPerUnit;
    std::vector<Message>& warnings;

    /// In the target's units, with room for the groups' points.
    TextWriter writer() const
    {
        std::size_t pointCount = 0;
        for (const GroupOutline& group : groups) {
            pointCount += group.polygons.pointCount();
        }
        return TextWriter({pixelsPerUnit}, pointCount);
    }
};

} // namespace tileweld
