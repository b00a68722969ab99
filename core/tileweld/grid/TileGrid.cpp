#include "tileweld/grid/TileGrid.h"

#include <cstring>

namespace tileweld {
namespace {

constexpr Cell shifted(Cell cell, int shift)
{
    return {cell.x >> shift, cell.y >> shift};
}

/// The index of `cell` in the square of side `size` that holds it.
constexpr std::size_t indexIn(Cell cell, int size)
{
    return (cell.y & (size - 1)) * size + (cell.x & (size - 1));
}

/// The reverse: entry `index` of the square at `square`.
constexpr Cell entryOf(Cell square, std::size_t index, int size)
{
    return {square.x * size + static_cast<int>(index) % size,
            square.y * size + static_cast<int>(index) / size};
}

template <typename Node>
Node& ownCopy(std::shared_ptr<Node>& node)
{
    if (!node) {
        node = std::make_shared<Node>();
    } else if (node.use_count() > 1) {
        node = std::make_shared<Node>(*node);
    }
    std::atomic_thread_fence(std::memory_order_acquire); // As in Shared::edit().
    return *node;
}

template <typename Node>
const Node& orEmpty(const Node* node)
{
    static const Node empty{};
    return node != nullptr ? *node : empty;
}

/// Calls `visit(position, ours, theirs)` for the children that two nodes do not share.
template <typename Node, typename Visit>
void forEachUnshared(Cell position, int size, const Node* first, const Node* second, const Visit& visit)
{
    const Node& ours = orEmpty(first);
    const Node& theirs = orEmpty(second);
    for (std::size_t index = 0; index < ours.size(); ++index) {
        if (ours[index] != theirs[index]) {
            visit(entryOf(position, index, size), ours[index].get(), theirs[index].get());
        }
    }
}

CellRect differingCells(Cell position, const TileGrid::Gids& first, const TileGrid::Gids& second)
{
    constexpr int size = chunkSize;
    CellRect found;
    for (int y = 0; y < size; ++y) {
        const Gid* ours = &first[indexIn({0, y}, size)];
        const Gid* theirs = &second[indexIn({0, y}, size)];
        if (std::memcmp(ours, theirs, size * sizeof(Gid)) == 0) {
            continue;
        }
        int left = 0;
        int right = size;
        while (ours[left] == theirs[left]) {
            ++left;
        }
        while (ours[right - 1] == theirs[right - 1]) {
            --right;
        }
        const Cell start = entryOf(position, indexIn({left, y}, size), size);
        found = found.united({start.x, start.y, start.x + right - left, start.y + 1});
    }
    return found;
}

/// Splits a row at chunk borders, and calls `visit(cell, part)` for each part.
template <typename Gids, typename Visit>
void forEachRowPart(Cell first, Gids gids, const Visit& visit)
{
    while (!gids.empty()) {
        const auto room = static_cast<std::size_t>(chunkSize - (first.x & (chunkSize - 1)));
        const std::size_t count = std::min(room, gids.size());
        visit(first, gids.first(count));
        gids = gids.subspan(count);
        first.x += gids.empty() ? 0 : static_cast<int>(count);
    }
}

} // namespace

Gid TileGrid::at(Cell cell) const
{
    const Gids* cells = chunk(chunkOf(cell));
    return cells != nullptr ? (*cells)[indexIn(cell, chunkSize)] : 0;
}

void TileGrid::readRow(Cell first, std::span<Gid> gids) const
{
    forEachRowPart(first, gids, [this](Cell cell, std::span<Gid> part) {
        std::copy_n(&orEmpty(chunk(chunkOf(cell)))[indexIn(cell, chunkSize)], part.size(), part.begin());
    });
}

void TileGrid::setRow(Cell first, std::span<const Gid> gids)
{
    forEachRowPart(first, gids, [this](Cell cell, std::span<const Gid> part) {
        const std::size_t index = indexIn(cell, chunkSize);
        if (!std::equal(part.begin(), part.end(), &orEmpty(chunk(chunkOf(cell)))[index])) {
            std::ranges::copy(part, &editChunk(chunkOf(cell))[index]);
        }
    });
}

const TileGrid::Gids* TileGrid::chunk(Cell position) const
{
    const Cell pagePosition = shifted(position, pageShift);
    const auto book = m_books->find(shifted(pagePosition, bookShift));
    if (book == m_books->end()) {
        return nullptr;
    }
    const Page* page = (*book->second)[indexIn(pagePosition, bookSize)].get();
    return page != nullptr ? (*page)[indexIn(position, pageSize)].get() : nullptr;
}

TileGrid::Gids& TileGrid::editChunk(Cell position)
{
    const Cell pagePosition = shifted(position, pageShift);
    Book& book = ownCopy(m_books.edit()[shifted(pagePosition, bookShift)]);
    Page& page = ownCopy(book[indexIn(pagePosition, bookSize)]);
    return ownCopy(page[indexIn(position, pageSize)]);
}

std::vector<Cell> TileGrid::chunks() const
{
    return unsharedChunks(TileGrid());
}

std::vector<Cell> TileGrid::unsharedChunks(const TileGrid& other) const
{
    std::vector<Cell> positions;
    if (m_books.sameAs(other.m_books)) {
        return positions;
    }
    const auto compareBooks = [&](Cell book, const Book* ours, const Book* theirs) {
        if (ours == theirs) {
            return;
        }
        forEachUnshared(book, bookSize, ours, theirs, [&](Cell page, const Page* first, const Page* second) {
            forEachUnshared(page, pageSize, first, second,
                            [&](Cell position, const Gids*, const Gids*) { positions.push_back(position); });
        });
    };
    for (const auto& [position, book] : *m_books) {
        const auto theirs = other.m_books->find(position);
        compareBooks(position, book.get(), theirs != other.m_books->end() ? theirs->second.get() : nullptr);
    }
    for (const auto& [position, book] : *other.m_books) {
        if (!m_books->contains(position)) {
            compareBooks(position, nullptr, book.get());
        }
    }
    std::sort(positions.begin(), positions.end());
    return positions;
}

CellRect TileGrid::differenceIn(Cell position, const TileGrid& other) const
{
    return differingCells(position, orEmpty(chunk(position)), orEmpty(other.chunk(position)));
}

std::vector<CellRect> TileGrid::differences(const TileGrid& other) const
{
    std::vector<CellRect> found;
    for (const Cell position : unsharedChunks(other)) {
        if (const CellRect cells = differenceIn(position, other); !cells.isEmpty()) {
            found.push_back(cells);
        }
    }
    return found;
}

void TileGrid::forEachTile(const std::function<void(Cell, Gid)>& visit) const
{
    for (const Cell position : chunks()) {
        const Gids& cells = *chunk(position);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            if (withoutFlags(cells[index]) != 0) {
                visit(entryOf(position, index, chunkSize), cells[index]);
            }
        }
    }
}

CellRect TileGrid::usedCells() const
{
    CellRect used;
    for (const CellRect& cells : differences(TileGrid())) {
        used = used.united(cells);
    }
    return used;
}

std::int64_t TileGrid::tileCount() const
{
    std::int64_t count = 0;
    for (const Cell position : chunks()) {
        count += std::ranges::count_if(*chunk(position), [](Gid gid) { return withoutFlags(gid) != 0; });
    }
    return count;
}

} // namespace tileweld
