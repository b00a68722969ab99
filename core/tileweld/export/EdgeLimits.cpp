#include "tileweld/export/EdgeLimits.h"

#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/FloorRamps.h"

namespace tileweld {
namespace {

std::vector<OpenSeam> seamsLeftBy(FloorJoining joining, const Outlines& outlines)
{
    std::vector<OpenSeam> seams;
    if (joining == FloorJoining::Ghosts) {
        return seams;
    }
    for (const FloorJoint& joint : floorJointsOf(outlines)) {
        if (joining == FloorJoining::None || !takesRamp(joint)) {
            const Floor& other = joint.neighbour.floor;
            seams.push_back(
                {joint.at, joint.floor.group->name, other.group->name, other.kind == Surface::OneWayLine});
        }
    }
    return seams;
}

} // namespace

std::vector<EdgeLimit> edgeLimitsOf(std::span<const ExportOptions> targets)
{
    std::vector<EdgeLimit> limits;
    for (const ExportOptions& target : targets) {
        const ExportFormat& format = formatOf(target);
        const EngineLimits& engine = format.limits;
        const double scale = target.pixelsPerUnit.value_or(format.pixelsPerUnit);
        const double polygonEdge =
            isConvex(target.shape.value_or(format.shapes.front())) ? engine.polygonSpacing : engine.chainEdge;
        EdgeLimit limit{std::string(format.name), polygonEdge * scale,
                        (engine.hasHollowOutlines ? engine.polygonSpacing : polygonEdge) * scale,
                        engine.chainEdge * scale};
        const bool limitsEdges =
            std::max({limit.polygonEdge, limit.sensorEdge, limit.lineEdge}) > target.simplifyPx;
        if (!limitsEdges) {
            limit = {limit.target};
        }
        if (format.isForEngine) {
            limit.openSeams = [joining = floorJoiningOf(target)](const Outlines& outlines) {
                return seamsLeftBy(joining, outlines);
            };
        }
        if (limitsEdges || format.isForEngine) {
            limits.push_back(limit);
        }
    }
    return limits;
}

} // namespace tileweld
