#include "tileweld/export/godot/GodotScenery.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/SceneParts.h"
#include "tileweld/export/godot/GodotTileSet.h"
#include "tileweld/model/Placement.h"

namespace tileweld {
namespace {

std::string godotNumbers(std::string_view type, std::initializer_list<double> numbers)
{
    std::string text;
    for (const double number : numbers) {
        text += (text.empty() ? "" : ", ") + roundedNumber(number);
    }
    return std::string(type) + '(' + text + ')';
}

} // namespace

GodotScenery::GodotScenery(const ExportJob& job, GodotFile& file)
    : m_job(&job), m_file(&file), m_pictures(job, file)
{
    if (!job.options.tiles) {
        return;
    }
    m_layers = job.map.allLayers();
    for (const PlacedLayer& placed : m_layers) {
        if (const auto* layer = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *layer->objects) {
                if (object->gid != 0) {
                    m_tileObjects[object->id] = {&*object, &placed};
                }
            }
        }
    }
}

void GodotScenery::addLayers(UniqueNames& names)
{
    if (!m_job->options.tiles) {
        return;
    }
    const std::string parent = names.take("Tiles");
    const double scale = 1 / m_job->pixelsPerUnit;
    m_file->addNode(parent, "Node2D", ".")
        << (scale == 1 ? "" : "scale = " + godotNumbers("Vector2", {scale, scale}) + '\n');
    std::optional<GodotTileSet> tileSet;
    UniqueNames layerNames;
    for (const PlacedLayer& placed : m_layers) {
        Progress::report(m_job->progress, 1);
        const Layer& layer = *placed.layer;
        if (layer.as<ImageLayer>() != nullptr) {
            addImageLayer(placed, layerNames.take(godotNodeName(layer.name)), parent);
        } else if (layer.as<TileLayer>() != nullptr && m_job->map.grid.orientation == Orientation::Oblique) {
            m_pictures.warn("", "Godot has no oblique grid, so the tile layers are left out");
        } else if (layer.as<TileLayer>() != nullptr) {
            if (!tileSet) {
                tileSet.emplace(m_job->map, *m_file, m_pictures);
            }
            TextWriter& node =
                m_file->addNode(layerNames.take(godotNodeName(layer.name)), "TileMapLayer", parent);
            m_pictures.addLook(placed);
            const Vec2 position = placed.offset + tileSet->layerPosition();
            node << (tileSet->tilesOverlap() ? "y_sort_enabled = true\n" : "")
                 << "position = " << godotNumbers("Vector2", {position.x, position.y})
                 << "\ntile_map_data = " << tileSet->cellsOf(layer) << "\ntile_set = " << tileSet->reference()
                 << "\n";
        }
    }
}

void GodotScenery::addImageLayer(const PlacedLayer& placed, const std::string& name,
                                 const std::string& parent)
{
    const ImageLayer& layer = *placed.layer->as<ImageLayer>();
    const std::string place = "layer " + inQuotes(placed.layer->name);
    const std::string texture = layer.image.isEmpty() ? "" : m_pictures.textureOf(layer.image, place);
    if (texture.empty()) {
        return;
    }
    if (layer.repeatX || layer.repeatY) {
        m_pictures.warn(place, "the picture does not repeat in the scene");
    }
    m_file->addNode(name, "Sprite2D", parent)
        << "position = " << godotNumbers("Vector2", {placed.offset.x, placed.offset.y})
        << "\ntexture = " << texture << "\ncentered = false\n";
    m_pictures.addLook(placed);
}

void GodotScenery::addSprite(const ExportObject& object, const std::string& node)
{
    const auto found = m_tileObjects.find(object.id);
    if (found == m_tileObjects.end()) {
        return;
    }
    const auto [source, layer] = found->second;
    const TileRef tile = m_job->map.tileOf(source->gid);
    const Image* image = m_pictures.imageOf(tile);
    const std::string texture = image == nullptr ? "" : m_pictures.textureOf(*image, placeOfTileset(tile));
    if (texture.empty()) {
        return;
    }
    const double scale = 1 / m_job->pixelsPerUnit;
    const auto [xAxis, yAxis, origin] =
        tileInObject(m_job->map.grid, tile, *source)
            .then(Transform::translation(layer->offset - toPixels(originOf(object))))
            .then(Transform::rotation(-nodeRotationOf(object)))
            .then(Transform::scaling({scale, scale}));
    const ImageRect rect = tile.tileset->imageRectOf(tile.id);
    m_file->addNode("Sprite", "Sprite2D", node)
        << "transform = "
        << godotNumbers("Transform2D", {xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y})
        << "\ntexture = " << texture << "\ncentered = false\nregion_enabled = true\nregion_rect = Rect2("
        << std::to_string(rect.x) << ", " << std::to_string(rect.y) << ", " << std::to_string(rect.width)
        << ", " << std::to_string(rect.height) << ")\n";
    m_pictures.addLook(*layer, source->opacity, source->visible);
}

void GodotScenery::addOccluders(UniqueNames& names)
{
    if (!m_job->options.occluders) {
        return;
    }
    const std::string parent = names.take("Occluders");
    m_file->addNode(parent, "Node2D", ".");
    std::size_t count = 0;
    const auto add = [&](const ExportGroup& group, std::span<const Point> points, bool isClosed) {
        const std::string shape = m_file->resource("OccluderPolygon2D", "Occluder",
                                                   (isClosed ? "polygon = " : "closed = false\npolygon = ") +
                                                       m_file->vectors(points) + '\n');
        m_file->addNode(identifierFrom(group.name) + '_' + std::to_string(++count), "LightOccluder2D", parent)
            << "occluder = " << shape << "\n";
    };
    for (const ExportGroup& group : m_job->groups) {
        if (group.sensor) {
            continue;
        }
        for (const Polygon polygon : group.uncut) {
            // Godot's distance field fills a closed occluder, which would fill the holes too.
            const bool isClosed = polygon.holeCount() == 0;
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                Line points(polygon.ring(index).begin(), polygon.ring(index).end());
                if (!isClosed) {
                    points.push_back(points.front());
                }
                add(group, points, isClosed);
            }
        }
        for (const Line& line : group.lines) {
            add(group, line, false);
        }
    }
}

} // namespace tileweld
