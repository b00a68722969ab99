#include "tileweld/weld/merge/LongEdges.h"

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/bucket/SnapRounding.h"

#include <utility>

namespace tileweld {

std::pair<std::size_t, std::size_t> LongEdge::bendsNear(const Window& window) const
{
    const auto progress = [this](Point point) { return progressAlong(m_source, point); };
    const auto ofBend = [&](const Bend& bend) { return progress(bend.at); };
    const auto [least, most] =
        std::minmax({progress(window.min), progress(window.max), progress({window.min.x, window.max.y}),
                     progress({window.max.x, window.min.y})});
    const auto first = std::ranges::lower_bound(m_bends, least, {}, ofBend);
    return {first - m_bends.begin(),
            std::ranges::upper_bound(first, m_bends.end(), most, {}, ofBend) - m_bends.begin()};
}

std::optional<Segment> LongEdge::reroute(const BucketGrid& grid, Cell bucket,
                                         std::span<const Point> hotPoints)
{
    const Window window = grid.windowOf(bucket);
    const auto finder = static_cast<std::uint8_t>(1 << ((bucket.x & 1) + 2 * (bucket.y & 1)));
    const auto at = [this](std::size_t index) {
        return m_bends.begin() + static_cast<std::ptrdiff_t>(index);
    };
    const auto progress = [this](const Bend& bend) { return progressAlong(m_source, bend.at); };
    auto [first, end] = bendsNear(window);
    for (Bend& bend : std::span(at(first), at(end))) {
        bend.finders &= static_cast<std::uint8_t>(window.contains(bend.at) ? ~finder : ~0);
    }
    for (const Point& point : hotPoints) {
        const auto place =
            std::ranges::lower_bound(at(first), at(end), progressAlong(m_source, point), {}, progress);
        if (place != at(end) && place->at == point) {
            place->finders |= finder;
        } else {
            // Millions of edges have a few bends each, so those grow no more than they must.
            const std::size_t index = place - m_bends.begin();
            if (constexpr std::size_t fewBends = 32;
                m_bends.size() == m_bends.capacity() && m_bends.size() < fewBends) {
                m_bends.reserve(m_bends.size() + (hotPoints.data() + hotPoints.size() - &point));
            }
            m_bends.insert(at(index), {point, finder, true});
            ++end;
        }
    }

    std::optional<Segment> moved;
    for (std::size_t index = first; index < end; ++index) {
        if (std::exchange(m_bends[index].isNew, false) || m_bends[index].finders == 0) {
            moved = {moved ? moved->from : fragmentTo(index).from, fragmentTo(index + 1).to};
        }
    }
    m_bends.erase(std::remove_if(at(first), at(end), [](const Bend& bend) { return bend.finders == 0; }),
                  at(end));
    return moved;
}

int LongEdge::addFragments(const Window& window, bool isReversed, std::vector<Segment>& fragments) const
{
    const auto [first, last] = bendsNear(window);
    for (std::size_t bend = first; bend <= last; ++bend) {
        const Segment fragment = fragmentTo(bend);
        fragments.push_back(isReversed ? Segment{fragment.to, fragment.from} : fragment);
    }
    const auto isOnStartSide = [&](Point point) {
        return (point.y <= window.min.y) == (m_source.from.y <= window.min.y);
    };
    if (isStraight() || isOnStartSide(m_source.to)) {
        return 0;
    }
    const auto beyond = std::ranges::partition_point(m_bends, isOnStartSide, &Bend::at);
    const int change = windingCrossing(fragmentTo(beyond - m_bends.begin()), window.min) -
                       windingCrossing(m_source, window.min);
    return isReversed ? -change : change;
}

} // namespace tileweld
