#include "tileweld/weld/trace/ChunkScanner.h"

namespace tileweld {

std::vector<int> columnsWithJunctions(const Field& field, int row, int left, int right)
{
    std::vector<int> columns;
    for (const int y : {row - 1, row}) {
        for (const ChunkSlot& slot : field.row(y, left - 1, right)) {
            columns.push_back(slot.position.x);
            columns.push_back(slot.position.x + 1);
        }
    }
    std::erase_if(columns, [&](int column) { return column < left || column >= right; });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

ChunkScanner::ChunkScanner(const Field& field, Cell position)
    : m_position(position), m_own(&field.mainlandAt(position)),
      m_left(&field.mainlandAt(position - Cell{1, 0})), m_above(&field.mainlandAt(position - Cell{0, 1})),
      m_diagonal(&field.mainlandAt(position - Cell{1, 1}))
{
}

void ChunkScanner::read(Row& row, int y, JunctionCache& cache) const
{
    const Chunk& left = y < 0 ? *m_diagonal : *m_left;
    const Chunk& chunk = y < 0 ? *m_above : *m_own;
    y &= chunkSize - 1;
    row.full = std::uint64_t{chunk.full[y]} << 1 | left.full[y] >> (chunkSize - 1);
    row.partial = std::uint64_t{chunk.partial[y]} << 1 | left.partial[y] >> (chunkSize - 1);
    if ((row.partial & 1) != 0) {
        row.profiles[0] = &cache.profileOf(*left.parcelAt(chunkSize - 1, y));
    }
    std::size_t parcel = chunk.firstParcelOfRow[y];
    forEachColumn(chunk.partial[y],
                  [&](int x) { row.profiles[x + 1] = &cache.profileOf(*chunk.parcels[parcel++]); });
}

} // namespace tileweld
