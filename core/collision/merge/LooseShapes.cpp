#include "LooseShapes.h"

#include "Parallel.h"

#include <set>
#include <utility>

namespace tileweld {
namespace {

/// Sorts the list, of which the first `sorted` entries already are, and adds up the counts of equal values.
template <typename Value>
void addUpCounts(std::vector<Counted<Value>>& list, std::size_t sorted = 0)
{
    const auto firstNew = list.begin() + static_cast<std::ptrdiff_t>(sorted);
    const auto byValue = [](const Counted<Value>& first, const Counted<Value>& second) {
        return first.value < second.value;
    };
    std::sort(firstNew, list.end(), byValue);
    std::inplace_merge(list.begin(), firstNew, list.end(), byValue);
    for (std::size_t index = 1; index < list.size(); ++index) {
        if (list[index].value == list[index - 1].value) {
            list[index].count += std::exchange(list[index - 1].count, 0);
        }
    }
    std::erase_if(list, [](const Counted<Value>& entry) { return entry.count == 0; });
}

} // namespace

void LooseShapes::add(const ShapeEdges& shape, Point offset, int count)
{
    for (const Segment& relative : shape.edges) {
        const Segment edge = relative + offset;
        LongEdge* longEdge = nullptr;
        if (m_grid.isLong(edge)) {
            longEdge = &m_longEdges.try_emplace(edge, edge).first->second;
            longEdge->useCount += count;
            if (longEdge->useCount == 0) {
                m_releasedEdges.push_back(edge);
            }
        }
        const LooseChunk::Edge entry{0, edge, longEdge};
        m_grid.forEachBucketOf(edge, [&](Cell bucket) {
            auto& edges = unsettledChunk(chunkOf(bucket)).edges;
            edges.emplace_back(Counted<LooseChunk::Edge>{entry, count}).value.bucket = indexInChunk(bucket);
        });
        m_grid.forEachWindingStep(edge, [this, count](Cell bucket, int step) {
            unsettledChunk(chunkOf(bucket)).windingSteps.push_back({indexInChunk(bucket), step * count});
        });
    }
    for (const LineSegment& relative : shape.lines) {
        const LineSegment line = relative + offset;
        m_grid.forEachBucketNear(line.segment, [&](Cell bucket) {
            unsettledChunk(chunkOf(bucket)).lines.push_back({line, count});
        });
    }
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

void LooseShapes::settle(DirtyBuckets& dirty)
{
    std::vector<ChunkMask> touched(m_unsettled.size());
    parallelFor(m_unsettled.size(), [&](std::size_t index, int) {
        const auto [position, chunk, edgeCount] = m_unsettled[index];
        for (const auto& edge : std::span(chunk->edges).subspan(edgeCount)) {
            touched[index][edge.value.bucket / chunkSize] |= RowMask{1} << edge.value.bucket % chunkSize;
        }
        addUpCounts(chunk->edges, edgeCount);
        addUpCounts(chunk->windingSteps);
        addUpCounts(chunk->lines);
        chunk->isSettled = true;
    });

    std::set<int> rows;
    for (std::size_t index = 0; index < m_unsettled.size(); ++index) {
        const auto [position, chunk, edgeCount] = m_unsettled[index];
        dirty.add(position, touched[index]);
        rows.insert(position.y);
        if (chunk->edges.empty() && chunk->windingSteps.empty() && chunk->lines.empty()) {
            m_chunks.erase(position);
        }
    }
    for (const int row : rows) {
        sumWindings(row);
    }
    for (const Segment& edge : std::exchange(m_releasedEdges, {})) {
        if (const auto found = m_longEdges.find(edge);
            found != m_longEdges.end() && found->second.useCount == 0) {
            m_longEdges.erase(found);
        }
    }
    m_unsettled.clear();
    m_lastUsed = {};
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

bool LooseShapes::coversGap(Cell position) const
{
    // The last chunk of an earlier row has nothing beyond it.
    const auto after = m_chunks.lower_bound(position);
    return after != m_chunks.begin() && std::prev(after)->second.isSolidBeyond;
}

} // namespace tileweld
