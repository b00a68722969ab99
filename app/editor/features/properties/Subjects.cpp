#include "editor/features/properties/Subjects.h"

#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/session/Document.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

namespace {

/// For the first of what the panel shows.
ResolvedDefaults defaultsOfSubject(const Document& document, const FieldWriter<Properties>& properties)
{
    Map map = document.map();
    properties.each()(map, [](Properties& own) { std::erase_if(own, CollisionFields::isOwnSetting); });
    const Selection& selection = document.selection();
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
                material = rules.materialOf(Owner::ofObject(map, *object)).over(rules.materialOfLayer(placed));
                isPlainObject = object->gid == 0;
                ownClass = isPlainObject ? object->className : "";
            }
        }
    }
    return {settings, rules.groupOf(settings, ownClass),
            isPlainObject ? QObject::tr("Default: no") : QObject::tr("Default: shapes"), material};
}

} // namespace

void addOwnProperties(const Document& document, const FieldWriter<Properties>& properties,
                      const std::filesystem::path& file, const Properties& inherited)
{
    QStringList groups{toQt(std::string(defaultGroup)), "trigger", "water", "ladder"};
    for (const CollisionGroup& group : document.collision().current().groups) {
        groups.append(toQt(group.name()));
    }
    groups.removeDuplicates();
    CollisionFields::addOwn(properties, groups, defaultsOfSubject(document, properties));
    CustomFields(properties, file).add(CollisionFields::isOwnSetting, inherited);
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
