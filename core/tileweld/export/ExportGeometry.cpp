#include "tileweld/export/ExportGeometry.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/Bits.h"
#include "tileweld/export/EngineFit.h"
#include "tileweld/export/FloorRamps.h"
#include "tileweld/export/SceneParts.h"
#include "tileweld/formats/ldtk/TiledCopy.h"
#include "tileweld/geometry/pieces/Simplify.h"
#include "tileweld/navigation/FreeSpace.h"

namespace tileweld {
namespace {

/// Turns merged outlines into what one format takes.
class GroupCutter {
public:
    GroupCutter(const ExportOptions& options, std::vector<Message>& warnings, Progress* progress)
        : m_format(formatOf(options)), m_options(options), m_progress(progress),
          m_fit(m_format, options.pixelsPerUnit.value_or(m_format.pixelsPerUnit), warnings),
          m_maxVertices(m_fit.fittedMaxVertices(options.maxVertices))
    {
    }

    ExportGroup cut(const GroupOutline& outline, bool moves = false)
    {
        Progress::report(m_progress, 0);
        const PieceShape shape = m_options.shape.value_or(m_format.shapes.front());
        const bool needsInside =
            (outline.sensor || moves) && m_format.limits.hasHollowOutlines && !isConvex(shape);
        ExportGroup group{{outline.name,
                           outline.sensor,
                           {},
                           outline.lines,
                           outline.oneWayLines,
                           outline.chains,
                           outline.edgesBeyond},
                          needsInside ? PieceShape::Convex : shape};
        const PolygonSet* polygons = &outline.polygons;
        PolygonSet fewer;
        if (m_options.simplifyPx > 0) {
            fewer = simplified(outline.polygons, m_options.simplifyPx, m_progress);
            polygons = &fewer;
            group.lines = simplified(group.lines, m_options.simplifyPx, m_progress);
            group.oneWayLines = simplified(group.oneWayLines, m_options.simplifyPx, m_progress);
        }
        group.polygons = cutIntoPieces(*polygons, group.shape, m_maxVertices, m_progress);
        if (m_fit.hasOverlongRing(group)) {
            group.shape = PieceShape::Convex;
            group.polygons = cutIntoPieces(*polygons, group.shape, m_maxVertices, m_progress);
        }
        m_fit.repair(group);
        if (m_options.occluders) {
            group.uncut = *polygons;
        }
        return group;
    }

    void finish() { m_fit.finish(); }

private:
    const ExportFormat& m_format;
    const ExportOptions& m_options;
    Progress* m_progress;
    EngineFit m_fit;
    int m_maxVertices;
};

/// Lists the objects' groups too, and gives each its bit.
void completeGroups(ExportGeometry& geometry, const Map& map, const ExportOptions& options)
{
    std::set<std::string> names;
    for (const ExportGroup& group : geometry.groups) {
        names.insert(group.name);
    }
    for (const ExportObject& object : geometry.objects) {
        for (const ExportGroup& part : object.parts) {
            if (names.insert(part.name).second) {
                geometry.groups.push_back({{part.name, part.sensor}, part.shape});
            }
        }
    }
    std::ranges::sort(geometry.groups, {}, &ExportGroup::name);
    const std::map<std::string, int> bits = assignBits(names, map, options, geometry.warnings);
    const auto setBit = [&bits](ExportGroup& group) { group.category = bits.at(group.name); };
    std::ranges::for_each(geometry.groups, setBit);
    for (ExportObject& object : geometry.objects) {
        std::ranges::for_each(object.parts, setBit);
    }
}

ExportGeometry meshGeometry(const Map& map, const ExportOptions& options, Progress* progress)
{
    const double radius = options.radius.value_or(defaultRadiusOf(map));
    ExportGeometry geometry{.mesh = std::make_shared<const NavMesh>(navMeshOf(map, radius, progress))};
    ExportGroup& group = geometry.groups.emplace_back(ExportGroup{{"navigation"}, PieceShape::Convex});
    for (std::uint32_t index = 0; index < geometry.mesh->size(); ++index) {
        group.polygons.addPolygon(geometry.mesh->polygon(index));
    }
    if (group.polygons.empty()) {
        geometry.warnings.push_back(
            {map.path, "", "a disc with a radius of " + formatNumber(radius) + " px has no room anywhere"});
    }
    return geometry;
}

} // namespace

ExportGeometry exportGeometry(const Map& map, const Outlines& outlines, const ExportOptions& options,
                              Progress* progress)
{
    checkOptions(options);
    const ExportFormat& format = formatOf(options);
    if (format.isMesh) {
        return meshGeometry(map, options, progress);
    }
    if (map.isWorld() && (options.tiles || format.marker == exportedLayerMark)) {
        throw Error({map.path, "",
                     std::string(options.tiles ? "tiles can be written for" : "the format tiled copies") +
                         " one level only; choose it with --level"});
    }
    if (options.tiles && map.ldtkFile() != nullptr) {
        return exportGeometry(asTiledMap(map), outlines, options, progress);
    }
    ExportGeometry geometry;
    GroupCutter cutter(options, geometry.warnings, progress);
    std::optional<MaterialFinder> materials;
    std::vector<LevelObject> objects;
    if (format.holdsObjects) {
        objects = objectsOf(map, materials.emplace(map, progress), progress);
    }

    const Outlines sensorsLeft = format.isForEngine ? sensorsWithout(objects, map, progress) : Outlines();
    for (const GroupOutline& whole : outlines) {
        const auto left = std::ranges::find(sensorsLeft, whole.name, &GroupOutline::name);
        if (ExportGroup group = cutter.cut(left != sensorsLeft.end() ? *left : whole); !group.isEmpty()) {
            if (materials && !group.sensor) {
                group.materialStretches = materials->stretchesOf(whole);
                group.hasMaterialAllOver = coverAllOf(group.materialStretches, whole);
            }
            geometry.groups.push_back(std::move(group));
        }
    }
    rampFloorJoints(geometry.groups, outlines, options);
    for (const LevelObject& object : objects) {
        ExportObject& exported =
            geometry.objects.emplace_back(ExportObject{static_cast<const ObjectFacts&>(object)});
        for (const GroupOutline& outline : object.outlines) {
            if (ExportGroup part = cutter.cut(outline, !object.body.empty()); !part.isEmpty()) {
                exported.parts.push_back(std::move(part));
            }
        }
    }
    cutter.finish();
    if (materials) {
        geometry.materials = materials->table();
    }
    completeGroups(geometry, map, options);
    return geometry;
}

} // namespace tileweld
