#include "tileweld/weld/merge/Chunk.h"

#include <numeric>
#include <utility>

namespace tileweld {
namespace {

/// Puts islands into a chunk's parcels. Their outlines cross nothing, so the edges are merely dealt out.
class IslandOverlay {
public:
    void lay(const Chunk& mainland, ChunkIslands& islands);

private:
    void dealStraight(const Segment& edge);
    void dealSlanted(const Segment& edge);
    /// An edge passes between this bucket's top-left corner and that of the one before. It may lie outside.
    void flipCornersFrom(Cell at);
    /// `at` is a bucket of the chunk.
    void give(Cell at, const Segment& edge)
    {
        const int index = at.y * chunkSize + at.x;
        m_dealt.emplace_back(index, edge);
        ++m_places[index + 1];
        m_withEdges[at.y] |= RowMask{1} << at.x;
    }
    void dealSharedBuckets(const Chunk& mainland);
    void addParcels(const Chunk& mainland, Chunk& chunk);

    BucketGrid m_grid{};
    Cell m_firstBucket;
    ChunkMask m_withEdges{};
    ChunkMask m_solidCorners{};
    std::vector<std::pair<int, Segment>> m_dealt; ///< With the bucket's index.
    /// First how many edges the bucket before has, then where each bucket's next one goes.
    std::array<std::uint32_t, chunkSize * chunkSize + 1> m_places{};
};

void IslandOverlay::lay(const Chunk& mainland, ChunkIslands& islands)
{
    m_grid = islands.grid;
    m_firstBucket = firstCellOf(islands.position);
    for (const Island* island : islands.all) {
        for (const Island::Shore& shore : island->shores) {
            Point last = shore.points.back();
            for (const Point point : shore.points) {
                const Segment edge{std::exchange(last, point), point};
                isSlanted(edge) ? dealSlanted(edge) : dealStraight(edge);
            }
        }
    }
    dealSharedBuckets(mainland);

    Chunk& chunk = islands.laidOver = {.lines = mainland.lines};
    chunk.ownEdges.resize(m_dealt.size());
    std::partial_sum(m_places.begin(), m_places.end(), m_places.begin());
    for (const auto& [index, edge] : m_dealt) {
        chunk.ownEdges[m_places[index]++] = edge;
    }
    addParcels(mainland, chunk);
}

inline void IslandOverlay::flipCornersFrom(Cell at)
{
    if (at.y >= 0 && at.y < chunkSize) {
        m_solidCorners[at.y] ^= columnsMask(at.x, chunkSize);
    }
}

void IslandOverlay::dealStraight(const Segment& edge)
{
    // An edge along a border is in no bucket: then the last lies before the first.
    const Window around = windowAround(edge);
    const Cell first = m_grid.bucketAt(around.min) - m_firstBucket;
    const Cell last = m_grid.bucketAt(around.max - Point{1, 1}) - m_firstBucket;
    for (int y = std::max(first.y, 0); y <= std::min(last.y, chunkSize - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, chunkSize - 1); ++x) {
            const Window window = m_grid.windowOf(m_firstBucket + Cell{x, y});
            give({x, y}, {window.clamp(edge.from), window.clamp(edge.to)});
        }
    }
    m_grid.forEachWindingStep(edge, [this](Cell bucket, int) { flipCornersFrom(bucket - m_firstBucket); });
}

// It steps down the edge from bucket to bucket. Which way it goes cannot be predicted, so that is no branch.
void IslandOverlay::dealSlanted(const Segment& edge)
{
    const int rises = int{edge.to.y < edge.from.y};
    const Point along = edge.to - edge.from;
    const Point top = edge.from + Point{along.x * rises, along.y * rises};
    const Point bottom = edge.to - Point{along.x * rises, along.y * rises};
    const int goesLeft = int{bottom.x < top.x};
    const Cell first = m_grid.bucketAt(top - Point{goesLeft, 0});
    const Cell last = m_grid.bucketAt(bottom - Point{1 - goesLeft, 1}) - m_firstBucket;
    const Point corner = m_grid.originOf(first + Cell{1 - goesLeft, 1}); // The one that it heads for.
    const std::int64_t width = std::abs(along.x);
    const std::int64_t height = std::abs(along.y);
    // Positive if it leaves by the side, negative if by the bottom.
    std::int64_t lead = (corner.y - top.y) * width - std::abs(corner.x - top.x) * height;

    Cell at = first - m_firstBucket;
    if (top.y == corner.y - m_grid.size.y) {
        flipCornersFrom({at.x + int{top.x != first.x * m_grid.size.x}, at.y});
    }
    while (true) {
        if (static_cast<unsigned>(at.x | at.y) < chunkSize) {
            give(at, edge);
        }
        if (((at.x ^ last.x) | (at.y ^ last.y)) == 0) {
            return;
        }
        const int across = int{lead >= 0};
        const int down = int{lead <= 0};
        lead += down * width * m_grid.size.y - across * height * m_grid.size.x;
        const int flipped = at.x + 1 - (across & goesLeft);
        at = at + Cell{across * (1 - 2 * goesLeft), down};
        if (static_cast<unsigned>(at.y) < chunkSize) {
            m_solidCorners[at.y] ^= columnsMask(flipped, chunkSize) * down;
        }
    }
}

void IslandOverlay::dealSharedBuckets(const Chunk& mainland)
{
    for (int y = 0; y < chunkSize; ++y) {
        forEachColumn(mainland.partial[y] & m_withEdges[y], [&](int x) {
            const Parcel& parcel = *mainland.parcelAt(x, y);
            const Point shift = m_grid.originOf(m_firstBucket + Cell{x, y}) - parcel.window.min;
            for (const Segment& edge : parcel.edges) {
                give({x, y}, edge + shift);
            }
            m_solidCorners[y] ^= RowMask{parcel.isCornerSolid} << x;
        });
    }
}

void IslandOverlay::addParcels(const Chunk& mainland, Chunk& chunk)
{
    std::size_t ownCount = 0;
    for (const RowMask row : m_withEdges) {
        ownCount += countColumns(row);
    }
    chunk.ownParcels.reserve(ownCount);
    chunk.parcels.reserve(ownCount + mainland.parcels.size());
    const Segment* edges = chunk.ownEdges.data();
    for (int y = 0; y < chunkSize; ++y) {
        chunk.firstParcelOfRow[y] = static_cast<std::uint16_t>(chunk.parcels.size());
        chunk.partial[y] = mainland.partial[y] | m_withEdges[y];
        chunk.full[y] = (mainland.full[y] | m_solidCorners[y]) & ~chunk.partial[y];
        forEachColumn(chunk.partial[y], [&](int x) {
            if ((m_withEdges[y] >> x & 1) == 0) {
                chunk.parcels.push_back(mainland.parcelAt(x, y));
                return;
            }
            const Segment* end = chunk.ownEdges.data() + m_places[y * chunkSize + x];
            chunk.ownParcels.push_back(Parcel::of(m_grid.windowOf(m_firstBucket + Cell{x, y}),
                                                  {std::exchange(edges, end), end},
                                                  (m_solidCorners[y] >> x & 1) != 0));
            chunk.parcels.push_back(&chunk.ownParcels.back());
        });
    }
}

} // namespace

void ChunkIslands::layOver(const Chunk& mainland)
{
    std::call_once(once, [&] {
        IslandOverlay().lay(mainland, *this);
        isLaidOver.store(true, std::memory_order_release);
    });
}

} // namespace tileweld
