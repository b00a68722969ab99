#include "editor/features/objects/ShapeNames.h"
#include "editor/features/properties/Subjects.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/MapObjects.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

class ObjectFields {
    Q_DECLARE_TR_FUNCTIONS(ObjectFields)

public:
    static Fields ofObjects(const Document& document)
    {
        const Map& map = document.map();
        const ObjectIds ids(document.selection().objectIds.begin(), document.selection().objectIds.end());
        const MapObject& shown = *findObjects(map, {*ids.begin()}).front();
        Fields fields;
        const FieldWriter<MapObject> object(fields, shown,
                                            [ids](Map& edited, const std::function<void(MapObject&)>& visit) {
                                                changeObjects(edited, ids, visit);
                                            });
        object.heading("heading",
                       ids.size() == 1 ? nameOfShape(shown.shape) : tr("%1 Objects").arg(ids.size()));
        if (ids.size() == 1) {
            object.readOnly("id", tr("ID"), QString::number(shown.id));
        }
        Properties inherited;
        if (shown.objectTemplate) {
            object.readOnly("template", tr("Template"), toQt(shown.objectTemplate->path.filename()));
            inherited = shown.objectTemplate->object.properties;
        }
        if (const TileRef ref = map.tileOf(shown.gid);
            const Tile* tile = ref.tileset ? ref.tileset->findTile(ref.id) : nullptr) {
            std::ranges::copy(tile->properties, std::back_inserter(inherited));
        }
        addCommon(object, ids.size() == 1);
        object.toggle("visible", tr("Visible"), &MapObject::visible);
        if (shown.shape == ObjectShape::Text && ids.size() == 1) {
            addText(object.part(&MapObject::text));
        }
        addOwnProperties(document, object.part(&MapObject::properties), map.path, inherited);
        return fields;
    }

    static Fields ofShapes(const Document& document)
    {
        const std::vector<int>& indices = document.selection().shapeIndices;
        const int tileId = document.selection().tileIds.front();
        const MapObject& shown =
            document.currentTileset()->tileset->findTile(tileId)->shapes[indices.front()];
        Fields fields;
        const FieldWriter<MapObject> shape(fields, shown,
                                           [tiles = eachTile(document, {tileId}),
                                            indices](Map& map, const std::function<void(MapObject&)>& visit) {
                                               tiles(map, [&](Tile& tile) {
                                                   for (const int index : indices) {
                                                       visit(tile.shapes[index]);
                                                   }
                                               });
                                           });
        shape.heading("heading",
                      indices.size() == 1
                          ? tr("%1 of Tile %2").arg(nameOfShape(shown.shape), QString::number(tileId))
                          : tr("%1 Shapes of Tile %2").arg(indices.size()).arg(tileId));
        addCommon(shape, indices.size() == 1);
        addOwnProperties(document, shape.part(&MapObject::properties), fileOfTileset(document));
        return fields;
    }

private:
    static void addCommon(const FieldWriter<MapObject>& object, bool isAlone)
    {
        object.text("name", tr("Name"), &MapObject::name);
        object.text("class", tr("Class"), &MapObject::className);
        if (!isAlone) {
            return;
        }
        const ObjectShape shape = object.shown().shape;
        object.pair("position", tr("Position"), &MapObject::position);
        if (shape != ObjectShape::Point) {
            if (shape != ObjectShape::Polygon && shape != ObjectShape::Polyline) {
                object.pair("size", tr("Size"), &MapObject::size, {0, limits::coordinatePx});
            }
            object.number("rotation", tr("Rotation"), &MapObject::rotation, {-360, 360, 1, 6, tr("°")});
        }
    }

    static void addText(const FieldWriter<ObjectText>& text)
    {
        text.text("text", tr("Text"), &ObjectText::text, PanelField::Kind::Paragraphs);
        text.text("font", tr("Font"), &ObjectText::fontFamily);
        text.number("font-size", tr("Font size"), &ObjectText::pixelSize, {1, 1000, 1, 0, tr(" px")});
        text.text("text-color", tr("Colour"), &ObjectText::color, PanelField::Kind::Color);
        text.word("align-x", tr("Alignment"), &ObjectText::horizontalAlignment,
                  {"left", "center", "right", "justify"},
                  {tr("Left"), tr("Centre"), tr("Right"), tr("Justify")});
        text.word("align-y", tr("Alignment"), &ObjectText::verticalAlignment, {"top", "center", "bottom"},
                  {tr("Top"), tr("Centre"), tr("Bottom")})
            .sharesLine = true;
        text.toggle("wrap", tr("Word wrap"), &ObjectText::wrap);
        text.toggle("bold", tr("Bold"), &ObjectText::bold);
        text.toggle("italic", tr("Italic"), &ObjectText::italic);
        text.toggle("underline", tr("Underline"), &ObjectText::underline);
        text.toggle("strikeout", tr("Strikeout"), &ObjectText::strikeout);
    }
};

} // namespace

Fields fieldsOfObjects(const Document& document)
{
    return ObjectFields::ofObjects(document);
}

Fields fieldsOfShapes(const Document& document)
{
    return ObjectFields::ofShapes(document);
}

} // namespace tileweld
