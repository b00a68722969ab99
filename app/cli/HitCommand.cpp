#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/analysis/setup/Explanation.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/query/Queries.h"
#include <set>
#include <utility>

namespace tileweld::cli {
namespace {

std::string reasonsAt(const Map& map, Vec2 point, const std::vector<std::string>& groups)
{
    // A shape may reach the point from another cell.
    const SourceIndex index(map);
    std::vector<Source> sources;
    for (const std::string& group : groups) {
        std::ranges::copy(index.sourcesAt(group, point), std::back_inserter(sources));
    }
    std::ranges::copy(thingsAt(index.map(), point), std::back_inserter(sources));
    std::string text;
    std::set<std::string> named;
    for (const Source& source : sources) {
        if (const std::string name =
                (map.isWorld() && source.layer != nullptr ? "level " + inQuotes(source.map->name()) + ", "
                                                          : "") +
                nameOf(*source.map, source);
            named.insert(name).second) {
            text += name + ':';
            for (const char* separator = " "; const std::string& line : explanationOf(*source.map, source)) {
                text.append(std::exchange(separator, "  ")).append(line).append("\n");
            }
        }
    }
    return sources.empty() ? "no tile or object is there\n" : text;
}

class HitCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addNumber("X", "", m_x, "In pixels, to the right");
        arguments.addNumber("Y", "", m_y, "In pixels, downwards");
        arguments.addNumber("--radius", "R", m_radius,
                            "Test a circle of R pixels. Touching counts, and lines are hit too");
        arguments.addFlag("--why", m_explains,
                          "Say for each tile and object there what made it collide, or not");
    }

    int run() override
    {
        if (m_radius && *m_radius < 0) {
            throw Error({{}, "--radius", "give a number of pixels from 0 up"});
        }
        const Map map = m_input.load();
        const Collision collision = merge(map);
        const Vec2 point{*m_x, *m_y};
        const std::vector<std::string> groups =
            m_radius ? groupsTouching(collision, Circle{point, *m_radius}) : collision.groupsAt(point);
        std::string answer = groups.empty() ? "miss" : "hit";
        for (const std::string& group : groups) {
            const std::string quoted = inQuotes(group);
            const bool isOneWord = quoted.size() == group.size() + 2 && group.find(' ') == std::string::npos;
            answer += ' ' + (isOneWord ? group : quoted);
        }
        printResult(answer + '\n' + (m_explains ? reasonsAt(map, point, groups) : ""));
        return exitDone;
    }

private:
    MapInput m_input;
    bool m_explains = false;
    std::optional<double> m_x;
    std::optional<double> m_y;
    std::optional<double> m_radius;
};

} // namespace

CommandEntry hitCommand()
{
    return {"hit",
            "Print `hit` and the groups at a point or in a circle, or `miss`",
            {"level.tmx 120 -48.5", "level.tmx 120 300 --solid Walls"},
            std::make_unique<HitCommand>()};
}

} // namespace tileweld::cli
