#include "tileweld/autolayer/AutoLayer.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/model/FileValues.h"
#include "tileweld/runtime/RuntimeFile.h"
#include "tileweld/runtime/Schema.h"

#include <nlohmann/json.hpp>

namespace tileweld {
namespace runtime {
namespace {

using WrittenJson = nlohmann::ordered_json;

/// Each row is its first cell's x and y, and then a count and a tile for each run.
WrittenJson rowsOf(const TileGrid& grid)
{
    WrittenJson rows = WrittenJson::array();
    const std::vector<Cell> chunks = grid.chunks();
    for (auto first = chunks.begin(); first != chunks.end();) {
        auto end = first + 1;
        while (end != chunks.end() && *end == end[-1] + Cell{1, 0}) {
            ++end;
        }
        std::vector<Gid> gids(static_cast<std::size_t>(end - first) * chunkSize);
        for (int y = 0; y < chunkSize; ++y) {
            const Cell start = firstCellOf(*first) + Cell{0, y};
            grid.readRow(start, gids);
            const auto otherThan = [&](auto from, Gid gid) {
                return std::find_if(from, gids.end(), [gid](Gid other) { return other != gid; });
            };
            auto run = otherThan(gids.begin(), 0);
            WrittenJson row{start.x + (run - gids.begin()), start.y};
            for (; otherThan(run, 0) != gids.end(); run = otherThan(run, *run)) {
                row.insert(row.end(), {otherThan(run, *run) - run, *run});
            }
            if (row.size() > 2) {
                rows.push_back(std::move(row));
            }
        }
        first = end;
    }
    return rows;
}

class Writer {
public:
    explicit Writer(const std::filesystem::path& folder) : m_folder(&folder) {}

    template <typename Value, typename... Kind>
    void field(const char* key, Value& value, Kind... kind)
    {
        WrittenJson written = of(value, kind...);
        if (isInstanceOf<Value, std::optional> ? !written.is_null() : !isNothing(written)) {
            json[key] = std::move(written);
        }
    }

    void items(Range /*range*/, auto&... values) { (json.push_back(of(values)), ...); }
    void require(bool /*holds*/, const std::string& /*cause*/) const {}

    WrittenJson json;

private:
    static bool isNothing(const WrittenJson& value)
    {
        return value.empty() || value == 0 || value == false ||
               (value.is_string() && value.get_ref<const std::string&>().empty());
    }

    template <typename Value, typename... Kind>
    WrittenJson of(Value& value, Kind... kind) const
    {
        if constexpr (std::is_enum_v<Value>) {
            return (kind.begin()[static_cast<std::size_t>(value)], ...);
        } else if constexpr (std::is_floating_point_v<Value>) {
            const bool isWhole = std::abs(value) < 1e15 && value == std::trunc(value);
            return isWhole ? WrittenJson(static_cast<std::int64_t>(value)) : WrittenJson(value);
        } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
            return value;
        } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
            return toUtf8(value.is_absolute() ? value.lexically_proximate(*m_folder) : value);
        } else if constexpr (std::is_same_v<Value, TileGrid>) {
            return rowsOf(value);
        } else if constexpr (isInstanceOf<Value, std::optional>) {
            return value ? of(*value, kind...) : WrittenJson();
        } else if constexpr (isInstanceOf<Value, std::vector>) {
            WrittenJson list = WrittenJson::array();
            for (auto& item : value) {
                list.push_back(of(item, kind...));
            }
            return list;
        } else {
            Writer inner(*m_folder);
            fields(inner, value, kind...);
            return inner.json.is_null() ? WrittenJson::object() : std::move(inner.json);
        }
    }

    const std::filesystem::path* m_folder;
};

/// Gathers what each level needs from the files around it.
class Packer {
public:
    explicit Packer(std::filesystem::path file) : m_file(std::move(file)) {}

    void add(const Map& map, std::string name)
    {
        Level level{map};
        level.map.level = std::move(name);
        level.map.changeOwnProperties([&](Properties& own) { rebaseFileValues(own, map.path, m_file); });
        level.map.changeObjectsIf([](const MapObject& object) { return object.objectTemplate != nullptr; },
                                  [&](MapObject& object) { rebaseTemplateOf(object); });
        if (const ProjectFile* ldtk = map.ldtkFile()) {
            addLdtkParts(map, *ldtk->ldtk, level);
        } else {
            for (const MapTileset& entry : map.tilesets) {
                level.tilesets.push_back({entry.firstGid, numberOf(*entry.tileset, map)});
            }
        }
        if (const ProjectFile* file = map.typesFile()) {
            level.classes = numberOfClasses(*file);
        }
        if (const ProjectFile* settings = map.settingsFile()) {
            std::ranges::copy_if(settings->rules, std::back_inserter(level.rules),
                                 [&](const Rule& rule) { return holdsIn(rule, map); });
            level.groups = settings->groups;
        }
        content.levels.push_back(std::move(level));
    }

    Content content;

private:
    void rebaseTemplateOf(MapObject& object) const
    {
        ObjectTemplate copy = *object.objectTemplate;
        rebaseFileValues(copy.object.properties, copy.path, m_file);
        object.objectTemplate = std::move(copy);
    }

    int numberOf(Tileset tileset, const Map& map)
    {
        const std::filesystem::path holder = std::exchange(tileset.path, {});
        for (auto& [id, tile] : tileset.tiles) {
            for (Properties* properties : {&tile.properties, &tile.shapeLayerProperties}) {
                rebaseFileValues(*properties, holder.empty() ? map.path : holder, m_file);
            }
        }
        return numberIn(content.tilesets, std::move(tileset));
    }

    int numberOfClasses(const ProjectFile& file)
    {
        std::vector<PropertyType> types = file.types;
        for (PropertyType& type : types) {
            rebaseFileValues(type.members, file.path, m_file);
        }
        return numberIn(content.classes, std::move(types));
    }

    template <typename Part>
    static int numberIn(std::vector<Part>& table, Part part)
    {
        const auto number = std::ranges::find(table, part) - table.begin();
        if (number == std::ssize(table)) {
            table.push_back(std::move(part));
        }
        return static_cast<int>(number);
    }

    /// What follows from an LDtk layer's values and tiles is left out.
    void addLdtkParts(const Map& map, const LdtkProject& project, Level& level)
    {
        for (const LdtkTileset& sheet :
             content.levels.empty() ? std::span(project.tilesets) : std::span<const LdtkTileset>()) {
            content.ldtkSheets.push_back({sheet.uid, numberOf(*sheet.tiles, map), sheet.opaque});
        }
        for (Layer& layer : level.map.layers) {
            if (!layer.ldtk) {
                level.tilesets = {
                    {map.tilesets.back().firstGid, numberOf(*map.tilesets.back().tileset, map)}};
                continue;
            }
            // A level that has values which the project lacks has a definition of its own.
            const LayerDefinition definition = *layer.ldtk->definition;
            std::vector<int> running;
            for (const RuleGroup& group : definition.ruleGroups) {
                if (runsIn(group, map, *layer.ldtk)) {
                    running.push_back(group.uid);
                }
            }
            layer.ldtk->optionalGroups = std::move(running);
            layer.ldtk->definition = LayerDefinition{.uid = numberIn(content.ldtkLayers, definition)};
            if (auto* mirror = layer.as<TileLayer>()) {
                mirror->cells = {};
            }
        }
    }

    std::filesystem::path m_file;
};

} // namespace
} // namespace runtime

std::string writeRuntimeFile(const Map& map, const std::filesystem::path& file)
{
    runtime::Packer packer(file);
    if (map.isWorld()) {
        packer.content.world = map.properties;
    }
    const std::vector<std::string> names = levelNamesOf(map);
    for (std::size_t index = 0; index < (map.isWorld() ? names.size() : 1); ++index) {
        packer.add(map.isWorld() ? *map.levels[index] : map, names[index]);
    }
    const std::filesystem::path folder = file.parent_path();
    runtime::Writer writer(folder);
    writer.json = {{"format", runtimeFormatName}, {"version", runtime::formatVersion}};
    runtime::fields(writer, packer.content);
    return writer.json.dump(-1, ' ', false, runtime::WrittenJson::error_handler_t::replace) + '\n';
}

} // namespace tileweld
