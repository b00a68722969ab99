#include "tileweld/export/ExportGeometry.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/EngineFit.h"
#include "tileweld/geometry/pieces/Simplify.h"

namespace tileweld {
namespace {

void assignCategories(ExportGeometry& geometry, const ExportFormat& format)
{
    const int last = format.limits.categories - 1;
    int next = 1;
    for (ExportGroup& group : geometry.groups) {
        if (last < 0 || group.name == defaultGroup) {
            continue;
        }
        if (next == last + 1) {
            geometry.warnings.push_back({.cause = "the format " + std::string(format.name) + " tells " +
                                                  std::to_string(last + 1) + " groups apart, so those from " +
                                                  inQuotes(group.name) + " on share the last layer"});
        }
        group.category = std::min(next++, last);
    }
}

} // namespace

ExportGeometry exportGeometry(const Outlines& outlines, const ExportOptions& options, Progress* progress)
{
    checkOptions(options);
    const ExportFormat& format = formatOf(options);
    const PieceShape shape = options.shape.value_or(format.shapes.front());
    ExportGeometry geometry;
    EngineFit fit(format, options.pixelsPerUnit.value_or(format.pixelsPerUnit), geometry.warnings);
    const int maxVertices = fit.fittedMaxVertices(options.maxVertices);

    for (const GroupOutline& outline : outlines) {
        Progress::report(progress, 0);
        const bool needsInside = outline.sensor && format.limits.hasHollowOutlines && !isConvex(shape);
        ExportGroup group{{outline.name, outline.sensor, {}, outline.lines, outline.oneWayLines},
                          needsInside ? PieceShape::Convex : shape};
        const PolygonSet* polygons = &outline.polygons;
        PolygonSet fewer;
        if (options.simplifyPx > 0) {
            fewer = simplified(outline.polygons, options.simplifyPx, progress);
            polygons = &fewer;
            group.lines = simplified(group.lines, options.simplifyPx, progress);
            group.oneWayLines = simplified(group.oneWayLines, options.simplifyPx, progress);
        }
        group.polygons = cutIntoPieces(*polygons, group.shape, maxVertices, progress);
        if (fit.hasOverlongRing(group)) {
            group.shape = PieceShape::Convex;
            group.polygons = cutIntoPieces(*polygons, group.shape, maxVertices, progress);
        }
        fit.repair(group);
        if (!group.polygons.empty() || !group.lines.empty() || !group.oneWayLines.empty()) {
            geometry.groups.push_back(std::move(group));
        }
    }
    fit.finish();
    assignCategories(geometry, format);
    return geometry;
}

} // namespace tileweld
