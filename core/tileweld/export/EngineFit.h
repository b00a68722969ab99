#pragma once

#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportGeometry.h"

namespace tileweld {

/// Holds geometry against an engine's limits. It drops or moves the points that the engine would weld or
/// refuse, which moves the outside by about the engine's own tolerance and opens no crack between pieces.
/// What has to go as a whole gets a warning.
class EngineFit {
public:
    EngineFit(const ExportFormat& format, double pixelsPerUnit, std::vector<Message>& warnings);

    int fittedMaxVertices(int wanted);
    /// Whether some ring has more points than the format takes, which is then a warning.
    bool hasOverlongRing(const ExportGroup& group);
    void repair(ExportGroup& group);
    /// Sums up what was too much to list.
    void finish();

private:
    PolygonSet repairedPieces(const ExportGroup& group);
    PolygonSet repairedPolygons(const ExportGroup& group);
    void repairLines(std::vector<Line>& lines, const std::string& group);
    void repairChains(std::vector<Line>& chains, const std::string& group);
    void warnIfFar(std::span<const Point> points, const std::string& group);
    void warnOfLoss(std::string_view what, Point position, const std::string& group);
    /// From the engine's units to lattice units, with a margin for its single-precision numbers.
    double safeDistance(double limit) const;

    const ExportFormat* m_format;
    double m_pixelsPerUnit;
    std::vector<Message>* m_warnings;
    std::size_t m_lossCount = 0;
    bool m_hasWarnedOfSize = false;
};

} // namespace tileweld
