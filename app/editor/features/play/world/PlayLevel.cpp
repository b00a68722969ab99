#include "editor/features/play/world/PlayLevel.h"

#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/comparison/Excerpt.h"
#include "tileweld/analysis/reach/TerrainBuilder.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportTargets.h"

namespace tileweld {
namespace {

constexpr double reachTiles = 40;
constexpr double mostWholeTiles = 100;

Bounds extentWithLevels(const Map& map)
{
    Bounds extent = mapBounds(map);
    extent.include(map.bounds());
    return extent;
}

double tilePixelsOf(const Map& map)
{
    return std::max(std::min(map.grid.tileWidth, map.grid.tileHeight), 1);
}

std::optional<ExportOptions> box2dTargetOf(const Map& map)
{
    try {
        for (const ExportOptions& target : exportTargetsOf(map).targets) {
            if (formatOf(target).name == "box2d") {
                checkOptions(target);
                return target;
            }
        }
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt; // Exporting reports it.
    }
}

/// A small map is loaded whole, so that its rings are not cut and balls can roll anywhere.
Bounds playedAreaAround(Vec2 point, const Bounds& map, double tile)
{
    Bounds area = grown(Bounds::at(point), reachTiles * tile);
    if (std::max(map.width(), map.height()) <= mostWholeTiles * tile && area.touches(map)) {
        area.include(grown(map, reachTiles * tile));
    }
    return area;
}

Outlines blockingPolygonsOf(const ExportGeometry& geometry)
{
    Outlines outlines;
    for (const ExportGroup& group : geometry.groups) {
        if (!group.sensor) {
            outlines.push_back({.name = group.name, .polygons = group.polygons});
        }
    }
    return outlines;
}

std::vector<const GroupOutline*> groupsAndBodiesOf(const ExportGeometry& geometry)
{
    std::vector<const GroupOutline*> all;
    const auto add = [&](const ExportGroup& group) { all.push_back(&group); };
    std::ranges::for_each(geometry.groups, add);
    for (const ExportObject& object : geometry.objects) {
        std::ranges::for_each(object.parts, add);
    }
    return all;
}

/// Whether b2PolygonShape::Set, which aborts otherwise, still sees every corner in single precision.
bool keepsItsCorners(const std::vector<b2Vec2>& points)
{
    constexpr float leastTurnPerSquaredLength = 1e-6F;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const b2Vec2 before = points[(index + 1) % points.size()] - points[index];
        const b2Vec2 after = points[(index + 2) % points.size()] - points[(index + 1) % points.size()];
        const float longest = std::max(before.LengthSquared(), after.LengthSquared());
        if (before.Length() <= b2_linearSlop ||
            b2Cross(before, after) <= leastTurnPerSquaredLength * longest) {
            return false;
        }
    }
    return true;
}

/// In half tiles, the nearest first. Of two as near, the higher.
const std::vector<Cell>& halfTileStepsOutwards()
{
    static const std::vector<Cell> steps = [] {
        constexpr int reach = 2 * PlayLevel::searchedTiles;
        std::vector<Cell> all;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                all.push_back({x, y});
            }
        }
        std::ranges::stable_sort(all, {}, [](Cell step) { return step.x * step.x + step.y * step.y; });
        return all;
    }();
    return steps;
}

class BlockingOverlap : public b2QueryCallback {
public:
    BlockingOverlap(const PlayLevel& level, const b2AABB& box) : m_level(level), m_bounds(box)
    {
        m_box.SetAsBox(box.GetExtents().x, box.GetExtents().y, box.GetCenter(), 0);
    }

    bool ReportFixture(b2Fixture* fixture) override
    {
        const LevelFixture* origin = m_level.originOf(*fixture);
        if (origin == nullptr || fixture->IsSensor() || origin->kind == Box2dKind::OneWay) {
            return true;
        }
        const b2Transform& identity = fixture->GetBody()->GetTransform();
        for (int child = 0; !m_isFound && child < fixture->GetShape()->GetChildCount(); ++child) {
            m_isFound = b2TestOverlap(fixture->GetAABB(child), m_bounds) &&
                        b2TestOverlap(fixture->GetShape(), child, &m_box, 0, identity, identity);
        }
        return !m_isFound;
    }

    bool isFound() const { return m_isFound; }

private:
    const PlayLevel& m_level;
    b2AABB m_bounds;
    b2PolygonShape m_box;
    bool m_isFound = false;
};

ExportGeometry playedGeometry(const Map& excerpt, ExportOptions options, Progress* progress)
{
    options.unpinned = Unpinned::Ignored;
    return exportGeometry(excerpt, traceOutlines(merge(excerpt, progress), progress), options, progress);
}

} // namespace

ExportOptions playedExportOptions(const Map& map)
{
    ExportOptions options = box2dTargetOf(map).value_or(ExportOptions{.format = "box2d"});
    // Unmerged tiles reach a game as polygons. Box2D lets a box slide over chains, even one for each tile.
    if (methodOf(map) == Method::PerTile && !isConvex(options.shape.value_or(PieceShape::Outline))) {
        options.shape = PieceShape::Convex;
    }
    // Box2D's tolerances and its speed limit suit bodies of about a metre.
    constexpr double mostTileMeters = 4;
    const double scale = options.pixelsPerUnit.value_or(formatOf(options).pixelsPerUnit);
    const double tile = tilePixelsOf(map);
    const bool suits = tile / scale <= mostTileMeters && tile / scale >= 1 / mostTileMeters;
    options.pixelsPerUnit = suits ? scale : std::min(tile, ExportOptions::mostPixelsPerUnit);
    return options;
}

Bounds PlayLevel::mostLoadedAround(const Map& map, Vec2 point)
{
    return grown(Bounds::at(point), (mostWholeTiles + 2 * reachTiles) * tilePixelsOf(map));
}

PlayLevel::PlayLevel(const Map& map, Vec2 around, const CharacterSettings& character, Progress* progress)
    : m_tilePixels(tilePixelsOf(map)), m_origin{std::round(around.x), std::round(around.y)},
      m_extent(extentWithLevels(map)), m_area(playedAreaAround(around, m_extent, m_tilePixels)),
      m_pixelsPerMeter(*playedExportOptions(map).pixelsPerUnit),
      m_geometry(playedGeometry(excerptOf(map, m_area, progress), playedExportOptions(map), progress)),
      m_solids(blockingPolygonsOf(m_geometry)), m_figures(reach::figuresOf(map, character))
{
    reach::checkFigures(m_figures);
    m_terrain = reach::TerrainBuilder(map, m_figures)
                    .build(
                        map, groupsAndBodiesOf(m_geometry), [this](Vec2 point) { return isSolidAt(point); },
                        progress);
    const b2BodyDef fixed;
    b2Body& body = *m_world.CreateBody(&fixed);
    const Box2dShapes shapes(m_geometry.groups, playedExportOptions(map));
    for (const ExportGroup& group : m_geometry.groups) {
        shapes.forEachOf(group, [&](const Box2dShape& shape) {
            Progress::report(progress, 1);
            addShape(body, group, shape, {0, 0});
        });
    }
    for (const ExportObject& object : m_geometry.objects) {
        for (const ExportGroup& part : object.parts) {
            shapes.forEachOf(object, part, [&](const Box2dShape& shape) {
                addShape(body, part, shape, Box2dShapes::originOf(object));
            });
        }
    }
    // Box2D looks for the partners of new fixtures in the next step, which should not be the window's.
    m_world.Step(0, 0, 0);
}

void PlayLevel::addShape(b2Body& body, const ExportGroup& group, const Box2dShape& whole, Point origin)
{
    for (Box2dShape& shape : splitByMaterial(whole)) {
        for (Point& point : shape.points) {
            point = point + origin;
        }
        const MaterialNumber number = shape.materials.front();
        const Material* material = number > 0 ? &m_geometry.materials[number - 1] : nullptr;
        m_extent.include(boundsOf(shape.points));
        forEachBox2dPartIn(m_area, shape.kind, shape.points,
                           [&](Box2dKind kind, std::span<const Point> points) {
                               addFixture(body, {&group, kind, material}, points);
                           });
    }
}

void PlayLevel::addFixture(b2Body& body, const LevelFixture& origin, std::span<const Point> points)
{
    std::vector<b2Vec2> meters(points.size());
    std::ranges::transform(points, meters.rbegin(),
                           [this](Point point) { return toMeters(toPixels(point)); });
    const int count = static_cast<int>(meters.size());

    b2PolygonShape polygon;
    b2ChainShape chain;
    b2FixtureDef fixture;
    fixture.shape = &chain;
    if (origin.kind == Box2dKind::Loop) {
        chain.CreateLoop(meters.data(), count);
    } else if (origin.kind != Box2dKind::Polygon) {
        chain.CreateChain(&meters[1], count - 2, meters.front(), meters.back());
    } else if (keepsItsCorners(meters)) {
        polygon.Set(meters.data(), count);
        fixture.shape = &polygon;
    } else {
        ++m_lostPieces;
        return;
    }
    m_fixtures.push_back(origin);
    if (origin.material != nullptr) {
        constexpr double most = 1000; // Their product must fit a float.
        fixture.friction =
            static_cast<float>(std::min(origin.material->friction.value_or(fixture.friction), most));
        fixture.restitution = static_cast<float>(std::min(origin.material->restitution.value_or(0), 1.0));
    }
    fixture.isSensor = origin.group->sensor;
    fixture.userData.pointer = m_fixtures.size();
    body.CreateFixture(&fixture);
}

const LevelFixture* PlayLevel::originOf(b2Fixture& fixture) const
{
    const std::size_t number = fixture.GetUserData().pointer;
    return number > 0 ? &m_fixtures[number - 1] : nullptr;
}

b2Vec2 PlayLevel::toMeters(Vec2 pixel) const
{
    return {static_cast<float>((pixel.x - m_origin.x) / m_pixelsPerMeter),
            static_cast<float>((m_origin.y - pixel.y) / m_pixelsPerMeter)};
}

Vec2 PlayLevel::toMap(b2Vec2 meters) const
{
    return m_origin + Vec2{meters.x, -meters.y} * m_pixelsPerMeter;
}

bool PlayLevel::covers(Vec2 point, double tiles) const
{
    return grown(m_area, -tiles * m_tilePixels).touches(Bounds::at(point));
}

bool PlayLevel::fits(Vec2 centre, Vec2 size) const
{
    if (isSolidAt(centre)) {
        return false;
    }
    // Less Box2D's skin, which touches a floor that the box stands on.
    const Vec2 half = size * (m_tilePixels / 2) - Vec2{1, 1} * (2 * b2_polygonRadius * m_pixelsPerMeter);
    const b2AABB box{toMeters(centre + Vec2{-half.x, half.y}), toMeters(centre + Vec2{half.x, -half.y})};
    BlockingOverlap overlap(*this, box);
    m_world.QueryAABB(&overlap, box);
    return !overlap.isFound();
}

std::optional<Vec2> PlayLevel::roomNear(Vec2 point, Vec2 size) const
{
    if (fits(point, size)) {
        return point;
    }
    // Half tiles include the middle of every corridor.
    const double spacing = m_tilePixels / 2;
    const Bounds inside = grown(m_extent, -spacing / 2);
    for (const Cell step : halfTileStepsOutwards()) {
        const Vec2 place =
            Vec2{std::round(point.x / spacing) + step.x, std::round(point.y / spacing) + step.y} * spacing;
        if (inside.touches(Bounds::at(place)) && covers(place, 2) && fits(place, size)) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace tileweld
