#include "tileweld/base/Text.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/Instances.h"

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

} // namespace

bool isShapeMark(const Element& mark)
{
    return mark && !mark.is(Node::Kind::Null) && (!mark.node().isScalar() || mark.as(Switch{}));
}

Aspects markedAspects(const Element& object)
{
    const auto isPositive = [&](std::string_view name) { return object.get(name, Pixels{}, 0.0) > 0; };
    const auto isMarked = [&](std::string_view name) {
        return !name.empty() && isShapeMark(object.peek(name));
    };
    Aspects marked = 0;
    const auto markIf = [&](bool isStated, Aspects bit) { marked |= isStated ? bit : 0U; };
    markIf(!object.words("name").empty(), aspect::Name);
    markIf(!object.words(classKey(object)).empty(), aspect::Class);
    markIf(isPositive("width") && isPositive("height"), aspect::Size);
    markIf(object.get("gid", gidRange, Gid{0}) != 0, aspect::Tile);
    markIf(object.has("rotation"), aspect::Rotation);
    markIf(object.has("opacity"), aspect::Opacity);
    markIf(object.has("visible"), aspect::Visible);
    markIf(std::ranges::any_of(names::shapes, isMarked), aspect::Shape);
    return marked;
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

MapObject TiledReader::readObject(const Element& element)
{
    TemplateRef source;
    if (!element.words("template").empty()) {
        source = objectTemplate(element.member("template"));
    }
    MapObject base = source ? source->object : MapObject();
    base.gid = 0; // It is not in the map's numbering.
    MapObject object{.shape = base.shape, .points = base.points, .text = base.text, .objectTemplate = source};
    remember(object.preserved, element);
    element.field("id", Whole{}, object.id, 0);
    objectFields(element, object, base);
    readObjectShape(element, object);
    object.properties = typedProperties(element);
    if (source) {
        keepOverridden(object, markedAspects(element), object.gid); // placeTemplateTiles() settles the tile.
    }
    return object;
}

TemplateRef TiledReader::objectTemplate(const Element& source)
{
    const auto [path, exists] = m_loader.locate(source, FileKind::Template);
    TemplateRef& known = m_templates[path];
    if (!known) {
        known = exists ? readTemplateFile(path) : ObjectTemplate{.path = path, .missing = true};
    }
    return known;
}

ObjectTemplate TiledReader::readTemplateFile(const std::filesystem::path& file)
{
    const std::shared_ptr<const SyntaxTree> tree = m_loader.read(file);
    const Element root(tree);
    expectRoot(root, "template");
    const Element element = root.child("object");
    if (!element) {
        root.fail("the template has no object");
    }
    if (!element.words("template").empty()) {
        element.member("template").refuse("a template may not refer to itself or to another template");
    }
    ObjectTemplate content{.path = file, .object = readObject(element)};
    remember(content.preserved, root);
    if (content.object.shape == ObjectShape::Tile) {
        const Element tileset = root.child("tileset");
        const Gid firstGid = tileset.get("firstgid", firstGidRange, Gid{1});
        if (tileset.words("source").empty() || withoutFlags(content.object.gid) < firstGid) {
            element.fail("the template's tile is in no external tileset that the template lists");
        }
        content.object.gid -= firstGid - 1;
        content.tileset = m_loader.locate(tileset.member("source"), FileKind::Tileset).path;
    }
    return content;
}

/// Runs after the layers, because a tileset that only templates use must go above every gid in the map.
void TiledReader::placeTemplateTiles()
{
    std::map<std::filesystem::path, TemplateRef> used;
    m_map.forEachObject([&](const MapObject& object) {
        if (object.objectTemplate && !object.objectTemplate->tileset.empty()) {
            used.emplace(object.objectTemplate->path, object.objectTemplate);
        }
    });
    for (const auto& [path, source] : used) {
        const Element reference = source->preserved.form->element().child("tileset").member("source");
        if (m_map.indexOfTileset(source->tileset) < 0) {
            m_map.inheritTemplateTiles(); // So that it goes above those too.
            m_map.addTileset(externalTileset(reference), true);
        }
        const std::int64_t gid =
            std::int64_t{m_map.tilesets[m_map.indexOfTileset(source->tileset)].firstGid} +
            withoutFlags(source->object.gid) - 1;
        if (gid > firstGidRange.most) {
            reference.fail("the template's tile has too high a number; the limit is " +
                           std::to_string(firstGidRange.most));
        }
        m_highestGid = std::max(m_highestGid, static_cast<Gid>(gid));
    }
    m_map.inheritTemplateTiles();
    m_map.changeObjectsIf(
        [](const MapObject& object) { return (object.pinned & aspect::Tile) != 0; },
        [this](MapObject& object) { keepOverridden(object, object.pinned, templateGidOf(m_map, object)); });
}

} // namespace tileweld::io
