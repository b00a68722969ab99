#include "tileweld/weld/Dots.h"

#include "tileweld/base/Text.h"

#include <set>

namespace tileweld {

std::optional<DotMask> parseDots(std::string_view text)
{
    constexpr std::string_view pattern = "111/111/111";
    text = trimmed(text);
    if (text.size() != pattern.size()) {
        return std::nullopt;
    }
    DotMask dots = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] != pattern[index] && (text[index] != '0' || pattern[index] != '1')) {
            return std::nullopt;
        }
        dots |= text[index] == '1' ? 1U << (index - index / 4) : 0;
    }
    return dots;
}

std::vector<std::vector<Vec2>> dotOutlines(DotMask dots, Vec2 size)
{
    std::set<std::pair<int, int>> edges;
    for (const int topLeft : {0, 1, 3, 4}) {
        std::vector<int> window{topLeft, topLeft + 1, topLeft + 4, topLeft + 3};
        std::erase_if(window, [dots](int dot) { return (dots >> dot & 1) == 0; });
        for (std::size_t index = 0; window.size() >= 3 && index < window.size(); ++index) {
            const int next = window[(index + 1) % window.size()];
            if (edges.erase({next, window[index]}) == 0) {
                edges.emplace(window[index], next);
            }
        }
    }
    // Windows that touch make one ring, which the even-odd rule fills rightly. Taken apart at random, the
    // four corners of "111/101/111" could give a square and a diamond.
    std::vector<std::vector<Vec2>> rings;
    while (!edges.empty()) {
        std::vector<int> walk{edges.begin()->first};
        for (std::size_t place = 0; place < walk.size(); ++place) {
            auto end = place;
            for (auto edge = edges.lower_bound({walk[end], 0});
                 edge != edges.end() && edge->first == walk[end]; edge = edges.lower_bound({walk[end], 0})) {
                walk.insert(walk.begin() + static_cast<std::ptrdiff_t>(++end),
                            edges.extract(edge).value().second);
            }
        }
        std::transform(walk.begin() + 1, walk.end(), std::back_inserter(rings.emplace_back()),
                       [size](int dot) { return dotPosition(dot, size); });
    }
    return rings;
}

} // namespace tileweld
