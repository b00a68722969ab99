#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/tilesets/Renumbering.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

/// Each tag of a tile is a value of the tileset's one enum.
void checkTileTags(LdtkTileset& tileset, const ProjectFile& file)
{
    for (const auto& [id, tile] : tileset.tiles->tiles) {
        const Property* tags = findSetting(tile.properties, setting::tags);
        const std::string list = tags != nullptr ? tags->text() : "";
        for (const std::string_view tag :
             list.empty() ? std::vector<std::string_view>() : commaSeparated(list)) {
            const auto options = std::ranges::find_if(file.types, [&](const PropertyType& type) {
                return std::ranges::count(type.values, tag) > 0 &&
                       (tileset.tagEnum == noUid || tileset.tagEnum == type.id);
            });
            if (options == file.types.end()) {
                const PropertyType* own = findType(file.types, tileset.tagEnum);
                refuseEdit("The tag " + inQuotes(tag) + " must be a value of " +
                           (own != nullptr ? "the enum " + inQuotes(own->name) : "an enum") +
                           ". Add it in Classes and Enums.");
            }
            tileset.tagEnum = options->id;
        }
    }
}

void takeSheet(LdtkTileset& tileset, const Tileset& edited, ProjectFile& file, const LdtkEditOptions& options)
{
    const Tileset old = *tileset.tiles;
    Tileset sheet{.name = edited.name,
                  .tileWidth = edited.tileWidth,
                  .tileHeight = edited.tileWidth,
                  .spacing = edited.spacing,
                  .margin = edited.margin,
                  .image = {.path = edited.image.path},
                  .tiles = edited.tiles,
                  .properties = edited.properties};
    if (edited.image.path.empty() || edited.tileWidth != edited.tileHeight || edited.tileWidth < 1) {
        refuseEdit("An LDtk tileset is one picture file of square tiles.");
    }
    if (!edited.wangSets.empty()) {
        refuseEdit("An LDtk project has rules in place of terrains: see Layer > Rules.");
    }
    if (edited.tileOffset != Vec2() || edited.rendersAtGridSize || edited.preservesAspect ||
        edited.hasIsometricGrid || !edited.className.empty() ||
        edited.objectAlignment != sheet.objectAlignment || edited.transformations != sheet.transformations ||
        !edited.image.transparentColor.empty()) {
        refuseEdit("An LDtk tileset has no such setting.");
    }
    if (sheet.name != old.name) {
        std::vector<std::string> taken;
        std::ranges::transform(file.ldtk->tilesets, std::back_inserter(taken),
                               [](const LdtkTileset& other) { return other.tiles->name; });
        sheet.name = unusedIdentifier(inNameCase(sheet.name, *file.ldtk), taken);
    }
    cutLdtkSheet(sheet, {edited.image.width, edited.image.height});
    if (const int columns = old.columns > 0 ? old.columns : std::max(edited.columns, 1);
        columns != sheet.columns) {
        const TileIdMapping mapping = keepingPlaces(columns, sheet);
        renumberTiles(sheet, mapping);
        for (Shared<LayerDefinition>& layer : file.ldtk->layers) {
            if (layer->tileset == tileset.uid) {
                renumberRules(layer.edit(), mapping);
            }
        }
    }
    if (sheet.image.path != old.image.path) {
        tileset.reference = toUtf8(sheet.image.path.lexically_proximate(file.path.parent_path()));
    }
    if (std::tie(sheet.image, sheet.tileWidth, sheet.spacing, sheet.margin) !=
        std::tie(old.image, old.tileWidth, old.spacing, old.margin)) {
        tileset.pictureSize = {sheet.image.width, sheet.image.height};
        tileset.opaque = options.opaqueTilesOf ? options.opaqueTilesOf(sheet) : "";
    }
    const auto tagsOf = [](const Tileset& of) {
        std::vector<std::string> tags;
        for (const auto& [id, tile] : of.tiles) {
            if (const Property* own = findSetting(tile.properties, setting::tags)) {
                tags.push_back(own->text());
            }
        }
        return tags;
    };
    const bool hasOtherTags = tagsOf(sheet) != tagsOf(old);
    tileset.tiles = std::move(sheet);
    if (hasOtherTags) {
        checkTileTags(tileset, file);
    }
}

void takeSwatches(LayerDefinition& layer, const Tileset& old, Tileset edited)
{
    for (std::size_t index = 0; index < layer.values.size() && edited.tiles.size() == layer.values.size();
         ++index) {
        const int id = static_cast<int>(index);
        Tile tile = std::exchange(edited.tiles[id], old.tiles.at(id));
        if (const std::string name = std::exchange(tile.className, {}); name != old.tiles.at(id).className) {
            layer.values[index].name = name;
        }
        tile.image = {};
        layer.values[index].tile = std::move(tile);
    }
    if (edited != old) {
        refuseEdit("These tiles stand for a layer's values, which are changed in Values.");
    }
}

} // namespace

void absorbTilesets(const Map& old, Map& map, ProjectFile& file, const LdtkEditOptions& options)
{
    std::vector<LdtkTileset>& tilesets = file.ldtk->tilesets;
    // The project's tilesets come first, in its order.
    auto definition = old.ldtkFile()->ldtk->tilesets.begin();
    const auto end = old.ldtkFile()->ldtk->tilesets.end();
    for (const MapTileset& was : old.tilesets) {
        definition = std::find_if(definition, end, [](const LdtkTileset& one) { return one.hasPicture(); });
        const int uid = definition != end ? (definition++)->uid : noUid;
        const auto now = std::ranges::find(map.tilesets, was.firstGid, &MapTileset::firstGid);
        if (now != map.tilesets.end() && now->tileset == was.tileset) {
            continue;
        }
        const auto own = std::ranges::find(tilesets, uid, &LdtkTileset::uid);
        const auto layer = std::ranges::find_if(map.layers, [&](const Layer& one) {
            return one.ldtk && one.ldtk->parts.firstValueGid == was.firstGid;
        });
        if (now != map.tilesets.end() && layer != map.layers.end()) {
            takeSwatches(layer->ldtk->definition.edit(), *was.tileset, *now->tileset);
        } else if (uid == noUid || own == tilesets.end()) {
            refuseEdit("That tileset belongs to a layer, and cannot be changed like this.");
        } else if (now != map.tilesets.end()) {
            takeSheet(*own, *now->tileset, file, options);
        } else {
            tilesets.erase(own);
        }
    }
    for (const MapTileset& entry : map.tilesets) {
        if (std::ranges::count(old.tilesets, entry.firstGid, &MapTileset::firstGid) == 0) {
            if (entry.tileset->isCollection()) {
                refuseEdit("Those tiles are not of this project. Pick them again, in Values or Tilesets.");
            }
            LdtkTileset added{.uid = file.ldtk->firstFreeUid++};
            takeSheet(added, *entry.tileset, file, options);
            tilesets.push_back(std::move(added));
        }
    }
}

} // namespace tileweld
