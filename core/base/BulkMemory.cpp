#include "BulkMemory.h"

#include <algorithm>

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

} // namespace

void* allocateBulk(std::size_t bytes)
{
    if (bytes < leastHugeBytes) {
        return ::operator new(bytes);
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
        ::operator delete(block, std::align_val_t{hugePageBytes});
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
