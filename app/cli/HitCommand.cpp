#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/query/Queries.h"

namespace tileweld::cli {
namespace {

class HitCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addNumber("X", "", m_x, "In pixels, to the right");
        arguments.addNumber("Y", "", m_y, "In pixels, downwards");
        arguments.addNumber("--radius", "R", m_radius,
                            "Test a circle of R pixels. Touching counts, and lines are hit too");
    }

    int run() override
    {
        if (m_radius && *m_radius < 0) {
            throw Error({{}, "--radius", "give a number of pixels from 0 up"});
        }
        const Collision collision = merge(m_input.load());
        const Vec2 point{*m_x, *m_y};
        const std::vector<std::string> groups =
            m_radius ? groupsTouching(collision, Circle{point, *m_radius}) : collision.groupsAt(point);
        std::string answer = groups.empty() ? "miss" : "hit";
        for (const std::string& group : groups) {
            const std::string quoted = inQuotes(group);
            const bool isOneWord = quoted.size() == group.size() + 2 && group.find(' ') == std::string::npos;
            answer += ' ' + (isOneWord ? group : quoted);
        }
        printResult(answer + '\n');
        return exitDone;
    }

private:
    MapInput m_input;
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
