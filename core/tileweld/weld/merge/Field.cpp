#include "tileweld/weld/merge/Field.h"

#include "tileweld/base/Limits.h"

#include <numeric>

namespace tileweld {
namespace {

constexpr Coord farthestCoord = limits::coordinatePx * unitsPerPixel;

int columnOf(const ChunkSlot& slot)
{
    return slot.position.x;
}

int bucketAlong(double coordinate, Coord size, int bias)
{
    auto whole = static_cast<Coord>(coordinate);
    whole -= whole > coordinate ? 1 : 0;
    const std::uint32_t biased = static_cast<std::uint32_t>(whole) + static_cast<std::uint32_t>(bias * size);
    return static_cast<int>(biased / static_cast<std::uint32_t>(size)) - bias;
}

} // namespace

const Chunk& Chunk::uniform(bool isSolid)
{
    static const Chunk empty;
    static const Chunk solid = [] {
        Chunk chunk;
        chunk.full.fill(~RowMask{0});
        return chunk;
    }();
    return isSolid ? solid : empty;
}

Field::Field(const BucketGrid& grid, std::shared_ptr<const ContentPool> pool)
    : m_grid(grid), m_bias{farthestCoord / grid.size.x + 1, farthestCoord / grid.size.y + 1},
      m_pool(std::move(pool))
{
}

Field Field::with(std::span<ChunkSlot> changes) const
{
    Field result = *this;
    for (auto change = changes.begin(); change != changes.end();) {
        const int y = change->position.y;
        const std::span<const ChunkSlot> old = row(y);
        auto kept = old.begin();
        std::vector<ChunkSlot> stored;
        stored.reserve(old.size() + 1);
        for (; change != changes.end() && change->position.y == y; ++change) {
            for (; kept != old.end() && kept->position <= change->position; ++kept) {
                if (kept->position != change->position) {
                    stored.push_back(*kept);
                }
            }
            if (change->chunk) {
                stored.push_back(std::move(*change));
            }
        }
        stored.insert(stored.end(), kept, old.end());
        result.setRow(y, std::move(stored));
    }
    return result;
}

void Field::setRow(int y, std::vector<ChunkSlot> stored)
{
    auto place = std::ranges::lower_bound(m_rows, y, {}, &Row::y);
    if (place == m_rows.end() || place->y != y) {
        place = m_rows.insert(place, {y});
    }
    if (stored.empty()) {
        m_rows.erase(place);
    } else {
        place->owner = std::make_shared<const std::vector<ChunkSlot>>(std::move(stored));
        place->chunks = *place->owner;
    }
}

CellRect Field::storedChunks() const
{
    CellRect chunks;
    for (const Row& stored : m_rows) {
        chunks = chunks.united(
            {stored.chunks.front().position.x, stored.y, stored.chunks.back().position.x + 1, stored.y + 1});
    }
    return chunks;
}

std::size_t Field::storedCount() const
{
    return std::accumulate(m_rows.begin(), m_rows.end(), std::size_t{0},
                           [](std::size_t sum, const Row& stored) { return sum + stored.chunks.size(); });
}

std::vector<int> Field::storedRows(int top, int bottom) const
{
    std::vector<int> rows;
    for (auto stored = std::ranges::lower_bound(m_rows, top, {}, &Row::y);
         stored != m_rows.end() && stored->y < bottom; ++stored) {
        rows.push_back(stored->y);
    }
    return rows;
}

std::optional<int> Field::storedRowFrom(int y, int step) const
{
    if (!row(y).empty()) {
        return y;
    }
    const auto below = std::ranges::lower_bound(m_rows, y, {}, &Row::y);
    if (step > 0) {
        return below != m_rows.end() ? std::optional(below->y) : std::nullopt;
    }
    return below != m_rows.begin() ? std::optional(std::prev(below)->y) : std::nullopt;
}

std::vector<int> Field::rowsWithJunctions(int top, int bottom) const
{
    std::vector<int> rows;
    for (const int stored : storedRows(top - 1, bottom)) {
        for (const int y : {stored, stored + 1}) {
            if (y >= top && y < bottom && (rows.empty() || rows.back() < y)) {
                rows.push_back(y);
            }
        }
    }
    return rows;
}

std::span<const ChunkSlot> Field::searchRows(int y) const
{
    const auto found = std::ranges::lower_bound(m_rows, y, {}, &Row::y);
    return found != m_rows.end() && found->y == y ? found->chunks : std::span<const ChunkSlot>();
}

std::span<const ChunkSlot> Field::row(int y, int left, int right) const
{
    const std::span<const ChunkSlot> stored = row(y);
    return {std::ranges::lower_bound(stored, left, {}, columnOf),
            std::ranges::lower_bound(stored, std::max(left, right), {}, columnOf)};
}

const Chunk& Field::searchRow(std::span<const ChunkSlot> stored, int x)
{
    const auto after = std::ranges::upper_bound(stored, x, {}, columnOf);
    if (after == stored.begin()) {
        return Chunk::uniform(false);
    }
    const ChunkSlot& slot = *std::prev(after);
    return slot.position.x == x ? *slot.chunk : Chunk::uniform(slot.isSolidBeyond);
}

bool Field::contains(Vec2 point) const
{
    const Vec2 units = point * unitsPerPixel;
    if (!(std::abs(units.x) <= farthestCoord && std::abs(units.y) <= farthestCoord)) {
        return false;
    }
    const Cell bucket{bucketAlong(units.x, m_grid.size.x, m_bias.x),
                      bucketAlong(units.y, m_grid.size.y, m_bias.y)};
    const Chunk& chunk = chunkAt(chunkOf(bucket));
    const int x = bucket.x & (chunkSize - 1);
    const int y = bucket.y & (chunkSize - 1);
    if (chunk.isPartial(x, y)) {
        return chunk.parcelAt(x, y)->contains(m_grid.originOf(bucket), units.x, units.y);
    }
    return chunk.isFull(x, y);
}

} // namespace tileweld
