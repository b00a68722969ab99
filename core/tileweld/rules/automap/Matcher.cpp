#include "tileweld/rules/automap/Matcher.h"

#include "tileweld/base/Parallel.h"

namespace tileweld::automap {
namespace {

using Word = BitPlane::Word;
constexpr int blockSize = BitPlane::wordCells;

/// A pattern in the working map's numbering.
struct SoughtTile {
    Gid tile = 0; ///< Without flags.
    Gid gid = 0;
    Gid comparedBits = 0;
    std::uint32_t pattern = 0;
};
/// By target, each sorted by tile.
using SoughtTiles = std::map<std::size_t, std::vector<SoughtTile>>;

SoughtTiles tilesSoughtBy(std::span<const Rule> rules, const WorkingMap& map)
{
    const std::vector<Pattern>& patterns = map.ruleMap().patterns;
    std::vector<bool> isSeen(patterns.size());
    SoughtTiles sought;
    const auto seek = [&](std::uint32_t index) {
        if (!isSeen[index]) {
            isSeen[index] = true;
            const Pattern& pattern = patterns[index];
            if (const std::optional<Gid> gid = map.translated(pattern.gid)) {
                sought[pattern.target].push_back({withoutFlags(*gid), *gid, pattern.comparedBits, index});
            }
        }
    };
    for (const Rule& rule : rules) {
        for (const std::vector<Condition>& conditions : rule.inputs) {
            for (const Condition& condition : conditions) {
                std::ranges::for_each(condition.allowed, seek);
                std::ranges::for_each(condition.forbidden, seek);
            }
        }
    }
    for (auto& [target, tiles] : sought) {
        std::ranges::sort(tiles, {}, &SoughtTile::tile);
    }
    return sought;
}

/// The positions from which an input of that size overlaps the area, or a few more. Each block is at most one
/// word wide.
std::vector<CellRect> blocksOf(const std::vector<CellRect>& area, Cell inputSize)
{
    std::map<Cell, CellRect> blocks;
    for (CellRect part : area) {
        part.left -= inputSize.x - 1;
        part.top -= inputSize.y - 1;
        for (int y = part.top & -blockSize; y < part.bottom; y += blockSize) {
            for (int x = part.left & -blockSize; x < part.right; x += blockSize) {
                CellRect& block = blocks[{x, y}];
                block = block.united(part.intersected({x, y, x + blockSize, y + blockSize}));
            }
        }
    }
    std::vector<CellRect> list;
    list.reserve(blocks.size());
    for (const auto& [corner, block] : blocks) {
        list.push_back(block);
    }
    return list;
}

/// For each pattern, the cells that fit it, of those that rules read from one block of positions.
class BlockPlanes {
public:
    BlockPlanes(const WorkingMap& map, const SoughtTiles& sought, const CellRect& block, Cell inputSize)
        : m_block(block),
          m_window{block.left, block.top, block.right + inputSize.x - 1, block.bottom + inputSize.y - 1},
          m_planes(map.ruleMap().patterns.size())
    {
        std::vector<Gid> row(m_window.width());
        for (const auto& [target, tiles] : sought) {
            for (int y = m_window.top; y < m_window.bottom; ++y) {
                map.readRow(target, {m_window.left, y}, row);
                sortRow(row, y, tiles);
            }
        }
    }

    /// Adds a word for each row in which the rule matches somewhere.
    void match(const Rule& rule, const auto& add) const
    {
        std::array<Word, blockSize> rows; // Left unset for the many rules that are passed over.
        bool isAny = false;
        for (const std::vector<Condition>& conditions : rule.inputs) {
            if (!hasTilesFor(conditions)) {
                continue;
            }
            for (int row = 0; row < m_block.height(); ++row) {
                rows[row] = (isAny ? rows[row] : 0) | matchRow(conditions, {m_block.left, m_block.top + row});
            }
            isAny = true;
        }
        for (int row = 0; isAny && row < m_block.height(); ++row) {
            if (rows[row] != 0) {
                add(PositionWord{{m_block.left, m_block.top + row}, rows[row]});
            }
        }
    }

private:
    /// Each run of equal cells is looked up once.
    void sortRow(std::span<const Gid> row, int y, const std::vector<SoughtTile>& tiles)
    {
        for (int start = 0, end = 0; start < std::ssize(row); start = end) {
            const Gid gid = row[start];
            while (end < std::ssize(row) && row[end] == gid) {
                ++end;
            }
            for (auto tile = std::ranges::lower_bound(tiles, withoutFlags(gid), {}, &SoughtTile::tile);
                 tile != tiles.end() && tile->tile == withoutFlags(gid); ++tile) {
                if ((gid & tile->comparedBits) != tile->gid) {
                    continue;
                }
                std::optional<BitPlane>& plane = m_planes[tile->pattern];
                if (!plane) {
                    plane.emplace(m_window);
                }
                plane->setRun({m_window.left + start, y}, end - start);
            }
        }
    }

    /// Most rules ask for a tile that most blocks lack.
    bool hasTilesFor(const std::vector<Condition>& conditions) const
    {
        const auto isThere = [this](std::uint32_t pattern) { return m_planes[pattern].has_value(); };
        return std::ranges::all_of(conditions, [&](const Condition& condition) {
            return condition.allowed.empty() || condition.mayBecomeTrue ||
                   std::ranges::any_of(condition.allowed, isThere);
        });
    }

    Word fitting(const std::vector<std::uint32_t>& patterns, Cell first) const
    {
        Word bits = 0;
        for (const std::uint32_t pattern : patterns) {
            bits |= m_planes[pattern] ? m_planes[pattern]->wordAt(first) : 0;
        }
        return bits;
    }

    Word matchRow(const std::vector<Condition>& conditions, Cell first) const
    {
        Word bits = BitPlane::firstCells(m_block.width());
        for (auto condition = conditions.begin(); condition != conditions.end() && bits != 0; ++condition) {
            if (!condition->mayBecomeTrue) {
                const Cell cell = first + condition->offset;
                bits &= condition->allowed.empty() ? ~Word{0} : fitting(condition->allowed, cell);
                bits &= ~fitting(condition->forbidden, cell);
            }
        }
        return bits;
    }

    CellRect m_block;
    CellRect m_window;
    std::vector<std::optional<BitPlane>> m_planes; ///< None where no cell fits.
};

} // namespace

std::vector<Positions> findMatches(std::span<const Rule> rules, const WorkingMap& map,
                                   const std::vector<CellRect>& area, const Progress* progress)
{
    Cell inputSize{1, 1};
    for (const Rule& rule : rules) {
        inputSize = {std::max(inputSize.x, rule.inputBox.width()),
                     std::max(inputSize.y, rule.inputBox.height())};
    }
    const SoughtTiles sought = tilesSoughtBy(rules, map);
    const std::vector<CellRect> blocks = blocksOf(area, inputSize);

    // Waking a thread takes longer than matching the few cells of a stroke.
    constexpr std::size_t blocksAtATime = 4;
    std::vector<std::vector<std::pair<std::size_t, PositionWord>>> found(blocks.size());
    Progress matching(progress);
    parallelFor(
        blocks.size(),
        [&](std::size_t block, int) {
            Progress::report(&matching, 0);
            const BlockPlanes planes(map, sought, blocks[block], inputSize);
            for (std::size_t rule = 0; rule < rules.size(); ++rule) {
                if (!rules[rule].options.isDisabled) {
                    planes.match(rules[rule],
                                 [&](PositionWord word) { found[block].emplace_back(rule, word); });
                }
            }
        },
        blocksAtATime);

    std::vector<Positions> matches(rules.size());
    for (auto& words : found) {
        for (const auto& [rule, word] : std::exchange(words, {})) {
            matches[rule].push_back(word);
        }
    }
    for (Positions& positions : matches) {
        std::ranges::sort(positions, {}, &PositionWord::first);
    }
    return matches;
}

bool matchesAt(const Rule& rule, const WorkingMap& map, Cell position)
{
    const std::vector<Pattern>& patterns = map.ruleMap().patterns;
    const auto holds = [&](const Condition& condition) {
        const Gid gid = map.at(condition.target, position + condition.offset);
        const auto fits = [&](std::uint32_t index) {
            return (gid & patterns[index].comparedBits) == map.translated(patterns[index].gid);
        };
        return (condition.allowed.empty() || std::ranges::any_of(condition.allowed, fits)) &&
               std::ranges::none_of(condition.forbidden, fits);
    };
    return std::ranges::any_of(rule.inputs, [&](const std::vector<Condition>& conditions) {
        return std::ranges::all_of(conditions, holds);
    });
}

} // namespace tileweld::automap
