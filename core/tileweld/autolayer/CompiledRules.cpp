#include "tileweld/autolayer/StripMatcher.h"
#include "tileweld/base/Limits.h"

namespace tileweld {
namespace {

CompiledRules::Choice compiledChoice(const std::vector<int>& tiles, const AutoRule& rule,
                                     const AutoLayer& layer)
{
    const LayerDefinition& definition = *layer.layer->definition;
    const auto placeOf = [columns = layer.tileset->tiles->columns](int tile) {
        return Cell{tile % columns, tile / columns};
    };
    CellRect covered;
    for (const int tile : tiles) {
        covered = covered.united(CellRect::of(placeOf(tile)));
    }
    const auto along = [&](int steps, int span, double pivot, double tilePivot) {
        const double pixels = (steps - pivot * (span - 1) + tilePivot) * definition.cellSize;
        return static_cast<int>(std::clamp<double>(pixels, -limits::coordinatePx, limits::coordinatePx));
    };
    const bool coversCell =
        rule.alpha >= 1 && rule.shift == Cell() && rule.leastShift == Cell() && rule.mostShift == Cell();
    CompiledRules::Choice choice{.closesCell = rule.breaksOnMatch};
    for (const int tile : tiles) {
        const Cell place = placeOf(tile);
        const Cell offset{
            along(place.x - covered.left, covered.width(), rule.pivot.x, definition.tilePivot.x),
            along(place.y - covered.top, covered.height(), rule.pivot.y, definition.tilePivot.y)};
        choice.pieces.push_back({tile, rule.isStamp ? offset : Cell()});
        choice.closesCell = choice.closesCell || (coversCell && layer.tileset->isOpaque(tile));
    }
    return choice;
}

} // namespace

CompiledRules::CompiledRules(const AutoLayer& autoLayer) : layer(autoLayer)
{
    for (const AutoRule* source : layer.rules) {
        Rule& rule = rules.emplace_back(Rule{source});
        const int reach = source->size / 2;
        radius = std::max(radius, reach);
        for (int index = 0; index < std::ssize(source->pattern); ++index) {
            const int entry = source->pattern[index];
            if (entry == 0) {
                continue;
            }
            const auto plane = static_cast<std::size_t>(std::ranges::find(planeEntries, std::abs(entry)) -
                                                        planeEntries.begin());
            if (plane == planeEntries.size()) {
                planeEntries.push_back(std::abs(entry));
            }
            const bool passesOutside =
                source->outsideValue &&
                isOfKind(static_cast<Gid>(*source->outsideValue), std::abs(entry)) == (entry > 0);
            rule.tests.push_back({{index % source->size - reach, index / source->size - reach},
                                  plane,
                                  entry < 0,
                                  passesOutside});
            rule.needsPresence =
                rule.needsPresence || (passesOutside && entry > 0 && entry != pattern::anything);
        }
        // The middle rules out the most cells.
        std::ranges::stable_partition(rule.tests, [](const Test& test) { return test.offset == Cell(); });
        for (const std::vector<int>& tiles : source->choices) {
            rule.choices.push_back(compiledChoice(tiles, *source, layer));
        }
        const int allowed = (source->flipsX ? 1 : 0) | (source->flipsY ? 2 : 0);
        for (std::uint8_t flip = 0; flip < 4; ++flip) {
            if ((flip & ~allowed) == 0) {
                rule.flips.push_back(flip);
            }
        }
    }
}

bool CompiledRules::isOfKind(Gid value, int entry) const
{
    if (entry == pattern::anything) {
        return value != 0;
    }
    if (entry <= pattern::mostValue) {
        return value == static_cast<Gid>(entry);
    }
    const IntGridValue* defined = layer.source->definition->findValue(value);
    return defined != nullptr && !defined->isMissing && defined->group == entry / pattern::ofGroup(0) - 1;
}

} // namespace tileweld
