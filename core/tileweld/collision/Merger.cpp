#include "tileweld/collision/Merger.h"

#include "tileweld/collision/MapFeed.h"

namespace tileweld {

Merger::Merger() = default;
Merger::~Merger() = default;
Merger::Merger(Merger&& other) noexcept = default;
Merger& Merger::operator=(Merger&& other) noexcept = default;

CollisionChange Merger::update(const Shared<Map>& map, Progress* progress)
{
    return update(MapDiff(map, map), progress);
}

CollisionChange Merger::update(const MapDiff& changes, Progress* progress)
{
    // Held here until the end, so that a half-done merge goes with an exception.
    std::unique_ptr<MapFeed> feed = std::move(m_feed);
    const Map& map = *changes.after();
    CollisionChange change;
    const auto startAgain = [&](int scale) {
        change.everywhere = true;
        feed.reset();
        feed = std::make_unique<MapFeed>(changes.after(), scale, progress);
    };
    try {
        if (!feed || !feed->advance(changes, progress)) {
            startAgain(1);
        }
        if (const int scale = feed->merge().wantedScale(); scale != feed->merge().scale()) {
            startAgain(scale);
        }
        change.areas = feed->merge().apply(progress);
    } catch (...) {
        rethrowAbout(map.path);
    }

    const bool isUnmerged = methodOf(map) == Method::PerTile;
    Collision next{.shapeCount = feed->merge().shapeCount(),
                   .unmergedMap = isUnmerged ? std::make_shared<const Map>(map) : nullptr,
                   .file = map.path};
    for (const MergedGroup& group : feed->merge().groups()) {
        next.groups.emplace_back(group.name, isSensor(map, group.name), group.field, isUnmerged);
    }
    for (const CollisionGroup& group : m_collision.groups) {
        change.everywhere |= group.isSensor() != isSensor(map, group.name());
    }
    m_collision = std::move(next);
    m_feed = std::move(feed);
    return change;
}

Collision merge(const Map& map, Progress* progress)
{
    Merger merger;
    merger.update(map, progress);
    return merger.collision();
}

} // namespace tileweld
