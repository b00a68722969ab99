#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/model/AutoRule.h"
#include "tileweld/model/EntityDefinition.h"
#include "tileweld/model/Tileset.h"

// The definitions of an LDtk project, which hold for all its levels.
namespace tileweld {

struct IntGridValue {
    int number = 1;
    std::string name; ///< May be empty.
    std::string color = "#808080";
    int group = 0;          ///< 0 for none.
    bool isMissing = false; ///< A level has it, but the project does not define it.
    Tile tile;              ///< Its shapes and properties, which are kept in `tileweld.json`.

    std::string title() const { return name.empty() ? std::to_string(number) : name; }

    bool operator==(const IntGridValue&) const = default;
};

struct ValueGroup {
    int uid = 1; ///< Unique in its layer only.
    std::string name;

    bool operator==(const ValueGroup&) const = default;
};

struct LayerDefinition {
    enum class Kind { IntGrid, Entities, Tiles, Auto };

    int uid = noUid;
    std::string name;
    Kind kind = Kind::IntGrid;
    int cellSize = 16; ///< Pixels.
    double opacity = 1;
    Vec2 offset;
    Vec2 parallax; ///< 0 moves with the level, where Tiled has 1.
    int tileset = noUid;
    Vec2 tilePivot; ///< From 0 to 1: the point that a tile and its cell share.
    std::vector<IntGridValue> values;
    std::vector<ValueGroup> valueGroups;
    std::vector<RuleGroup> ruleGroups;
    int source = noUid;     ///< The IntGrid layer that an auto layer's rules read.
    int killer = noUid;     ///< The tile layer under whose tiles no rule draws.
    int biomeField = noUid; ///< Of the levels.
    std::vector<std::string> requiredTags;
    std::vector<std::string> excludedTags;
    Properties properties; ///< Kept in `tileweld.json`.

    bool hasRules() const { return kind == Kind::IntGrid || kind == Kind::Auto; }
    /// Null if there is none.
    const IntGridValue* findValue(std::int64_t number) const
    {
        const auto found = std::ranges::find(values, number, &IntGridValue::number);
        return found != values.end() ? &*found : nullptr;
    }

    bool operator==(const LayerDefinition&) const = default;
};

struct LdtkTileset {
    int uid = noUid;
    std::string reference; ///< To its picture, as the file spells it. Empty if it has none, or LDtk's own.
    /// Cut as LDtk does, which counts a partial column, from the picture's size as the project states it.
    Shared<Tileset> tiles;
    Cell pictureSize;   ///< The true one.
    std::string opaque; ///< '1' or '0' for each tile.
    int tagEnum = noUid;

    bool hasPicture() const { return !tiles->image.isEmpty(); }
    bool isOpaque(int tile) const { return tile >= 0 && tile < std::ssize(opaque) && opaque[tile] == '1'; }

    bool operator==(const LdtkTileset&) const = default;
};

struct LdtkWorld {
    enum class Layout { Free, GridVania, Horizontal, Vertical };

    std::string iid;
    std::string name; ///< Empty in a project of one world.
    Layout layout = Layout::Free;
    Vec2 gridSize{256, 256};

    bool isLinear() const { return layout == Layout::Horizontal || layout == Layout::Vertical; }

    bool operator==(const LdtkWorld&) const = default;
};

struct LdtkProject {
    enum class NameCase { Capitalized, Upper, Lower, Free };

    std::string iid;
    NameCase nameCase = NameCase::Free;
    int firstFreeUid = 0; ///< When it was read.
    int defaultCellSize = 16;
    std::string defaultBackground;
    std::vector<LdtkWorld> worlds;
    std::vector<Shared<LayerDefinition>> layers; ///< Bottom first.
    std::vector<LdtkTileset> tilesets;

    /// Both are null if there is none.
    const Shared<LayerDefinition>* findLayer(int uid) const
    {
        const auto found =
            std::ranges::find_if(layers, [uid](const auto& layer) { return layer->uid == uid; });
        return found != layers.end() ? &*found : nullptr;
    }
    const LdtkTileset* findTileset(int uid) const
    {
        const auto found = std::ranges::find(tilesets, uid, &LdtkTileset::uid);
        return found != tilesets.end() ? &*found : nullptr;
    }

    bool operator==(const LdtkProject&) const = default;
};

/// What `tileweld.json` keeps for one thing of an LDtk project, since LDtk would drop it.
struct LdtkNote {
    std::string project; ///< Its iid.
    std::string owner;   ///< Such as "tileset 2" or "layer 1", by uid, or "level" or "entity" and an iid.
    std::string title;   ///< For whoever reads the file.
    Properties properties;
    std::map<int, Tile> tiles; ///< By tile id, or by IntGrid value.
    int columns = 0;           ///< Of the sheet that those ids count in.

    bool operator==(const LdtkNote&) const = default;
};

} // namespace tileweld
