#include "editor/features/properties/Subjects.h"

#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/session/Document.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

void addOwnProperties(const Document& document, const FieldWriter<Properties>& properties,
                      const std::filesystem::path& file, const Properties& inherited)
{
    QStringList groups{toQt(std::string(defaultGroup)), "trigger", "water", "ladder"};
    for (const CollisionGroup& group : document.collision().current().groups) {
        groups.append(toQt(group.name()));
    }
    groups.removeDuplicates();
    CollisionFields::addOwn(properties, groups);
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
