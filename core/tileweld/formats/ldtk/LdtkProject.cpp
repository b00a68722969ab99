#include "tileweld/formats/ldtk/LdtkProject.h"

#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/ldtk/LdtkImport.h"

#include "tileweld/geometry/CoordinateLimit.h"
#include <numeric>

namespace tileweld::io {
namespace {

struct LdtkLevel {
    std::string name;
    std::string qualifiedName;
    Element element;
    bool hasPlace; ///< Its layout is not a linear one.
    Element world;
};

std::vector<LdtkLevel> levelsOf(const Element& project)
{
    if (!project.child("defs")) {
        project.fail("this is one level of an LDtk project; open the project's .ldtk file");
    }
    std::vector<Element> worlds = project.array("worlds");
    worlds.insert(worlds.begin(), project);
    std::vector<LdtkLevel> levels;
    std::map<std::string, int> uses;
    for (const Element& world : worlds) {
        for (const Element& level : world.array("levels")) {
            const std::string name = level.required("identifier").as(Words{});
            std::string prefix = world.words("identifier");
            levels.push_back({name, prefix.append(prefix.empty() ? "" : "/") + name, level,
                              !world.words("worldLayout").starts_with("Linear") && level.has("worldX"),
                              world});
            ++uses[name];
        }
    }
    for (LdtkLevel& level : levels) {
        level.name = uses[level.name] > 1 ? level.qualifiedName : level.name;
    }
    return levels;
}

LdtkLevel chooseLevel(const Element& project, const std::string& name)
{
    const std::vector<LdtkLevel> levels = levelsOf(project);
    if (levels.empty()) {
        project.fail("the project has no levels");
    }
    for (const LdtkLevel& level : levels) {
        if (name.empty() ? levels.size() == 1 : name == level.name || name == level.qualifiedName) {
            return level;
        }
    }
    const std::string names = listed(levels, [](const LdtkLevel& level) { return inQuotes(level.name); });
    const std::string cause = name.empty() ? "the project has several levels; choose one with --level: "
                                           : "there is no level " + inQuotes(name) + "; the levels are ";
    throw Error({project.tree()->path, "", cause + names});
}

/// A grid that every layer's cells lie on, unless that would be very fine. Larger tiles span several cells.
Grid gridFor(const Element& level, const std::vector<Element>& instances, int defaultSize)
{
    constexpr int finestSharedSize = 4;
    std::int64_t width = level.required("pxWid").as(ldtkSize);
    std::int64_t height = level.required("pxHei").as(ldtkSize);
    int shared = 0;
    int smallest = limits::coordinatePx;
    for (const Element& instance : instances) {
        if (instance.words("__type") != "Entities") {
            const auto size = static_cast<int>(instance.required("__gridSize").as(ldtkSize));
            shared = std::gcd(shared, size);
            smallest = std::min(smallest, size);
            width = std::max(width, size * instance.required("__cWid").as(ldtkSize));
            height = std::max(height, size * instance.required("__cHei").as(ldtkSize));
        }
    }
    if (std::max(width, height) > limits::coordinatePx) {
        level.fail("the level is too large; " + coordinateLimitText());
    }
    const int size = shared == 0 ? defaultSize : shared >= finestSharedSize ? shared : smallest;
    const auto cellsAlong = [size](std::int64_t length) {
        return static_cast<int>((length + size - 1) / size);
    };
    return {.width = cellsAlong(width), .height = cellsAlong(height), .tileWidth = size, .tileHeight = size};
}

/// One layer, or a group if the tiles need several.
Layer gatherLayers(std::vector<Layer> layers, const std::string& name)
{
    for (size_t index = 0; index < layers.size(); ++index) {
        layers[index].name = name + ' ' + std::to_string(index + 1);
    }
    return layers.size() == 1 ? std::move(layers.front()) : Layer{.content = GroupLayer{std::move(layers)}};
}

void applyLook(Layer& layer, const Element& instance, const Element& definition)
{
    layer.visible = layer.visible && instance.get("visible", Switch{}, true);
    layer.opacity = instance.get("__opacity", Decimal{}, 1.0);
    layer.offset = {instance.get("__pxTotalOffsetX", Pixels{}, 0.0),
                    instance.get("__pxTotalOffsetY", Pixels{}, 0.0)};
    // In LDtk 0 moves with the level, in Tiled 1.
    layer.parallax = {1 - definition.get("parallaxFactorX", Decimal{}, 0.0),
                      1 - definition.get("parallaxFactorY", Decimal{}, 0.0)};
}

void numberImportedLayers(std::vector<Layer>& layers, int& nextId)
{
    for (Layer& layer : layers) {
        layer.id = nextId++;
        if (auto* group = layer.as<GroupLayer>()) {
            numberImportedLayers(group->layers, nextId);
        }
    }
}

void importLevelContent(const Element& project, const Element& level, Loader& loader)
{
    if (!level.child("layerInstances")) {
        level.fail("the level has no layers, and names no file that has them");
    }
    std::vector<Element> instances = level.array("layerInstances");
    std::ranges::reverse(instances);
    Map& map = loader.result.map;
    map.grid = gridFor(level, instances, project.get("defaultGridSize", ldtkSize, 16));
    checkCellsInRange(level, map.grid, {}, map.grid.width, map.grid.height);
    map.backgroundColor = level.get("__bgColor", Color{}, std::string());
    const EntityIds ids = numberEntities(instances, map);
    map.properties = importFields(level, ids);

    LdtkTiles tiles(project, loader);
    if (std::optional<Layer> background = tiles.importBackground(level)) {
        map.layers.push_back(std::move(*background));
    }
    for (const Element& instance : instances) {
        const std::string name = instance.required("__identifier").as(Words{});
        const std::string type = instance.required("__type").as(Words{});
        const Element definition =
            findLdtkDefinition(project, "layers", instance.get("layerDefUid", Whole{}, -1));
        const auto add = [&](Layer layer, const std::string& layerName) {
            layer.name = layerName;
            applyLook(layer, instance, definition);
            map.layers.push_back(std::move(layer));
        };
        std::vector<Layer> drawn = tiles.importLayer(instance, definition);
        if (type == "Entities") {
            add(importEntities(instance, ids, map), name);
        } else if (type == "IntGrid") {
            Layer values = importIntGrid(instance, definition, loader);
            // LDtk shows the values' colours only where no rules draw tiles for them.
            values.visible = drawn.empty();
            add(std::move(values), name);
        } else if (type != "Tiles" && type != "AutoLayer") {
            instance.member("__type").refuse("it must be one of: IntGrid, Entities, Tiles, AutoLayer");
        } else if (drawn.empty()) {
            loader.reserveCells(instance, map.grid, {}, map.grid.width, map.grid.height);
            drawn.emplace_back();
        }
        if (!drawn.empty()) {
            const std::string drawnName = type == "IntGrid" ? name + " tiles" : name;
            add(gatherLayers(std::move(drawn), drawnName), drawnName);
        }
    }
    numberImportedLayers(map.layers, map.nextLayerId);
}

} // namespace

Vec2 readLdtkPair(const Element& owner, std::string_view name)
{
    const Element pair = owner.required(name);
    if (!pair.is(Node::Kind::Array) || pair.node().children.size() != 2) {
        pair.refuse("it must have two numbers");
    }
    const std::vector<Element> numbers = pair.items();
    return {numbers[0].as(Pixels{}), numbers[1].as(Pixels{})};
}

Element findLdtkDefinition(const Element& project, std::string_view kind, int uid)
{
    for (const Element& definition : project.child("defs").array(kind)) {
        if (definition.get("uid", Whole{}, -1) == uid) {
            return definition;
        }
    }
    return {};
}

bool isLdtkFile(const Element& root)
{
    return root.isJson() && !root.peek("layers") && (root.peek("defs") || root.peek("layerInstances"));
}

std::vector<std::string> ldtkLevelNames(const Element& project)
{
    std::vector<std::string> names;
    for (const LdtkLevel& level : levelsOf(project)) {
        names.push_back(level.name);
    }
    return names;
}

std::vector<LevelPlane> ldtkPlanes(const Element& project)
{
    constexpr double linearGapPx = 48;
    std::vector<LevelPlane> planes;
    for (const auto& [name, qualifiedName, level, hasPlace, world] : levelsOf(project)) {
        const LevelPlane key{world.words("identifier"), hasPlace ? level.get("worldDepth", Whole{}, 0) : 0,
                             !hasPlace};
        auto plane = std::ranges::find_if(planes, [&](const LevelPlane& other) {
            return other.world == key.world && other.depth == key.depth;
        });
        plane = plane != planes.end() ? plane : planes.insert(plane, key);
        WorldLevel entry{.file = project.tree()->path,
                         .level = name,
                         .size = {level.get("pxWid", Pixels{}, 0.0), level.get("pxHei", Pixels{}, 0.0)}};
        if (hasPlace) {
            entry.origin = {level.get("worldX", Pixels{}, 0.0), level.get("worldY", Pixels{}, 0.0)};
        } else if (!plane->levels.empty()) {
            const Bounds last = plane->levels.back().area();
            entry.origin = world.words("worldLayout") == "LinearVertical" ? Vec2{0, last.bottom + linearGapPx}
                                                                          : Vec2{last.right + linearGapPx, 0};
        }
        plane->levels.push_back(std::move(entry));
    }
    return planes;
}

void importLdtkLevel(const Element& project, const std::string& name, Loader& loader)
{
    loader.result.imported = true;
    const LdtkLevel chosen = chooseLevel(project, name);
    const Element& level = chosen.element;
    Map& map = loader.result.map;
    map.level = chosen.name;
    if (level.child("layerInstances") || level.words("externalRelPath").empty()) {
        importLevelContent(project, level, loader);
    } else {
        const std::shared_ptr<const SyntaxTree> tree =
            loader.read(loader.locateNeeded(level.member("externalRelPath"), "level file"));
        const Element root(tree);
        if (!root.isJson()) {
            root.fail("this is not an LDtk level");
        }
        importLevelContent(project, root, loader);
    }
    for (const char* key : {"worldX", "worldY", "worldDepth"}) {
        if (chosen.hasPlace && findSetting(map.properties, key) == nullptr) {
            setSetting(map.properties, key, level.get(key, Whole{}, std::int64_t{0}));
        }
    }
}

} // namespace tileweld::io
