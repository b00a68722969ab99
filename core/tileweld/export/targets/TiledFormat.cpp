#include "tileweld/base/Limits.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/ldtk/TiledCopy.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

constexpr std::size_t pointsPerObject = limits::shapePoints;

/// Turns groups into the objects of one layer.
class ExportedObjects {
public:
    explicit ExportedObjects(const Map& map)
        : m_unproject(map.grid.projection().inverted()), m_nextId(map.nextObjectId)
    {
    }

    void addGroup(const ExportGroup& group)
    {
        for (const Polygon polygon : group.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                add(group, ObjectShape::Polygon, polygon.ring(index), index > 0 ? "hole" : "");
            }
        }
        for (const bool oneWay : {false, true}) {
            for (const std::span<const Point> line : oneWay ? group.oneWayLines : group.lines) {
                for (std::size_t first = 0; first + 1 < line.size(); first += pointsPerObject - 1) {
                    add(group, ObjectShape::Polyline,
                        line.subspan(first, std::min(pointsPerObject, line.size() - first)),
                        oneWay ? setting::oneWay : "");
                }
            }
        }
    }

    int nextId() const { return m_nextId; }
    std::vector<Shared<MapObject>> take() { return std::move(m_objects); }

private:
    void add(const ExportGroup& group, ObjectShape shape, std::span<const Point> points,
             std::string_view mark)
    {
        MapObject object{.id = m_nextId++, .className = group.name, .shape = shape};
        object.position = m_unproject(toPixels(points.front()));
        // Many loaders, such as Phaser's arcade physics, can use nothing but rectangle objects.
        if (group.shape == PieceShape::Rects && shape == ObjectShape::Polygon && isAxisRectangle(points) &&
            m_unproject == Transform()) {
            object.shape = ObjectShape::Rectangle;
            object.size = toPixels(points[2]) - object.position;
        } else {
            for (const Point point : points) {
                object.points.push_back(m_unproject(toPixels(point)) - object.position);
            }
        }
        for (const std::string_view name : {mark, std::string_view(group.sensor ? "sensor" : "")}) {
            if (!name.empty()) {
                setSetting(object.properties, name, true);
            }
        }
        m_objects.emplace_back(std::move(object));
    }

    Transform m_unproject;
    int m_nextId;
    std::vector<Shared<MapObject>> m_objects;
};

/// The layer of an earlier export, or else a new one on top.
Layer& exportedLayer(Map& map)
{
    for (const PlacedLayer& placed : map.allLayers()) {
        const auto* earlier = placed.layer->as<ObjectLayer>();
        if (earlier == nullptr || findSetting(placed.layer->properties, exportedLayerMark) == nullptr) {
            continue;
        }
        // Its ids are free again if no object has been added since, so that exporting twice changes nothing.
        const std::vector<Shared<MapObject>>& objects = *earlier->objects;
        for (std::size_t left = objects.size(); left > 0; --left) {
            map.nextObjectId -= objects[left - 1]->id == map.nextObjectId - 1 ? 1 : 0;
        }
        const Vec2 inheritedOffset = placed.offset - placed.layer->offset;
        Layer& layer = *map.findLayer(placed.layer->id);
        layer.offset = Vec2() - inheritedOffset;
        return layer;
    }
    return map.layers.emplace_back(Layer{
        .id = map.nextLayerId++, .name = "Welded collision", .content = ObjectLayer{.color = "#0096ff"}});
}

std::string writeTiled(const ExportJob& job)
{
    Map copy = asTiledMap(job.map);
    setExportTargets(copy, {});
    Layer& layer = exportedLayer(copy);
    setCollides(layer.properties, false);
    setSetting(layer.properties, exportedLayerMark, true);

    ExportedObjects objects(copy);
    for (const ExportGroup& group : job.groups) {
        objects.addGroup(group);
    }
    copy.nextObjectId = objects.nextId();
    layer.as<ObjectLayer>()->objects = objects.take();

    const std::filesystem::path file = job.options.file.empty() ? "copy.tmx" : job.options.file;
    SerializedFile result = serializeMap(copy, std::filesystem::absolute(file), job.progress);
    job.warnings.insert(job.warnings.end(), result.warnings.begin(), result.warnings.end());
    return std::move(result.bytes);
}

} // namespace

ExportFormat tiledFormat()
{
    using enum PieceShape;
    return {.name = "tiled",
            .title = "Tiled map with an object layer",
            .extensions = {".tmx", ".tmj"},
            .shapes = {Keyhole, Outline, Convex, Triangles, Rects},
            .canScale = false,
            .isForEngine = false,
            .holdsObjects = false,
            .limits = {.ringVertices = limits::shapePoints},
            .marker = exportedLayerMark,
            .write = writeTiled};
}

} // namespace tileweld
