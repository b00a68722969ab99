#include "tests/bench/merge/ProbeTimings.h"

#include "tests/bench/merge/OwnTimings.h"
#include "tests/bench/merge/Timing.h"
#include "tileweld/collision/query/Queries.h"

namespace tileweld::bench {

QJsonObject timeProbes(const Map& map, const Collision& collision, const Outlines& outlines, int runs)
{
    constexpr std::size_t probesPerRun = 5000;
    const std::vector<Vec2> points = randomPoints(outlines, probesPerRun * runs);
    QJsonObject figures;
    const auto measure = [&](const QString& name, const auto& isHit) {
        std::vector<double> samples(runs);
        std::int64_t hits = 0;
        for (int run = 0; run < runs; ++run) {
            samples[run] = millisecondsOf([&] {
                hits +=
                    std::ranges::count_if(std::span(points).subspan(run * probesPerRun, probesPerRun), isHit);
            });
        }
        figures[name + "Ns"] = percentile(samples, 0.5) * 1e6 / probesPerRun;
        figures[name + "Share"] = static_cast<double>(hits) / static_cast<double>(points.size());
    };

    const double cell = map.grid.tileWidth;
    measure("circle", [&](Vec2 at) { return touches(collision, Circle{at, cell}); });
    measure("rectangle", [&](Vec2 at) {
        return touches(collision, Bounds{at.x - cell, at.y - cell, at.x + cell, at.y + cell});
    });
    double angle = 0;
    measure("ray", [&](Vec2 at) {
        angle += 1; // Radians, so that no direction comes twice.
        return castRay(collision, {at, at + Vec2{std::cos(angle), std::sin(angle)} * (16 * cell)})
            .has_value();
    });
    return figures;
}

} // namespace tileweld::bench
