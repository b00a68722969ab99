#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/analysis/problems/UnreachedGoals.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/EdgeLimits.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/export/Quoting.h"

namespace tileweld::cli {
namespace {

std::string problemsAsJson(const std::vector<Problem>& problems)
{
    std::string text;
    for (const Problem& problem : problems) {
        const Vec2 first = problem.places.front().middle();
        text.append(text.empty() ? "" : ",\n ")
            .append("{\"kind\": ")
            .append(jsonString(nameOf(problem.kind)));
        text.append(", \"message\": ").append(jsonString(problem.message));
        text.append(", \"x\": ").append(roundedText(first.x));
        text.append(", \"y\": ").append(roundedText(first.y));
        text.append(", \"count\": ").append(std::to_string(problem.count));
        text.append(", \"note\": ").append(isNote(problem.kind) ? "true}" : "false}");
    }
    return '[' + text + "]\n";
}

std::string problemsAsText(const std::vector<Problem>& problems)
{
    std::string text;
    for (const Problem& problem : problems) {
        const Vec2 first = problem.places.front().middle();
        text.append(isNote(problem.kind) ? "note" : "problem").append(" at (").append(roundedText(first.x));
        text.append(", ").append(roundedText(first.y)).append("): ").append(problem.message);
        text.append(" [").append(nameOf(problem.kind)).append("]\n");
    }
    return text;
}

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addFlag("--json", m_asJson, "Print one JSON array");
        arguments.addFlag("--strict", m_isStrict, "Exit 1 for notes too");
        arguments.addText("--format", "F", m_target.format,
                          "Find the edges that are too short for this export format.\n"
                          "By default, for the exports that the map has saved");
        arguments.suggest("--format", exportFormats(), &ExportFormat::name);
        arguments.addNumber("--pixels-per-unit", "N", m_target.pixelsPerUnit,
                            "With --format: how many pixels make one of the engine's units");
        m_input.declare(arguments);
    }

    int run() override
    {
        if (m_target.pixelsPerUnit && m_target.format.empty()) {
            throw Error({.cause = "--pixels-per-unit needs an engine: add --format F"});
        }
        checkOptions(m_target);
        const Map map = m_input.load();
        std::vector<ExportOptions> targets(m_target.format.empty() ? 0 : 1, m_target);
        for (const Map* level : map.withLevels()) {
            printWarnings(unknownProblemKinds(*level));
            for (ExportOptions target :
                 m_target.format.empty() ? savedExportsOf(*level) : std::vector<ExportOptions>()) {
                target = {.format = std::string(formatOf(target).name),
                          .shape = target.shape,
                          .simplifyPx = target.simplifyPx,
                          .pixelsPerUnit = target.pixelsPerUnit};
                if (std::ranges::count(targets, target) == 0) {
                    targets.push_back(target);
                }
            }
        }
        std::vector<Problem> problems;
        showingProgress("Checking", [&](Progress* progress) {
            problems = findProblems(map, edgeLimitsOf(targets), progress);
            std::ranges::move(findUnreachedGoals(map, progress), std::back_inserter(problems));
        });
        printResult(m_asJson ? problemsAsJson(problems) : problemsAsText(problems));
        return (m_isStrict ? problems.empty() : std::ranges::all_of(problems, isNote, &Problem::kind))
                   ? exitDone
                   : exitFoundProblems;
    }

private:
    MapInput m_input;
    ExportOptions m_target;
    bool m_asJson = false;
    bool m_isStrict = false;
};

} // namespace

CommandEntry checkCommand()
{
    return {"check",
            "List what in a map's collision will snag a body, and goals out of reach; exit 1 if there is any",
            {"level.tmx", "world.ldtk --level Cave --json", "level.tmx --format box2d --pixels-per-unit 64"},
            std::make_unique<CheckCommand>()};
}

} // namespace tileweld::cli
