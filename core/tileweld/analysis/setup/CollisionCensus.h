#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/MapDiff.h"

#include <set>
#include <unordered_map>

namespace tileweld {

/// What a designer can make of the things that carry a marker.
enum class Role { Solid, OneWay, Sensor, Group, Nothing };

/// A layer, value, class, tag or property that placed tiles or objects have.
struct Marker {
    Selector selector;
    std::int64_t count = 0; ///< Of cells and objects.
    std::int64_t colliding = 0;
    std::int64_t oneWay = 0;
    std::int64_t sensing = 0;
    std::set<std::string> groups;
    std::vector<Gid> samples;           ///< A few of its tiles.
    std::map<int, std::set<Gid>> tiles; ///< By layer id, without flags.
    std::set<int> objectIds;
    /// What its name suggests, if that is not so yet and nobody has said otherwise. It is never applied by
    /// itself.
    std::optional<Role> suggestion;

    /// What all that collides of it does; nothing where they differ.
    std::optional<Role> role() const;
};

struct CollisionCounts {
    std::vector<Marker> markers; ///< The likeliest to matter first.
    std::set<std::string> groups;
};

/// Finds what a map's tiles and objects are marked with. It remembers the last map's cells, so that after an
/// edit only the changed ones are read. Use it from one thread at a time.
class CollisionCensus {
public:
    /// Of the map after `changes`, which need not start from the last map counted. Throws Cancelled.
    CollisionCounts count(const MapDiff& changes, Progress* progress = nullptr);

private:
    Shared<Map> m_map;
    std::map<int, std::unordered_map<Gid, std::int64_t>> m_tileUses; ///< By layer id, and gid without flags.
};

/// For a map in which nothing collides: a sentence that says so, with the likeliest flag to try. Empty for a
/// map without tiles or objects.
std::string nothingCollidesMessage(const Map& map);

} // namespace tileweld
