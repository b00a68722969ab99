#include "tileweld/api/c/Handles.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"

#include <span>

namespace tileweld::c {
namespace {

LoadOptions optionsOf(const twLoadDef* given)
{
    const twLoadDef def = given != nullptr ? *given : twLoadDef{};
    LoadOptions options{.level = std::string(orEmpty(def.level)),
                        .world = std::string(orEmpty(def.world)),
                        .depth = def.depth != nullptr ? std::optional<int>(*def.depth) : std::nullopt,
                        .startsEmpty = def.startsEmpty};
    if (def.readFile != nullptr) {
        options.files.read = [def](const std::string& path) {
            std::size_t size = 0;
            const auto* bytes = static_cast<const char*>(def.readFile(path.c_str(), &size, def.context));
            return bytes != nullptr ? std::optional(std::string(bytes, size)) : std::nullopt;
        };
    }
    if (def.listFolder != nullptr) {
        options.files.list = [def](const std::string& folder) {
            std::vector<std::string> names;
            while (const char* name = def.listFolder(folder.c_str(), countOf(names), def.context)) {
                names.emplace_back(name);
            }
            return names;
        };
    }
    return options;
}

template <typename Item>
std::span<const Item> listOf(const Item* items, std::int32_t count, const char* name)
{
    if (count < 0) {
        throw WorldError("the count of " + std::string(name) + " is negative");
    }
    return count > 0 ? std::span(&required(items, name), count) : std::span<const Item>();
}

WorldPlan planOf(const twWorldDef& def)
{
    constexpr twTileId mostTiles = 1 << 20;
    WorldPlan plan{def.width, def.height};
    plan.tileWidth = def.tileWidth != 0 ? def.tileWidth : plan.tileWidth;
    plan.tileHeight = def.tileHeight != 0 ? def.tileHeight : plan.tileHeight;
    if (def.tileCount < 0 || std::cmp_greater(def.tileCount, mostTiles)) {
        throw WorldError("tileCount is " + std::to_string(def.tileCount) + "; the limit is 0 to " +
                         std::to_string(mostTiles));
    }
    plan.tiles.resize(def.tileCount);
    for (const twShapeDef& shape : listOf(def.shapes, def.shapeCount, "shapes")) {
        if (shape.tile == 0 || shape.tile > mostTiles) {
            throw WorldError("a shape's tile is " + std::to_string(shape.tile) + "; the limit is 1 to " +
                             std::to_string(mostTiles));
        }
        plan.tiles.resize(std::max<std::size_t>(plan.tiles.size(), shape.tile));
        TileShape& added =
            plan.tiles[shape.tile - 1].emplace_back(TileShape{{},
                                                              static_cast<OutlineKind>(shape.kind),
                                                              std::string(orEmpty(shape.group)),
                                                              std::string(orEmpty(shape.material))});
        for (const twVec2 point : listOf(shape.points, shape.pointCount, "points")) {
            added.points.push_back(fromC(point));
        }
    }
    const std::int64_t cells = std::int64_t{std::max(def.width, 0)} * std::max(def.height, 0);
    for (const twLayerDef& layer : listOf(def.layers, def.layerCount, "layers")) {
        if (layer.cells != nullptr && cells > limits::storedCells / def.layerCount) {
            throw WorldError("there are too many cells; the limit is " + std::to_string(limits::storedCells));
        }
        plan.layers.push_back({std::string(orEmpty(layer.name))});
        if (layer.cells != nullptr) {
            plan.layers.back().cells.assign(layer.cells, layer.cells + cells);
        }
    }
    return plan;
}

} // namespace
} // namespace tileweld::c

using namespace tileweld;
using namespace tileweld::c;

twWorldId tw_LoadWorld(const char* path, const twLoadDef* def)
{
    return guarded([&] { return addHandle(World(pathFromUtf8(&required(path, "path")), optionsOf(def))); });
}

twWorldId tw_LoadWorldFromMemory(const void* bytes, size_t size, const twLoadDef* def)
{
    return guarded([&] {
        const char& first = required(static_cast<const char*>(bytes), "bytes");
        return addHandle(World::fromMemory({&first, size}, optionsOf(def)));
    });
}

twWorldId tw_CreateWorld(const twWorldDef* def)
{
    return guarded([&] { return addHandle(World::fromPlan(planOf(required(def, "def")))); });
}

void tw_DestroyWorld(twWorldId world)
{
    guarded([&] {
        removeHandle(world);
        return true;
    });
}
