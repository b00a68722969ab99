#include "cli/Command.h"
#include "cli/Console.h"
#include "cli/LdtkOutput.h"
#include "cli/MapInput.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/export/Export.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/RuleSources.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/FileRole.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/model/Remaps.h"
#include "tileweld/rules/autolayer/Follow.h"
#include "tileweld/rules/automap/Automap.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tileweld::cli {
namespace {

/// Returns how many of them have an error.
std::size_t printMistakes(const std::vector<automap::RuleMap>& ruleMaps)
{
    std::size_t broken = 0;
    for (const automap::RuleMap& ruleMap : ruleMaps) {
        for (const automap::Mistake& mistake : ruleMap.mistakes.all()) {
            if (mistake.isError) {
                printError(mistake.message);
            } else {
                printWarnings({mistake.message});
            }
        }
        broken += ruleMap.mistakes.hasError() ? 1 : 0;
    }
    return broken;
}

class AutomapCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPath("IN", "", m_input, "A Tiled map (.tmx, .tmj, .json) or an LDtk project");
        arguments.addPath("-o,--output", "OUT", m_output, "The map or project to write, which may be IN");
        arguments.require("--output");
        arguments.addPath(
            "--rules", "FILE", m_rules,
            "A list of rule maps, or one rule map; by default rules.txt\nbeside the map, else the project's");
        arguments.addNumber(
            "--seed", "N", m_seed,
            "For random choices; by default the map's automap_seed, else 0,\nor each LDtk layer's own");
        m_source.declare(arguments);
    }

    int run() override
    {
        if (m_seed && (*m_seed != std::floor(*m_seed) || *m_seed < 0 ||
                       *m_seed > std::numeric_limits<std::uint32_t>::max())) {
            throw Error({.place = "--seed", .cause = "give a whole number from 0 to 4294967295"});
        }
        if (isWorldFile(m_input)) {
            throw Error({m_input, "", "a world is not automapped; give each of its maps"});
        }
        if (isLdtkName(m_input) || roleOf(m_input, diskFiles()) == FileRole::LdtkProject) {
            return automapLdtkProject();
        }
        return automapTiledMap(readMap(m_input, m_source.options()));
    }

private:
    int automapLdtkProject() const
    {
        if (!m_rules.empty()) {
            throw Error({m_input, "--rules", "an LDtk project has its own rules"});
        }
        if (!isLdtkName(m_output) && m_output.extension() != m_input.extension()) {
            throw Error(
                {m_output, "",
                 "the name of an LDtk project must end in .ldtk; convert makes a Tiled map of a level"});
        }
        rewriteLdtk(m_input, m_output, m_source.options(), [this](Map& level) {
            addMissingLayers(level);
            for (Layer& layer : level.layers) {
                if (m_seed && layer.ldtk && layer.ldtk->definition->hasRules()) {
                    layer.ldtk->seed = static_cast<int>(std::fmod(*m_seed, layerSeedCount));
                }
            }
            redrawAutoLayers(level);
        });
        return exitDone;
    }

    RuleList ruleListFor(const Map& map) const
    {
        const ProjectFile* project = map.tiledProject();
        const std::filesystem::path file =
            !m_rules.empty() ? io::absolutePath(m_rules)
                             : findRulesFile(map.path, project != nullptr ? project->path : "", diskFiles());
        if (file.empty()) {
            throw Error({map.path, "",
                         "there is no rules.txt beside the map, and no Tiled project names an "
                         "automappingRulesFile; name the rules with --rules"});
        }
        RuleList list = readRuleList(file, diskFiles());
        printWarnings(list.warnings);
        if (!list.errors.empty()) {
            std::for_each(list.errors.begin(), list.errors.end() - 1, printError);
            throw Error(list.errors.back());
        }
        if (list.ruleMapsFor(map.path).empty()) {
            printWarnings({{file, "", "it lists no rule map for " + inQuotes(toUtf8(map.path.filename()))}});
        }
        return list;
    }

    int automapTiledMap(LoadedMap loaded) const
    {
        Map& map = loaded.map;
        printWarnings(loaded.warnings);
        for (const MissingFile& missing : loaded.missing) {
            // No rule would find its tiles, so the result would be wrong.
            if (missing.kind == FileKind::Tileset) {
                throw Error(missing.message);
            }
            printWarnings({missing.message});
        }
        catchUpWhereUnaffected(map);
        if (const std::vector<int> behind = tilesetsLeftBehind(map); !behind.empty()) {
            throw Error(
                {map.path, "tileset " + inQuotes(map.tilesets[behind.front()].tileset->name),
                 "it was remapped without this map; open that in the editor, which offers the repair"});
        }

        const RuleList list = ruleListFor(map);
        ReadOptions options = m_source.options();
        options.knownFiles = loaded.sourceFiles;
        const std::vector<automap::RuleSource> sources = readRuleSources(list.ruleMapsFor(map.path), options);
        std::error_code ignored;
        const bool isInPlace = std::filesystem::equivalent(map.path, m_output, ignored);
        if (!isInPlace) {
            std::vector<std::filesystem::path> inputs = loaded.sourceFiles;
            inputs.insert(inputs.end(), list.files.begin(), list.files.end());
            std::ranges::transform(list.entries, std::back_inserter(inputs), &RuleList::Entry::file);
            for (const automap::RuleSource& source : sources) {
                inputs.insert(inputs.end(), source.files.begin(), source.files.end());
            }
            refuseToOverwriteInput(m_output, map, inputs);
        }

        const std::vector<automap::RuleMap> ruleMaps = automap::ruleMapsOf(sources);
        const std::size_t broken = printMistakes(ruleMaps);
        if (broken > 0 && (isInPlace || broken == ruleMaps.size())) {
            throw Error({m_output, "",
                         broken == ruleMaps.size() ? "not written, since no rule map can run"
                                                   : "not replaced, since only some of the rule maps can "
                                                     "run; give another OUT to see their result"});
        }
        automap::runRules(map, ruleMaps,
                          {.seed = m_seed ? static_cast<std::uint32_t>(*m_seed) : automap::seedOf(map)});
        const SerializedFile file = serializeMap(map, m_output);
        writeFileAtomically(m_output, file.bytes);
        printWarnings(file.warnings);
        return broken > 0 ? exitFoundProblems : exitDone;
    }

    std::filesystem::path m_input;
    std::filesystem::path m_output;
    std::filesystem::path m_rules;
    std::optional<double> m_seed;
    SourceFlags m_source;
};

} // namespace

CommandEntry automapCommand()
{
    return {"automap",
            "Run Tiled's automapping over a map, or an LDtk project's rules",
            {"sketch.tmx -o level.tmx", "level.tmx -o level.tmx --rules rules/cave.txt --seed 7",
             "world.ldtk -o world.ldtk"},
            std::make_unique<AutomapCommand>()};
}

} // namespace tileweld::cli
