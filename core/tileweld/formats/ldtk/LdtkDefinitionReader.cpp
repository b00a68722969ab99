#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/ldtk/LdtkReader.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/formats/ldtk/OpaqueTiles.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld::io::ldtk {
namespace {

Cell cellOf(const Element& owner, std::string_view x, std::string_view y, const Whole& range, int fallback)
{
    return {valueOr(owner, x, range, fallback), valueOr(owner, y, range, fallback)};
}

std::vector<std::vector<int>> readChoices(const Element& element, bool isStamp)
{
    std::vector<std::vector<int>> choices;
    if (!element.child("tileIds")) {
        for (const Element& choice : element.array("tileRectsIds")) {
            std::ranges::transform(choice.items(), std::back_inserter(choices.emplace_back()),
                                   [](const Element& id) { return static_cast<int>(id.as(Whole{0})); });
        }
        return choices;
    }
    // Before LDtk 1.5.
    for (const int id : listOf(element, "tileIds", Whole{0})) {
        (isStamp && !choices.empty() ? choices.back() : choices.emplace_back()).push_back(id);
    }
    return choices;
}

AutoRule readAutoRule(const Element& element)
{
    AutoRule rule{.uid = uidOf(element),
                  .isActive = valueOr(element, "active", Switch{}, true),
                  .size = static_cast<int>(element.required("size").as(Whole{1, pattern::mostSize})),
                  .pattern = listOf(element, "pattern", Whole{-(1 << 30), 1 << 30}),
                  .flipsX = valueOr(element, "flipX", Switch{}, false),
                  .flipsY = valueOr(element, "flipY", Switch{}, false),
                  .breaksOnMatch = valueOr(element, "breakOnMatch", Switch{}, false),
                  .chance = valueOr(element, "chance", Decimal{}, 1.0),
                  .modulo = cellOf(element, "xModulo", "yModulo", length, 1),
                  .moduloOffset = cellOf(element, "xOffset", "yOffset", distance, 0),
                  .checker = wordOr(element, "checker", checkers, AutoRule::Checker::None),
                  .hasNoise = valueOr(element, "perlinActive", Switch{}, false),
                  .noiseSeed = valueOr(element, "perlinSeed", Whole{}, 0),
                  .noiseScale = valueOr(element, "perlinScale", Decimal{}, 0.2),
                  .noiseOctaves = valueOr(element, "perlinOctaves", Whole{0, AutoRule::mostOctaves}, 2),
                  .isStamp = wordOr(element, "tileMode", tileModes, false),
                  .pivot = pivotOf(element, "pivot"),
                  .alpha = std::clamp(valueOr(element, "alpha", Decimal{}, 1.0), 0.0, 1.0),
                  .shift = cellOf(element, "tileXOffset", "tileYOffset", distance, 0),
                  .leastShift = cellOf(element, "tileRandomXMin", "tileRandomYMin", distance, 0),
                  .mostShift = cellOf(element, "tileRandomXMax", "tileRandomYMax", distance, 0)};
    if (rule.size % 2 == 0) {
        element.member("size").refuse("it must be 1, 3, 5, 7 or 9");
    }
    if (std::ssize(rule.pattern) != rule.size * rule.size) {
        element.fail("a rule of size " + std::to_string(rule.size) + " needs a pattern of " +
                     std::to_string(rule.size * rule.size) + " numbers");
    }
    if (std::abs(rule.noiseScale) > AutoRule::mostNoiseScale) {
        element.member("perlinScale").refuse("the limit is " + formatNumber(AutoRule::mostNoiseScale));
    }
    if (const Element outside = element.child("outOfBoundsValue")) {
        rule.outsideValue = static_cast<int>(outside.as(Whole{}));
    }
    rule.choices = readChoices(element, rule.isStamp);
    return rule;
}

std::vector<RuleGroup> readRuleGroups(const Element& layer)
{
    std::vector<RuleGroup> groups;
    std::size_t count = 0;
    for (const Element& element : layer.array("autoRuleGroups")) {
        groups.push_back({.uid = uidOf(element),
                          .name = element.words("name"),
                          .isActive = valueOr(element, "active", Switch{}, true),
                          .isOptional = valueOr(element, "isOptional", Switch{}, false),
                          .biomes = listOf(element, "requiredBiomeValues", Words{}),
                          .needsAllBiomes = valueOr(element, "biomeRequirementMode", Whole{}, 0) == 1});
        for (const Element& rule : element.array("rules")) {
            if (++count > limits::rules) {
                rule.fail("the layer has too many rules; the limit is " + std::to_string(limits::rules));
            }
            groups.back().rules.push_back(readAutoRule(rule));
        }
    }
    return groups;
}

LayerDefinition readLayerDefinition(const Element& element)
{
    LayerDefinition layer{.uid = uidOf(element),
                          .name = element.words("identifier"),
                          .kind = wordOr(element, "type", layerKinds, LayerDefinition::Kind::IntGrid),
                          .cellSize = valueOr(element, "gridSize", length, 16),
                          .opacity = valueOr(element, "displayOpacity", Decimal{}, 1.0),
                          .offset = axesOf(element, "pxOffset"),
                          .parallax = axesOf(element, "parallaxFactor"),
                          .tileset =
                              valueOr(element, "tilesetDefUid", uid, uidOf(element, "autoTilesetDefUid")),
                          .tilePivot = pivotOf(element, "tilePivot"),
                          .ruleGroups = readRuleGroups(element),
                          .source = uidOf(element, "autoSourceLayerDefUid"),
                          .killer = uidOf(element, "autoTilesKilledByOtherLayerUid"),
                          .biomeField = uidOf(element, "biomeFieldUid"),
                          .requiredTags = listOf(element, "requiredTags", Words{}),
                          .excludedTags = listOf(element, "excludedTags", Words{})};
    for (const Element& value : element.array("intGridValues")) {
        if (layer.values.size() == limits::intGridValues) {
            value.fail("the layer has too many values; the limit is " +
                       std::to_string(limits::intGridValues));
        }
        // Before LDtk 0.8 a value was its position in the list.
        const int number = value.get("value", Whole{1}, static_cast<int>(layer.values.size()) + 1);
        if (layer.findValue(number) == nullptr) {
            layer.values.push_back({number, value.words("identifier"),
                                    value.get("color", Color{}, IntGridValue().color),
                                    valueOr(value, "groupUid", Whole{0, 1 << 20}, 0)});
        }
    }
    for (const Element& group : element.array("intGridValuesGroups")) {
        layer.valueGroups.push_back({valueOr(group, "uid", Whole{0, 1 << 20}, 0), group.words("identifier")});
    }
    return layer;
}

void readTileNotes(const Element& definition, Tileset& tileset)
{
    const auto note = [&](const Element& tileId, std::string_view name, const std::string& text) {
        Properties& properties = tileset.tiles[static_cast<int>(tileId.as(Whole{0}))].properties;
        const Property* old = findSetting(properties, name);
        setSetting(properties, name, old != nullptr ? old->text() + ',' + text : text);
    };
    for (const Element& tag : definition.array("enumTags")) {
        for (const Element& id : tag.array("tileIds")) {
            note(id, setting::tags, tag.words("enumValueId"));
        }
    }
    for (const Element& entry : definition.array("customData")) {
        note(entry.required("tileId"), setting::tileData, entry.words("data"));
    }
}

LdtkTileset readTilesetDefinition(const Element& element, Loader& loader)
{
    LdtkTileset result{.uid = uidOf(element),
                       .reference = element.words("relPath"),
                       .tagEnum = uidOf(element, "tagsSourceEnumUid")};
    Tileset& tileset = result.tiles.edit();
    tileset.name = element.words("identifier");
    tileset.tileWidth = tileset.tileHeight =
        result.reference.empty() ? valueOr(element, "tileGridSize", length, 16)
                                 : static_cast<int>(element.required("tileGridSize").as(length));
    tileset.spacing = element.get("spacing", gap, 0);
    tileset.margin = element.get("padding", gap, 0);
    if (!result.reference.empty()) {
        tileset.image.path = loader.locate(element.member("relPath"), FileKind::Image).path;
        loader.measure(tileset.image);
    }
    const Cell measured{tileset.image.width, tileset.image.height};
    const Cell stated{valueOr(element, "pxWid", gap, measured.x), valueOr(element, "pxHei", gap, measured.y)};
    result.pictureSize = measured.x > 0 ? measured : stated;
    cutLdtkSheet(tileset, stated);
    readTileNotes(element, tileset);
    result.opaque = element.child("cachedPixelData").words("opaqueTiles");
    if (std::ssize(result.opaque) != tileset.tileCount && measured.x > 0) {
        result.opaque = opaqueTilesOf(tileset, loader.files());
    }
    return result;
}

} // namespace

void readDefinitions(const Element& definitions, LdtkProject& project, Loader& loader)
{
    for (const Element& element : definitions.array("layers")) {
        project.layers.emplace_back(readLayerDefinition(element));
    }
    std::ranges::reverse(project.layers);
    for (const Element& element : definitions.array("tilesets")) {
        project.tilesets.push_back(readTilesetDefinition(element, loader));
    }
}

} // namespace tileweld::io::ldtk
