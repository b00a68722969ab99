#include "tileweld/base/BulkMemory.h"

#include <algorithm>
#include <mutex>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tileweld {
namespace {

constexpr std::size_t hugePageBytes = std::size_t{2} << 20;

/// From this size on, clearing a huge page is quicker than faulting in the small ones that get used.
constexpr std::size_t leastHugeBytes = hugePageBytes / 4;

std::size_t wholeHugePages(std::size_t bytes)
{
    return (bytes + hugePageBytes - 1) / hugePageBytes * hugePageBytes;
}

/// Freed huge blocks, kept for the next merge: the editor traces again after every stroke, and malloc
/// would give each aligned block fresh pages.
class SpareBlocks {
public:
    /// Null if there is none of that size.
    void* take(std::size_t bytes)
    {
        const std::lock_guard lock(m_mutex);
        const auto found = std::ranges::find(m_blocks, bytes, &Block::bytes);
        if (found == m_blocks.end()) {
            return nullptr;
        }
        void* start = found->start;
        remove(found);
        return start;
    }

    /// Frees the oldest to stay within its limit.
    void keep(void* start, std::size_t bytes)
    {
        const std::lock_guard lock(m_mutex);
        m_blocks.push_back({start, bytes});
        m_bytes += bytes;
        while (m_bytes > mostBytes) {
            ::operator delete(m_blocks.front().start, std::align_val_t{hugePageBytes});
            remove(m_blocks.begin());
        }
    }

    /// Never destroyed, as a static array may be freed after it.
    static SpareBlocks& instance()
    {
        static auto* const blocks = new SpareBlocks;
        return *blocks;
    }

private:
    struct Block {
        void* start;
        std::size_t bytes;
    };
    static constexpr std::size_t mostBytes = 24 * hugePageBytes;

    // With room for all that it can hold, keep() never allocates, and so never throws.
    SpareBlocks() { m_blocks.reserve(mostBytes / hugePageBytes + 1); }

    void remove(std::vector<Block>::iterator block)
    {
        m_bytes -= block->bytes;
        m_blocks.erase(block);
    }

    std::mutex m_mutex;
    std::vector<Block> m_blocks;
    std::size_t m_bytes = 0;
};

} // namespace

void* allocateBulk(std::size_t bytes)
{
    if (bytes < leastHugeBytes) {
        return ::operator new(bytes);
    }
    if (void* spare = SpareBlocks::instance().take(wholeHugePages(bytes))) {
        return spare;
    }
    void* block = ::operator new(wholeHugePages(bytes), std::align_val_t{hugePageBytes});
#ifdef MADV_HUGEPAGE
    madvise(block, wholeHugePages(bytes), MADV_HUGEPAGE);
#endif
    return block;
}

void freeBulk(void* block, std::size_t bytes)
{
    if (bytes < leastHugeBytes) {
        ::operator delete(block);
    } else {
        SpareBlocks::instance().keep(block, wholeHugePages(bytes));
    }
}

void Arena::clear()
{
    m_usedBlocks = 0;
    m_free = {};
}

void Arena::startBlock(std::size_t leastBytes)
{
    while (m_usedBlocks < m_blocks.size() && m_blocks[m_usedBlocks].size() < leastBytes) {
        ++m_usedBlocks;
    }
    if (m_usedBlocks == m_blocks.size()) {
        constexpr std::size_t firstBytes = 16 << 10;
        const std::size_t wanted = std::max(
            leastBytes, m_blocks.empty() ? firstBytes : std::min(m_blocks.back().size() * 4, hugePageBytes));
        m_blocks.emplace_back(wanted < leastHugeBytes ? wanted : wholeHugePages(wanted));
    }
    m_free = m_blocks[m_usedBlocks++];
}

} // namespace tileweld
