#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/runtime/Schema.h"

namespace tileweld::runtime {
namespace {

class Unpacker {
public:
    Unpacker(Content& content, std::filesystem::path file) : m_file(std::move(file))
    {
        std::ranges::move(content.tilesets, std::back_inserter(m_tilesets));
        for (LayerDefinition& layer : content.ldtkLayers) {
            std::size_t rules = 0;
            std::ranges::for_each(layer.ruleGroups,
                                  [&](const RuleGroup& group) { rules += group.rules.size(); });
            requireAtMost(rules, limits::rules, "rules in a layer");
            m_definitions.emplace_back(std::move(layer));
        }
        for (LdtkSheet& sheet : content.ldtkSheets) {
            const Shared<Tileset>& tiles = partAt(m_tilesets, sheet.tileset, "tileset");
            require(tiles->columns > 0 && tiles->tileWidth > 0,
                    "an LDtk sheet needs columns and a tile size");
            m_ldtk.tilesets.push_back({.uid = sheet.uid, .tiles = tiles, .opaque = std::move(sheet.opaque)});
        }
        for (std::vector<PropertyType>& types : content.classes) {
            for (const PropertyType& type : types) {
                std::size_t count = 0;
                countMembers(type.members, types, 0, count);
            }
            m_classes.emplace_back(
                ProjectFile{.path = m_file.parent_path() / "classes", .types = std::move(types)});
        }
    }

    Map mapOf(Level level)
    {
        Map& map = level.map;
        m_place = "level " + inQuotes(map.level);
        map.path = m_file;
        const Grid& grid = map.grid;
        require(grid.infinite ? grid.isWithinLimit({}) : grid.isWithinLimit({}, grid.width, grid.height),
                "the cells reach too far from the origin; " + coordinateLimitText());
        for (const TilesetUse& use : level.tilesets) {
            require(map.tilesets.empty() || use.firstGid >= map.tilesets.back().firstGid,
                    "its tilesets are out of order");
            map.tilesets.push_back({use.firstGid, partAt(m_tilesets, use.tileset, "tileset")});
        }
        requireAtMost(std::max(level.rules.size(), map.flags.size()), limits::rules, "rules");
        map.projectFiles = {ProjectFile{.path = m_file.parent_path() / settingsFileName,
                                        .rules = std::move(level.rules),
                                        .groups = std::move(level.groups)}};
        if (level.classes) {
            map.projectFiles.push_back(partAt(m_classes, *level.classes, "list of classes"));
        }
        numberLayers(map.layers, map, !map.levelIid.empty());
        if (!map.levelIid.empty()) {
            completeLdtkLevel(map);
        }
        return std::move(map);
    }

    void require(bool holds, const std::string& cause) const
    {
        if (!holds) {
            throw Error({m_file, m_place, cause});
        }
    }

    void requireAtMost(std::size_t count, std::size_t most, const char* things) const
    {
        if (count > most) {
            require(false,
                    "there are too many " + std::string(things) + "; the limit is " + std::to_string(most));
        }
    }

private:
    template <typename Part>
    const Part& partAt(const std::vector<Part>& table, int index, const char* noun) const
    {
        require(index >= 0 && index < std::ssize(table),
                "there is no " + std::string(noun) + ' ' + std::to_string(index));
        return table[index];
    }

    /// It stops a class that contains itself.
    void countMembers(const Properties& members, PropertyTypes types, std::size_t depth,
                      std::size_t& count) const
    {
        requireAtMost(count += members.size(), limits::classMembers, "members in a class");
        requireAtMost(depth, limits::nesting, "classes within each other");
        for (const Property& member : members) {
            if (member.as<ClassValue>() != nullptr || member.as<ListValue>() != nullptr) {
                countMembers(member.as<ListValue>() != nullptr ? member.members()
                                                               : allMembersOf(member, types),
                             types, depth + 1, count);
            }
        }
    }

    void numberLayers(std::vector<Layer>& layers, Map& map, bool mayBeLdtk) const
    {
        for (Layer& layer : layers) {
            layer.id = map.nextLayerId++;
            require(mayBeLdtk || !layer.ldtk, "layer " + inQuotes(layer.name) + " cannot be one of LDtk's");
            if (auto* group = layer.as<GroupLayer>()) {
                numberLayers(group->layers, map, false);
            } else if (const auto* tiles = layer.as<TileLayer>()) {
                const CellRect used = tiles->cells.usedCells();
                require(used.isEmpty() ||
                            map.grid.isWithinLimit({used.left, used.top}, used.width(), used.height()),
                        "the cells reach too far from the origin; " + coordinateLimitText());
            }
        }
    }

    void completeLdtkLevel(Map& map) const
    {
        requireAtMost(map.nextLayerId - 2, limits::ldtkLayers + 1, "layers");
        for (Layer& layer : map.layers) {
            if (!layer.ldtk) {
                require(&layer == map.layers.data() && layer.as<ObjectLayer>() != nullptr &&
                            !map.tilesets.empty(),
                        "layer " + inQuotes(layer.name) + " is neither one of LDtk's nor the background");
                continue;
            }
            layer.ldtk->definition = partAt(m_definitions, layer.ldtk->definition->uid, "LDtk layer");
            require(layer.ldtk->kind() == LayerDefinition::Kind::Entities ? layer.as<ObjectLayer>() != nullptr
                                                                          : layer.as<TileLayer>() != nullptr,
                    "layer " + inQuotes(layer.name) + " is not of its definition's kind");
            require(layer.ldtk->kind() == LayerDefinition::Kind::IntGrid ||
                        layer.ldtk->values.tileCount() == 0,
                    "layer " + inQuotes(layer.name) + " has values, but is no IntGrid");
        }
        // The level's types are looked for in its LDtk project.
        const Vec2 size{1.0 * map.grid.width * map.grid.tileWidth,
                        1.0 * map.grid.height * map.grid.tileHeight};
        ProjectFile project{.path = m_file.parent_path() / "project",
                            .types = {map.types().begin(), map.types().end()},
                            .levels = {{.level = map.level, .size = size, .iid = map.levelIid}},
                            .ldtk = m_ldtk};
        project.ldtk->defaultCellSize = map.grid.tileWidth;
        map.projectFiles = {map.projectFiles.front(), std::move(project)};
        updateLdtkLevel(map);
    }

    std::filesystem::path m_file;
    std::string m_place;
    std::vector<Shared<Tileset>> m_tilesets;
    std::vector<Shared<ProjectFile>> m_classes;
    std::vector<Shared<LayerDefinition>> m_definitions;
    LdtkProject m_ldtk;
};

} // namespace

Map unpacked(Content content, const std::filesystem::path& file)
{
    Unpacker unpacker(content, file);
    unpacker.requireAtMost(content.levels.size(), content.world ? limits::worldLevels : 1, "levels");
    unpacker.require(!content.levels.empty(), "there is no level");
    std::vector<Shared<Map>> levels;
    levels.reserve(content.levels.size());
    for (Level& level : content.levels) {
        levels.emplace_back(unpacker.mapOf(std::move(level)));
    }
    if (!content.world) {
        return *levels.front();
    }
    Map world = worldOf(std::move(levels));
    world.path = file;
    world.properties = std::move(*content.world);
    return world;
}

} // namespace tileweld::runtime
