#include "tileweld/weld/merge/ChunkBuilder.h"

namespace tileweld {
namespace {

using EdgeEntry = Counted<LooseChunk::Edge>;

int bucketOfEntry(const EdgeEntry& entry)
{
    return entry.value.bucket;
}

bool isLongEntry(const EdgeEntry& entry)
{
    return entry.value.longEdge != nullptr;
}

/// Removes the edges of the first bucket from `edges`, and returns them.
std::span<const EdgeEntry> takeBucket(std::span<const EdgeEntry>& edges)
{
    const auto end = std::ranges::find_if(
        edges, [&](const EdgeEntry& entry) { return entry.value.bucket != edges[0].value.bucket; });
    const std::span<const EdgeEntry> taken(edges.begin(), end);
    edges = {end, edges.end()};
    return taken;
}

std::shared_ptr<const Chunk> sharedUniformChunk(bool isSolid)
{
    return {std::shared_ptr<const Chunk>(), &Chunk::uniform(isSolid)};
}

} // namespace

ChunkBuilder::ChunkBuilder(MergeContext& context, int worker)
    : m_context(&context), m_worker(worker), m_imprinted(context, worker)
{
}

void ChunkBuilder::start(Cell chunk, const ChunkMask& dirty,
                         std::span<const std::unique_ptr<TileFeed>> layers)
{
    m_position = chunk;
    m_dirty = dirty;
    m_imprinted.imprint(chunk, layers);
}

void ChunkBuilder::visitLongEdges(int group, const LooseChunk& loose, std::vector<LongEdge::Visit>& visits)
{
    for (LooseEdges rest = loose.edges; !rest.empty();) {
        const LooseEdges edges = takeBucket(rest);
        const Cell at{edges[0].value.bucket % chunkSize, edges[0].value.bucket / chunkSize};
        if (!isDirty(at) || std::ranges::none_of(edges, isLongEntry)) {
            continue;
        }
        const Cell bucket = firstCellOf(m_position) + at;
        gatherShortEdges(at, m_imprinted.group(group), edges);
        for (const EdgeEntry& entry : edges) {
            if (isLongEntry(entry)) {
                m_edges.push_back(entry.value.segment);
            }
        }
        m_hotPixels.find(m_context->layout.buckets().windowOf(bucket), m_edges);
        for (const EdgeEntry& entry : edges) {
            if (isLongEntry(entry)) {
                LongEdge::Visit visit{entry.value.longEdge, bucket, {}};
                m_hotPixels.addMetBy(entry.value.segment, visit.points);
                if (!visit.points.empty() || !visit.edge->isStraight()) {
                    visits.push_back(std::move(visit));
                }
            }
        }
    }
}

int ChunkBuilder::gatherShortEdges(Cell at, const ImprintedGroup* imprinted, LooseEdges edges)
{
    const BucketGrid& grid = m_context->layout.buckets();
    const Cell bucket = firstCellOf(m_position) + at;
    const Point origin = grid.originOf(bucket);
    m_contents.clear();
    m_edges.clear();
    if (imprinted != nullptr) {
        imprinted->addContentsAt(at.x, at.y, m_context->pool->square(), m_contents);
    }
    int winding = 0;
    for (const Content* content : m_contents) {
        winding += content->cornerWinding;
        for (const Segment& edge : content->edges) {
            m_edges.push_back(edge + origin);
        }
    }
    for (const EdgeEntry& entry : edges) {
        if (!isLongEntry(entry)) {
            m_edges.insert(m_edges.end(), entry.count, grid.relativeTo(bucket, entry.value.segment) + origin);
        }
    }
    return winding;
}

std::optional<ChunkSlot> ChunkBuilder::build(int group, const LooseShapes& loose, const Field& old)
{
    static const ImprintedGroup nothingImprinted;
    static const LooseChunk nothingLoose;
    const ImprintedGroup* imprinted = m_imprinted.group(group);
    const LooseChunk* looseChunk = loose.chunkAt(m_position);
    if (imprinted == nullptr && looseChunk == nullptr) {
        const bool wasStored = !old.row(m_position.y, m_position.x, m_position.x + 1).empty();
        return wasStored ? std::optional(ChunkSlot{m_position}) : std::nullopt;
    }

    m_chunk.lines = imprinted != nullptr ? imprinted->lines : nothingImprinted.lines;
    const bool isSolidBeyond =
        looseChunk != nullptr ? looseChunk->isSolidBeyond : loose.coversGap(m_position);
    if (looseChunk == nullptr && isSolidBeyond) {
        m_chunk.full = Chunk::uniform(true).full;
    } else {
        const Chunk& oldChunk = old.chunkAt(m_position);
        for (int y = 0; y < chunkSize; ++y) {
            buildRow(y, imprinted != nullptr ? *imprinted : nothingImprinted,
                     looseChunk != nullptr ? *looseChunk : nothingLoose, oldChunk);
        }
    }
    if (looseChunk != nullptr) {
        std::ranges::transform(looseChunk->lines, std::back_inserter(m_chunk.lines),
                               &Counted<LineSegment>::value);
    }
    return ChunkSlot{m_position, isSolidBeyond, finish()};
}

void ChunkBuilder::buildRow(int y, const ImprintedGroup& imprinted, const LooseChunk& loose, const Chunk& old)
{
    const int firstBucket = y * chunkSize;
    LooseEdges edges(std::ranges::lower_bound(loose.edges, firstBucket, {}, bucketOfEntry),
                     std::ranges::lower_bound(loose.edges, firstBucket + chunkSize, {}, bucketOfEntry));
    const std::span steps(
        std::ranges::lower_bound(loose.windingSteps, firstBucket, {}, &Counted<int>::value),
        std::ranges::lower_bound(loose.windingSteps, firstBucket + chunkSize, {}, &Counted<int>::value));
    RowMask withEdges = 0;
    for (const EdgeEntry& entry : edges) {
        withEdges |= RowMask{1} << (entry.value.bucket - firstBucket);
    }
    int winding = loose.windingBefore[y];
    RowMask inside = winding != 0 ? ~RowMask{0} : 0;
    for (const auto& [bucket, step] : steps) {
        winding += step;
        const RowMask onwards = columnsMask(bucket - firstBucket, chunkSize);
        inside = winding != 0 ? inside | onwards : inside & ~onwards;
    }

    const RowMask covered = imprinted.covered[y] | (inside & ~withEdges);
    m_chunk.full[y] = covered;
    m_chunk.firstParcelOfRow[y] = static_cast<std::uint16_t>(m_chunk.parcels.size());
    winding = loose.windingBefore[y];
    auto step = steps.begin();
    forEachColumn((imprinted.occupied[y] & ~covered) | withEdges, [&](int x) {
        if ((withEdges >> x & 1) == 0) {
            m_chunk.append({x, y}, weldImprinted({x, y}, imprinted));
            return;
        }
        for (; step != steps.end() && step->value <= firstBucket + x; ++step) {
            winding += step->count;
        }
        const LooseEdges own = takeBucket(edges);
        if ((covered >> x & 1) != 0) {
            return;
        }
        if (std::ranges::none_of(own, isLongEntry)) {
            m_chunk.append({x, y}, weldShort({x, y}, imprinted, own, winding));
        } else if (isDirty({x, y})) {
            storeOwn({x, y}, weldLong({x, y}, imprinted, own, winding));
        } else {
            keep({x, y}, old);
        }
    });
}

inline const Parcel& ChunkBuilder::weldImprinted(Cell at, const ImprintedGroup& imprinted)
{
    if (const Content* only = imprinted.onlyContentAt(at.x, at.y)) {
        return only->parcel;
    }
    m_contents.clear();
    imprinted.addContentsAt(at.x, at.y, m_context->pool->square(), m_contents);
    return *m_context->pool->combine(m_contents, m_welder, m_worker);
}

const Parcel& ChunkBuilder::weldShort(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding)
{
    Content content{winding};
    for (const EdgeEntry& entry : edges) {
        const Segment edge =
            m_context->layout.buckets().relativeTo(firstCellOf(m_position) + at, entry.value.segment);
        content.edges.insert(content.edges.end(), entry.count, edge);
    }
    m_contents.assign(1, m_context->pool->intern(std::move(content), m_welder));
    imprinted.addContentsAt(at.x, at.y, m_context->pool->square(), m_contents);
    return *m_context->pool->combine(m_contents, m_welder, m_worker);
}

Parcel ChunkBuilder::weldLong(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding)
{
    const Window window = m_context->layout.buckets().windowOf(firstCellOf(m_position) + at);
    winding += gatherShortEdges(at, &imprinted, edges);
    m_fragments.clear();
    for (const EdgeEntry& entry : edges) {
        for (int copy = 0; isLongEntry(entry) && copy < std::abs(entry.count); ++copy) {
            winding += entry.value.longEdge->addFragments(window, entry.count < 0, m_fragments);
        }
    }
    return m_welder.weld(window, winding, m_edges, m_fragments);
}

void ChunkBuilder::storeOwn(Cell at, Parcel parcel)
{
    if (parcel.edges.empty()) {
        m_chunk.append(at, parcel);
    } else {
        m_chunk.append(at,
                       *m_chunk.ownParcels
                            .emplace_back(indexInChunk(at), std::make_shared<const Parcel>(std::move(parcel)))
                            .second);
    }
}

void ChunkBuilder::keep(Cell at, const Chunk& old)
{
    m_chunk.full[at.y] |= old.full[at.y] & RowMask{1} << at.x;
    if (old.isPartial(at.x, at.y)) {
        const auto own = std::ranges::lower_bound(old.ownParcels, indexInChunk(at), {},
                                                  [](const auto& entry) { return entry.first; });
        m_chunk.append(at, *m_chunk.ownParcels.emplace_back(*own).second);
    }
}

std::shared_ptr<const Chunk> ChunkBuilder::finish()
{
    std::ranges::sort(m_chunk.lines);
    m_chunk.lines.erase(std::unique(m_chunk.lines.begin(), m_chunk.lines.end()), m_chunk.lines.end());
    const bool isSolid = m_chunk.full[0] != 0;
    const bool isUniform =
        m_chunk.parcels.empty() && m_chunk.lines.empty() && m_chunk.full == Chunk::uniform(isSolid).full;
    // A copy has no spare capacity, and leaves ours for the next chunk.
    auto chunk = isUniform ? sharedUniformChunk(isSolid) : std::make_shared<const Chunk>(m_chunk);
    m_chunk.partial = {};
    m_chunk.parcels.clear();
    m_chunk.ownParcels.clear();
    return chunk;
}

} // namespace tileweld
