#include "render/CellSampler.h"

#include "render/QtTypes.h"

#include <QPainter>
#include <QtMath>
#include <span>

namespace tileweld {

namespace {

constexpr int inChunkMask = chunkSize - 1;

/// The pixels of each gid at one small size, behind a table that makes the usual look-up two reads.
class ShrunkSprites {
public:
    ShrunkSprites(Sprites& sprites, QSize size) : m_sprites(sprites), m_size(size)
    {
        QImage& empty = m_images[0] = QImage(size, QImage::Format_ARGB32_Premultiplied);
        empty.fill(0);
        m_recent.fill({0, reinterpret_cast<const QRgb*>(empty.constBits())});
    }

    const QRgb* pixelsOf(Gid gid)
    {
        auto& recent = m_recent[(gid * 2654435761U) >> 22];
        if (recent.first != gid) {
            const auto [entry, isNew] = m_images.try_emplace(gid);
            if (isNew) {
                entry->second = m_sprites.shrunk(gid, m_size);
            }
            // A picture too large to copy comes back null.
            const QImage& image = entry->second.size() == m_size ? entry->second : m_images[0];
            recent = {gid, reinterpret_cast<const QRgb*>(image.constBits())};
        }
        return recent.second;
    }

    bool hasSeenTile() const { return m_images.size() > 1; }

private:
    Sprites& m_sprites;
    QSize m_size;
    std::unordered_map<Gid, QImage> m_images;
    std::array<std::pair<Gid, const QRgb*>, 1024> m_recent;
};

/// Reads cells that mostly lie in the same chunk as the one before.
class NearbyCellReader {
public:
    explicit NearbyCellReader(const TileGrid& cells) : m_cells(cells), m_chunk(cells.chunk({})) {}

    Gid at(Cell cell)
    {
        if (const Cell position = chunkOf(cell); position != m_position) {
            m_position = position;
            m_chunk = m_cells.chunk(position);
        }
        return m_chunk != nullptr ? (*m_chunk)[(cell.y & inChunkMask) * chunkSize + (cell.x & inChunkMask)]
                                  : 0;
    }

private:
    const TileGrid& m_cells;
    Cell m_position;
    const TileGrid::Gids* m_chunk;
};

struct AxisSample {
    int cell;
    int texel;
};

/// Along one axis, where the middle of each screen pixel falls.
std::vector<AxisSample> sampleAxis(int first, int count, double origin, double cellLength, int texels)
{
    std::vector<AxisSample> samples(count);
    for (int index = 0; index < count; ++index) {
        const double position = std::clamp((first + index + 0.5 - origin) / cellLength, -1e9, 1e9);
        const double cell = std::floor(position);
        samples[index] = {static_cast<int>(cell),
                          std::min(static_cast<int>((position - cell) * texels), texels - 1)};
    }
    return samples;
}

/// Where each cell's samples start, and then where the last one's end.
std::vector<std::size_t> cellStarts(std::span<const AxisSample> samples)
{
    std::vector<std::size_t> starts;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        if (index == 0 || samples[index].cell != samples[index - 1].cell) {
            starts.push_back(index);
        }
    }
    starts.push_back(samples.size());
    return starts;
}

/// These two return the parts of the image that they have set. The rest shows no tile.
std::vector<QRect> sampleOrthogonal(const TileGrid& cells, const Grid& grid, Sprites& sprites,
                                    const QTransform& toScreen, const QRect& area, QImage& image)
{
    const double cellWidth = grid.tileWidth * toScreen.m11();
    const double cellHeight = grid.tileHeight * toScreen.m22();
    const QSize size(qCeil(cellWidth), qCeil(cellHeight));
    const auto columns = sampleAxis(area.x(), area.width(), toScreen.dx(), cellWidth, size.width());
    const auto rows = sampleAxis(area.y(), area.height(), toScreen.dy(), cellHeight, size.height());

    ShrunkSprites shrunk(sprites, size);
    NearbyCellReader reader(cells);
    std::vector<const QRgb*> sources(columns.size());
    const std::vector<std::size_t> starts = cellStarts(columns);
    std::vector<QRect> parts;
    for (int top = 0, y = 0; top < area.height(); top = y) {
        const int row = rows[top].cell;
        // From the row's first tile to its last, as a map may have a thousand layers with a few tiles each.
        const auto isEmpty = [&](std::size_t cell) {
            return reader.at({columns[starts[cell]].cell, row}) == 0;
        };
        std::size_t first = 0;
        std::size_t end = starts.size() - 1;
        while (first < end && isEmpty(first)) {
            ++first;
        }
        while (first < end && isEmpty(end - 1)) {
            --end;
        }
        const std::span inked(columns.data() + starts[first], columns.data() + starts[end]);
        const auto left = static_cast<int>(starts[first]);
        for (std::size_t x = 0; x < inked.size(); ++x) {
            sources[x] = shrunk.pixelsOf(reader.at({inked[x].cell, row})) + inked[x].texel;
        }
        for (; y < area.height() && rows[y].cell == row; ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(y)) + left;
            const int rowStart = rows[y].texel * size.width();
            for (std::size_t x = 0; x < inked.size(); ++x) {
                line[x] = sources[x][rowStart];
            }
        }
        if (!inked.empty()) {
            parts.emplace_back(left, top, static_cast<int>(inked.size()), y - top);
        }
    }
    return parts;
}

std::vector<QRect> sampleAnyGrid(const TileGrid& cells, const Grid& grid, Sprites& sprites,
                                 const QTransform& toScreen, const QRect& area, QImage& image)
{
    ShrunkSprites shrunk(sprites, {1, 1});
    NearbyCellReader reader(cells);
    // Leaving out the stagger moves a cell by about a screen pixel.
    const Vec2 origin = grid.anchor({0, 0});
    const Transform cellToMap{(grid.anchor({2, 0}) - origin) * 0.5, (grid.anchor({0, 2}) - origin) * 0.5,
                              toVec2(toQt(grid.boundsOf(CellRect::of({}))).center())};
    const QTransform toCell = (toQt(cellToMap) * toScreen).inverted();
    const auto nearest = [](double value) { return qFloor(std::clamp(value + 0.5, -1e9, 1e9)); };
    for (int y = 0; y < area.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < area.width(); ++x) {
            const QPointF cell = toCell.map(QPointF(area.x() + x + 0.5, area.y() + y + 0.5));
            const QRgb average = *shrunk.pixelsOf(reader.at({nearest(cell.x()), nearest(cell.y())}));
            // The average includes the empty corners around a diamond or hexagon.
            line[x] = qAlpha(average) > 64 ? qUnpremultiply(average) | 0xFF000000 : average;
        }
    }
    return shrunk.hasSeenTile() ? std::vector{image.rect()} : std::vector<QRect>();
}

} // namespace

void drawSampledCells(QPainter& painter, const TileGrid& cells, const Grid& grid, Sprites& sprites,
                      const QTransform& toScreen, const QRect& area)
{
    QImage image(area.size(), QImage::Format_ARGB32_Premultiplied);
    const auto sample = grid.orientation == Orientation::Orthogonal ? sampleOrthogonal : sampleAnyGrid;
    if (!image.isNull()) {
        for (const QRect& part : sample(cells, grid, sprites, toScreen, area, image)) {
            painter.drawImage(area.topLeft() + part.topLeft(), image, part);
        }
    }
}

} // namespace tileweld
