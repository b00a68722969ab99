#include "cli/Command.h"
#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/navigation/FreeSpace.h"
#include "tileweld/navigation/PathFinder.h"

namespace tileweld::cli {
namespace {

class PathCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addNumber("X1", "", m_places[0], "Of the start, in pixels");
        arguments.addNumber("Y1", "", m_places[1], "Of the start");
        arguments.addNumber("X2", "", m_places[2], "Of the end");
        arguments.addNumber("Y2", "", m_places[3], "Of the end");
        arguments.addNumber("--radius", "R", m_radius, "Of the agent, in pixels");
        arguments.require("--radius");
    }

    int run() override
    {
        checkRadius(*m_radius);
        const Map map = m_input.load();
        NavPath path;
        showingProgress("Finding the way", [&](Progress* progress) {
            path = PathFinder(std::make_shared<const NavMesh>(navMeshOf(map, *m_radius, progress)))
                       .find({*m_places[0], *m_places[1]}, {*m_places[2], *m_places[3]}, progress);
        });
        if (path.outcome != NavPath::Outcome::Found) {
            printMessage("there is no way for a radius of " + formatNumber(*m_radius) + " px: " +
                         (path.outcome == NavPath::Outcome::CutOff
                              ? "the end is cut off from the start"
                              : std::string(path.outcome == NavPath::Outcome::StartIsBlocked ? "the start"
                                                                                             : "the end") +
                                    " is inside a wall, too near one, or off the map"));
            return exitFoundProblems;
        }
        const auto pairOf = [](Vec2 point) {
            return '[' + formatNumber(point.x) + ',' + formatNumber(point.y) + ']';
        };
        printResult("{\"length\": " + formatNumber(path.length) + ", \"points\": [" +
                    joined(path.points, ",", pairOf) + "]}\n");
        return exitDone;
    }

private:
    MapInput m_input;
    std::array<std::optional<double>, 4> m_places;
    std::optional<double> m_radius;
};

} // namespace

CommandEntry pathCommand()
{
    return {"path",
            "Print the shortest way across a top-down map; exit 1 if there is none",
            {"level.tmx 40 40 600 320 --radius 6"},
            std::make_unique<PathCommand>()};
}

} // namespace tileweld::cli
