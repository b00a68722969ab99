#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/ldtk/LdtkJson.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Fields.h"

#include <ranges>

namespace tileweld::io::ldtk {
namespace {

Json nameOrNull(const std::string& name)
{
    return name.empty() ? Json() : Json(name);
}

// The keys are in LDtk's order, several to a line.
// clang-format off
Json ruleJson(const AutoRule& rule)
{
    return {{"uid", rule.uid}, {"active", rule.isActive}, {"size", rule.size}, {"tileRectsIds", rule.choices},
            {"alpha", rule.alpha}, {"chance", rule.chance}, {"breakOnMatch", rule.breaksOnMatch},
            {"pattern", rule.pattern}, {"flipX", rule.flipsX}, {"flipY", rule.flipsY},
            {"xModulo", rule.modulo.x}, {"yModulo", rule.modulo.y},
            {"xOffset", rule.moduloOffset.x}, {"yOffset", rule.moduloOffset.y},
            {"tileXOffset", rule.shift.x}, {"tileYOffset", rule.shift.y},
            {"tileRandomXMin", rule.leastShift.x}, {"tileRandomXMax", rule.mostShift.x},
            {"tileRandomYMin", rule.leastShift.y}, {"tileRandomYMax", rule.mostShift.y},
            {"checker", wordOf(checkers, rule.checker)}, {"tileMode", wordOf(tileModes, rule.isStamp)},
            {"pivotX", rule.pivot.x}, {"pivotY", rule.pivot.y},
            {"outOfBoundsValue", rule.outsideValue ? Json(*rule.outsideValue) : Json()}, {"invalidated", false},
            {"perlinActive", rule.hasNoise}, {"perlinSeed", rule.noiseSeed}, {"perlinScale", rule.noiseScale},
            {"perlinOctaves", rule.noiseOctaves}};
}

Json ruleGroupJson(const RuleGroup& group, const Json& rules)
{
    return {{"uid", group.uid}, {"name", group.name}, {"color", nullptr}, {"icon", nullptr},
            {"active", group.isActive}, {"isOptional", group.isOptional}, {"rules", rules}, {"usesWizard", false},
            {"requiredBiomeValues", group.biomes}, {"biomeRequirementMode", group.needsAllBiomes ? 1 : 0}};
}
// clang-format on

/// The definition with that uid in the file's list `kind`, or none.
Element sourceDefinition(const LdtkReader& source, std::string_view kind, int wanted)
{
    for (const Element& definition : source.root().child("defs").array(kind)) {
        if (uidOf(definition) == wanted) {
            return definition;
        }
    }
    return {};
}

/// Before LDtk 1.5 a rule's tiles were in `tileIds`, which would win over any change to them.
void dropOldTileIds(Json& rule, const Element& sourceLayer, const LayerDefinition& original)
{
    const int wanted = rule["uid"].get<int>();
    const bool isSame = std::ranges::any_of(original.ruleGroups, [&](const RuleGroup& group) {
        const auto was = std::ranges::find(group.rules, wanted, &AutoRule::uid);
        return was != group.rules.end() && rule["tileRectsIds"] == Json(was->choices) &&
               rule["tileMode"] == wordOf(tileModes, was->isStamp);
    });
    for (const Element& group : isSame ? std::vector<Element>() : sourceLayer.array("autoRuleGroups")) {
        for (const Element& source : group.array("rules")) {
            if (uidOf(source) == wanted && source.child("tileIds")) {
                rule["tileIds"] = nullptr;
            }
        }
    }
}

} // namespace

Json ProjectJson::definitions() const
{
    Json lists;
    for (const char* key : {"layers", "entities", "tilesets", "enums", "externalEnums", "levelFields"}) {
        lists[key] = Json::array();
    }
    for (const Shared<LayerDefinition>& layer : m_project.layers | std::views::reverse) {
        lists["layers"].push_back(layerDefinition(*layer));
    }
    for (const LdtkTileset& tileset : m_project.tilesets) {
        lists["tilesets"].push_back(tilesetDefinition(tileset));
    }
    for (const PropertyType& type : m_file.types) {
        if (!type.isClass) {
            lists[type.isExternal ? "externalEnums" : "enums"].push_back(enumDefinition(type));
        } else if (type.name == levelClassName) {
            lists["levelFields"] = fieldDefinitions(type);
        } else {
            lists["entities"].push_back(entityDefinition(type));
        }
    }
    return lists;
}

Json ProjectJson::layerDefinition(const LayerDefinition& layer) const
{
    Json values = Json::array();
    for (const IntGridValue& value : layer.values) {
        if (!value.isMissing) {
            values.push_back({{"value", value.number},
                              {"identifier", nameOrNull(value.name)},
                              {"color", colorJson(rgbOf(value.color))},
                              {"tile", nullptr},
                              {"groupUid", value.group}});
        }
    }
    Json valueGroups = Json::array();
    for (const ValueGroup& group : layer.valueGroups) {
        valueGroups.push_back(
            {{"uid", group.uid}, {"identifier", nameOrNull(group.name)}, {"color", nullptr}});
    }
    const Shared<LayerDefinition>* original = m_source.project()->ldtk->findLayer(layer.uid);
    const Element source = sourceDefinition(m_source, "layers", layer.uid);
    Json ruleGroups = Json::array();
    for (const RuleGroup& group : layer.ruleGroups) {
        Json rules = Json::array();
        for (const AutoRule& rule : group.rules) {
            rules.push_back(ruleJson(rule));
            if (original != nullptr && (*original)->ruleGroups != layer.ruleGroups) {
                dropOldTileIds(rules.back(), source, **original);
            }
        }
        ruleGroups.push_back(ruleGroupJson(group, rules));
    }
    const std::string_view kind = wordOf(layerKinds, layer.kind);
    // clang-format off
    return {{"__type", kind}, {"identifier", layer.name}, {"type", kind}, {"uid", layer.uid}, {"doc", nullptr},
            {"uiColor", nullptr}, {"gridSize", layer.cellSize}, {"guideGridWid", 0}, {"guideGridHei", 0},
            {"displayOpacity", layer.opacity}, {"inactiveOpacity", 1}, {"hideInList", false},
            {"hideFieldsWhenInactive", false}, {"canSelectWhenInactive", true}, {"renderInWorldView", true},
            {"pxOffsetX", layer.offset.x}, {"pxOffsetY", layer.offset.y},
            {"parallaxFactorX", layer.parallax.x}, {"parallaxFactorY", layer.parallax.y}, {"parallaxScaling", true},
            {"requiredTags", layer.requiredTags}, {"excludedTags", layer.excludedTags},
            {"autoTilesKilledByOtherLayerUid", uidOrNull(layer.killer)}, {"uiFilterTags", Json::array()},
            {"useAsyncRender", false}, {"intGridValues", values}, {"intGridValuesGroups", valueGroups},
            {"autoRuleGroups", ruleGroups}, {"autoSourceLayerDefUid", uidOrNull(layer.source)},
            {"tilesetDefUid", uidOrNull(layer.tileset)}, {"tilePivotX", layer.tilePivot.x},
            {"tilePivotY", layer.tilePivot.y}, {"biomeFieldUid", uidOrNull(layer.biomeField)}};
    // clang-format on
}

Json ProjectJson::tilesetDefinition(const LdtkTileset& tileset) const
{
    const Tileset& sheet = *tileset.tiles;
    Json tagged = Json::object();
    if (const PropertyType* tags = findType(m_file.types, tileset.tagEnum)) {
        std::ranges::for_each(tags->values, [&](const std::string& tag) { tagged[tag] = Json::array(); });
    }
    Json data = Json::array();
    for (const auto& [id, tile] : sheet.tiles) {
        if (const Property* tags = findSetting(tile.properties, setting::tags)) {
            const std::string list = tags->text();
            for (const std::string_view tag :
                 list.empty() ? std::vector<std::string_view>() : commaSeparated(list)) {
                tagged[std::string(tag)].push_back(id);
            }
        }
        if (const Property* text = findSetting(tile.properties, setting::tileData)) {
            data.push_back({{"tileId", id}, {"data", text->text()}});
        }
    }
    Json enumTags = Json::array();
    for (const auto& [tag, ids] : tagged.items()) {
        enumTags.push_back({{"enumValueId", tag}, {"tileIds", ids}});
    }

    // LDtk's own notes on the tiles follow a change of the picture's size, or are left for it to make again.
    const LdtkTileset* original = m_source.project()->ldtk->findTileset(tileset.uid);
    const Element source = sourceDefinition(m_source, "tilesets", tileset.uid);
    Json selections = Json::array();
    for (const Element& selection : source.array("savedSelections")) {
        std::vector<int> ids = listOf(selection, "ids", Whole{0, 1 << 24});
        const int columns = original->tiles->columns;
        std::erase_if(ids, [&](int id) { return id % columns >= sheet.columns; });
        std::ranges::transform(ids, ids.begin(), [&](int id) {
            return static_cast<int>(std::int64_t{id / columns} * sheet.columns + id % columns);
        });
        selections.push_back({{"ids", ids}, {"mode", selection.words("mode")}});
    }
    const bool isAsRead = original != nullptr && original->tiles->image == sheet.image &&
                          original->tiles->tileCount == sheet.tileCount;
    // clang-format off
    return {{"__cWid", sheet.columns}, {"__cHei", sheet.tileCount / sheet.columns}, {"identifier", sheet.name},
            {"uid", tileset.uid}, {"relPath", reference(tileset.reference)}, {"embedAtlas", nullptr},
            {"pxWid", sheet.image.width}, {"pxHei", sheet.image.height}, {"tileGridSize", sheet.tileWidth},
            {"spacing", sheet.spacing}, {"padding", sheet.margin}, {"tags", Json::array()},
            {"tagsSourceEnumUid", uidOrNull(tileset.tagEnum)}, {"enumTags", enumTags}, {"customData", data},
            {"savedSelections", selections}, {"cachedPixelData", isAsRead ? Json::object() : Json()}};
    // clang-format on
}

Json ProjectJson::entityDefinition(const PropertyType& type) const
{
    const EntityDefinition& entity = *type.entity;
    const auto limit = [](double pixels) { return pixels > 0 ? Json(pixels) : Json(); };
    const bool hasPicture = entity.look == EntityDefinition::Look::Picture;
    // clang-format off
    return {{"identifier", type.name}, {"uid", type.id}, {"tags", entity.tags}, {"exportToToc", entity.isInContents},
            {"allowOutOfBounds", false}, {"doc", nullptr}, {"width", entity.size.x}, {"height", entity.size.y},
            {"resizableX", entity.resizesX}, {"resizableY", entity.resizesY},
            {"minWidth", limit(entity.leastSize.x)}, {"maxWidth", limit(entity.mostSize.x)},
            {"minHeight", limit(entity.leastSize.y)}, {"maxHeight", limit(entity.mostSize.y)},
            {"keepAspectRatio", entity.keepsAspect}, {"tileOpacity", 1}, {"fillOpacity", hasPicture ? 0.08 : 1},
            {"lineOpacity", hasPicture ? 0 : 1}, {"hollow", !type.drawsFill}, {"color", colorJson(rgbOf(type.color))},
            {"renderMode", wordOf(entityLooks, entity.look)}, {"showName", true},
            {"tilesetId", uidOrNull(entity.picture ? entity.picture->tileset : noUid)},
            {"tileRenderMode", wordOf(pictureFits, entity.fit)}, {"tileRect", sheetPart(entity.picture)},
            {"uiTileRect", nullptr}, {"nineSliceBorders", Json::array()}, {"maxCount", entity.mostCount},
            {"limitScope", wordOf(limitScopes, entity.scope)},
            {"limitBehavior", wordOf(limitBehaviours, entity.atLimit)},
            {"pivotX", entity.pivot.x}, {"pivotY", entity.pivot.y}, {"fieldDefs", fieldDefinitions(type)}};
    // clang-format on
}

Json ProjectJson::enumDefinition(const PropertyType& type) const
{
    Json values = Json::array();
    for (const std::string& name : type.values) {
        const EnumValueLook look = type.looks.contains(name) ? type.looks.at(name) : EnumValueLook();
        values.push_back({{"id", name}, {"tileRect", sheetPart(look.picture)}, {"color", look.color}});
    }
    const Element source = type.isExternal ? sourceDefinition(m_source, "externalEnums", type.id) : Element();
    return {{"identifier", type.name},
            {"uid", type.id},
            {"values", values},
            {"iconTilesetUid", nullptr},
            {"externalRelPath", reference(source.words("externalRelPath"))},
            {"externalFileChecksum", nullptr},
            {"tags", Json::array()}};
}

} // namespace tileweld::io::ldtk
