#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/model/ldtk/Levels.h"

#include <set>

namespace tileweld {
namespace {

/// Turns one level's changed layers into LDtk's terms.
class LayerAbsorber {
public:
    using Kind = LayerDefinition::Kind;

    LayerAbsorber(const Map& old, Map& map, ProjectFile& file, const LdtkEditOptions& options)
        : m_old(old), m_map(map), m_project(*file.ldtk), m_options(options)
    {
    }

    void absorb()
    {
        const bool hasBackground = !m_old.layers.empty() && !m_old.layers.front().ldtk;
        if (hasBackground && (m_map.layers.empty() || m_map.layers.front().id != m_old.layers.front().id ||
                              !isSameBackground())) {
            refuseEdit("The level's background picture is set in LDtk, and lies beneath its layers.");
        }
        if (m_map.layers.size() > limits::ldtkLayers) {
            refuseEdit("There are too many layers; the limit is " + std::to_string(limits::ldtkLayers) + '.');
        }
        for (Layer& layer : std::span(m_map.layers).subspan(hasBackground ? 1 : 0)) {
            const Layer* old = m_old.findLayer(layer.id);
            if (old != nullptr && *old == layer) {
                continue;
            }
            if ((layer.as<TileLayer>() == nullptr && layer.as<ObjectLayer>() == nullptr) ||
                (old != nullptr && !layer.ldtk)) {
                refuseEdit("LDtk has no groups or image layers.");
            }
            if (!layer.className.empty() || !layer.tintColor.empty() || !layer.blendMode.empty()) {
                refuseEdit("An LDtk layer has no such setting.");
            }
            if (old != nullptr) {
                takeChanged(layer, *old);
            } else {
                takeNew(layer);
            }
        }
        if (!std::ranges::equal(m_map.layers, m_old.layers, {}, &Layer::id, &Layer::id)) {
            takeOrder();
        }
    }

private:
    /// It may be hidden.
    bool isSameBackground() const
    {
        Layer layer = m_map.layers.front();
        layer.visible = m_old.layers.front().visible;
        return layer == m_old.layers.front();
    }

    std::string unusedLayerName(const std::string& wanted) const
    {
        std::vector<std::string> taken;
        std::ranges::transform(m_project.layers, std::back_inserter(taken),
                               [](const auto& other) { return other->name; });
        return unusedIdentifier(inNameCase(wanted, m_project), taken);
    }

    void giveUids(LayerDefinition& definition, bool toAll)
    {
        const auto give = [&](int& uid) { uid = toAll || uid == noUid ? m_project.firstFreeUid++ : uid; };
        give(definition.uid);
        std::size_t rules = 0;
        for (RuleGroup& group : definition.ruleGroups) {
            give(group.uid);
            std::ranges::for_each(group.rules, give, &AutoRule::uid);
            rules += group.rules.size();
        }
        if (rules > limits::rules) {
            refuseEdit("The layer would have too many rules; the limit is " + std::to_string(limits::rules) +
                       '.');
        }
    }

    static Shared<LayerDefinition> withoutMissingValues(Shared<LayerDefinition> definition)
    {
        if (std::ranges::any_of(definition->values, &IntGridValue::isMissing)) {
            std::erase_if(definition.edit().values,
                          [](const IntGridValue& value) { return value.isMissing; });
        }
        return definition;
    }

    /// So that it can be used at once.
    void giveDefaults(LayerDefinition& definition) const
    {
        const auto tileset = std::ranges::find_if(m_project.tilesets, &LdtkTileset::hasPicture);
        const auto source =
            std::ranges::find(m_project.layers, Kind::IntGrid, [](const auto& other) { return other->kind; });
        definition.cellSize = m_project.defaultCellSize;
        if (tileset != m_project.tilesets.end() &&
            (definition.kind == Kind::Tiles || definition.kind == Kind::Auto)) {
            definition.tileset = tileset->uid;
            definition.cellSize = tileset->tiles->tileWidth;
        }
        if (source != m_project.layers.end() && definition.kind == Kind::Auto) {
            definition.source = (*source)->uid;
            definition.cellSize = (*source)->cellSize;
        }
        if (definition.kind == Kind::IntGrid && definition.values.empty()) {
            definition.values.push_back(newValueOf(definition));
        }
    }

    void takeNew(Layer& layer)
    {
        const Layer* original = layer.ldtk ? findLdtkLayer(m_old, layer.ldtk->definition->uid) : nullptr;
        if (!layer.ldtk) {
            layer.ldtk = {
                LayerDefinition{.kind = layer.as<TileLayer>() != nullptr ? Kind::Tiles : Kind::Entities}};
        }
        if (layer.ldtk->definition->uid == noUid) {
            giveDefaults(layer.ldtk->definition.edit());
        }
        LdtkLayer& own = *layer.ldtk;
        LayerDefinition& definition = own.definition.edit();
        definition.name = unusedLayerName(layer.name);
        giveUids(definition, true);
        own.iid = newIid();
        own.seed = original != nullptr ? own.seed : newLayerSeed();
        own.optionalGroups.clear();
        own.size = original != nullptr ? own.size : cellsOfLevel(m_map, own);
        if (const auto* tiles = layer.as<TileLayer>()) {
            takeCells(own, tiles->cells, original != nullptr ? original->as<TileLayer>()->cells : TileGrid());
        }
        m_project.layers.push_back(withoutMissingValues(own.definition));
    }

    void takeChanged(Layer& layer, const Layer& old)
    {
        LdtkLayer& own = *layer.ldtk;
        if (const auto* objects = layer.as<ObjectLayer>();
            objects != nullptr && (!objects->color.empty() || !objects->drawsByIndex) &&
            std::pair(objects->color, objects->drawsByIndex) !=
                std::pair(old.as<ObjectLayer>()->color, old.as<ObjectLayer>()->drawsByIndex)) {
            refuseEdit("An LDtk layer has no such setting.");
        }
        // An edit that has set the values or the stacks itself is not about the cells.
        if (const auto* tiles = layer.as<TileLayer>();
            tiles != nullptr && own.values == old.ldtk->values && own.tiles == old.ldtk->tiles) {
            takeCells(own, tiles->cells, old.as<TileLayer>()->cells);
        }
        const auto lookOf = [](const Layer& of) {
            return std::tie(of.name, of.opacity, of.offset, of.parallax, of.properties);
        };
        if (lookOf(layer) == lookOf(old) && own.definition == old.ldtk->definition) {
            return;
        }
        LayerDefinition& definition = own.definition.edit();
        definition.name = layer.name != old.name ? unusedLayerName(layer.name) : definition.name;
        definition.opacity = layer.opacity;
        definition.offset = definition.offset + Vec2{std::round(layer.offset.x - old.offset.x),
                                                     std::round(layer.offset.y - old.offset.y)};
        definition.parallax = layer.parallax != old.parallax
                                  ? Vec2{std::round((1 - layer.parallax.x) * 1000) / 1000,
                                         std::round((1 - layer.parallax.y) * 1000) / 1000}
                                  : definition.parallax;
        definition.properties = layer.properties;
        checkValueNames(definition, *old.ldtk->definition);
        const auto listed =
            std::ranges::find(m_project.layers, definition.uid, [](const auto& one) { return one->uid; });
        if (listed == m_project.layers.end()) {
            refuseEdit(
                "The project has no definition of this layer any more, so only its content can be changed.");
        }
        giveUids(definition, false);
        *listed = withoutMissingValues(own.definition);
    }

    static void checkValueNames(LayerDefinition& definition, const LayerDefinition& old)
    {
        for (IntGridValue& value : definition.values) {
            const IntGridValue* was = old.findValue(value.number);
            if (!value.name.empty() && (was == nullptr || was->name != value.name)) {
                std::vector<std::string> taken;
                std::ranges::transform(
                    definition.values, std::back_inserter(taken),
                    [&](const IntGridValue& other) { return &other != &value ? other.name : ""; });
                value.name = unusedIdentifier(value.name, taken);
            }
            // Changing a value that only this level has defines it.
            value.isMissing = value.isMissing && was != nullptr && *was == value;
        }
    }

    /// The project's list follows the level's, which may lack some of its layers.
    void takeOrder()
    {
        std::vector<Shared<LayerDefinition>> ordered;
        for (const Layer& layer : m_map.layers) {
            if (const auto* definition =
                    layer.ldtk ? m_project.findLayer(layer.ldtk->definition->uid) : nullptr) {
                ordered.push_back(*definition);
            }
        }
        for (const Shared<LayerDefinition>& definition : m_project.layers) {
            if (findLdtkLayer(m_map, definition->uid) == nullptr &&
                findLdtkLayer(m_old, definition->uid) == nullptr) {
                ordered.push_back(definition);
            }
        }
        m_project.layers = std::move(ordered);
        for (Shared<LayerDefinition>& definition : m_project.layers) {
            for (const auto other : {&LayerDefinition::source, &LayerDefinition::killer}) {
                if ((*definition).*other != noUid && m_project.findLayer((*definition).*other) == nullptr) {
                    definition.edit().*other = noUid;
                }
            }
        }
    }

    void takeCells(LdtkLayer& layer, const TileGrid& cells, const TileGrid& old)
    {
        for (const CellRect& whole : cells.differences(old)) {
            if (layer.kind() == Kind::Auto) {
                refuseEdit("Rules draw this layer. Paint on the IntGrid layer that they read.");
            }
            const CellRect area = whole.intersected(layer.cells());
            TileStacks::Tiles added;
            for (Cell cell{0, area.top}; !area.isEmpty() && cell.y < area.bottom; ++cell.y) {
                for (cell.x = area.left; cell.x < area.right; ++cell.x) {
                    const Gid gid = cells.at(cell);
                    if (layer.kind() == Kind::IntGrid && gid != old.at(cell)) {
                        layer.values.set(cell, valueOf(gid, layer));
                    } else if (layer.kind() == Kind::Tiles) {
                        restack(layer, cell, gid, gid != old.at(cell), added);
                    }
                }
            }
            if (layer.kind() == Kind::Tiles && !area.isEmpty()) {
                layer.tiles.replace(area, std::move(added));
            }
        }
    }

    static Gid valueOf(Gid gid, const LdtkLayer& layer)
    {
        const std::size_t index = withoutFlags(gid) - layer.parts.firstValueGid;
        if (gid != 0 && index >= layer.definition->values.size()) {
            refuseEdit("The layer " + inQuotes(layer.definition->name) +
                       " takes only its own values. Pick one in Values.");
        }
        return gid != 0 ? static_cast<Gid>(layer.definition->values[index].number) : 0;
    }

    /// Appends the cell's stack to `tiles`. Erasing takes off its top, so that nothing unseen is lost.
    void restack(LdtkLayer& layer, Cell cell, Gid gid, bool hasChanged, TileStacks::Tiles& tiles)
    {
        std::span<const StackedTile> kept = layer.tiles.at(cell);
        if (hasChanged && !kept.empty() && (gid == 0 || !m_options.stacksTiles)) {
            kept = kept.first(kept.size() - 1);
        }
        if (!hasChanged || gid == 0) {
            tiles.insert(tiles.end(), kept.begin(), kept.end());
            return;
        }
        const TileRef ref = m_map.tileOf(gid);
        const LdtkTileset& tileset = takeTileset(layer, ref.tileset);
        if ((gid & (flipDiagonal | turnHexagonal120)) != 0) {
            refuseEdit("LDtk's tiles can be flipped, but not turned.");
        }
        std::ranges::copy_if(kept, std::back_inserter(tiles), [&](const StackedTile& below) {
            return !tileset.isOpaque(ref.id) && below.id != ref.id;
        });
        tiles.push_back({.cell = cell,
                         .id = ref.id,
                         .flips = static_cast<std::uint8_t>(((gid & flipHorizontal) != 0 ? 1 : 0) |
                                                            ((gid & flipVertical) != 0 ? 2 : 0))});
    }

    /// A layer that is empty in this level takes whichever tileset is painted with.
    const LdtkTileset& takeTileset(LdtkLayer& layer, const Tileset* sheet)
    {
        const auto found = std::ranges::find_if(m_project.tilesets, [sheet](const LdtkTileset& one) {
            return sheet != nullptr && one.tiles->name == sheet->name && one.tiles->image == sheet->image;
        });
        const bool isFirst = m_painted.insert(&layer).second;
        if (found != m_project.tilesets.end() && found->uid == layer.tileset()) {
            return *found;
        }
        const LdtkTileset* own = m_project.findTileset(layer.tileset());
        if (found == m_project.tilesets.end() || !isFirst || layer.tiles != TileStacks()) {
            refuseEdit("The layer " + inQuotes(layer.definition->name) + " takes only tiles" +
                       (own != nullptr ? " of " + inQuotes(own->tiles->name) : "") + '.');
        }
        if (layer.definition->tileset == noUid) {
            layer.definition.edit().tileset = found->uid;
        }
        layer.tilesetOverride = found->uid != layer.definition->tileset ? found->uid : noUid;
        return *found;
    }

    const Map& m_old;
    Map& m_map;
    LdtkProject& m_project;
    const LdtkEditOptions& m_options;
    std::set<const LdtkLayer*> m_painted;
};

} // namespace

void absorbLayers(const Map& old, Map& map, ProjectFile& file, const LdtkEditOptions& options)
{
    LayerAbsorber(old, map, file, options).absorb();
}

} // namespace tileweld
