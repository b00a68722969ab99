#include "tileweld/rules/autolayer/RuleEdits.h"

#include "tileweld/base/Text.h"

#include <set>

namespace tileweld {
namespace {

void setPatternSize(AutoRule& rule, int size)
{
    std::vector<int> entries(static_cast<std::size_t>(size) * size);
    for (int index = 0; index < size * size; ++index) {
        entries[index] = entryAt(rule, {index % size - size / 2, index / size - size / 2});
    }
    rule.pattern = std::move(entries);
    rule.size = size;
}

/// Why the layer cannot have that entry, or empty.
std::string faultOfEntry(int entry, const LayerDefinition& source)
{
    if (entry == 0 || entry == pattern::anything) {
        return {};
    }
    if (entry <= pattern::mostValue) {
        return source.findValue(entry) != nullptr ? "" : "the value " + std::to_string(entry);
    }
    const int group = entry / pattern::ofGroup(0) - 1;
    return group == 0 || std::ranges::count(source.valueGroups, group, &ValueGroup::uid) > 0
               ? ""
               : "the group of values " + std::to_string(group);
}

} // namespace

int entryAt(const AutoRule& rule, Cell offset)
{
    const int reach = rule.size / 2;
    return std::max(std::abs(offset.x), std::abs(offset.y)) <= reach
               ? rule.pattern[(offset.y + reach) * rule.size + offset.x + reach]
               : 0;
}

void setEntry(AutoRule& rule, Cell offset, int entry)
{
    setPatternSize(rule, std::max({rule.size, 2 * std::abs(offset.x) + 1, 2 * std::abs(offset.y) + 1}));
    rule.pattern[(offset.y + rule.size / 2) * rule.size + offset.x + rule.size / 2] = entry;
}

void tidy(AutoRule& rule)
{
    int reach = 0;
    bool mirrorsX = true;
    bool mirrorsY = true;
    for (int index = 0; index < rule.size * rule.size; ++index) {
        const Cell at{index % rule.size - rule.size / 2, index / rule.size - rule.size / 2};
        reach = rule.pattern[index] != 0 ? std::max({reach, std::abs(at.x), std::abs(at.y)}) : reach;
        mirrorsX = mirrorsX && rule.pattern[index] == entryAt(rule, {-at.x, at.y});
        mirrorsY = mirrorsY && rule.pattern[index] == entryAt(rule, {at.x, -at.y});
    }
    setPatternSize(rule, 2 * reach + 1);
    rule.flipsX = rule.flipsX && !mirrorsX;
    rule.flipsY = rule.flipsY && !mirrorsY;
    using enum AutoRule::Checker;
    if (rule.checker != None && (rule.modulo.x == 1 || rule.modulo.y == 1)) {
        rule.checker = rule.modulo.x > 1 ? Horizontal : rule.modulo.y > 1 ? Vertical : None;
    }
    for (double* number : {&rule.chance, &rule.alpha, &rule.pivot.x, &rule.pivot.y, &rule.noiseScale}) {
        *number = std::round(*number * 1000) / 1000;
    }
    rule.mostShift = {std::max(rule.leastShift.x, rule.mostShift.x),
                      std::max(rule.leastShift.y, rule.mostShift.y)};
}

std::vector<std::vector<int>> neighboursIn(TerrainLayout layout)
{
    if (layout == TerrainLayout::Sides16) {
        return {{28, 124, 112, 16}, {31, 255, 241, 17}, {7, 199, 193, 1}, {4, 68, 64, 0}};
    }
    return {{16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112},
            {17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245},
            {1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241},
            {0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193}};
}

std::vector<AutoRule> terrainRules(TerrainLayout layout, const Tileset& sheet, int corner, int entry,
                                   std::optional<int> outsideValue)
{
    constexpr std::array<Cell, 8> around{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    const std::vector<std::vector<int>> rows = neighboursIn(layout);
    const Cell size{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    if (corner % sheet.columns + size.x > sheet.columns ||
        corner / sheet.columns + size.y > sheet.tileCount / sheet.columns) {
        throw Error({.cause = "The layout is " + std::to_string(size.x) + " by " + std::to_string(size.y) +
                              " tiles, and does not fit in the sheet from there."});
    }
    std::vector<AutoRule> rules;
    for (int index = 0; index < size.x * size.y; ++index) {
        const int neighbours = rows[index / size.x][index % size.x];
        if (neighbours < 0) {
            continue;
        }
        AutoRule& rule = rules.emplace_back(
            AutoRule{.uid = noUid,
                     .outsideValue = outsideValue,
                     .choices = {{corner + index / size.x * sheet.columns + index % size.x}}});
        setEntry(rule, {}, entry);
        const auto has = [neighbours](std::size_t side) { return (neighbours >> side % 8 & 1) != 0; };
        for (std::size_t side = 0; side < around.size(); ++side) {
            // A corner shows only between two sides that go on.
            if (side % 2 == 0 || (layout == TerrainLayout::Blob47 && has(side - 1) && has(side + 1))) {
                setEntry(rule, around[side], has(side) ? entry : -entry);
            }
        }
    }
    return rules;
}

std::vector<Message> ruleFaults(const ProjectFile& file, const LayerDefinition& layer)
{
    if (std::ranges::all_of(layer.ruleGroups, [](const RuleGroup& group) { return group.rules.empty(); })) {
        return {};
    }
    const std::string place = "layer " + inQuotes(layer.name);
    const Shared<LayerDefinition>* named = file.ldtk->findLayer(layer.source);
    const LayerDefinition* source = layer.kind == LayerDefinition::Kind::IntGrid ? &layer
                                    : named != nullptr                           ? &**named
                                                                                 : nullptr;
    const LdtkTileset* tileset = file.ldtk->findTileset(layer.tileset);
    if (source == nullptr || tileset == nullptr) {
        return {{file.path, place,
                 std::string("its rules do not run, because it has no ") +
                     (source == nullptr ? "IntGrid layer to read" : "tileset") +
                     "; the tiles that it has are kept"}};
    }
    std::vector<Message> faults;
    for (const RuleGroup& group : layer.ruleGroups) {
        for (const AutoRule& rule : group.rules) {
            std::set<std::string> causes;
            for (const int entry : rule.pattern) {
                if (const std::string lacking = faultOfEntry(std::abs(entry), *source); !lacking.empty()) {
                    causes.insert("it asks for " + lacking + ", which " + inQuotes(source->name) +
                                  " does not define");
                }
            }
            for (const std::vector<int>& choice : rule.choices) {
                if (std::ranges::any_of(choice,
                                        [&](int tile) { return tile >= tileset->tiles->tileCount; })) {
                    causes.insert("it draws a tile that " + inQuotes(tileset->tiles->name) +
                                  " does not have");
                }
            }
            for (const std::string& cause : causes) {
                faults.push_back({file.path,
                                  place + ", group " + inQuotes(group.name) + ", rule " +
                                      std::to_string(&rule - group.rules.data() + 1),
                                  cause});
            }
        }
    }
    return faults;
}

} // namespace tileweld
