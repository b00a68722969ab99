#include "editor/features/properties/Subjects.h"

#include "editor/features/Editor.h"
#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/session/Document.h"
#include "editor/session/LiveCollision.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

namespace {

/// For the first of what the panel shows.
ResolvedDefaults defaultsOfSubject(Map map, const Selection& selection,
                                   const FieldWriter<Properties>& properties)
{
    properties.each()(map, [](Properties& own) { std::erase_if(own, CollisionFields::isOwnSetting); });
    const Rules rules(map, true);
    Resolved settings;
    Material material;
    std::string ownClass;
    bool isPlainObject = false;
    if (selection.subject == Subject::Tiles || selection.subject == Subject::Shapes) {
        const Tile* tile = map.tilesets[selection.tilesetIndex].tileset->findTile(selection.tileIds.front());
        settings = rules.ofTile(tile);
        material = rules.materialOf(Owner::ofTile(map, tile)).over({tile != nullptr ? tile->className : ""});
        if (selection.subject == Subject::Shapes) {
            const MapObject& shape = tile->shapes[selection.shapeIndices.front()];
            settings = rules.ofShape(shape).over(settings);
            material = rules.materialOf(Owner::ofShape(map, shape)).over(material);
            ownClass = shape.className;
        }
    }
    for (const PlacedLayer& placed : map.allLayers()) {
        if (selection.subject == Subject::Layer && placed.layer->id == selection.layerId) {
            settings = rules.ofLayer(placed);
            material = rules.materialOfLayer(placed);
        }
        const auto* layer = selection.subject == Subject::Objects ? placed.layer->as<ObjectLayer>() : nullptr;
        for (const Shared<MapObject>& object :
             layer != nullptr ? std::span(*layer->objects) : std::span<const Shared<MapObject>>()) {
            if (object->id == selection.objectIds.front()) {
                settings = rules.ofObject(*object).over(rules.ofLayer(placed));
                material =
                    rules.materialOf(Owner::ofObject(map, *object)).over(rules.materialOfLayer(placed));
                isPlainObject = object->gid == 0;
                ownClass = isPlainObject ? object->className : "";
            }
        }
    }
    return {settings, rules.groupOf(settings, ownClass),
            isPlainObject ? QObject::tr("Default: no") : QObject::tr("Default: shapes"), material};
}

} // namespace

void addCollisionFields(const Map& map, const Selection& selection, const Document* document,
                        const FieldWriter<Properties>& properties)
{
    QStringList groups{toQt(std::string(defaultGroup)), "trigger", "water", "ladder"};
    if (document != nullptr) {
        for (const CollisionGroup& group : document->collision().current().groups) {
            groups.append(toQt(group.name()));
        }
    }
    groups.removeDuplicates();
    CollisionFields::addOwn(properties, groups, defaultsOfSubject(map, selection, properties));
}

void offerClasses(PanelField& field, const Map& map, std::string_view use)
{
    for (const PropertyType& type : map.types()) {
        if (type.isClass && std::ranges::count(type.uses, use) > 0) {
            field.kind = PanelField::Kind::Suggestion;
            field.choices.append(toQt(type.name));
        }
    }
    field.choices.sort(Qt::CaseInsensitive);
    field.commands.push_back(
        {QObject::tr("Edit classes and enums"),
         [](FieldForm& form) { form.editor().actions().find("edit.classes")->trigger(); }, "class"});
}

const std::filesystem::path& fileOfTileset(const Document& document)
{
    const std::filesystem::path& own = document.currentTileset()->tileset->path;
    return own.empty() ? document.map().path : own;
}

EachOwner<Tile> eachTile(const Document& document, const std::vector<int>& ids)
{
    return
        [index = document.selection().tilesetIndex, ids](Map& map, const std::function<void(Tile&)>& visit) {
            Tileset& tileset = map.tilesets[index].tileset.edit();
            for (const int id : ids) {
                const auto [entry, isNew] = tileset.tiles.try_emplace(id);
                visit(entry->second);
                if (isNew && entry->second == Tile{}) {
                    tileset.tiles.erase(entry);
                }
            }
        };
}

} // namespace tileweld
