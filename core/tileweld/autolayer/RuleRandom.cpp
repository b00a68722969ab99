#include "tileweld/autolayer/RuleRandom.h"

namespace tileweld {
namespace {

// The header defines its table, which must not clash with a game's own libnoise.
#include <array>
#include <vectortable.h>

double noiseOctave(std::int64_t seed, double u, double v)
{
    constexpr std::int64_t period = 50;
    constexpr double gradientLength = 2.12;
    const auto i = static_cast<std::int64_t>(u);
    const auto j = static_cast<std::int64_t>(v);
    const auto wrappedPair = [](std::int64_t place) {
        const std::int64_t rest = place % period;
        const std::int64_t first = rest < 0 ? rest + period : rest;
        return std::array{first, first + 1 == period ? 0 : first + 1};
    };
    const std::array columns = wrappedPair(i);
    const std::array rows = wrappedPair(j);
    const auto at = [&](std::int64_t x, std::int64_t y) {
        const std::int64_t mixed =
            1013 * seed + 1619 * columns[x == i ? 0 : 1] + 31337 * rows[y == j ? 0 : 1];
        const double* gradient = &noise::g_randomVectors[((mixed ^ (mixed >> 8)) & 255) * 4];
        return gradient[0] * gradientLength * (u - static_cast<double>(x)) +
               gradient[1] * gradientLength * (v - static_cast<double>(y));
    };
    const auto mix = [](double from, double to, double t) {
        return from + t * t * t * (t * (t * 6 - 15) + 10) * (to - from);
    };
    const double across = u - static_cast<double>(i);
    return mix(mix(at(i, j), at(i + 1, j), across), mix(at(i, j + 1), at(i + 1, j + 1), across),
               v - static_cast<double>(j));
}

} // namespace

double ruleNoise(std::int64_t seed, double u, double v, int octaves)
{
    double sum = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        const double scale = 1 << octave;
        sum += noiseOctave(seed + octave, u * scale, v * scale) / scale;
    }
    return sum;
}

} // namespace tileweld
