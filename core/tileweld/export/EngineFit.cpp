#include "tileweld/export/EngineFit.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/SturdyPieces.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

constexpr std::size_t listedLosses = 10;

std::string placeInGroup(Point point, const std::string& group)
{
    return "group " + inQuotes(group) + " at (" + formatNumber(toPixels(point.x)) + ", " +
           formatNumber(toPixels(point.y)) + ")";
}

/// Keeps the first point. `end`, which must follow the result by more than `shortest`, is not included.
std::vector<Point> spacedPointsBefore(std::span<const Point> points, Point end, double shortest)
{
    std::vector<Point> kept{points.front()};
    for (const Point point : points) {
        if (distanceBetween(kept.back(), point) > shortest) {
            kept.push_back(point);
        }
    }
    while (!kept.empty() && distanceBetween(kept.back(), end) <= shortest) {
        kept.pop_back();
    }
    return kept;
}

/// Box2D 3 takes no loop of three points, so a triangle must have an edge that can be halved on the lattice.
bool isTooSmallALoop(Ring ring, double shortest)
{
    return ring.size() == 3 && std::max({distanceBetween(ring[0], ring[1]), distanceBetween(ring[1], ring[2]),
                                         distanceBetween(ring[2], ring[0])}) <= 2 * (shortest + 1);
}

/// Empty if too little is left, or it has turned inside out.
std::vector<Point> ringWithLongEdges(Ring ring, double shortest)
{
    std::vector<Point> kept = spacedPointsBefore(ring, ring.front(), shortest);
    const Wide area = doubledArea(kept);
    if (area == 0 || (area > 0) != (doubledArea(ring) > 0) || isTooSmallALoop(kept, shortest)) {
        kept.clear();
    }
    return kept;
}

} // namespace

EngineFit::EngineFit(const ExportFormat& format, double pixelsPerUnit, std::vector<Message>& warnings)
    : m_format(&format), m_pixelsPerUnit(pixelsPerUnit), m_warnings(&warnings)
{
}

int EngineFit::fittedMaxVertices(int wanted)
{
    const int most = m_format->limits.polygonVertices;
    if (most == 0 || wanted <= most) {
        return wanted;
    }
    m_warnings->push_back({.cause = "the format " + std::string(m_format->name) + " takes at most " +
                                    std::to_string(most) +
                                    " vertices in a convex piece, so max-vertices is " + "lowered to that"});
    return most;
}

bool EngineFit::hasOverlongRing(const ExportGroup& group)
{
    const auto most = static_cast<std::size_t>(m_format->limits.ringVertices);
    if (most == 0) {
        return false;
    }
    for (const Polygon polygon : group.polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            if (polygon.ring(index).size() > most) {
                m_warnings->push_back({.place = placeInGroup(polygon.ring(index).front(), group.name),
                                       .cause = "a ring has more than " + std::to_string(most) +
                                                " points, so the group is cut into convex pieces"});
                return true;
            }
        }
    }
    return false;
}

void EngineFit::repair(ExportGroup& group)
{
    const EngineLimits& limits = m_format->limits;
    const bool becomesBoxes = limits.turnsRectsIntoBoxes && group.shape == PieceShape::Rects;
    if (isConvex(group.shape) && limits.polygonSpacing > 0 && !becomesBoxes) {
        group.polygons = repairedPieces(group);
    } else if (!isConvex(group.shape) && limits.chainEdge > 0) {
        group.polygons = repairedPolygons(group);
    }
    if (limits.chainEdge > 0) {
        repairLines(group.lines, group.name);
        repairLines(group.oneWayLines, group.name);
        repairChains(group.chains, group.name);
    }
}

void EngineFit::finish()
{
    if (m_lossCount > listedLosses) {
        m_warnings->push_back({.cause = std::to_string(m_lossCount - listedLosses) +
                                        " more parts that are too thin are left out. Welding or simplifying "
                                        "may remove them, and fewer pixels per unit would keep them"});
    }
}

PolygonSet EngineFit::repairedPieces(const ExportGroup& group)
{
    for (const Polygon piece : group.polygons) {
        warnIfFar(piece.outer(), group.name);
    }
    const EngineLimits& limits = m_format->limits;
    SturdyPieces sturdy = sturdyPieces(
        group.polygons, {safeDistance(limits.polygonSpacing), safeDistance(limits.cornerHeight)});
    for (const Point loss : sturdy.losses) {
        warnOfLoss("piece", loss, group.name);
    }
    return std::move(sturdy.pieces);
}

PolygonSet EngineFit::repairedPolygons(const ExportGroup& group)
{
    const EngineLimits& limits = m_format->limits;
    PolygonSet repaired;
    for (const Polygon polygon : group.polygons) {
        warnIfFar(polygon.outer(), group.name);
        const std::vector<Point> outer = ringWithLongEdges(polygon.outer(), safeDistance(limits.chainEdge));
        if (outer.empty()) {
            warnOfLoss("polygon", polygon.outer().front(), group.name);
            continue;
        }
        repaired.addPolygon(outer);
        for (std::size_t index = 0; index < polygon.holeCount(); ++index) {
            const std::vector<Point> hole =
                ringWithLongEdges(polygon.hole(index), safeDistance(limits.chainEdge));
            if (hole.empty()) {
                warnOfLoss("hole", polygon.hole(index).front(), group.name);
            } else {
                repaired.addHole(hole);
            }
        }
    }
    return repaired;
}

void EngineFit::repairLines(std::vector<Line>& lines, const std::string& group)
{
    for (Line& line : lines) {
        warnIfFar(line, group);
        Line kept = spacedPointsBefore(line, line.back(), safeDistance(m_format->limits.chainEdge));
        if (kept.empty()) {
            warnOfLoss("line", line.front(), group);
        } else {
            kept.push_back(line.back());
        }
        line = std::move(kept);
    }
    std::erase(lines, Line());
}

/// The ends stay where the next level's chains meet them.
void EngineFit::repairChains(std::vector<Line>& chains, const std::string& group)
{
    for (Line& chain : chains) {
        std::vector<Line> inner{{chain.begin() + 1, chain.end() - 1}};
        repairLines(inner, group);
        chain.erase(chain.begin() + 1, chain.end() - 1);
        for (const Line& kept : inner) {
            chain.insert(chain.begin() + 1, kept.begin(), kept.end());
        }
    }
    std::erase_if(chains, [](const Line& chain) { return chain.size() < 4; });
}

void EngineFit::warnIfFar(std::span<const Point> points, const std::string& group)
{
    const double reachPx = m_format->limits.worldSize * m_pixelsPerUnit;
    if (reachPx == 0 || m_hasWarnedOfSize) {
        return;
    }
    const auto far = std::ranges::find_if(points, [reachPx](Point point) {
        return toPixels(std::max(std::abs(point.x), std::abs(point.y))) > reachPx;
    });
    if (far != points.end()) {
        m_hasWarnedOfSize = true;
        m_warnings->push_back(
            {.place = placeInGroup(*far, group),
             .cause = "the engine loses precision more than " + formatNumber(m_format->limits.worldSize) +
                      " units from the origin; more pixels per unit would bring this nearer"});
    }
}

void EngineFit::warnOfLoss(std::string_view what, Point position, const std::string& group)
{
    if (++m_lossCount <= listedLosses) {
        m_warnings->push_back({.place = placeInGroup(position, group),
                               .cause = "a " + std::string(what) + " is too thin for the format " +
                                        std::string(m_format->name) + ", and is left out"});
    }
}

double EngineFit::safeDistance(double limit) const
{
    constexpr double margin = 1.1;
    return limit * margin * m_pixelsPerUnit * unitsPerPixel;
}

} // namespace tileweld
