#include "tileweld/autolayer/StripMatcher.h"

#include "tileweld/autolayer/RuleRandom.h"
#include "tileweld/grid/BitPlane.h"

#include <map>
#include <ranges>

namespace tileweld {
namespace {

/// Settles the cells of a strip, a word at a time: first which rules fire where, and then their tiles.
class StripMatcher {
public:
    using Word = BitPlane::Word;
    using Rule = CompiledRules::Rule;

    StripMatcher(const CompiledRules& compiled, const CellRect& strip)
        : m_compiled(compiled), m_layer(*compiled.layer.layer), m_source(*compiled.layer.source),
          m_strip(strip), m_window{strip.left - compiled.radius, strip.top - compiled.radius,
                                   strip.right + compiled.radius, strip.bottom + compiled.radius},
          m_planes(compiled.planeEntries.size(), BitPlane(m_window)), m_firstChunk(chunksOf(strip).left)
    {
        fillPlanes();
    }

    std::vector<TileStacks::Tiles> draw(const std::function<void(std::int64_t)>& tally)
    {
        std::vector<std::pair<Cell, std::size_t>> words; // Where each starts, and where its firings end.
        std::vector<std::size_t> counts(static_cast<std::size_t>(chunksOf(m_strip).width()));
        for (Cell first{0, m_strip.top}; first.y < m_strip.bottom; ++first.y) {
            for (first.x = m_strip.left; first.x < m_strip.right; first.x += BitPlane::wordCells) {
                m_made = 0;
                match(first, counts);
                tally(m_made);
                words.emplace_back(first, m_firings.size());
            }
        }
        std::vector<TileStacks::Tiles> chunks(counts.size());
        for (std::size_t index = 0; index < chunks.size(); ++index) {
            chunks[index].resize(std::exchange(counts[index], 0));
        }
        std::size_t start = 0;
        for (const auto& [first, end] : words) {
            stack(first, std::span(m_firings).subspan(start, end - start), chunks, counts);
            start = end;
        }
        return chunks;
    }

private:
    struct Firing {
        const Rule* rule;
        const CompiledRules::Choice* choice;
        std::uint8_t bit;
        std::uint8_t flip;
    };

    void fillPlanes()
    {
        const CellRect inside = m_window.intersected(m_source.cells());
        std::map<Gid, std::vector<BitPlane*>> planesOfValue;
        std::vector<Gid> row(static_cast<std::size_t>(std::max(inside.width(), 0)));
        for (int y = inside.top; !inside.isEmpty() && y < inside.bottom; ++y) {
            m_source.values.readRow({inside.left, y}, row);
            for (auto start = row.begin(), end = start; start != row.end(); start = end) {
                const Gid value = *start;
                end = std::find_if(start, row.end(), [value](Gid other) { return other != value; });
                if (value == 0) {
                    continue;
                }
                const auto [known, isNew] = planesOfValue.try_emplace(value);
                for (std::size_t plane = 0; isNew && plane < m_planes.size(); ++plane) {
                    if (m_compiled.isOfKind(value, m_compiled.planeEntries[plane])) {
                        known->second.push_back(&m_planes[plane]);
                    }
                }
                for (BitPlane* plane : known->second) {
                    plane->setRun({inside.left + static_cast<int>(start - row.begin()), y},
                                  static_cast<int>(end - start));
                }
            }
        }
    }

    Word insideSource(Cell first) const
    {
        return first.y < 0 || first.y >= m_source.size.y
                   ? 0
                   : BitPlane::firstCells(std::max(m_source.size.x - first.x, 0)) &
                         ~BitPlane::firstCells(std::max(-first.x, 0));
    }

    /// Those of `cells` that the pattern fits.
    Word fitting(const Rule& rule, int flip, Cell first, Word cells, bool isNearSide) const
    {
        for (auto test = rule.tests.begin(); test != rule.tests.end() && cells != 0; ++test) {
            const Cell at{first.x + ((flip & 1) != 0 ? -test->offset.x : test->offset.x),
                          first.y + ((flip & 2) != 0 ? -test->offset.y : test->offset.y)};
            Word passing = m_planes[test->plane].wordAt(at) ^ (test->isNegated ? ~Word{0} : 0);
            if (isNearSide) {
                passing = test->passesOutside ? passing | ~insideSource(at) : passing & insideSource(at);
            }
            cells &= passing;
        }
        return cells;
    }

    static Word onModulo(const AutoRule& rule, Cell first)
    {
        using enum AutoRule::Checker;
        const auto [across, down] = rule.modulo;
        if (rule.checker != Vertical && (first.y - rule.moduloOffset.y) % down != 0) {
            return 0;
        }
        if (across == 1 && rule.checker != Vertical) {
            return ~Word{0};
        }
        const int phase = rule.checker == Horizontal ? -(first.y / down % 2) : rule.moduloOffset.x;
        Word cells = 0;
        for (int bit = ((phase - first.x) % across + across) % across; bit < BitPlane::wordCells;
             bit += across) {
            const bool isOnRow =
                rule.checker != Vertical || (first.y + (first.x + bit) / across % 2) % down == 0;
            cells |= Word{isOnRow ? 1U : 0U} << bit;
        }
        return cells;
    }

    bool hasKindInBlockOf(Cell cell, int entry) const
    {
        const Cell corner{std::max(cell.x, 0) / presenceBlock * presenceBlock,
                          std::max(cell.y, 0) / presenceBlock * presenceBlock};
        std::array<Gid, presenceBlock> row{};
        for (int y = corner.y; y < corner.y + presenceBlock; ++y) {
            m_source.values.readRow({corner.x, y}, row);
            if (std::ranges::any_of(row, [&](Gid value) { return m_compiled.isOfKind(value, entry); })) {
                return true;
            }
        }
        return false;
    }

    bool hasValuesNearBy(const Rule& rule, Cell cell) const
    {
        const int reach = rule.source->size / 2;
        // Where the pattern lies within the level, its fitting has shown that already.
        if (m_source.cells().contains(cell - Cell{reach, reach}) &&
            m_source.cells().contains(cell + Cell{reach, reach})) {
            return true;
        }
        return std::ranges::all_of(rule.tests, [&](const CompiledRules::Test& test) {
            const int entry = m_compiled.planeEntries[test.plane];
            return test.isNegated || entry == pattern::anything ||
                   std::ranges::any_of(
                       std::array<Cell, 4>{
                           {{-reach, -reach}, {reach, -reach}, {-reach, reach}, {reach, reach}}},
                       [&](Cell corner) { return hasKindInBlockOf(cell + corner, entry); });
        });
    }

    std::int64_t seedOf(const Rule& rule) const { return std::int64_t{m_layer.seed} + rule.source->uid; }

    /// Those of `cells` that pass the tests which go cell by cell.
    Word lucky(const Rule& rule, Cell first, Word cells, bool isNearSide) const
    {
        const AutoRule& source = *rule.source;
        const auto keep = [&](const auto& passes) {
            BitPlane::forEachBit(cells, [&](int bit) {
                cells ^= Word{passes(Cell{first.x + bit, first.y}) ? 0U : 1U} << bit;
            });
        };
        if (source.chance < 1) {
            keep([seed = seedOf(rule), percent = source.chance * 100](Cell cell) {
                return ruleHash(seed, cell, 100) < percent;
            });
        }
        if (source.hasNoise) {
            keep([&](Cell cell) {
                return ruleNoise(std::int64_t{m_layer.seed} + source.noiseSeed, cell.x * source.noiseScale,
                                 cell.y * source.noiseScale, source.noiseOctaves) >= 0;
            });
        }
        if (rule.needsPresence && isNearSide) {
            keep([&](Cell cell) { return hasValuesNearBy(rule, cell); });
        }
        return cells;
    }

    Word notKilled(Cell first) const
    {
        const int count = std::min(m_strip.right - first.x, BitPlane::wordCells);
        Word cells = BitPlane::firstCells(count);
        for (int bit = 0; m_compiled.layer.killer != nullptr && bit < count; ++bit) {
            cells ^= Word{m_compiled.layer.killer->tiles.at({first.x + bit, first.y}).empty() ? 0U : 1U}
                     << bit;
        }
        return cells;
    }

    std::size_t chunkIndexOf(int x) const
    {
        return static_cast<std::size_t>((x >> chunkShift) - m_firstChunk);
    }

    /// Notes the firings, with each rule's flips from the last to the first, so that read backwards they are
    /// in the order of drawing. `counts` are the tiles of each chunk.
    void match(Cell first, std::vector<std::size_t>& counts)
    {
        const int radius = m_compiled.radius;
        const bool isNearSide =
            !m_source.cells().contains(first - Cell{radius, radius}) ||
            !m_source.cells().contains(first + Cell{BitPlane::wordCells + radius, radius});
        Word open = notKilled(first);
        for (auto rule = m_compiled.rules.begin(); rule != m_compiled.rules.end() && open != 0; ++rule) {
            const Word candidates = open & onModulo(*rule->source, first);
            std::array<Word, 4> fits{};
            Word any = 0;
            for (const int flip : rule->flips) {
                fits[flip] =
                    fitting(*rule, flip, first, rule->source->breaksOnMatch ? candidates & ~any : candidates,
                            isNearSide);
                any |= fits[flip];
            }
            any = any != 0 ? lucky(*rule, first, any, isNearSide) : 0;
            for (auto flip = rule->flips.rbegin(); any != 0 && flip != rule->flips.rend(); ++flip) {
                const auto choices = static_cast<int>(rule->choices.size());
                BitPlane::forEachBit(fits[*flip] & any, [&](int bit) {
                    const CompiledRules::Choice& choice =
                        rule->choices[choices > 1
                                          ? ruleHash(seedOf(*rule) + *flip, {first.x + bit, first.y}, choices)
                                          : 0];
                    m_firings.push_back({&*rule, &choice, static_cast<std::uint8_t>(bit), *flip});
                    counts[chunkIndexOf(first.x + bit)] += choice.pieces.size();
                    m_made += std::ssize(choice.pieces);
                    open &= ~(Word{choice.closesCell ? 1U : 0U} << bit);
                });
            }
        }
    }

    /// Writes a word's tiles, cell by cell. `ends` say how far each chunk is filled.
    void stack(Cell first, std::span<const Firing> firings, std::vector<TileStacks::Tiles>& chunks,
               std::vector<std::size_t>& ends) const
    {
        std::array<std::uint32_t, BitPlane::wordCells> heights{};
        Word used = 0;
        for (const Firing& firing : firings) {
            heights[firing.bit] += static_cast<std::uint32_t>(firing.choice->pieces.size());
            used |= Word{1} << firing.bit;
        }
        std::array<StackedTile*, BitPlane::wordCells> places;
        BitPlane::forEachBit(used, [&](int bit) {
            const std::size_t chunk = chunkIndexOf(first.x + bit);
            places[bit] = chunks[chunk].data() + std::exchange(ends[chunk], ends[chunk] + heights[bit]);
        });
        for (const Firing& firing : firings | std::views::reverse) {
            const AutoRule& rule = *firing.rule->source;
            const Cell cell{first.x + firing.bit, first.y};
            const auto random = [&](int seed, int least, int most) {
                return most > least ? least + ruleHash(seedOf(*firing.rule) + seed, cell, most - least + 1)
                                    : least;
            };
            const Cell shift = rule.shift + Cell{random(firing.flip, rule.leastShift.x, rule.mostShift.x),
                                                 random(1, rule.leastShift.y, rule.mostShift.y)};
            for (const CompiledRules::Piece& piece : firing.choice->pieces) {
                const Cell offset = piece.offset + shift;
                *places[firing.bit]++ = {
                    cell,
                    {(firing.flip & 1) != 0 ? -offset.x : offset.x, (firing.flip & 2) != 0 ? -offset.y : offset.y},
                    piece.tile,
                    rule.uid,
                    rule.alpha,
                    firing.flip};
            }
        }
    }

    const CompiledRules& m_compiled;
    const LdtkLayer& m_layer;
    const LdtkLayer& m_source;
    CellRect m_strip;
    CellRect m_window; ///< The cells that the strip's patterns look at.
    std::vector<BitPlane> m_planes;
    int m_firstChunk;
    std::vector<Firing> m_firings;
    std::int64_t m_made = 0; ///< Tiles of the current word.
};

} // namespace

std::vector<TileStacks::Tiles> drawStrip(const CompiledRules& compiled, const CellRect& strip,
                                         const std::function<void(std::int64_t)>& tally)
{
    return StripMatcher(compiled, strip).draw(tally);
}

} // namespace tileweld
