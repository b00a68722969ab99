#include "tileweld/edit/ldtk/LevelEdits.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/grid/CellRegion.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <random>
#include <ranges>

namespace tileweld {
namespace {

Cell cellsInSize(Vec2 size, const LdtkLayer& layer)
{
    const auto along = [&](double pixels) {
        return std::max(1, static_cast<int>(std::ceil(pixels / layer.definition->cellSize)));
    };
    return {along(size.x - layer.offset.x), along(size.y - layer.offset.y)};
}

/// In whole pixels, and on the grid of a GridVania world.
Bounds heldToLayout(const Bounds& area, const LdtkWorld& world)
{
    const Vec2 step = world.layout == LdtkWorld::Layout::GridVania ? world.gridSize : Vec2{1, 1};
    const auto held = [](double pixels, double along) { return std::round(pixels / along) * along; };
    const Vec2 corner{held(area.left, step.x), held(area.top, step.y)};
    const Bounds result = boundsBetween(corner, corner + Vec2{std::max(held(area.width(), step.x), step.x),
                                                              std::max(held(area.height(), step.y), step.y)});
    if (!isWithinCoordinateLimit(result)) {
        refuseEdit("A level would lie too far out; " + coordinateLimitText() + '.');
    }
    return result;
}

Layer newInstanceOf(const Shared<LayerDefinition>& definition, Map& map)
{
    Layer layer{.id = map.nextLayerId++,
                .ldtk = LdtkLayer{.definition = definition, .iid = newIid(), .seed = newLayerSeed()}};
    if (definition->kind == LayerDefinition::Kind::Entities) {
        layer.content = ObjectLayer{.drawsByIndex = true};
    }
    layer.ldtk->size = cellsOfLevel(map, *layer.ldtk);
    return layer;
}

void takeDefinition(Map& map, LdtkLayer& layer, const LayerDefinition& old,
                    Shared<LayerDefinition> definition)
{
    for (const IntGridValue& value : layer.definition->values) {
        if (value.isMissing && definition->findValue(value.number) == nullptr) {
            definition.edit().values.push_back(value);
        }
    }
    if (std::ranges::any_of(old.values, [&](const IntGridValue& value) {
            return definition->findValue(value.number) == nullptr;
        })) {
        TileGrid(layer.values).forEachTile([&](Cell cell, Gid value) {
            if (definition->findValue(value) == nullptr) {
                layer.values.set(cell, 0);
            }
        });
    }
    layer.definition = std::move(definition);
    if (old.cellSize != layer.definition->cellSize) {
        layer.size = cellsOfLevel(map, layer);
        layer.tiles = {};
    }
}

/// Keeps those for which `change` returns true.
void changeTiles(TileStacks& stacks, const std::function<bool(StackedTile&)>& change)
{
    TileStacks::Tiles tiles;
    for (StackedTile tile : stacks.all()) {
        if (change(tile)) {
            tiles.push_back(tile);
        }
    }
    stacks = TileStacks(std::move(tiles));
}

void shiftPoints(Properties& properties, const PropertyType* type, Cell shift)
{
    for (Property& property : properties) {
        if (const FieldDefinition* field = findField(type, property.name);
            field != nullptr && field->type == FieldDefinition::Type::Point) {
            for (Property& item : property.editMembers() != nullptr ? std::span(*property.editMembers())
                                                                    : std::span(&property, 1)) {
                if (const std::vector<int> point = numbersOf(item.text(), 2); !point.empty()) {
                    item.value =
                        std::to_string(point[0] + shift.x) + ',' + std::to_string(point[1] + shift.y);
                }
            }
        }
    }
}

/// Whole cells of the shift move the content, and the rest becomes the layer's offset.
void reframeLayer(Layer& layer, const Bounds& area, PropertyTypes types)
{
    LdtkLayer& own = *layer.ldtk;
    const double size = own.definition->cellSize;
    const Vec2 total = own.offset - Vec2{area.left, area.top};
    const Cell shift{static_cast<int>(total.x / size), static_cast<int>(total.y / size)};
    own.offset = total - Vec2{shift.x * size, shift.y * size};
    own.size = cellsInSize({area.width(), area.height()}, own);
    const TileGrid values = std::exchange(own.values, {});
    CellRegion::usedIn(values)
        .clipped({-shift.x, -shift.y, own.size.x - shift.x, own.size.y - shift.y})
        .copy(values, own.values, shift);
    changeTiles(own.tiles,
                [&](StackedTile& tile) { return own.cells().contains(tile.cell = tile.cell + shift); });
    if (auto* entities = layer.as<ObjectLayer>(); entities != nullptr && shift != Cell()) {
        for (Shared<MapObject>& shared : entities->objects.edit()) {
            MapObject& entity = shared.edit();
            entity.position = entity.position + Vec2{shift.x * size, shift.y * size};
            shiftPoints(entity.properties, findClass(types, entity.className, "object"), shift);
        }
    }
}

std::vector<std::string> levelIdentifiersOf(const ProjectFile& file)
{
    std::vector<std::string> names;
    std::ranges::transform(file.levels, std::back_inserter(names),
                           [&](const WorldLevel& level) { return identifierOf(level, *file.ldtk); });
    return names;
}

} // namespace

std::pair<Map, WorldLevel> newLdtkLevel(const Map& sibling, const Bounds& area)
{
    const ProjectFile& file = *sibling.ldtkFile();
    const WorldLevel* listed = findLevel(file, sibling.levelIid);
    const WorldLevel beside = listed != nullptr ? *listed : WorldLevel();
    if (file.levels.size() >= limits::worldLevels) {
        refuseEdit("There are too many levels; the limit is " + std::to_string(limits::worldLevels) + '.');
    }
    const Bounds held = heldToLayout(area, file.ldtk->worlds[beside.world]);
    const WorldLevel entry{
        .file = file.path,
        .level = unusedIdentifier(inNameCase("Level_", *file.ldtk) + std::to_string(file.levels.size()),
                                  levelIdentifiersOf(file)),
        .origin = {held.left, held.top},
        .size = {held.width(), held.height()},
        .iid = newIid(),
        .uid = nextUidOf(file),
        .world = beside.world,
        .depth = beside.depth};
    Map map{.path = file.path,
            .className = std::string(levelClassName),
            .backgroundColor = file.ldtk->defaultBackground,
            .levelIid = entry.iid,
            .projectFiles = sibling.projectFiles};
    editLdtkFile(map).levels.push_back(entry);
    addMissingLayers(map);
    return {std::move(map), entry};
}

void editLdtkLayout(Project& project, const std::filesystem::path& file,
                    const std::function<void(WorldLayout&)>& change)
{
    const Shared<ProjectFile> old = project.projectFiles.at(file);
    ProjectFile next = *old;
    change(next.levels);
    auto were = levelsByIid(*old);
    for (WorldLevel& level : next.levels) {
        if (const WorldLevel* was = were[level.iid]; was == nullptr || was->origin != level.origin) {
            const Bounds held = heldToLayout(level.area(), next.ldtk->worlds[level.world]);
            level.origin = {held.left, held.top};
        }
    }
    std::ranges::stable_sort(next.levels, {}, [&](const WorldLevel& level) {
        const LdtkWorld& world = next.ldtk->worlds[level.world];
        const Vec2 middle = level.origin + level.size * 0.5;
        const WorldLevel* was = were[level.iid];
        // A level that only grows keeps its turn.
        const Vec2 place = was != nullptr && was->size != level.size ? was->origin + was->size * 0.5 : middle;
        return std::pair(level.world, !world.isLinear()                             ? 0
                                      : world.layout == LdtkWorld::Layout::Vertical ? place.y
                                                                                    : place.x);
    });
    lineUpLevels(next);
    setProjectFile(project, std::move(next));
}

void resizeLdtkLevel(Project& project, MapId id, Bounds area)
{
    Map map = *project.maps.at(id);
    const WorldLevel entry = *findLevel(*map.ldtkFile(), map.levelIid);
    const LdtkWorld& world = map.ldtkFile()->ldtk->worlds[entry.world];
    area = moved(heldToLayout(moved(area, entry.origin), world), entry.origin * -1);
    for (Layer& layer : map.layers) {
        if (layer.ldtk) {
            reframeLayer(layer, area, map.types());
        }
    }
    project.maps.at(id) = map;
    editLdtkLayout(project, map.path, [&](WorldLayout& levels) {
        WorldLevel& level = *std::ranges::find(levels, entry.iid, &WorldLevel::iid);
        level.origin = level.origin + Vec2{area.left, area.top};
        level.size = {area.width(), area.height()};
    });
}

void renameLdtkLevel(Project& project, const std::filesystem::path& file, const std::string& iid,
                     const std::string& name)
{
    ProjectFile next = *project.projectFiles.at(file);
    WorldLevel& level = *std::ranges::find(next.levels, iid, &WorldLevel::iid);
    if (name == identifierOf(level, *next.ldtk)) {
        return;
    }
    const std::string identifier = unusedIdentifier(inNameCase(name, *next.ldtk), {});
    if (std::ranges::count(levelIdentifiersOf(next), identifier) > 0) {
        refuseEdit("There already is a level called " + inQuotes(identifier) + '.');
    }
    const std::string oldPattern = literalPattern(std::exchange(level.level, identifier));
    setProjectFile(project, std::move(next));
    if (const ProjectFile* own = project.maps.at(levelsOf(project, file).front())->settingsFile()) {
        ProjectFile settings = *own;
        for (Rule& rule : settings.rules) {
            rule.maps = rule.maps == oldPattern ? identifier : rule.maps;
        }
        setProjectFile(project, std::move(settings));
    }
}

void followDefinitions(Map& map, const Map& earlier)
{
    const LdtkProject& project = *map.ldtkFile()->ldtk;
    const LdtkProject& old = *earlier.ldtkFile()->ldtk;
    if (project.layers != old.layers) {
        std::vector<Layer> layers = std::exchange(map.layers, {});
        const auto uidOfLayer = [](const Layer& layer) {
            return layer.ldtk ? layer.ldtk->definition->uid : noUid;
        };
        // The background, and layers that have never had a definition, lie beneath.
        std::ranges::copy_if(layers, std::back_inserter(map.layers), [&](const Layer& layer) {
            return project.findLayer(uidOfLayer(layer)) == nullptr &&
                   old.findLayer(uidOfLayer(layer)) == nullptr;
        });
        for (const Shared<LayerDefinition>& definition : project.layers) {
            const auto own = std::ranges::find(layers, definition->uid, uidOfLayer);
            Layer layer = own != layers.end() && own->ldtk ? *own : newInstanceOf(definition, map);
            if (const Shared<LayerDefinition>* was = old.findLayer(definition->uid);
                was == nullptr || *was != definition) {
                takeDefinition(map, *layer.ldtk, was != nullptr ? **was : *definition, definition);
            }
            map.layers.push_back(std::move(layer));
        }
    }
    for (Layer& layer : map.layers) {
        const LdtkTileset* was = layer.ldtk ? old.findTileset(layer.ldtk->tileset()) : nullptr;
        const LdtkTileset* is = was != nullptr ? project.findTileset(was->uid) : nullptr;
        if (is != nullptr && is->tiles->columns != was->tiles->columns) {
            const TileIdMapping mapping = keepingPlaces(was->tiles->columns, *is->tiles);
            changeTiles(layer.ldtk->tiles,
                        [&](StackedTile& tile) { return (tile.id = mapping(tile.id)) >= 0; });
        }
    }
}

void addMissingLayers(Map& map)
{
    auto place = map.layers.end();
    for (const Shared<LayerDefinition>& definition : map.ldtkFile()->ldtk->layers | std::views::reverse) {
        if (const Layer* own = findLdtkLayer(map, definition->uid)) {
            place = map.layers.begin() + (own - map.layers.data());
        } else if (definition->uid != noUid) {
            place = map.layers.insert(place, newInstanceOf(definition, map));
        }
    }
    updateLdtkLevel(map);
}

Map withIdsOf(Map map, const Map& earlier)
{
    map.nextLayerId = earlier.nextLayerId;
    map.nextObjectId = earlier.nextObjectId;
    const auto uidOf = [](const Layer& layer) {
        return layer.ldtk ? std::optional(layer.ldtk->definition->uid) : std::nullopt;
    };
    std::map<std::optional<int>, int> layerIds;
    for (const Layer& layer : earlier.layers) {
        layerIds.emplace(uidOf(layer), layer.id);
    }
    for (Layer& layer : map.layers) {
        const auto known = layerIds.extract(uidOf(layer));
        layer.id = known ? known.mapped() : map.nextLayerId++;
    }
    std::map<std::string, int> entityIds;
    earlier.forEachObject([&](const MapObject& entity) { entityIds.emplace(entity.iid, entity.id); });
    std::map<int, int> renumbered;
    map.changeObjectsIf([](const MapObject&) { return true; },
                        [&](MapObject& entity) {
                            const auto known = entityIds.extract(entity.iid);
                            int& id = renumbered[entity.id];
                            entity.id = id = known ? known.mapped() : map.nextObjectId++;
                        });
    map.changeOwnProperties([&](Properties& properties) {
        forEachValue<ObjectValue>(properties,
                                  [&](ObjectValue& target) { target.id = renumbered[target.id]; });
    });
    updateLdtkLevel(map);
    return map;
}

std::unordered_map<std::string_view, const WorldLevel*> levelsByIid(const ProjectFile& file)
{
    std::unordered_map<std::string_view, const WorldLevel*> levels;
    for (const WorldLevel& level : file.levels) {
        levels.emplace(level.iid, &level);
    }
    return levels;
}

bool isPainted(const LdtkLayer& layer)
{
    return layer.values.tileCount() > 0 || (!layer.definition->hasRules() && layer.tiles != TileStacks());
}

Cell cellsOfLevel(const Map& map, const LdtkLayer& layer)
{
    const WorldLevel* entry = findLevel(*map.ldtkFile(), map.levelIid);
    const Bounds own = map.grid.boundsOf(map.grid.cells());
    return cellsInSize(entry != nullptr ? entry->size : Vec2{own.width(), own.height()}, layer);
}

int newLayerSeed()
{
    return static_cast<int>(std::random_device()() % layerSeedCount);
}

IntGridValue newValueOf(const LayerDefinition& layer)
{
    constexpr std::array colors{"#9a7b5b", "#4f9d69", "#c9564d", "#d9b44a",
                                "#8a6fc9", "#4fb3bf", "#d07fb0", "#7f8c9a"};
    IntGridValue value;
    while (layer.findValue(value.number) != nullptr) {
        ++value.number;
    }
    if (value.number > pattern::mostValue) {
        refuseEdit("The layer has too many values; the limit is " + std::to_string(pattern::mostValue) + '.');
    }
    value.color = colors[static_cast<std::size_t>(value.number - 1) % colors.size()];
    return value;
}

TileIdMapping keepingPlaces(int columns, const Tileset& sheet)
{
    return [columns, now = sheet.columns, count = sheet.tileCount](int id) {
        const std::int64_t moved = std::int64_t{id / columns} * now + id % columns;
        return id % columns < now && moved < count ? static_cast<int>(moved) : -1;
    };
}

void renumberRules(LayerDefinition& layer, const TileIdMapping& mapping)
{
    for (RuleGroup& group : layer.ruleGroups) {
        for (AutoRule& rule : group.rules) {
            for (std::vector<int>& choice : rule.choices) {
                std::ranges::transform(choice, choice.begin(), mapping);
                std::erase(choice, -1);
            }
            std::erase(rule.choices, std::vector<int>());
        }
    }
}

} // namespace tileweld
