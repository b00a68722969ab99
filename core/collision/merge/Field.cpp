#include "Field.h"

#include "Limits.h"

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
        Row stored;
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

    auto& rows = result.m_rows;
    const auto isStored = [](const auto& stored) { return stored != nullptr; };
    rows.erase(std::find_if(rows.rbegin(), rows.rend(), isStored).base(), rows.end());
    const auto first = std::ranges::find_if(rows, isStored);
    result.m_firstRow += static_cast<int>(first - rows.begin());
    rows.erase(rows.begin(), first);
    return result;
}

void Field::setRow(int y, Row stored)
{
    if (m_rows.empty()) {
        m_firstRow = y;
    } else if (y < m_firstRow) {
        m_rows.insert(m_rows.begin(), m_firstRow - y, nullptr);
        m_firstRow = y;
    }
    m_rows.resize(std::max(endRow(), y + 1) - m_firstRow);
    m_rows[y - m_firstRow] = stored.empty() ? nullptr : std::make_shared<const Row>(std::move(stored));
}

CellRect Field::storedChunks() const
{
    CellRect chunks;
    for (const auto& stored : m_rows) {
        if (stored) {
            chunks = chunks.united(CellRect::of(stored->front().position))
                         .united(CellRect::of(stored->back().position));
        }
    }
    return chunks;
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
        return chunk.pieceAt(x, y)->contains(m_grid.originOf(bucket), units.x, units.y);
    }
    return chunk.isFull(x, y);
}

} // namespace tileweld
