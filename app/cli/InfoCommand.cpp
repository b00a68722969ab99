#include "cli/Console.h"
#include "cli/MapInput.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/export/Quoting.h"

#include <chrono>
#include <utility>

namespace tileweld::cli {
namespace {

using Figures = std::vector<std::pair<std::string, std::string>>;

/// Since `start`, which moves on to now.
std::string lapMilliseconds(std::chrono::steady_clock::time_point& start)
{
    const auto now = std::chrono::steady_clock::now();
    const auto lap = std::chrono::round<std::chrono::microseconds>(now - std::exchange(start, now));
    return formatNumber(static_cast<double>(lap.count()) / 1000);
}

Figures figuresOf(const OutlineTotals& totals)
{
    return {{"polygons", std::to_string(totals.polygons)},
            {"holes", std::to_string(totals.holes)},
            {"vertices", std::to_string(totals.vertices)},
            {"lines", std::to_string(totals.lines)},
            {"area", formatNumber(totals.area)}};
}

std::string jsonMembers(const Figures& figures)
{
    std::string text;
    for (const auto& [name, value] : figures) {
        text += (text.empty() ? "\"" : ", \"") + name;
        text += "\": " + value;
    }
    return text;
}

std::string infoAsJson(const Figures& figures, const Outlines& outlines)
{
    std::string text = '{' + jsonMembers(figures) + ",\n \"groups\": [";
    for (const GroupOutline& group : outlines) {
        text += &group == outlines.data() ? "{" : ",\n            {";
        text += jsonMembers({{"name", jsonString(group.name)}, {"sensor", group.sensor ? "true" : "false"}});
        text += ", " + jsonMembers(figuresOf(totalsOf(group))) + '}';
    }
    return text + "]}\n";
}

std::string infoAsText(const Figures& figures, const Outlines& outlines)
{
    std::string text;
    for (const auto& [name, value] : figures) {
        text += name + ": ";
        text += value + '\n';
    }
    for (const GroupOutline& group : outlines) {
        text += "group " + inQuotes(group.name) + (group.sensor ? ": senses" : ": blocks");
        for (const auto& [name, value] : figuresOf(totalsOf(group))) {
            text += ", " + name;
            text += ' ' + value;
        }
        text += '\n';
    }
    return text;
}

class InfoCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_input.declare(arguments);
        arguments.addFlag("--json", m_asJson, "Print one JSON object");
    }

    int run() override
    {
        auto start = std::chrono::steady_clock::now();
        const Map map = m_input.load();
        const std::string loadMs = lapMilliseconds(start);
        const Collision collision = merge(map);
        const Outlines outlines = traceOutlines(collision);
        const std::string mergeMs = lapMilliseconds(start);

        Figures figures{{"tiles", std::to_string(map.tileCount())},
                        {"shapes", std::to_string(collision.shapeCount)}};
        std::ranges::move(figuresOf(totalsOf(outlines)), std::back_inserter(figures));
        figures.insert(figures.end(), {{"loadMs", loadMs}, {"mergeMs", mergeMs}});
        printResult(m_asJson ? infoAsJson(figures, outlines) : infoAsText(figures, outlines));
        return exitDone;
    }

private:
    MapInput m_input;
    bool m_asJson = false;
};

} // namespace

CommandEntry infoCommand()
{
    return {"info",
            "Print the counts, area and timings of a map's collision",
            {"level.tmx", "world.ldtk --level Cave --json"},
            std::make_unique<InfoCommand>()};
}

} // namespace tileweld::cli
