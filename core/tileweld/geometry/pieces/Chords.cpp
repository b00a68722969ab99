#include "tileweld/geometry/pieces/Chords.h"

#include "tileweld/geometry/pieces/Cutters.h"

#include <numeric>
#include <span>
#include <utility>

namespace tileweld {
namespace {

constexpr std::uint32_t noChord = ~std::uint32_t{0};

/// For each level chord, the upright ones that it meets. In a round room nearly all meet, so the pairs are
/// not listed. A segment tree over the rows lists each upright chord in a few nodes, by x, and a level chord
/// meets one stretch of each node above its row.
struct ChordCrossings {
    struct Stretch {
        std::uint32_t first;
        std::uint32_t end;
    };
    std::vector<std::uint32_t> uprights; ///< Node after node.
    std::vector<Stretch> stretches;
    std::vector<std::size_t> firstStretches{0}; ///< By level chord.

    ChordCrossings(const std::vector<Segment>& level, const std::vector<Segment>& upright)
    {
        std::vector<Coord> rows(level.size());
        std::ranges::transform(level, rows.begin(), [](const Segment& chord) { return chord.from.y; });
        rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
        const auto leafFrom = [&](Coord y) -> std::size_t {
            return rows.size() + (std::ranges::lower_bound(rows, y) - rows.begin());
        };
        const auto forEachNode = [&](const Segment& chord, const auto& visit) {
            std::size_t end = leafFrom(chord.to.y + 1);
            for (std::size_t first = leafFrom(chord.from.y); first < end; first /= 2, end /= 2) {
                if (first % 2 != 0) {
                    visit(first++);
                }
                if (end % 2 != 0) {
                    visit(--end);
                }
            }
        };
        const auto columnOf = [&](std::uint32_t chord) { return upright[chord].from.x; };

        std::vector<std::uint32_t> starts(2 * rows.size() + 1);
        for (const Segment& chord : upright) {
            forEachNode(chord, [&](std::size_t node) { ++starts[node]; });
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        uprights.resize(starts.back());
        std::vector<std::uint32_t> fromRight(upright.size());
        std::iota(fromRight.begin(), fromRight.end(), 0);
        std::ranges::stable_sort(fromRight, std::greater(), columnOf);
        for (const std::uint32_t chord : fromRight) {
            forEachNode(upright[chord], [&](std::size_t node) { uprights[--starts[node]] = chord; });
        }

        for (const Segment& chord : level) {
            for (std::size_t node = leafFrom(chord.from.y); node > 0; node /= 2) {
                const std::uint32_t* all = uprights.data();
                const std::uint32_t* last = all + starts[node + 1];
                const auto* first =
                    std::ranges::lower_bound(all + starts[node], last, chord.from.x, {}, columnOf);
                if (first != last && columnOf(*first) <= chord.to.x) {
                    const auto* end = std::ranges::upper_bound(first, last, chord.to.x, {}, columnOf);
                    stretches.push_back(
                        {static_cast<std::uint32_t>(first - all), static_cast<std::uint32_t>(end - all)});
                }
            }
            firstStretches.push_back(stretches.size());
        }
    }

    std::span<const Stretch> stretchesOf(std::uint32_t chord) const
    {
        return {stretches.data() + firstStretches[chord], stretches.data() + firstStretches[chord + 1]};
    }
};

/// Upright chords that can each be taken once. A search leaps over those that it has seen to be gone.
class UprightStock {
public:
    UprightStock(const ChordCrossings& crossings, std::size_t count)
        : m_crossings(&crossings), m_leaps(crossings.uprights.size() + 1), m_isTaken(count)
    {
        std::iota(m_leaps.begin(), m_leaps.end(), 0);
    }

    bool isTaken(std::size_t upright) const { return m_isTaken[upright]; }

    /// One that meets that level chord, or noChord.
    std::uint32_t take(std::uint32_t level)
    {
        for (auto [place, end] : m_crossings->stretchesOf(level)) {
            for (; place < end; place = m_leaps[place] = m_leaps[m_leaps[place]]) {
                if (m_leaps[place] == place) {
                    m_leaps[place] = place + 1;
                    if (const std::uint32_t upright = m_crossings->uprights[place]; !m_isTaken[upright]) {
                        m_isTaken[upright] = true;
                        return upright;
                    }
                }
            }
        }
        return noChord;
    }

private:
    const ChordCrossings* m_crossings;
    std::vector<std::uint32_t> m_leaps;
    std::vector<bool> m_isTaken;
};

/// A maximum matching of level with upright chords that meet, by rounds of disjoint searches (Pothen and
/// Fan).
class ChordMatching {
public:
    ChordMatching(const std::vector<Segment>& level, const std::vector<Segment>& upright,
                  const Progress* progress)
        : m_crossings(level, upright), m_unmatched(m_crossings, upright.size()), m_unseen(m_unmatched),
          m_partners(level.size(), noChord), m_uprightPartners(upright.size(), noChord)
    {
        // Those with the least choice go first, which leaves little to be rearranged.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> waiting;
        for (std::uint32_t chord = 0; chord < level.size(); ++chord) {
            std::uint32_t choice = 0;
            for (const auto [first, end] : m_crossings.stretchesOf(chord)) {
                choice += end - first;
            }
            waiting.emplace_back(choice, chord);
        }
        std::ranges::sort(waiting);
        do {
            stopIfCancelled(progress);
            m_unseen = UprightStock(m_crossings, upright.size());
        } while (std::erase_if(waiting, [this](const auto& entry) { return augmentFrom(entry.second); }) > 0);
    }

    /// By König's theorem, the level chords that alternating paths reach from an unmatched one, and the
    /// upright chords that they do not, are the largest set without a meeting.
    bool keepsLevel(std::size_t chord) const
    {
        return m_partners[chord] == noChord || !keepsUpright(m_partners[chord]);
    }
    bool keepsUpright(std::size_t chord) const { return !m_unseen.isTaken(chord); }

private:
    /// A path can be as long as the polygon, so it is kept in a list and not on the call stack.
    bool augmentFrom(std::uint32_t start)
    {
        for (m_path.assign(1, start); !m_path.empty();) {
            if (std::uint32_t upright = m_unmatched.take(m_path.back()); upright != noChord) {
                for (; !m_path.empty(); m_path.pop_back()) {
                    m_uprightPartners[upright] = m_path.back();
                    std::swap(upright, m_partners[m_path.back()]);
                }
                return true;
            }
            if (const std::uint32_t upright = m_unseen.take(m_path.back()); upright != noChord) {
                m_path.push_back(m_uprightPartners[upright]);
            } else {
                m_path.pop_back();
            }
        }
        return false;
    }

    ChordCrossings m_crossings;
    UprightStock m_unmatched;
    UprightStock m_unseen;                 ///< In this round.
    std::vector<std::uint32_t> m_partners; ///< Of each level chord.
    std::vector<std::uint32_t> m_uprightPartners;
    std::vector<std::uint32_t> m_path;
};

} // namespace

std::vector<Segment> mostDisjointChords(const std::vector<Segment>& level,
                                        const std::vector<Segment>& upright, const Progress* progress)
{
    const ChordMatching matching(level, upright, progress);
    std::vector<Segment> chords;
    for (std::size_t index = 0; index < level.size(); ++index) {
        if (matching.keepsLevel(index)) {
            chords.push_back(level[index]);
        }
    }
    for (std::size_t index = 0; index < upright.size(); ++index) {
        if (matching.keepsUpright(index)) {
            chords.push_back(upright[index]);
        }
    }
    return chords;
}

} // namespace tileweld
