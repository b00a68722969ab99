#include "cli/Command.h"
#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/analysis/reach/Routes.h"
#include "tileweld/base/DisjointSets.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/model/CharacterMeasures.h"

#include <map>

namespace tileweld::cli {
namespace {

std::string jsonPair(Vec2 point)
{
    return '[' + roundedText(point.x) + ',' + roundedText(point.y) + ']';
}

std::string jsonPairs(const std::vector<Vec2>& points)
{
    return '[' + joined(points, ",", jsonPair) + ']';
}

/// What there is to say of one goal.
struct GoalVerdict {
    const reach::Goal* goal;
    std::optional<reach::Route> route;
    std::optional<reach::Miss> miss;

    std::string text() const
    {
        const std::string subject =
            goal->label + (goal->key.empty() ? "" : " at " + reach::pointText(goal->position));
        if (!route) {
            return subject + " is out of reach" + (miss ? ": " + reach::describe(*miss) : "") + '\n';
        }
        return subject + " is reachable in " + formatNumber(std::round(route->seconds * 10) / 10) + " s" +
               (route->stages.empty() ? "" : ": ") +
               listed(route->stages, [](const reach::Stage& stage) { return nameOf(stage.gait); }) + '\n';
    }

    std::string json() const
    {
        const auto stageOf = [](const reach::Stage& stage) {
            return "{\"move\": " + jsonString(nameOf(stage.gait)) +
                   ", \"start\": " + jsonPair(stage.track.front()) +
                   ", \"end\": " + jsonPair(stage.track.back()) + '}';
        };
        return "{\"name\": " + jsonString(goal->name) + ", \"id\": " + std::to_string(goal->objectId) +
               ", \"level\": " + jsonString(goal->level) + ", \"x\": " + roundedText(goal->position.x) +
               ", \"y\": " + roundedText(goal->position.y) +
               (route ? R"(, "reachable": true, "seconds": )" + roundedText(route->seconds) +
                            ", \"route\": [" + listed(route->stages, stageOf) + ']'
                      : R"(, "reachable": false)" +
                            (miss ? ", \"miss\": " + jsonString(reach::describe(*miss)) : "")) +
               '}';
    }
};

/// The floors, and then the ladders, each of which stands for all the holds that follow each other on it.
std::string floorsAndLinksAsJson(const reach::Reach& found)
{
    const reach::Terrain& terrain = *found.terrain;
    DisjointSets places(terrain.footholdCount());
    for (auto hold = static_cast<std::uint32_t>(terrain.floors.size()); hold < terrain.footholdCount();
         ++hold) {
        for (const reach::Link& link : found.exits[hold].links) {
            if (link.gait == reach::Gait::Climb && link.target >= terrain.floors.size() &&
                link.target < terrain.footholdCount() && found.access[hold] == found.access[link.target]) {
                places.unite(hold, link.target);
            }
        }
    }
    std::vector<std::vector<Vec2>> points(places.numberSets());
    std::vector<reach::Access> access(points.size());
    std::map<std::pair<std::uint32_t, std::uint32_t>, const reach::Link*> links;
    for (std::uint32_t foothold = 0; foothold < terrain.footholdCount(); ++foothold) {
        const std::uint32_t place = places.numberOf(foothold);
        std::ranges::copy(terrain.pointsOf(foothold), std::back_inserter(points[place]));
        access[place] = found.access[foothold];
        for (const reach::Link& link : found.exits[foothold].links) {
            if (link.target < terrain.footholdCount() && places.numberOf(link.target) != place) {
                const reach::Link*& quickest = links[{place, places.numberOf(link.target)}];
                quickest = quickest != nullptr && quickest->seconds <= link.seconds ? quickest : &link;
            }
        }
    }
    std::string text = "\"floors\": [";
    for (std::size_t place = 0; place < points.size(); ++place) {
        const bool isLadder = place >= terrain.floors.size();
        text += std::string(place > 0 ? "," : "") +
                "\n  {\"kind\": " + jsonString(isLadder ? "ladder" : "floor") +
                ", \"access\": " + jsonString(nameOf(access[place])) + ", \"points\": " +
                jsonPairs(isLadder ? reach::Zone(points[place]).corners() : points[place]) + '}';
    }
    return text + "],\n \"links\": [" +
           joined(links, ",",
                  [](const auto& entry) {
                      const auto& [ends, link] = entry;
                      return "\n  {\"from\": " + std::to_string(ends.first) +
                             ", \"to\": " + std::to_string(ends.second) +
                             ", \"move\": " + jsonString(nameOf(link->gait)) +
                             ", \"start\": " + jsonPair(link->from) + ", \"end\": " + jsonPair(link->to) +
                             ", \"seconds\": " + roundedText(link->seconds) + '}';
                  }) +
           ']';
}

std::string reachAsJson(const reach::Reach& found, const std::vector<GoalVerdict>& verdicts)
{
    const auto figureOf = [settings = found.figures.settings()](const CharacterMeasure& measure) {
        return jsonString(measure.name) + ": " + formatNumber(*(settings.*measure.member));
    };
    return "{\"format\": \"tileweld-reach\", \"version\": 1,\n \"character\": {" +
           listed(characterMeasures, figureOf) + "},\n \"start\": " + jsonPair(found.start->feet) +
           ",\n \"goals\": [" + joined(verdicts, ",\n  ", &GoalVerdict::json) + "],\n " +
           floorsAndLinksAsJson(found) + "}\n";
}

std::string reachAsText(const reach::Reach& found, const std::vector<GoalVerdict>& verdicts)
{
    const auto floorsThatAre = [&](reach::Access access) {
        return std::to_string(
            std::ranges::count(std::span(found.access).first(found.terrain->floors.size()), access));
    };
    return "floors from " + reach::pointText(found.start->feet) + ": " +
           floorsThatAre(reach::Access::Reachable) + " reachable, " + floorsThatAre(reach::Access::Trap) +
           " in traps, " + floorsThatAre(reach::Access::OutOfReach) + " out of reach\n" +
           joined(verdicts, "", &GoalVerdict::text);
}

class ReachCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPoint("--from", m_question.from,
                           "The middle of the character's feet; by default the start object");
        arguments.addPoint("--to", m_question.to, "A point that it must touch, besides the goals");
        arguments.addText("--character", "NAME=N,...", m_character,
                          "Figures in place of the project's:\n" +
                              listed(characterMeasures, &CharacterMeasure::name));
        arguments.addFlag("--json", m_asJson, "Print the goals, the floors and the links between them");
        m_input.declare(arguments);
    }

    int run() override
    {
        try {
            m_question.character =
                m_character.empty() ? CharacterSettings() : reach::parseCharacter(m_character);
        } catch (const Error& error) {
            throw Error({.place = "--character", .cause = error.message().cause});
        }
        const Shared<Map> map = m_input.load();
        if (!m_question.from && !reach::startOf(*map)) {
            throw Error({map->path, "", std::string(reach::noStartText) + "; add one, or give --from X Y"});
        }
        reach::Reach found;
        std::vector<GoalVerdict> verdicts;
        showingProgress("Trying the jumps", [&](Progress* progress) {
            found = reach::Analyser().reachOf(map, m_question, progress);
            if (!found.start) {
                throw Error({map->path, "", found.obstacle});
            }
            std::size_t misses = 0;
            for (std::uint32_t index = 0; index < found.goals.size(); ++index) {
                const std::uint32_t target = found.startIndex() + index;
                verdicts.push_back({&found.goals[index], reach::routeTo(found, target, {}, progress)});
                if (!verdicts.back().route && ++misses <= reach::mostExplainedMisses) {
                    verdicts.back().miss = reach::nearestMiss(found, target, progress);
                }
            }
        });
        if (found.exits.back().links.empty()) {
            printWarnings({{map->path, "", "from the start, the character finds nothing to land on"}});
        }
        printResult(m_asJson ? reachAsJson(found, verdicts) : reachAsText(found, verdicts));
        return std::ranges::all_of(verdicts,
                                   [](const GoalVerdict& verdict) { return verdict.route.has_value(); })
                   ? exitDone
                   : exitFoundProblems;
    }

private:
    MapInput m_input;
    reach::Question m_question;
    std::string m_character;
    bool m_asJson = false;
};

} // namespace

CommandEntry reachCommand()
{
    return {"reach",
            "Say where a jumping character can get to; exit 1 if a goal is out of reach",
            {"game.world", "level.tmx --from 40 320 --to 600 96 --character width=12,jumpHeight=56"},
            std::make_unique<ReachCommand>()};
}

} // namespace tileweld::cli
