#include "tileweld/rules/automap/RuleMap.h"

#include "tileweld/base/DisjointSets.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/model/Remaps.h"
#include "tileweld/rules/automap/Areas.h"
#include "tileweld/rules/automap/RuleCompiler.h"

namespace tileweld::automap {
namespace {

/// What the tile layers and object layers among these hold.
CellRegion cellsUsedBy(const std::vector<const Layer*>& layers, const Map& map, RuleCompiler& compiler)
{
    std::vector<CellRun> runs;
    const auto add = [&](const CellRegion& cells) {
        runs.insert(runs.end(), cells.runs().begin(), cells.runs().end());
    };
    for (const Layer* layer : layers) {
        if (const auto* tiles = layer->as<TileLayer>()) {
            compiler.spend(tiles->cells.tileCount());
            add(CellRegion::usedIn(tiles->cells));
            continue;
        }
        for (const Shared<MapObject>& object : *layer->as<ObjectLayer>()->objects) {
            const CellRect cells = cellsOfObject(map, object);
            compiler.spend(areaOf(cells));
            add(CellRegion::rectangle(cells));
        }
    }
    return CellRegion(std::move(runs));
}

std::vector<const Layer*> markersOr(const std::vector<const Layer*>& markers,
                                    const std::vector<RuleLayer>& content)
{
    std::vector<const Layer*> layers(content.size());
    std::ranges::transform(content, layers.begin(), &RuleLayer::layer);
    return markers.empty() ? layers : markers;
}

CellRect boundsOfRule(const Rule& rule)
{
    return rule.inputBox.united(rule.outputCells.bounds());
}

/// A rule with only its cells for each piece of both together. Cells that touch at a corner are of one piece.
std::vector<Rule> piecesOf(const CellRegion& input, const CellRegion& output)
{
    const std::vector<CellRun> runs = unionOf(input, output).runs();
    DisjointSets sets(runs.size());
    for (std::uint32_t index = 0, above = 0; index < runs.size(); ++index) {
        const CellRun& run = runs[index];
        while (std::pair(runs[above].y, runs[above].right) < std::pair(run.y - 1, run.left)) {
            ++above;
        }
        for (std::uint32_t other = above; runs[other].y < run.y && runs[other].left <= run.right; ++other) {
            sets.unite(index, other);
        }
    }

    std::vector<Rule> pieces(sets.numberSets());
    for (const auto& [region, member] :
         {std::pair(&input, &Rule::inputCells), {&output, &Rule::outputCells}}) {
        std::vector<std::vector<CellRun>> parts(pieces.size());
        std::uint32_t holder = 0;
        for (const CellRun& run : region->runs()) {
            while (runs[holder].y < run.y || runs[holder].right < run.right) {
                ++holder;
            }
            parts[sets.numberOf(holder)].push_back(run);
        }
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            pieces[index].*member = CellRegion(std::move(parts[index]));
        }
    }
    for (Rule& piece : pieces) {
        piece.inputBox = piece.inputCells.bounds();
    }
    std::ranges::stable_sort(pieces, {}, [](const Rule& piece) {
        const CellRect bounds = boundsOfRule(piece);
        return Cell{bounds.left, bounds.top};
    });
    return pieces;
}

void findRules(RuleMap& ruleMap, RuleCompiler& compiler)
{
    const RuleLayers& layers = ruleMap.layers;
    for (Rule& piece :
         piecesOf(cellsUsedBy(markersOr(layers.inputRegions, layers.inputs), *ruleMap.map, compiler),
                  cellsUsedBy(markersOr(layers.outputRegions, layers.outputs), *ruleMap.map, compiler))) {
        if (piece.inputCells.isEmpty() || piece.outputCells.isEmpty()) {
            ruleMap.mistakes.warn(piece.inputCells.isEmpty()
                                      ? "this output touches no input, so it is no rule"
                                      : "this input touches no output, so it is no rule",
                                  nullptr, boundsOfRule(piece));
        } else if (std::max(piece.inputBox.width(), piece.inputBox.height()) > limits::ruleInputSide) {
            ruleMap.mistakes.fail("this rule's input is too large; the limit is " +
                                      std::to_string(limits::ruleInputSide) + " cells a side",
                                  nullptr, piece.inputBox);
        } else {
            piece.options = ruleMap.options.defaults;
            ruleMap.rules.push_back(std::move(piece));
        }
    }
}

void applyOptionRectangles(RuleMap& ruleMap, const Layer& layer, Progress* progress)
{
    std::vector<CellRect> bounds(ruleMap.rules.size());
    std::ranges::transform(ruleMap.rules, bounds.begin(), boundsOfRule);
    for (const Shared<MapObject>& object : *layer.as<ObjectLayer>()->objects) {
        Progress::report(progress, 0);
        const CellRect cells = cellsOfObject(*ruleMap.map, object);
        if (object->shape != ObjectShape::Rectangle || object->rotation != 0) {
            ruleMap.mistakes.warn("only an unrotated rectangle sets options", &layer, cells);
            continue;
        }
        Properties properties = object->properties;
        if (object->objectTemplate) {
            const Properties& inherited = object->objectTemplate->object.properties;
            properties.insert(properties.end(), inherited.begin(), inherited.end());
        }
        Mistakes repeated({});
        Mistakes* mistakes = &ruleMap.mistakes;
        for (std::size_t index = 0; index < bounds.size(); ++index) {
            if (bounds[index].intersected(cells) == bounds[index]) {
                overrideOptions(ruleMap.rules[index].options, properties, layer, cells,
                                *std::exchange(mistakes, &repeated));
            }
        }
        if (mistakes != &repeated) {
            ruleMap.mistakes.warn("no rule lies wholly within this rectangle, so it sets nothing", &layer,
                                  cells);
        }
    }
}

} // namespace

RuleMap::RuleMap(const RuleSource& source, Progress* progress) : map(source.map), mistakes(map->place())
{
    for (const Message& warning : source.warnings) {
        mistakes.add({warning});
    }
    if (source.failure) {
        mistakes.add({*source.failure, true});
        return;
    }
    layers = RuleLayers(*map, mistakes);
    options = mapOptionsOf(map->properties, layers.isLegacy(), mistakes);
    for (const int index : tilesetsLeftBehind(*map)) {
        mistakes.fail("the tiles of " + inQuotes(map->tilesets[index].tileset->name) +
                      " were remapped without this rule map; open it in the editor, which offers the repair");
    }
    try {
        RuleCompiler compiler(*this);
        findRules(*this, compiler);
        for (const Layer* layer : layers.options) {
            applyOptionRectangles(*this, *layer, progress);
        }
        for (Rule& rule : rules) {
            Progress::report(progress, 0);
            compiler.compile(rule);
        }
    } catch (const Error& error) {
        rules.clear();
        mistakes.fail(error.message().cause);
    }
}

std::vector<RuleMap> ruleMapsOf(std::span<const RuleSource> sources, Progress* progress)
{
    std::vector<std::optional<RuleMap>> made(sources.size());
    parallelFor(sources.size(),
                [&](std::size_t index, int) { made[index].emplace(sources[index], progress); });
    std::vector<RuleMap> ruleMaps;
    ruleMaps.reserve(made.size());
    for (std::optional<RuleMap>& ruleMap : made) {
        ruleMaps.push_back(std::move(*ruleMap));
    }
    return ruleMaps;
}

} // namespace tileweld::automap
