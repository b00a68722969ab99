#include "tileweld/collision/Collision.h"

#include "tileweld/weld/merge/Field.h"
#include "tileweld/weld/trace/PatchBuilder.h"

namespace tileweld {

CollisionGroup::CollisionGroup(std::string name, bool sensor, std::shared_ptr<const Field> field,
                               bool isUnmerged)
    : m_name(std::move(name)), m_sensor(sensor), m_field(std::move(field)), m_isUnmerged(isUnmerged)
{
}

bool CollisionGroup::contains(Vec2 point) const
{
    return m_field->contains(point);
}

Patch CollisionGroup::patch(const Bounds& area) const
{
    return buildPatch(*m_field, m_field->grid().bucketsTouching(area), m_isUnmerged);
}

Vec2 CollisionGroup::bucketSize() const
{
    return toPixels(m_field->grid().size);
}

std::vector<Coverage> CollisionGroup::coverage(const CellRect& buckets) const
{
    return buildCoverage(*m_field, buckets);
}

Bounds CollisionGroup::roughBounds() const
{
    const CellRect chunks = m_field->storedChunks();
    return m_field->grid().boundsOf(
        cellsOfChunk({chunks.left, chunks.top}).united(cellsOfChunk({chunks.right - 1, chunks.bottom - 1})));
}

bool Collision::contains(Vec2 point) const
{
    // Stopping at the first hit would be a branch that no processor can predict.
    bool isHit = false;
    for (const CollisionGroup& group : groups) {
        isHit |= group.field().contains(point);
    }
    return isHit;
}

std::vector<std::string> Collision::groupsAt(Vec2 point) const
{
    std::vector<std::string> names;
    for (const CollisionGroup& group : groups) {
        if (group.contains(point)) {
            names.push_back(group.name());
        }
    }
    return names;
}

} // namespace tileweld
