#include "tileweld/weld/merge/LooseShapes.h"

#include "tileweld/base/Parallel.h"

#include <set>
#include <utility>

namespace tileweld {
namespace {

/// Sorts the list, of which the first `sorted` entries already are, and adds up the counts of equal values.
template <typename Entry>
void addUpCounts(std::vector<Entry>& list, std::size_t sorted = 0)
{
    const auto firstNew = list.begin() + static_cast<std::ptrdiff_t>(sorted);
    const auto byValue = [](const Entry& first, const Entry& second) { return first.key() < second.key(); };
    std::sort(firstNew, list.end(), byValue);
    std::inplace_merge(list.begin(), firstNew, list.end(), byValue);
    for (std::size_t index = 1; index < list.size(); ++index) {
        if (list[index].key() == list[index - 1].key()) {
            list[index].count += std::exchange(list[index - 1].count, 0);
        }
    }
    std::erase_if(list, [](const Entry& entry) { return entry.count == 0; });
    if (list.capacity() > list.size() + list.size() / 4 + 256) {
        list.shrink_to_fit();
    }
}

} // namespace

LooseChunk::Row LooseChunk::row(int y) const
{
    if (edges.empty() && windingSteps.empty()) {
        return {.inside = windingBefore[y] != 0 ? ~RowMask{0} : 0};
    }
    const int first = y * chunkSize;
    const auto partOf = [first](const auto& list, const auto& bucketOf) {
        return std::span(std::ranges::lower_bound(list, first, {}, bucketOf),
                         std::ranges::lower_bound(list, first + chunkSize, {}, bucketOf));
    };
    Row part{partOf(edges, [](const Edge& entry) { return entry.bucket; }),
             partOf(windingSteps, &Counted<int>::value)};
    for (const Edge& entry : part.edges) {
        part.withEdges |= RowMask{1} << (entry.bucket - first);
    }
    int winding = windingBefore[y];
    part.inside = winding != 0 ? ~RowMask{0} : 0;
    for (const auto& [bucket, step] : part.steps) {
        winding += step;
        const RowMask onwards = columnsMask(bucket - first, chunkSize);
        part.inside = winding != 0 ? part.inside | onwards : part.inside & ~onwards;
    }
    return part;
}

void LooseShapes::add(std::span<const Segment> edges, Point offset, int count)
{
    for (const Segment& relative : edges) {
        if (const Segment edge = relative + offset; !m_grid.isLong(edge)) {
            file(edge, nullptr, count);
        } else if (edge.from < edge.to) {
            countLongEdge(edge, count);
        } else {
            countLongEdge({edge.to, edge.from}, -count);
        }
    }
}

void LooseShapes::add(const ShapeEdges& shape, Point offset, int count)
{
    add(shape.edges, offset, count);
    for (const LineSegment& relative : shape.lines) {
        const LineSegment line = relative + offset;
        m_grid.forEachBucketNear(line.segment, [&](Cell bucket) {
            unsettledChunk(chunkOf(bucket)).lines.push_back({line, count});
        });
    }
}

void LooseShapes::countLongEdge(const Segment& edge, int count)
{
    const auto entry = m_longEdges.try_emplace(edge, edge).first;
    LongEdge& longEdge = entry->second;
    if (longEdge.count == longEdge.filedCount) {
        longEdge.pendingPlace = static_cast<std::uint32_t>(m_pendingEdges.size());
        m_pendingEdges.push_back(&longEdge);
    }
    longEdge.count += count;
    if (longEdge.count == longEdge.filedCount) {
        m_pendingEdges.back()->pendingPlace = longEdge.pendingPlace;
        m_pendingEdges[longEdge.pendingPlace] = m_pendingEdges.back();
        m_pendingEdges.pop_back();
        if (longEdge.count == 0) {
            m_longEdges.erase(entry);
        }
    }
}

void LooseShapes::file(const Segment& edge, LongEdge* longEdge, int count)
{
    const LooseChunk::Edge entry{0, count, edge, longEdge};
    m_grid.forEachBucketOf(edge, [this, &entry](Cell bucket) {
        unsettledChunk(chunkOf(bucket)).edges.emplace_back(entry).bucket = indexInChunk(bucket);
    });
    m_grid.forEachWindingStep(edge, [this, count](Cell bucket, int step) {
        unsettledChunk(chunkOf(bucket)).windingSteps.push_back({indexInChunk(bucket), step * count});
    });
}

LooseChunk& LooseShapes::unsettledChunk(Cell position)
{
    if (m_lastUsed.second == nullptr || m_lastUsed.first != position) {
        LooseChunk& chunk = m_chunks[position];
        if (std::exchange(chunk.isSettled, false)) {
            m_unsettled.push_back({position, &chunk, chunk.edges.size()});
        }
        m_lastUsed = {position, &chunk};
    }
    return *m_lastUsed.second;
}

std::vector<Cell> LooseShapes::settle(DirtyBuckets& dirty)
{
    for (LongEdge* edge : m_pendingEdges) {
        file(edge->source(), edge, edge->count - std::exchange(edge->filedCount, edge->count));
    }

    constexpr std::size_t chunksWorthAThread = 4;
    std::vector<ChunkMask> touched(m_unsettled.size());
    parallelFor(
        m_unsettled.size(),
        [&](std::size_t index, int) {
            const auto [position, chunk, edgeCount] = m_unsettled[index];
            for (const auto& edge : std::span(chunk->edges).subspan(edgeCount)) {
                touched[index][edge.bucket / chunkSize] |= RowMask{1} << edge.bucket % chunkSize;
            }
            addUpCounts(chunk->edges, edgeCount);
            addUpCounts(chunk->windingSteps);
            addUpCounts(chunk->lines);
            chunk->isSettled = true;
        },
        chunksWorthAThread);

    std::vector<Cell> positions;
    std::set<int> rows;
    for (std::size_t index = 0; index < m_unsettled.size(); ++index) {
        const auto [position, chunk, edgeCount] = m_unsettled[index];
        dirty.add(position, touched[index]);
        positions.push_back(position);
        rows.insert(position.y);
        if (chunk->edges.empty() && chunk->windingSteps.empty() && chunk->lines.empty()) {
            m_chunks.erase(position);
        }
    }
    for (const int row : rows) {
        sumWindings(row);
    }
    for (const LongEdge* edge : std::exchange(m_pendingEdges, {})) {
        if (edge->count == 0) {
            m_longEdges.erase(Segment(edge->source()));
        }
    }
    m_unsettled.clear();
    m_lastUsed = {Cell(), nullptr};
    return positions;
}

void LooseShapes::sumWindings(int row)
{
    std::array<int, chunkSize> winding{};
    auto entry = m_chunks.lower_bound({std::numeric_limits<int>::min(), row});
    for (; entry != m_chunks.end() && entry->first.y == row; ++entry) {
        LooseChunk& chunk = entry->second;
        chunk.windingBefore = winding;
        for (const auto& [bucket, step] : chunk.windingSteps) {
            winding[bucket / chunkSize] += step;
        }
        chunk.isSolidBeyond = winding[0] != 0;
    }
}

const LooseChunk* LooseShapes::chunkAt(Cell position) const
{
    const auto found = m_chunks.find(position);
    return found != m_chunks.end() ? &found->second : nullptr;
}

ChunkMask LooseShapes::takenIn(Cell position) const
{
    const LooseChunk* chunk = chunkAt(position);
    ChunkMask taken = Chunk::uniform(chunk == nullptr && coversGap(position)).full;
    for (int y = 0; chunk != nullptr && y < chunkSize; ++y) {
        const LooseChunk::Row row = chunk->row(y);
        taken[y] = row.withEdges | row.inside;
    }
    return taken;
}

bool LooseShapes::coversGap(Cell position) const
{
    // The last chunk of an earlier row has nothing beyond it.
    const auto after = m_chunks.lower_bound(position);
    return after != m_chunks.begin() && std::prev(after)->second.isSolidBeyond;
}

} // namespace tileweld
