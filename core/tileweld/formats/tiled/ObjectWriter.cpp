#include "tileweld/base/Text.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"
#include "tileweld/model/Instances.h"

namespace tileweld::io {
namespace {

void writePoints(Draft& draft, std::string_view name, const std::vector<Vec2>& points)
{
    if (draft.isJson()) {
        const ListForm form{.jsonKey = name};
        const std::vector<Element> origins = draft.original().peek(name).items();
        std::vector<const Node*> items;
        for (const Vec2 point : points) {
            Draft item = draft.item(form, items.size() < origins.size() ? origins[items.size()] : Element());
            pointFields(item, point);
            items.push_back(item.node());
        }
        draft.setList(form, items, Written::Always);
        if (draft.content(name) == nullptr) {
            draft.put({.kind = Node::Kind::Array, .name = name});
        }
        return;
    }
    Draft shape = draft.child(name);
    if (!shape.original() || readPoints(shape.original()) != points) {
        std::string text;
        for (const Vec2 point : points) {
            text += (text.empty() ? "" : " ") + formatNumber(point.x) + ',' + formatNumber(point.y);
        }
        shape.set("points", {text});
    }
}

void writeText(Draft& draft, const ObjectText& text)
{
    Draft child = draft.child("text");
    textFields(child, text);
    if (child.isJson()) {
        child.field("text", Words{}, text.text, "", Written::Always);
    } else if (!child.original() || child.original().content() != text.text) {
        child.setText(text.text);
    }
}

void writeShape(Draft& draft, const MapObject& object, const MapObject& base)
{
    const bool inherited =
        object.shape == base.shape && object.points == base.points && object.text == base.text;
    for (size_t index = 1; index < names::shapes.size(); ++index) {
        const std::string_view name = names::shapes[index];
        const auto shape = static_cast<ObjectShape>(index);
        const bool wasMarked = isShapeMark(draft.origin().peek(name));
        if (shape != object.shape) {
            // A gid counts for more than any mark, so beside one a mark does no harm.
            if (wasMarked && object.shape != ObjectShape::Tile) {
                draft.removeChild(name);
            }
        } else if (inherited) {
            if (wasMarked) {
                draft.removeChild(name);
            }
        } else if (shape == ObjectShape::Polygon || shape == ObjectShape::Polyline) {
            writePoints(draft, name, object.points);
        } else if (shape == ObjectShape::Text) {
            writeText(draft, object.text);
        } else if (!draft.isJson()) {
            draft.child(name);
        } else if (!wasMarked || !draft.original()) {
            draft.set(name, Switch::format(true, Syntax::Json));
        }
    }
}

/// Changes the pinned aspects of `base`, so that the instance's values are written.
void unpinFrom(MapObject& base, Aspects pinned)
{
    const auto changeIf = [&](Aspects bit, auto& field, const auto& other) {
        if ((pinned & bit) != 0) {
            field = other;
        }
    };
    changeIf(aspect::Name, base.name, std::string());
    changeIf(aspect::Class, base.className, std::string());
    changeIf(aspect::Size, base.size, Vec2());
    changeIf(aspect::Tile, base.gid, Gid{0});
    changeIf(aspect::Rotation, base.rotation, std::numeric_limits<double>::infinity());
    changeIf(aspect::Opacity, base.opacity, std::numeric_limits<double>::infinity());
    changeIf(aspect::Visible, base.visible, !base.visible);
    changeIf(aspect::Shape, base.shape, ObjectShape::Rectangle);
}

void removeOverrides(Draft& draft, Aspects aspects)
{
    const std::initializer_list<std::pair<Aspects, std::string_view>> keys{
        {aspect::Name, "name"},       {aspect::Class, classKey(draft)},
        {aspect::Size, "width"},      {aspect::Size, "height"},
        {aspect::Tile, "gid"},        {aspect::Rotation, "rotation"},
        {aspect::Opacity, "opacity"}, {aspect::Visible, "visible"}};
    for (const auto& [bit, key] : keys) {
        if ((aspects & bit) != 0) {
            draft.remove(key);
        }
    }
}

void writeObjectInto(Draft& draft, const MapObject& object, Gid templateGid)
{
    draft.useAssumedIds(object.preserved);
    draft.field("id", Whole{}, object.id, 0, Written::InJson);
    MapObject base = object.objectTemplate ? object.objectTemplate->object : MapObject();
    base.gid = templateGid;
    if (object.objectTemplate) {
        draft.setReference("template", object.objectTemplate->path, draft.origin().member("template"));
        unpinFrom(base, object.pinned);
        if (draft.original()) {
            removeOverrides(draft, markedAspects(draft.original()) & ~overridesOf(object, templateGid));
        }
    } else {
        draft.field("template", Words{}, std::string(), "");
    }
    objectFields(draft, object, base);
    writeProperties(draft, object.properties);
    writeShape(draft, object, base);
}

} // namespace

const Node* writeObject(const Draft& layer, const MapObject& object, Gid templateGid)
{
    Draft draft = layer.item(lists::objects, originOf(object.preserved));
    writeObjectInto(draft, object, templateGid);
    return draft.node();
}

void writeTemplate(Draft& root, const ObjectTemplate& content)
{
    MapObject object = content.object;
    if (!content.tileset.empty()) {
        Draft tileset = root.child("tileset");
        const Gid firstGid = tileset.origin().get("firstgid", firstGidRange, Gid{1});
        tileset.requiredField("firstgid", firstGidRange, firstGid);
        tileset.setReference("source", content.tileset, tileset.origin().member("source"));
        object.gid += firstGid - 1;
    }
    Draft draft = root.child("object");
    writeObjectInto(draft, root.output().borrowedObjects.emplace_back(std::move(object)), 0);
    if (!draft.original()) {
        for (const std::string_view ofInstances : {"id", "x", "y"}) {
            draft.remove(ofInstances);
        }
    }
    if (root.isJson() && !root.original()) {
        root.set("type", {"template"});
    }
}

} // namespace tileweld::io
