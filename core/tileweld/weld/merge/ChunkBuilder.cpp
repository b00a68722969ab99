#include "tileweld/weld/merge/ChunkBuilder.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

namespace tileweld {
namespace {

using EdgeEntry = LooseChunk::Edge;

bool isLongEntry(const EdgeEntry& entry)
{
    return entry.longEdge != nullptr;
}

/// Removes the edges of the first bucket from `edges`, and returns them.
std::span<const EdgeEntry> takeBucket(std::span<const EdgeEntry>& edges)
{
    const auto end =
        std::ranges::find_if(edges, [&](const EdgeEntry& entry) { return entry.bucket != edges[0].bucket; });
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
    : m_context(&context), m_worker(worker), m_imprinted(context, worker),
      m_welder(context.pool->mostCrossings()), m_hotPixels(context.pool->mostCrossings())
{
}

void ChunkBuilder::start(Cell chunk, const ChunkMask& dirty, bool keepsRows,
                         std::span<const std::unique_ptr<TileFeed>> layers)
{
    m_position = chunk;
    m_dirty = dirty;
    m_redone = cellsOfChunk(chunk);
    if (const CellRect buckets = keepsRows ? boundsOf(chunk, dirty) : CellRect{}; !buckets.isEmpty()) {
        m_redone.top = buckets.top;
        m_redone.bottom = buckets.bottom;
    }
    m_imprinted.imprint(m_redone, layers);
}

ChunkMask ChunkBuilder::imprintedBuckets(int group) const
{
    ChunkMask buckets{};
    if (const ImprintedGroup* imprinted = m_imprinted.group(group)) {
        std::ranges::transform(imprinted->covered, imprinted->occupied, buckets.begin(), std::bit_or());
    }
    return buckets;
}

std::string ChunkBuilder::weldedPlace() const
{
    const Vec2 corner = toPixels(m_context->layout.buckets().originOf(firstCellOf(m_position) + m_welded));
    return "at (" + formatNumber(corner.x) + ", " + formatNumber(corner.y) + ")";
}

void ChunkBuilder::visitLongEdges(int group, const LooseChunk& loose, LongEdgeVisits& found)
{
    for (LooseEdges rest = loose.edges; !rest.empty();) {
        const LooseEdges edges = takeBucket(rest);
        const Cell at{edges[0].bucket % chunkSize, edges[0].bucket / chunkSize};
        if (!isDirty(at) || std::ranges::none_of(edges, isLongEntry)) {
            continue;
        }
        const Cell bucket = firstCellOf(m_position) + at;
        gatherShortEdges(at, m_imprinted.group(group), edges);
        for (const EdgeEntry& entry : edges) {
            if (isLongEntry(entry)) {
                m_edges.push_back(entry.segment);
            }
        }
        m_hotPixels.find(m_context->layout.buckets().windowOf(bucket), m_edges);
        for (const EdgeEntry& entry : edges) {
            if (isLongEntry(entry)) {
                const auto first = static_cast<std::uint32_t>(found.points.size());
                m_hotPixels.addMetBy(entry.segment, found.points);
                const RingRange points{first, static_cast<std::uint32_t>(found.points.size()) - first};
                if (points.size > 0 || !entry.longEdge->isStraight()) {
                    found.visits.push_back({entry.longEdge, bucket, points});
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
    m_welded = at;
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
            m_edges.insert(m_edges.end(), entry.count, grid.relativeTo(bucket, entry.segment) + origin);
        }
    }
    return winding;
}

std::optional<ChunkSlot> ChunkBuilder::build(int group, const LooseShapes& loose,
                                             std::span<const Island* const> islands, const Field& old)
{
    static const ImprintedGroup nothingImprinted;
    static const LooseChunk nothingLoose;
    const ImprintedGroup* imprinted = m_imprinted.group(group);
    const LooseChunk* looseChunk = loose.chunkAt(m_position);
    const bool wasStored = !old.row(m_position.y, m_position.x, m_position.x + 1).empty();
    const bool keepsRows = wasStored && m_redone.height() < chunkSize;
    const bool hasShapes = imprinted != nullptr || looseChunk != nullptr || !islands.empty();
    if (!hasShapes && !keepsRows) {
        return wasStored ? std::optional(ChunkSlot{m_position}) : std::nullopt;
    }

    imprinted = imprinted != nullptr ? imprinted : &nothingImprinted;
    m_chunk.lines = imprinted->lines;
    m_chunk.tileEdges = imprinted->tileEdges;
    const bool isSolidBeyond =
        looseChunk != nullptr ? looseChunk->isSolidBeyond : loose.coversGap(m_position);
    if (looseChunk == nullptr && isSolidBeyond) {
        m_chunk.full = Chunk::uniform(true).full;
    } else {
        const Chunk& oldChunk = old.mainlandAt(m_position);
        for (int y = 0; y < chunkSize; ++y) {
            m_chunk.firstParcelOfRow[y] = static_cast<std::uint16_t>(m_chunk.parcels.size());
            if (keepsRows && !m_redone.contains(firstCellOf(m_position) + Cell{0, y})) {
                keepRow(y, oldChunk);
            } else {
                buildRow(y, *imprinted, looseChunk != nullptr ? *looseChunk : nothingLoose, oldChunk);
            }
        }
    }
    if (looseChunk != nullptr) {
        std::ranges::transform(looseChunk->lines, std::back_inserter(m_chunk.lines),
                               &Counted<LineSegment>::value);
    }
    std::shared_ptr<const Chunk> chunk = finish(islands);
    return !hasShapes && chunk.get() == &Chunk::uniform(false)
               ? ChunkSlot{m_position}
               : ChunkSlot{m_position, isSolidBeyond, std::move(chunk)};
}

void ChunkBuilder::buildRow(int y, const ImprintedGroup& imprinted, const LooseChunk& loose, const Chunk& old)
{
    const int firstBucket = y * chunkSize;
    LooseChunk::Row row = loose.row(y);
    const RowMask covered = imprinted.covered[y] | (row.inside & ~row.withEdges);
    m_chunk.full[y] = covered;
    int winding = loose.windingBefore[y];
    auto step = row.steps.begin();
    forEachColumn((imprinted.occupied[y] & ~covered) | row.withEdges, [&](int x) {
        if ((row.withEdges >> x & 1) == 0) {
            m_chunk.append({x, y}, weldImprinted({x, y}, imprinted));
            return;
        }
        for (; step != row.steps.end() && step->value <= firstBucket + x; ++step) {
            winding += step->count;
        }
        const LooseEdges own = takeBucket(row.edges);
        if ((covered >> x & 1) != 0) {
            return;
        }
        if (std::ranges::none_of(own, isLongEntry)) {
            m_chunk.append({x, y}, weldShort({x, y}, imprinted, own, winding));
        } else if (isDirty({x, y})) {
            m_chunk.appendCopy({x, y}, weldLong({x, y}, imprinted, own, winding));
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
    m_welded = at;
    m_contents.clear();
    imprinted.addContentsAt(at.x, at.y, m_context->pool->square(), m_contents);
    return *m_context->pool->combine(m_contents, m_worker);
}

const Parcel& ChunkBuilder::weldShort(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding)
{
    m_welded = at;
    Content content{winding};
    for (const EdgeEntry& entry : edges) {
        const Segment edge =
            m_context->layout.buckets().relativeTo(firstCellOf(m_position) + at, entry.segment);
        content.edges.insert(content.edges.end(), entry.count, edge);
    }
    m_contents.assign(1, m_context->pool->intern(std::move(content), m_worker));
    imprinted.addContentsAt(at.x, at.y, m_context->pool->square(), m_contents);
    return *m_context->pool->combine(m_contents, m_worker);
}

Parcel ChunkBuilder::weldLong(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding)
{
    const Window window = m_context->layout.buckets().windowOf(firstCellOf(m_position) + at);
    winding += gatherShortEdges(at, &imprinted, edges);
    m_fragments.clear();
    for (const EdgeEntry& entry : edges) {
        for (int copy = 0; isLongEntry(entry) && copy < std::abs(entry.count); ++copy) {
            winding += entry.longEdge->addFragments(window, entry.count < 0, m_fragments);
        }
    }
    return m_welder.weld(window, winding, m_edges, m_fragments);
}

void ChunkBuilder::keep(Cell at, const Chunk& old)
{
    m_chunk.full[at.y] |= old.full[at.y] & RowMask{1} << at.x;
    if (old.isPartial(at.x, at.y)) {
        // Only the pool's parcels, which outlast the old chunk, have a sketch.
        const Parcel& parcel = *old.parcelAt(at.x, at.y);
        parcel.sketch != nullptr ? m_chunk.append(at, parcel) : m_chunk.appendCopy(at, parcel);
    }
}

void ChunkBuilder::keepRow(int y, const Chunk& old)
{
    m_chunk.full[y] = old.full[y];
    const auto parcels =
        std::span(old.parcels).subspan(old.firstParcelOfRow[y], countColumns(old.partial[y]));
    if (old.ownParcels.empty()) {
        m_chunk.partial[y] = old.partial[y];
        m_chunk.parcels.insert(m_chunk.parcels.end(), parcels.begin(), parcels.end());
        return;
    }
    forEachColumn(old.partial[y], [&](int x) { keep({x, y}, old); });
}

std::shared_ptr<const Chunk> ChunkBuilder::finish(std::span<const Island* const> islands)
{
    std::ranges::sort(m_chunk.lines);
    m_chunk.lines.erase(std::unique(m_chunk.lines.begin(), m_chunk.lines.end()), m_chunk.lines.end());
    const bool isSolid = m_chunk.full[0] != 0;
    const bool isUniform = m_chunk.parcels.empty() && m_chunk.lines.empty() && m_chunk.tileEdges.empty() &&
                           m_chunk.full == Chunk::uniform(isSolid).full;
    if (isUniform && islands.empty()) {
        return sharedUniformChunk(isSolid);
    }
    // A copy has no spare capacity, and leaves ours for the next chunk.
    const auto chunk = std::make_shared<Chunk>(m_chunk);
    chunk->finish();
    if (!islands.empty()) {
        chunk->islands = std::make_shared<ChunkIslands>();
        chunk->islands->all.assign(islands.begin(), islands.end());
        chunk->islands->grid = m_context->layout.buckets();
        chunk->islands->position = m_position;
    }
    m_chunk.partial = {};
    m_chunk.parcels.clear();
    m_chunk.ownParcels.clear();
    m_chunk.ownEdges.clear();
    return chunk;
}

} // namespace tileweld
