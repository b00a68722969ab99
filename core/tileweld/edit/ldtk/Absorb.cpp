#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/ldtk/Levels.h"

#include <set>

namespace tileweld {
namespace {

/// LDtk would resample the cells, and lose some.
void checkCellSizes(const Project& project, const LdtkProject& old, const ProjectFile& file)
{
    for (const Shared<LayerDefinition>& definition : file.ldtk->layers) {
        const Shared<LayerDefinition>* was = old.findLayer(definition->uid);
        if (was == nullptr || (*was)->cellSize == definition->cellSize) {
            continue;
        }
        for (const MapId id : levelsOf(project, file.path)) {
            const Layer* layer = findLdtkLayer(*project.maps.at(id), definition->uid);
            if (layer != nullptr && isPainted(*layer->ldtk)) {
                refuseEdit(
                    "A layer's grid can be changed only while it is empty, and this one is painted in " +
                    inQuotes(project.maps.at(id)->level) + '.');
            }
        }
    }
}

bool usesTileset(const PropertyType& type, int uid)
{
    const auto isOfIt = [uid](const std::optional<SheetPart>& part) { return part && part->tileset == uid; };
    return std::ranges::any_of(type.looks, [&](const auto& look) { return isOfIt(look.second.picture); }) ||
           (type.entity && (isOfIt(type.entity->picture) ||
                            std::ranges::count(type.entity->fields, uid, &FieldDefinition::tilesetUid) > 0));
}

void checkRemovedTilesets(const Project& project, const LdtkProject& old, const ProjectFile& file)
{
    for (const LdtkTileset& tileset : old.tilesets) {
        if (file.ldtk->findTileset(tileset.uid) != nullptr) {
            continue;
        }
        const auto refuseIf = [&](bool isUsed, const std::string& user) {
            if (isUsed) {
                refuseEdit("The tileset " + inQuotes(tileset.tiles->name) + " is in use, by " +
                           inQuotes(user) + '.');
            }
        };
        for (const Shared<LayerDefinition>& layer : file.ldtk->layers) {
            refuseIf(layer->tileset == tileset.uid, layer->name);
        }
        for (const PropertyType& type : file.types) {
            refuseIf(usesTileset(type, tileset.uid), type.name);
        }
        for (const MapId id : levelsOf(project, file.path)) {
            for (const Layer& layer : project.maps.at(id)->layers) {
                refuseIf(layer.ldtk && layer.ldtk->tilesetOverride == tileset.uid,
                         project.maps.at(id)->level);
            }
        }
    }
}

/// A level that could not be read would not follow a rename or a remap.
void checkAllAreRead(const Project& project, const ProjectFile& file)
{
    std::set<std::string_view> read;
    for (const MapId id : levelsOf(project, file.path)) {
        read.insert(project.maps.at(id)->levelIid);
    }
    for (const WorldLevel& level : file.levels) {
        if (!read.contains(level.iid)) {
            refuseEdit("Classes, enums and tilesets cannot be changed until the level " +
                       inQuotes(level.level) + " can be read.");
        }
    }
}

} // namespace

void refuseEdit(const std::string& cause)
{
    throw Error({.cause = cause});
}

void absorbLdtkEdit(const Project& before, Project& next, const std::vector<MapId>& edited,
                    const LdtkEditOptions& options)
{
    std::map<std::filesystem::path, Shared<ProjectFile>> files;
    for (const MapId id : edited) {
        const Map& old = *before.maps.at(id);
        Map& map = next.maps.at(id).edit();
        if (std::tie(map.grid, map.renderOrder, map.parallaxOrigin, map.className) !=
            std::tie(old.grid, old.renderOrder, old.parallaxOrigin, old.className)) {
            refuseEdit("An LDtk level has no such setting.");
        }
        Shared<ProjectFile>& shared =
            files.try_emplace(map.path, next.projectFiles.at(map.path)).first->second;
        if (map.tilesets != old.tilesets || map.layers != old.layers) {
            // Without the levels, which a stroke must not pay for.
            ProjectFile part{.path = shared->path, .types = shared->types, .ldtk = shared->ldtk};
            part.ldtk->firstFreeUid = nextUidOf(*shared);
            absorbTilesets(old, map, part, options);
            absorbLayers(old, map, part, options);
            part.ldtk->firstFreeUid = shared->ldtk->firstFreeUid;
            if (part.ldtk != shared->ldtk) {
                shared.edit().ldtk = std::move(part.ldtk);
            }
        }
    }
    for (auto& [path, file] : files) {
        const ProjectFile& old = *before.projectFiles.at(path);
        if (file->types != old.types || file->ldtk->tilesets != old.ldtk->tilesets) {
            checkAllAreRead(before, old);
            checkRemovedTilesets(next, *old.ldtk, *file);
        }
        if (file->types != old.types) {
            absorbTypes(old, file.edit());
        }
        if (!file.sameAs(next.projectFiles.at(path))) {
            checkCellSizes(before, *old.ldtk, *file);
            setProjectFile(next, file);
        }
    }
    for (const MapId id : edited) {
        absorbEntities(before, next, id);
    }
}

} // namespace tileweld
