#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/ldtk/Levels.h"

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
            if (layer != nullptr && (layer->ldtk->values.tileCount() > 0 ||
                                     (!definition->hasRules() && layer->ldtk->tiles != TileStacks()))) {
                refuseEdit(
                    "A layer's grid can be changed only while it is empty, and this one is painted in " +
                    inQuotes(project.maps.at(id)->level) + '.');
            }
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
