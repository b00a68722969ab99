#include "tileweld/formats/ldtk/LdtkNotes.h"

#include "tileweld/collision/rules/Settings.h"
#include "tileweld/model/ldtk/Fields.h"

namespace tileweld {
namespace {

std::string ownerName(const LdtkTileset& tileset)
{
    return "tileset " + std::to_string(tileset.uid);
}

std::string ownerName(const LayerDefinition& layer)
{
    return "layer " + std::to_string(layer.uid);
}

std::string ownerName(const Map& level)
{
    return "level " + level.levelIid;
}

std::string ownerName(const MapObject& entity)
{
    return "entity " + entity.iid;
}

const LdtkNote* noteOn(std::span<const LdtkNote> notes, const auto& owner)
{
    const auto found =
        notes.empty() ? notes.end() : std::ranges::find(notes, ownerName(owner), &LdtkNote::owner);
    return found != notes.end() ? &*found : nullptr;
}

void addNoted(Properties& properties, const Properties& noted)
{
    for (const Property& property : noted) {
        std::erase_if(properties, [&](const Property& own) { return own.name == property.name; });
        properties.push_back(property);
    }
}

Properties beyondFields(Properties properties, const PropertyType* type)
{
    std::erase_if(properties,
                  [type](const Property& property) { return findField(type, property.name) != nullptr; });
    return properties;
}

/// By owner.
std::map<std::string, LdtkNote> notesOf(const LdtkContent& content)
{
    const LdtkProject& project = *content.project->ldtk;
    std::map<std::string, LdtkNote> notes;
    const auto add = [&](const auto& owner, const std::string& title, Properties properties,
                         std::map<int, Tile> tiles = {}, int columns = 0) {
        std::erase_if(tiles, [](const auto& entry) { return entry.second == Tile(); });
        if (!properties.empty() || !tiles.empty()) {
            notes[ownerName(owner)] = {project.iid,           ownerName(owner), title,
                                       std::move(properties), std::move(tiles), columns};
        }
    };
    for (const LdtkTileset& tileset : project.tilesets) {
        std::map<int, Tile> tiles = tileset.tiles->tiles;
        for (auto& [id, tile] : tiles) {
            removeSetting(tile.properties, setting::tags);
            removeSetting(tile.properties, setting::tileData);
        }
        add(tileset, tileset.tiles->name, tileset.tiles->properties, std::move(tiles),
            tileset.tiles->columns);
    }
    for (const Shared<LayerDefinition>& layer : project.layers) {
        std::map<int, Tile> tiles;
        for (const IntGridValue& value : layer->values) {
            tiles[value.number] = value.tile;
        }
        add(*layer, layer->name, layer->properties, std::move(tiles));
    }
    for (const Shared<Map>& level : content.levels) {
        add(*level, level->level,
            beyondFields(level->properties, findClass(level->types(), levelClassName, "map")));
        level->forEachObject([&](const MapObject& entity) {
            add(entity, entity.className,
                beyondFields(entity.properties, findClass(level->types(), entity.className, "object")));
        });
    }
    return notes;
}

} // namespace

void applyNotes(std::span<const LdtkNote> notes, LdtkProject& project)
{
    for (LdtkTileset& tileset : project.tilesets) {
        const LdtkNote* note = noteOn(notes, tileset);
        if (note == nullptr) {
            continue;
        }
        Tileset& sheet = tileset.tiles.edit();
        sheet.properties = note->properties;
        // LDtk may have seen the picture grow since, which renumbers its tiles.
        const int columns = note->columns > 0 ? note->columns : sheet.columns;
        for (const auto& [id, noted] : note->tiles) {
            if (const std::int64_t now = std::int64_t{id / columns} * sheet.columns + id % columns;
                id % columns < sheet.columns && now < sheet.tileCount) {
                Tile& tile = sheet.tiles[static_cast<int>(now)];
                Properties properties = std::exchange(tile, noted).properties;
                addNoted(properties, noted.properties);
                tile.properties = std::move(properties);
            }
        }
    }
    for (Shared<LayerDefinition>& layer : project.layers) {
        if (const LdtkNote* note = noteOn(notes, *layer)) {
            layer.edit().properties = note->properties;
            for (IntGridValue& value : layer.edit().values) {
                value.tile = note->tiles.contains(value.number) ? note->tiles.at(value.number) : Tile();
            }
        }
    }
}

void applyNotes(std::span<const LdtkNote> notes, Map& level)
{
    if (const LdtkNote* note = noteOn(notes, level)) {
        addNoted(level.properties, note->properties);
    }
    level.changeObjectsIf(
        [&](const MapObject& entity) { return noteOn(notes, entity) != nullptr; },
        [&](MapObject& entity) { addNoted(entity.properties, noteOn(notes, entity)->properties); });
}

std::vector<LdtkNote> updatedNotes(std::vector<LdtkNote> notes, const LdtkContent& before,
                                   const LdtkContent& after)
{
    const std::map<std::string, LdtkNote> were = notesOf(before);
    const std::map<std::string, LdtkNote> are = notesOf(after);
    const std::string& project = after.project->ldtk->iid;
    std::erase_if(notes, [&](const LdtkNote& note) {
        return note.project == project && were.contains(note.owner) && !are.contains(note.owner);
    });
    for (const auto& [owner, note] : are) {
        if (!were.contains(owner) || were.at(owner) != note) {
            const auto old = std::ranges::find(notes, std::tie(project, owner), [](const LdtkNote& one) {
                return std::tie(one.project, one.owner);
            });
            (old != notes.end() ? *old : notes.emplace_back()) = note;
        }
    }
    return notes;
}

} // namespace tileweld
