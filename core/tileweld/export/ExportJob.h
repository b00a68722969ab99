#pragma once

#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportGeometry.h"
#include "tileweld/export/TextWriter.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// What a format's writer is given.
struct ExportJob {
    const Map& map;
    const std::vector<ExportGroup>& groups;
    const std::vector<ExportObject>& objects;
    const std::vector<Material>& materials;
    const ExportOptions& options;
    double pixelsPerUnit;
    std::vector<Message>& warnings;
    Progress* progress;
    const NavMesh* mesh; ///< Null unless the format writes one.

    /// In the target's units, with room for the groups' points.
    TextWriter writer(TargetAxes axes) const;
    TextWriter writer() const { return writer({pixelsPerUnit}); }

    /// The user's name for the whole, else the level's.
    std::string title() const;

    void warn(const ExportGroup& group, const std::string& cause) const;
};

/// For engines without lines: a convex strip 1 px wide for each edge, on its right hand.
PolygonSet stripsAlong(const std::vector<Line>& lines);

} // namespace tileweld
