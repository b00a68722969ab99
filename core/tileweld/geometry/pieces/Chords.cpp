#include "tileweld/geometry/pieces/Chords.h"

#include "tileweld/geometry/pieces/Cutters.h"

#include <map>

namespace tileweld {
namespace {

constexpr std::uint32_t noChord = ~std::uint32_t{0};

/// For each level chord, the upright ones that it meets.
struct ChordCrossings {
    std::vector<std::size_t> starts{0};
    std::vector<std::uint32_t> uprights;

    ChordCrossings(const std::vector<Segment>& level, const std::vector<Segment>& upright)
    {
        std::map<Coord, std::uint32_t> latestAtX;
        std::uint32_t reached = 0;
        for (const Segment& chord : level) {
            for (; reached < upright.size() && upright[reached].from.y <= chord.from.y; ++reached) {
                latestAtX[upright[reached].from.x] = reached;
            }
            auto entry = latestAtX.lower_bound(chord.from.x);
            while (entry != latestAtX.end() && entry->first <= chord.to.x) {
                if (upright[entry->second].to.y < chord.from.y) {
                    entry = latestAtX.erase(entry);
                } else {
                    uprights.push_back(entry++->second);
                }
            }
            starts.push_back(uprights.size());
        }
    }
};

/// A maximum matching of level with upright chords that meet (Hopcroft and Karp).
class ChordMatching {
public:
    ChordMatching(const std::vector<Segment>& level, const std::vector<Segment>& upright,
                  const Progress* progress)
        : m_crossings(level, upright), m_partners(upright.size(), noChord), m_isMatched(level.size())
    {
        while (layerFromUnmatched()) {
            stopIfCancelled(progress);
            m_cursors = m_crossings.starts;
            for (std::uint32_t chord = 0; chord < level.size(); ++chord) {
                m_isMatched[chord] = m_isMatched[chord] || augmentFrom(chord);
            }
        }
    }

    /// By König's theorem, the level chords that alternating paths reach from an unmatched one, and the
    /// upright chords that they do not, are the largest set without a meeting.
    bool keepsLevel(std::size_t chord) const { return m_depths[chord] != noChord; }
    bool keepsUpright(std::size_t chord) const
    {
        return m_partners[chord] == noChord || !keepsLevel(m_partners[chord]);
    }

private:
    /// Whether some alternating path ends at an unmatched upright chord.
    bool layerFromUnmatched()
    {
        m_depths.assign(m_isMatched.size(), noChord);
        std::vector<std::uint32_t> queue;
        for (std::uint32_t chord = 0; chord < m_isMatched.size(); ++chord) {
            if (!m_isMatched[chord]) {
                m_depths[chord] = 0;
                queue.push_back(chord);
            }
        }
        bool canGrow = false;
        for (std::size_t head = 0; head < queue.size(); ++head) {
            const std::uint32_t chord = queue[head];
            for (std::size_t at = m_crossings.starts[chord]; at < m_crossings.starts[chord + 1]; ++at) {
                const std::uint32_t partner = m_partners[m_crossings.uprights[at]];
                if (partner == noChord) {
                    canGrow = true;
                } else if (m_depths[partner] == noChord) {
                    m_depths[partner] = m_depths[chord] + 1;
                    queue.push_back(partner);
                }
            }
        }
        return canGrow;
    }

    /// A path can be as long as the polygon, so it is kept in a list and not on the call stack.
    bool augmentFrom(std::uint32_t start)
    {
        m_path.assign(1, start);
        while (!m_path.empty()) {
            const std::uint32_t chord = m_path.back();
            if (m_cursors[chord] == m_crossings.starts[chord + 1]) {
                m_path.pop_back();
                continue;
            }
            const std::uint32_t partner = m_partners[m_crossings.uprights[m_cursors[chord]++]];
            if (partner == noChord) {
                for (const std::uint32_t step : m_path) {
                    m_partners[m_crossings.uprights[m_cursors[step] - 1]] = step;
                }
                return true;
            }
            if (m_depths[partner] == m_depths[chord] + 1) {
                m_path.push_back(partner);
            }
        }
        return false;
    }

    ChordCrossings m_crossings;
    std::vector<std::uint32_t> m_partners; ///< Of each upright chord.
    std::vector<bool> m_isMatched;         ///< Of each level chord, as are the next two.
    std::vector<std::uint32_t> m_depths;
    std::vector<std::size_t> m_cursors;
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
