#pragma once

#include "tileweld/collision/rules/Owner.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

/// The settings that hold for an owner, or for a chain of them.
struct Resolved : OwnSettings {
    std::optional<std::string> wordGroup; ///< Named by a word. The class of a shape or plain object beats it.
    /// What decided each, in words for the user. Empty unless the rules were asked to explain.
    struct Reasons {
        std::string collides, oneWay, group, sensor, body;
        bool operator==(const Reasons&) const = default;
    } reasons;

    /// These, with the unset ones taken from `farther`.
    Resolved over(const Resolved& farther) const;
    bool moves() const { return body && body != "static"; }
    bool operator==(const Resolved&) const = default;
};

/// Decides the settings of one map's owners from flags, rules, properties and words. It points into the map.
class Rules {
public:
    explicit Rules(const Map& map, bool explains = false);

    Resolved of(const Owner& owner) const;
    Resolved ofObject(const MapObject& object) const;
    Resolved ofTile(const Tile* tile) const { return of(Owner::ofTile(*m_map, tile)); }
    Resolved ofShape(const MapObject& shape) const { return of(Owner::ofShape(*m_map, shape)); }
    /// With its groups', and with `collides` false where parallax switches it off.
    Resolved ofLayer(const PlacedLayer& layer) const;

    /// What that owner says of its surface. It takes no part in the merge.
    Material materialOf(const Owner& owner) const;
    /// With its groups'.
    Material materialOfLayer(const PlacedLayer& layer) const;

    /// The group of a shape with those settings, and that class of its own.
    std::string groupOf(const Resolved& settings, std::string_view ownClass) const;

    /// Whether each owner would get the same from both.
    bool decideAlike(const Rules& other) const;

private:
    const Map* m_map;
    bool m_explains;
    /// The last first, and each bare name as the kinds that it stands for here.
    std::vector<Rule> m_flags;
    std::vector<Rule> m_rules;
};

/// The selectors that it stands for in this map: a bare name is a layer or value, and failing that a class or
/// tag.
std::vector<Selector> meaningsOf(const Selector& selector, const Map& map);

/// Whether a rule of `tileweld.json` holds in that map, and the pattern that would make it hold there alone.
bool holdsIn(const Rule& rule, const Map& map);
std::string patternOf(const Map& map, const std::filesystem::path& settingsFile);

} // namespace tileweld
