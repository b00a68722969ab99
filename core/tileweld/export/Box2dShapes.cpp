#include "tileweld/export/Box2dShapes.h"

#include "tileweld/collision/chains/JointCutter.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

/// Box2D 3 takes no loop of three points.
std::vector<Point> withLongestEdgeHalved(Ring triangle)
{
    std::vector<Point> points(triangle.begin(), triangle.end());
    const auto lengthAfter = [&](std::size_t index) {
        return distanceBetween(triangle[index], cornerOf(triangle, index).after);
    };
    const std::size_t longest = std::ranges::max({0U, 1U, 2U}, {}, lengthAfter);
    const Vec2 middle = (toPixels(triangle[longest]) + toPixels(cornerOf(triangle, longest).after)) * 0.5;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(longest) + 1, toLattice(middle));
    return points;
}

/// Makes the shapes of one group.
class ChainMaker {
public:
    ChainMaker(const ExportGroup& group, const FloorJoints& joints, double pixelsPerMeter, double simplifyPx,
               const Box2dShapes::Visitor& visit)
        : m_group(&group), m_cutter(group, joints, pixelsPerMeter), m_visit(&visit),
          m_materials(group.materialStretches, simplifyPx + m_cutter.shortestPx(), m_cutter.shortestPx())
    {
    }

    void addAll() const
    {
        for (const Polygon polygon : m_group->polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                const Ring ring = polygon.ring(index);
                if (isConvex(m_group->shape)) {
                    (*m_visit)({Box2dKind::Polygon, Line(ring.begin(), ring.end()),
                                std::vector(ring.size(), m_materials.ofPiece(ring)), ring.data()});
                } else {
                    addRing(ring);
                }
            }
        }
        for (const Line& chain : m_group->chains) {
            addChains(m_cutter.cutChain(chain), chain.data());
        }
        for (const Line& line : m_group->lines) {
            for (const Line& side : {line, Line(line.rbegin(), line.rend())}) {
                add(Box2dKind::Chain, m_cutter.withGhosts(side, Surface::OpenLine), Surface::OpenLine,
                    line.data());
            }
        }
        for (const Line& line : m_group->oneWayLines) {
            add(Box2dKind::OneWay, m_cutter.withGhosts(line, Surface::OneWayLine), Surface::OneWayLine,
                line.data());
        }
    }

private:
    void addRing(Ring ring) const
    {
        if (const auto chains = m_cutter.cutRing(ring)) {
            addChains(*chains, ring.data());
        } else {
            add(Box2dKind::Loop,
                ring.size() == 3 ? withLongestEdgeHalved(ring) : Line(ring.begin(), ring.end()),
                Surface::Outline, ring.data());
        }
    }

    void addChains(const std::vector<Line>& chains, const Point* source) const
    {
        for (const Line& chain : chains) {
            add(Box2dKind::Chain, chain, Surface::Outline, source);
        }
    }

    /// Adds a point wherever the material changes along an edge.
    void add(Box2dKind kind, const Line& points, Surface surface, const Point* source) const
    {
        const std::size_t ghosts = kind == Box2dKind::Loop ? 0 : 1;
        Box2dShape shape{.kind = kind, .source = source};
        for (std::size_t index = ghosts; index < points.size() - 2 * ghosts; ++index) {
            for (const auto& run :
                 m_materials.along({points[index], cornerOf(points, index).after}, surface)) {
                shape.points.push_back(run.start);
                shape.materials.push_back(run.material);
            }
        }
        if (ghosts > 0) {
            shape.points.insert(shape.points.begin(), points.front());
            shape.points.insert(shape.points.end(), points.end() - 2, points.end());
            shape.materials.insert(shape.materials.begin(), MaterialNumber{shape.materials.front()});
            shape.materials.resize(shape.points.size(), MaterialNumber{shape.materials.back()});
        }
        (*m_visit)(shape);
    }

    const ExportGroup* m_group;
    JointCutter m_cutter;
    const Box2dShapes::Visitor* m_visit;
    EdgeMaterials m_materials;
};

} // namespace

Box2dShapes::Box2dShapes(const std::vector<ExportGroup>& groups, const ExportOptions& options)
    : m_joints(groups), m_pixelsPerMeter(options.pixelsPerUnit.value_or(formatOf(options).pixelsPerUnit)),
      m_simplifyPx(options.simplifyPx)
{
}

void Box2dShapes::forEachOf(const ExportGroup& group, const Visitor& visit) const
{
    ChainMaker(group, m_joints, m_pixelsPerMeter, m_simplifyPx, visit).addAll();
}

void Box2dShapes::forEachOf(const ExportObject& object, const ExportGroup& part, const Visitor& visit) const
{
    const FloorJoints none{Outlines()};
    const Point origin = originOf(object);
    const Visitor place = [&](Box2dShape shape) {
        for (Point& point : shape.points) {
            point = point - origin;
        }
        std::ranges::fill(shape.materials, object.material ? *object.material + 1 : 0);
        visit(shape);
    };
    ChainMaker(part, none, m_pixelsPerMeter, m_simplifyPx, place).addAll();
}

std::vector<Box2dShape> splitByMaterial(const Box2dShape& shape)
{
    const std::vector<MaterialNumber>& materials = shape.materials;
    const auto change = std::ranges::adjacent_find(materials, std::not_equal_to());
    if (change == materials.end()) {
        return {shape};
    }
    const std::size_t count = shape.points.size();
    const bool isLoop = shape.kind == Box2dKind::Loop;
    // Edge n starts at point n.
    std::size_t edge = isLoop ? static_cast<std::size_t>(change - materials.begin()) + 1 : 1;
    const std::size_t end = isLoop ? edge + count : count - 2;
    std::vector<Box2dShape> chains;
    while (edge < end) {
        const MaterialNumber material = materials[edge % count];
        Line points{shape.points[(edge - 1) % count], shape.points[edge % count]};
        for (; edge < end && materials[edge % count] == material; ++edge) {
            points.push_back(shape.points[(edge + 1) % count]);
        }
        points.push_back(shape.points[(edge + 1) % count]);
        chains.push_back({isLoop ? Box2dKind::Chain : shape.kind, points,
                          std::vector(points.size(), material), shape.source});
    }
    return chains;
}

void forEachBox2dPartIn(const Bounds& area, Box2dKind kind, std::span<const Point> points,
                        const Box2dShapeVisitor& visit)
{
    if (kind == Box2dKind::Polygon) {
        if (boundsOf(points).touches(area)) {
            visit(kind, points);
        }
        return;
    }
    const auto at = [points](std::size_t index) { return points[index % points.size()]; };
    const auto isKept = [&](std::size_t edge) {
        return boundsOf(std::array{at(edge), at(edge + 1)}).touches(area);
    };
    // Edge n starts at point n. A chain's first and last edges lead to its ghosts.
    std::size_t edge = 1;
    std::size_t end = points.size() - 2;
    if (kind == Box2dKind::Loop) {
        while (edge <= points.size() && isKept(edge)) {
            ++edge;
        }
        if (edge > points.size()) {
            visit(kind, points);
            return;
        }
        end = edge + points.size();
    }
    for (; edge < end; ++edge) {
        if (isKept(edge)) {
            Line chain{at(edge - 1), at(edge)};
            for (; edge < end && isKept(edge); ++edge) {
                chain.push_back(at(edge + 1));
            }
            chain.push_back(at(edge + 1));
            visit(kind == Box2dKind::Loop ? Box2dKind::Chain : kind, chain);
        }
    }
}

} // namespace tileweld
