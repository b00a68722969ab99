#pragma once

#include "tileweld/geometry/Point.h"
#include "tileweld/grid/Cell.h"

#include "tileweld/weld/Patch.h"
#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tileweld {

class Field;
struct Map;

/// One group's welded area, held in a grid of buckets.
class CollisionGroup {
public:
    CollisionGroup(std::string name, bool sensor, std::shared_ptr<const Field> field, bool isUnmerged);

    const std::string& name() const { return m_name; }
    bool isSensor() const { return m_sensor; }

    /// Agrees everywhere with the crossing test on the traced polygons, at a cost that is independent of
    /// the map's size. `point` is in pixels.
    bool contains(Vec2 point) const;

    /// The cost follows the buckets in `area` that the outline passes through.
    Patch patch(const Bounds& area) const;

    /// In pixels. Bucket (x, y) starts at (x, y) times this.
    Vec2 bucketSize() const;
    /// For drawing from afar: one value per bucket, row by row. A bucket with a line is at least Partial.
    std::vector<Coverage> coverage(const CellRect& buckets) const;
    /// Around everything in the group, to within a chunk of buckets.
    Bounds roughBounds() const;

    const Field& field() const { return *m_field; }

private:
    std::string m_name;
    bool m_sensor;
    std::shared_ptr<const Field> m_field;
    bool m_isUnmerged;
};

/// A map's welded collision at one moment. It never changes, copies cheaply and may go to any thread.
struct Collision {
    std::vector<CollisionGroup> groups; ///< Sorted by name.
    std::int64_t shapeCount = 0;        ///< How many shapes went in.
    /// Under the per-tile method, the map whose shapes are the polygons. Otherwise null.
    std::shared_ptr<const Map> unmergedMap;
    std::filesystem::path file; ///< The map's, for messages.

    bool contains(Vec2 point) const;
    /// Sorted.
    std::vector<std::string> groupsAt(Vec2 point) const;
};

} // namespace tileweld
