#include "editor/features/properties/LdtkFields.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/objects/ObjectPicker.h"
#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/session/Document.h"
#include "editor/widgets/SearchList.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMainWindow>

namespace tileweld {
namespace {

/// Among those of all levels that the field may refer to. Nothing if the user cancels.
std::optional<Property> chooseEntity(Editor& editor, const FieldDefinition& field)
{
    const Document& document = *editor.document();
    const Project& project = editor.project().current();
    const MapObject* owner =
        document.selection().subject == Subject::Objects ? document.firstSelectedObject() : nullptr;
    QDialog dialog(&editor.window());
    dialog.setWindowTitle(QObject::tr("Choose %1").arg(toQt(field.name)));
    auto* list = new SearchList(*new QLineEdit, QObject::tr("Search the entities of all levels"));
    list->setAccessibleName(QObject::tr("Entities"));
    list->setColumnCount(2);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    std::vector<Property> references;
    forEachEntity(project, document.map().path, [&](const EntityRef& other) {
        if (other.entity != owner &&
            mayReferTo(field, owner, *other.entity, other.level == document.id(), document.map().types())) {
            references.push_back(referenceTo(other, document.id()));
            new QTreeWidgetItem(
                list, {QObject::tr("%1 in %2")
                           .arg(toQt(other.entity->className), toQt(project.maps.at(other.level)->level)),
                       QObject::tr("at %1, %2").arg(other.entity->position.x).arg(other.entity->position.y)});
        }
    });
    list->narrow();
    return list->chooseIn(dialog) ? std::optional(references.at(list->currentIndex().row())) : std::nullopt;
}

void goToEntity(Editor& editor, const std::string& iid)
{
    const std::optional<EntityRef> target =
        findEntity(editor.project().current(), editor.document()->map().path, iid);
    if (!target) {
        editor.showStatus(QObject::tr("That entity is gone."));
        return;
    }
    const MapObject entity = *target->entity;
    editor.showMap(target->level).select([&](Selection& selection) {
        selection = {.layerId = target->layerId, .objectIds = {entity.id}, .subject = Subject::Objects};
    });
    editor.canvas().setCenter(entity.position + entity.size * 0.5);
}

} // namespace

void fitToLdtkField(PanelField& field, const FieldDefinition& definition, const Property& value,
                    const std::function<void(Map&, const PropertyValue&)>& set)
{
    using enum FieldDefinition::Type;
    const QString step = QObject::tr("Change %1").arg(field.label);
    const auto commit = [set, step](FieldForm& form, const PropertyValue& given) {
        form.tryEdit(step, [&](Map& edited) { set(edited, given); });
    };
    field.placeholder = QObject::tr("None");
    if (definition.type == String || definition.type == Point || definition.type == Tile) {
        field.kind = PanelField::Kind::Text;
    }
    if (definition.type == Point) {
        field.placeholder = QObject::tr("Column, row");
        const auto pick = [commit](FieldForm& form) {
            pickCell(form.editor(), QObject::tr("Click a cell"), [&form, commit](Cell cell) {
                commit(form, std::to_string(cell.x) + ',' + std::to_string(cell.y));
            });
        };
        field.commands.push_back({QObject::tr("Pick %1 on the map").arg(field.label), pick, "point"});
    } else if (definition.type == Tile) {
        field.placeholder = QObject::tr("x, y, width, height");
    } else if (definition.type == Reference) {
        if (value.as<OpaqueValue>() != nullptr) {
            field.kind = PanelField::Kind::ReadOnly;
            field.value = QObject::tr("In another level");
            const auto go = [iid = value.text()](FieldForm& form) {
                QMetaObject::invokeMethod(
                    &form.editor(), [&editor = form.editor(), iid] { goToEntity(editor, iid); },
                    Qt::QueuedConnection);
            };
            field.commands.push_back({QObject::tr("Go to %1").arg(field.label), go, "forward"});
        }
        const auto choose = [commit, definition](FieldForm& form) {
            if (const std::optional<Property> reference = chooseEntity(form.editor(), definition)) {
                commit(form, reference->value);
            }
        };
        field.commands.push_back({QObject::tr("Choose %1 from a list").arg(field.label), choose, "search"});
    }
    if (definition.least || definition.most) {
        field.help += QObject::tr(", from %1 to %2")
                          .arg(definition.least ? QString::number(*definition.least) : "−∞",
                               definition.most ? QString::number(*definition.most) : "∞");
    }
}

void addEntityFields(const FieldWriter<MapObject>& entity, const Map& map, std::size_t count)
{
    const MapObject& shown = entity.shown();
    const PropertyType* type = findClass(map.types(), shown.className, "object");
    entity
        .heading("heading", count == 1 ? QObject::tr("%1 #%2").arg(toQt(shown.className)).arg(shown.id)
                                       : QObject::tr("%1 Entities").arg(count))
        .commands = {{QObject::tr("Edit classes and enums"),
                      [](FieldForm& form) { form.editor().actions().find("edit.classes")->trigger(); },
                      "class"}};
    CustomFields(map, entity.part(&MapObject::properties), map.path, type)
        .add(inheritanceOfObject(map, shown), CollisionFields::isOwnSetting);
    if (count == 1) {
        entity.heading("placement", QObject::tr("Placement"));
        entity.pair("position", QObject::tr("Position"), &MapObject::position);
        if (type == nullptr || type->entity->resizesX || type->entity->resizesY) {
            entity.pair("size", QObject::tr("Size"), &MapObject::size, {1, limits::coordinatePx});
        }
        entity.readOnly("iid", "iid", isAssumedIid(shown.iid) ? QString() : toQt(shown.iid));
    }
}

void addLevelFields(const FieldWriter<Map>& level)
{
    const Map& shown = level.shown();
    const ProjectFile& file = *shown.ldtkFile();
    const auto trigger = [](const char* id) {
        return [id](FieldForm& form) { form.editor().actions().find(id)->trigger(); };
    };
    level.heading("heading", QObject::tr("Level"));
    level.readOnly("name", QObject::tr("Name"), toQt(shown.level)).commands = {
        {QObject::tr("Rename Level"), trigger("world.rename"), "rename"}};
    if (const WorldLevel* entry = findLevel(file, shown.levelIid)) {
        level
            .readOnly("size", QObject::tr("Size"),
                      QObject::tr("%1 × %2 px").arg(entry->size.x).arg(entry->size.y))
            .commands = {{QObject::tr("Resize Level"), trigger("map.resize"), "resize"}};
        if (!file.ldtk->worlds[entry->world].isLinear()) {
            const FieldWriter<WorldLevel> place(
                level.fields(), *entry, [](Map& map, const std::function<void(WorldLevel&)>& visit) {
                    visit(*std::ranges::find(editLdtkFile(map).levels, map.levelIid, &WorldLevel::iid));
                });
            place.number("depth", QObject::tr("Depth"), &WorldLevel::depth, {-1000, 1000}).help =
                QObject::tr("Its floor. Only the levels of one depth are welded together.");
        }
    }
    level.add("background", QObject::tr("Background"), PanelField::Kind::Color, toQt(shown.backgroundColor),
              [](Map& map, const QVariant& value) {
                  map.backgroundColor = value.toString().isEmpty()
                                            ? map.ldtkFile()->ldtk->defaultBackground
                                            : colorOfRgb(rgbOf(value.toString().toStdString()));
              });
    CustomFields(shown, level.part(&Map::properties), shown.path,
                 findClass(file.types, levelClassName, "map"))
        .add(inheritanceOfClass(shown, shown.className, "map"), CollisionFields::isMapSetting);
    CollisionFields::addForMap(level.part(&Map::properties));
}

std::vector<std::pair<int, std::string>> tilesetOptionsOf(const Map& map)
{
    std::vector<std::pair<int, std::string>> options;
    for (const LdtkTileset& tileset : map.ldtkFile()->ldtk->tilesets) {
        if (tileset.hasPicture()) {
            options.emplace_back(tileset.uid, tileset.tiles->name);
        }
    }
    return options;
}

} // namespace tileweld
