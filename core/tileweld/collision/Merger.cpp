#include "tileweld/collision/Merger.h"

#include "tileweld/weld/merge/MergeState.h"

namespace tileweld {

Merger::Merger() = default;
Merger::~Merger() = default;
Merger::Merger(Merger&& other) noexcept = default;
Merger& Merger::operator=(Merger&& other) noexcept = default;

CollisionChange Merger::update(const Map& map, Progress* progress)
{
    // Held here until the end, so that a half-done state goes with an exception.
    std::unique_ptr<MergeState> state = std::move(m_state);
    const auto copy = std::make_shared<const Map>(map);
    const std::vector<LayerShapes> layers = collidingLayers(*copy);

    CollisionChange change{.everywhere = !state || !state->canAdvanceTo(*copy, layers)};
    try {
        if (change.everywhere) {
            state = std::make_unique<MergeState>(map, layers, 1);
        }
        if (const int scale = state->readChanges(copy, layers, progress); scale != state->scale()) {
            change.everywhere = true;
            state = std::make_unique<MergeState>(map, layers, scale);
            state->readChanges(copy, layers, progress);
        }
        change.areas = state->applyChanges(progress);
    } catch (...) {
        rethrowAbout(map.path);
    }

    Collision next = state->collision();
    next.file = map.path;
    for (const CollisionGroup& group : m_collision.groups) {
        change.everywhere |= group.isSensor() != isSensor(map, group.name());
    }
    m_collision = std::move(next);
    m_state = std::move(state);
    return change;
}

Collision merge(const Map& map, Progress* progress)
{
    Merger merger;
    merger.update(map, progress);
    return merger.collision();
}

} // namespace tileweld
