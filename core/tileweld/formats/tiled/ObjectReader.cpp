#include "tileweld/base/Text.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

namespace tileweld::io {
namespace {

void checkPointCount(const Element& shape, size_t count)
{
    if (count > limits::shapePoints) {
        shape.fail("the shape has too many points; the limit is " + std::to_string(limits::shapePoints));
    }
}

/// From "x,y x,y".
std::vector<Vec2> parsePointList(const Element& attribute)
{
    std::vector<Vec2> points;
    for (std::string_view rest = trimmed(attribute.node().value); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find_first_of(" \t\n"));
        rest = trimmed(rest.substr(pair.size()));
        const size_t comma = std::min(pair.find(','), pair.size());
        const std::array texts{pair.substr(0, comma), pair.substr(std::min(comma + 1, pair.size()))};
        const std::array values{Pixels::parse(texts[0]), Pixels::parse(texts[1])};
        if (!values[0] || !values[1]) {
            const bool isFar = parseNumber(texts[0]) && parseNumber(texts[1]);
            attribute.fail("point " + std::to_string(points.size() + 1) + " is " + excerpt(pair) + "; " +
                           (isFar ? coordinateLimitText() : "it must be two finite numbers, as in 1.5,2"));
        }
        checkPointCount(attribute, points.size() + 1);
        points.push_back({*values[0], *values[1]});
    }
    return points;
}

void readObjectShape(const Element& element, MapObject& object)
{
    for (size_t index = 1; index < names::shapes.size(); ++index) {
        const Element mark = element.child(names::shapes[index]);
        if (!isShapeMark(mark)) {
            continue;
        }
        object.shape = static_cast<ObjectShape>(index);
        object.points.clear();
        if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline) {
            object.points = readPoints(mark);
        } else if (object.shape == ObjectShape::Text) {
            textFields(mark, object.text);
            object.text.text = mark.isJson() ? mark.words("text") : mark.content();
        }
    }
    if (withoutFlags(object.gid) != 0) {
        object.shape = ObjectShape::Tile;
    }
}

void giveTemplateTiles(std::vector<Layer>& layers)
{
    for (Layer& layer : layers) {
        if (auto* group = layer.as<GroupLayer>()) {
            giveTemplateTiles(group->layers);
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            for (Shared<MapObject>& object : objects->objects.edit()) {
                if (object->objectTemplate && object->shape == ObjectShape::Tile &&
                    withoutFlags(object->gid) == 0) {
                    object.edit().gid = object->objectTemplate->object.gid;
                }
            }
        }
    }
}

} // namespace

bool isShapeMark(const Element& mark)
{
    return mark && !mark.is(Node::Kind::Null) && (!mark.node().isScalar() || mark.as(Switch{}));
}

std::vector<Vec2> readPoints(const Element& shape)
{
    if (!shape.isJson()) {
        return parsePointList(shape.required("points"));
    }
    if (!shape.is(Node::Kind::Array)) {
        shape.refuse("it must be an array of points");
    }
    checkPointCount(shape, shape.node().children.size());
    std::vector<Vec2> points;
    for (const Element& item : shape.items()) {
        pointFields(item, points.emplace_back());
    }
    return points;
}

MapObject TiledReader::readObject(const Element& element, bool isTileShape)
{
    std::shared_ptr<const ObjectTemplate> source;
    if (!element.words("template").empty()) {
        source = objectTemplate(element.member("template"), isTileShape);
    }
    const MapObject plain;
    const MapObject& base = source ? source->object : plain;
    MapObject object{.shape = base.shape, .points = base.points, .text = base.text, .objectTemplate = source};
    remember(object.preserved, element);
    element.field("id", Whole{}, object.id, 0);
    objectFields(element, object, base);
    readObjectShape(element, object);
    object.properties = readProperties(element);
    return object;
}

std::shared_ptr<const ObjectTemplate> TiledReader::objectTemplate(const Element& source, bool isTileShape)
{
    const auto [path, exists] = m_loader.locate(source, FileKind::Template);
    Template& entry = (isTileShape ? m_shapeTemplates : m_objectTemplates)[path];
    if (entry.content) {
        return entry.content;
    }
    entry.content = std::make_shared<ObjectTemplate>(ObjectTemplate{.path = path, .missing = !exists});
    if (!exists) {
        return entry.content;
    }
    entry.tree = m_loader.read(path);
    const Element root(entry.tree);
    expectRoot(root, "template");
    const Element element = root.child("object");
    if (!element) {
        root.fail("the template has no object");
    }
    if (!element.words("template").empty()) {
        element.member("template").refuse("a template may not refer to itself or to another template");
    }
    MapObject& object = entry.content->object = readObject(element, isTileShape);
    if (object.shape == ObjectShape::Tile) {
        const Element tileset = root.child("tileset");
        const Gid firstGid = tileset.get("firstgid", firstGidRange, Gid{1});
        if (tileset.words("source").empty() || withoutFlags(object.gid) < firstGid) {
            element.fail("the template's tile is in no external tileset that the template lists");
        }
        entry.tile = object.gid - firstGid;
    }
    object.gid = 0;
    return entry.content;
}

/// Runs after the layers, because a tileset that only templates use must go above every gid in the map.
void TiledReader::placeTemplateTiles()
{
    for (auto& [path, entry] : m_objectTemplates) {
        if (entry.content->object.shape != ObjectShape::Tile) {
            continue;
        }
        const Element source = Element(entry.tree).child("tileset").member("source");
        const Shared<Tileset> tileset = externalTileset(source);
        auto place = std::ranges::find_if(
            m_map.tilesets, [&](const MapTileset& each) { return each.tileset.sameAs(tileset); });
        if (place == m_map.tilesets.end()) {
            Gid firstGid = m_highestGid + 1;
            if (!m_map.tilesets.empty()) {
                const MapTileset& last = m_map.tilesets.back();
                firstGid = std::max(firstGid,
                                    last.firstGid + static_cast<Gid>(std::max(1, last.tileset->idCount())));
            }
            place = m_map.tilesets.insert(
                place, {.firstGid = firstGid, .tileset = tileset, .onlyForTemplates = true});
        }
        const Gid id = place->firstGid + withoutFlags(entry.tile);
        if (id > firstGidRange.most) {
            source.fail("the map's tilesets have too many tiles; the limit is " +
                        std::to_string(firstGidRange.most));
        }
        m_highestGid = std::max(m_highestGid, id);
        entry.content->object.gid = id | (entry.tile & gidFlags);
    }
    giveTemplateTiles(m_map.layers);
}

} // namespace tileweld::io
