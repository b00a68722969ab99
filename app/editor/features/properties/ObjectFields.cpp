#include "editor/features/Editor.h"
#include "editor/features/objects/ShapeNames.h"
#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/properties/Subjects.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/session/Document.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/objects/Templates.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/model/Instances.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

class ObjectFields {
    Q_DECLARE_TR_FUNCTIONS(ObjectFields)

public:
    /// Without a document, `map` holds a template's object.
    static Fields ofObjects(const Map& map, const Selection& selection, const Document* document)
    {
        const ObjectIds ids(selection.objectIds.begin(), selection.objectIds.end());
        const MapObject& shown = *findObjects(map, {*ids.begin()}).front();
        Fields fields;
        const FieldWriter<MapObject> object(fields, shown,
                                            [ids](Map& edited, const std::function<void(MapObject&)>& visit) {
                                                changeObjects(edited, ids, [&](MapObject& each) {
                                                    visit(each);
                                                    inheritEmptyNames(each);
                                                });
                                            });
        if (!shown.iid.empty()) {
            addEntityFields(object, map, ids.size());
            addCollisionFields(map, selection, document, object.part(&MapObject::properties));
            return fields;
        }
        object.heading("heading", document == nullptr ? nameOfShape(shown.shape)
                                  : ids.size() == 1 ? tr("%1 #%2").arg(nameOfShape(shown.shape)).arg(shown.id)
                                                    : tr("%1 Objects").arg(ids.size()));
        addNames(object, map);
        if (shown.objectTemplate) {
            addTemplate(object);
        }
        if (shown.shape == ObjectShape::Text && ids.size() == 1) {
            object.part(&MapObject::text)
                .text("text", tr("Text"), &ObjectText::text, PanelField::Kind::Paragraphs);
        }
        CustomFields(map, object.part(&MapObject::properties), map.path)
            .add(inheritanceOfObject(map, shown), CollisionFields::isOwnSetting);
        object.heading("placement", tr("Placement"));
        if (ids.size() == 1) {
            addGeometry(object, document != nullptr);
        }
        object.toggle("visible", tr("Visible"), &MapObject::visible);
        if (shown.shape == ObjectShape::Text && ids.size() == 1) {
            object.heading("lettering", tr("Lettering"));
            addText(object.part(&MapObject::text));
        }
        if (shown.objectTemplate && !shown.objectTemplate->missing) {
            markOverrides(fields, overridesOf(shown, templateGidOf(map, shown)), ids);
        }
        addCollisionFields(map, selection, document, object.part(&MapObject::properties));
        return fields;
    }

    static Fields ofShapes(const Document& document)
    {
        const std::vector<int>& indices = document.selection().shapeIndices;
        const int tileId = document.selection().tileIds.front();
        const MapObject& shown =
            document.currentTileset()->tileset->findTile(tileId)->shapes[indices.front()];
        Fields fields;
        const FieldWriter<MapObject> shape(
            fields, shown,
            [selection = document.selection()](Map& map, const std::function<void(MapObject&)>& visit) {
                changeShapesAlike(map.tilesets[selection.tilesetIndex].tileset.edit(), selection.tileIds,
                                  selection.shapeIndices, [&](int, MapObject& each) {
                                      visit(each);
                                      return true;
                                  });
            });
        const QString shapes =
            indices.size() == 1 ? nameOfShape(shown.shape) : tr("%1 Shapes").arg(indices.size());
        shape.heading("heading", tr("%1 of %2").arg(shapes, titleOfSelectedTiles(document)));
        const Map& map = document.map();
        addNames(shape, map);
        if (indices.size() == 1) {
            addGeometry(shape, true);
        }
        addCollisionFields(map, document.selection(), &document, shape.part(&MapObject::properties));
        CustomFields(map, shape.part(&MapObject::properties), fileOfTileset(document))
            .add(inheritanceOfObject(map, shown), CollisionFields::isOwnSetting);
        return fields;
    }

private:
    /// No file can say that an instance has no name or class while its template has.
    static void inheritEmptyNames(MapObject& object)
    {
        if (object.objectTemplate) {
            inheritAspects(object,
                           (object.name.empty() ? Aspects{aspect::Name} : 0U) |
                               (object.className.empty() ? Aspects{aspect::Class} : 0U),
                           0);
        }
    }

    static void addNames(const FieldWriter<MapObject>& object, const Map& map)
    {
        object.text("name", tr("Name"), &MapObject::name);
        PanelField& field = object.text("class", tr("Class"), &MapObject::className);
        field.placeholder =
            object.shown().className.empty() ? toQt(classInForce(map, object.shown())) : QString();
        offerClasses(field, map, "object");
    }

    static void addTemplate(const FieldWriter<MapObject>& object)
    {
        const ObjectTemplate& source = *object.shown().objectTemplate;
        const QString name = toQt(source.path.filename());
        PanelField& field =
            object.readOnly("template", tr("Template"), source.missing ? tr("%1 (missing)").arg(name) : name);
        if (source.missing) {
            return;
        }
        for (const auto& [id, text] : {std::pair("template.edit", tr("Edit Template…")),
                                       {"template.update", tr("Update Template from Object")},
                                       {"template.reset", tr("Reset to Template")},
                                       {"template.detach", tr("Detach from Template")}}) {
            field.commands.push_back(
                {text, [action = id](FieldForm& form) { form.editor().actions().find(action)->trigger(); }});
        }
    }

    static void markOverrides(Fields& fields, Aspects overrides, const ObjectIds& ids)
    {
        static const std::map<QString, Aspects> aspects{
            {"name", aspect::Name},   {"class", aspect::Class},       {"size.x", aspect::Size},
            {"size.y", aspect::Size}, {"rotation", aspect::Rotation}, {"visible", aspect::Visible},
            {"text", aspect::Shape}};
        for (PanelField& field : fields) {
            const auto found = aspects.find(field.id);
            if (found == aspects.end()) {
                continue;
            }
            field.isInherited = (overrides & found->second) == 0;
            field.help = (field.isInherited ? tr("%1, from its template") : tr("%1, overriding its template"))
                             .arg(field.label);
            if (!field.isInherited && field.id != "size.x") {
                const QString text = tr("Reset %1").arg(field.label);
                const auto reset = [text, ids, bit = found->second](FieldForm& form) {
                    form.tryEdit(text, [&](Map& map) { resetAspects(map, ids, bit); });
                };
                field.commands.push_back({text, reset, "undo"});
            }
        }
    }

    static void addGeometry(const FieldWriter<MapObject>& object, bool hasPosition)
    {
        const ObjectShape shape = object.shown().shape;
        if (hasPosition) {
            object.pair("position", tr("Position"), &MapObject::position);
        }
        if (shape != ObjectShape::Point) {
            if (shape != ObjectShape::Polygon && shape != ObjectShape::Polyline) {
                object.pair("size", tr("Size"), &MapObject::size, {0, limits::coordinatePx});
            }
            object.number("rotation", tr("Rotation"), &MapObject::rotation, {-360, 360, 1, 6, tr("°")});
        }
    }

    static void addText(const FieldWriter<ObjectText>& text)
    {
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
    return ObjectFields::ofObjects(document.map(), document.selection(), &document);
}

Fields fieldsOfTemplate(const Map& holder)
{
    return ObjectFields::ofObjects(holder, {.objectIds = {1}, .subject = Subject::Objects}, nullptr);
}

Fields fieldsOfShapes(const Document& document)
{
    return ObjectFields::ofShapes(document);
}

} // namespace tileweld
