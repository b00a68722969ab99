#include "tileweld/export/EdgeLimits.h"

#include "tileweld/export/ExportFormats.h"

namespace tileweld {

std::vector<EdgeLimit> edgeLimitsOf(std::span<const ExportOptions> targets)
{
    std::vector<EdgeLimit> limits;
    for (const ExportOptions& target : targets) {
        const ExportFormat& format = formatOf(target);
        const EngineLimits& engine = format.limits;
        const double scale = target.pixelsPerUnit.value_or(format.pixelsPerUnit);
        const double polygonEdge =
            isConvex(target.shape.value_or(format.shapes.front())) ? engine.polygonSpacing : engine.chainEdge;
        const EdgeLimit limit{std::string(format.name), polygonEdge * scale,
                              (engine.hasHollowOutlines ? engine.polygonSpacing : polygonEdge) * scale,
                              engine.chainEdge * scale};
        if (std::max({limit.polygonEdge, limit.sensorEdge, limit.lineEdge}) > target.simplifyPx) {
            limits.push_back(limit);
        }
    }
    return limits;
}

} // namespace tileweld
