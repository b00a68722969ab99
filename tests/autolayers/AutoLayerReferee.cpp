#include "tests/autolayers/AutoLayerReferee.h"

#include "tileweld/autolayer/RuleRandom.h"

namespace tileweld::test {
namespace {

bool plainlyIsOfKind(const AutoLayer& layer, int value, int kind)
{
    if (kind == pattern::anything || kind <= pattern::mostValue) {
        return kind == pattern::anything ? value != 0 : value == kind;
    }
    const IntGridValue* defined = layer.source->definition->findValue(value);
    return defined != nullptr && !defined->isMissing && pattern::ofGroup(defined->group) == kind;
}

bool isOnModulo(const AutoRule& rule, Cell cell)
{
    const bool column = rule.checker == AutoRule::Checker::Horizontal
                            ? (cell.x + cell.y / rule.modulo.y % 2) % rule.modulo.x == 0
                            : (cell.x - rule.moduloOffset.x) % rule.modulo.x == 0;
    const bool row = rule.checker == AutoRule::Checker::Vertical
                         ? (cell.y + cell.x / rule.modulo.x % 2) % rule.modulo.y == 0
                         : (cell.y - rule.moduloOffset.y) % rule.modulo.y == 0;
    return column && row;
}

bool patternFits(const AutoLayer& layer, const AutoRule& rule, Cell cell, Cell sign)
{
    for (int index = 0; index < rule.size * rule.size; ++index) {
        const int entry = rule.pattern[index];
        if (entry == 0) {
            continue;
        }
        const Cell at{cell.x + sign.x * (index % rule.size - rule.size / 2),
                      cell.y + sign.y * (index / rule.size - rule.size / 2)};
        const std::optional<int> value = layer.source->cells().contains(at)
                                             ? static_cast<int>(layer.source->values.at(at))
                                             : rule.outsideValue;
        if (!value || plainlyIsOfKind(layer, *value, std::abs(entry)) != (entry > 0)) {
            return false;
        }
    }
    return true;
}

/// Only a value beyond the level can fit without being near by.
bool valuesAreNearBy(const AutoLayer& layer, const AutoRule& rule, Cell cell)
{
    const int reach = rule.size / 2;
    const CellRect around{cell.x - reach, cell.y - reach, cell.x + reach + 1, cell.y + reach + 1};
    if (around.intersected(layer.source->cells()) == around) {
        return true;
    }
    const CellRect blocks{std::max(around.left, 0) / 10 * 10, std::max(around.top, 0) / 10 * 10,
                          (around.right - 1) / 10 * 10 + 10, (around.bottom - 1) / 10 * 10 + 10};
    return std::ranges::all_of(rule.pattern, [&](int entry) {
        bool isThere = entry <= 0 || entry == pattern::anything;
        for (int index = 0; !isThere && index < blocks.width() * blocks.height(); ++index) {
            const Gid value = layer.source->values.at(
                {blocks.left + index % blocks.width(), blocks.top + index / blocks.width()});
            isThere = plainlyIsOfKind(layer, static_cast<int>(value), entry);
        }
        return isThere;
    });
}

void fire(const AutoLayer& layer, const AutoRule& rule, Cell cell, std::uint8_t flip, Cell sign,
          TileStacks::Tiles& tiles)
{
    const std::int64_t seed = std::int64_t{layer.layer->seed} + rule.uid;
    const LayerDefinition& definition = *layer.layer->definition;
    const std::vector<int>& choice =
        rule.choices[ruleHash(seed + flip, cell, static_cast<int>(rule.choices.size()))];
    const Cell shift = rule.shift + rule.leastShift +
                       Cell{ruleHash(seed + flip, cell, rule.mostShift.x - rule.leastShift.x + 1),
                            ruleHash(seed + 1, cell, rule.mostShift.y - rule.leastShift.y + 1)};
    const int columns = layer.tileset->tiles->columns;
    CellRect covered;
    for (const int id : choice) {
        covered = covered.united(CellRect::of({id % columns, id / columns}));
    }
    for (const int id : choice) {
        const int row = id / columns;
        const Cell stamp{static_cast<int>((id % columns - covered.left -
                                           rule.pivot.x * (covered.width() - 1) + definition.tilePivot.x) *
                                          definition.cellSize),
                         static_cast<int>((row - covered.top - rule.pivot.y * (covered.height() - 1) +
                                           definition.tilePivot.y) *
                                          definition.cellSize)};
        const Cell offset = shift + (rule.isStamp ? stamp : Cell());
        tiles.push_back({cell, {sign.x * offset.x, sign.y * offset.y}, id, rule.uid, rule.alpha, flip});
    }
}

TileStacks::Tiles plainTilesOf(const AutoLayer& layer, const AutoRule& rule, Cell cell)
{
    TileStacks::Tiles tiles;
    if (!isOnModulo(rule, cell) ||
        (rule.chance < 1 &&
         ruleHash(std::int64_t{layer.layer->seed} + rule.uid, cell, 100) >= rule.chance * 100) ||
        (rule.hasNoise &&
         ruleNoise(std::int64_t{layer.layer->seed} + rule.noiseSeed, cell.x * rule.noiseScale,
                   cell.y * rule.noiseScale, rule.noiseOctaves) < 0)) {
        return tiles;
    }
    for (std::uint8_t flip = 0; flip < 4; ++flip) {
        const Cell sign{(flip & 1) != 0 ? -1 : 1, (flip & 2) != 0 ? -1 : 1};
        if ((sign.x > 0 || rule.flipsX) && (sign.y > 0 || rule.flipsY) &&
            patternFits(layer, rule, cell, sign) && valuesAreNearBy(layer, rule, cell)) {
            fire(layer, rule, cell, flip, sign, tiles);
            if (rule.breaksOnMatch) {
                break;
            }
        }
    }
    return tiles;
}

} // namespace

TileStacks plainAutoTiles(const AutoLayer& layer)
{
    TileStacks result;
    const CellRect chunks = chunksOf(layer.layer->cells());
    for (int index = 0; index < chunks.width() * chunks.height(); ++index) {
        const CellRect area =
            cellsOfChunk({index % chunks.width(), index / chunks.width()}).intersected(layer.layer->cells());
        TileStacks::Tiles all;
        for (int place = 0; place < area.width() * area.height(); ++place) {
            const Cell cell{area.left + place % area.width(), area.top + place / area.width()};
            const auto bottom = std::ssize(all);
            bool isClosed = layer.killer != nullptr && !layer.killer->tiles.at(cell).empty();
            for (auto next = layer.rules.begin(); next != layer.rules.end() && !isClosed; ++next) {
                const AutoRule& rule = **next;
                const TileStacks::Tiles tiles = plainTilesOf(layer, rule, cell);
                all.insert(all.begin() + bottom, tiles.begin(), tiles.end());
                isClosed = std::ranges::any_of(tiles, [&](const StackedTile& tile) {
                    return rule.breaksOnMatch ||
                           (rule.alpha >= 1 && rule.shift == Cell() && rule.leastShift == Cell() &&
                            rule.mostShift == Cell() && layer.tileset->isOpaque(tile.id));
                });
            }
        }
        result.replace(area, std::move(all));
    }
    return result;
}

} // namespace tileweld::test
