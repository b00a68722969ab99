#include "Console.h"
#include "MapInput.h"
#include "Merger.h"
#include "Text.h"

namespace tileweld::cli {
namespace {

class HitCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addNumber("X", "", m_x, "In pixels, to the right");
        arguments.addNumber("Y", "", m_y, "In pixels, downwards");
    }

    int run() override
    {
        const std::vector<std::string> groups = merge(m_input.load()).groupsAt({*m_x, *m_y});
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
};

} // namespace

CommandEntry hitCommand()
{
    return {"hit",
            "Print `hit` and the groups at a point, or `miss`",
            {"level.tmx 120 -48.5", "level.tmx 120 300 --solid Walls"},
            std::make_unique<HitCommand>()};
}

} // namespace tileweld::cli
