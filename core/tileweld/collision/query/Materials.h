#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/Sources.h"

#include <map>

namespace tileweld {

/// An edge of an outline or line, or a part of one, running the same way.
struct MaterialStretch {
    Segment edge;
    Surface surface = Surface::Outline;
    std::size_t material = 0; ///< Into the table of whoever gave it.

    bool operator==(const MaterialStretch&) const = default;
};

/// What one shape is made of. For many, a MaterialFinder is quicker.
Material materialOfSource(const Source& source);

/// Finds what each part of a map's collision is made of. It points into the map.
class MaterialFinder {
public:
    explicit MaterialFinder(const Map& map, Progress* progress = nullptr);

    /// The parts of the group's outlines and lines that have a material, in the order of the edges. Where
    /// shapes share a part, the topmost decides. Throws Error past a limit, or Cancelled.
    std::vector<MaterialStretch> stretchesOf(const GroupOutline& group);
    /// Into table(), or nothing if no owner of that shape says anything and its tile has no class.
    std::optional<std::size_t> numberOf(const Source& source);

    /// Those met so far, in that order. None is there twice, and none is empty.
    const std::vector<Material>& table() const { return m_table; }

private:
    struct LevelRules {
        Rules rules;
        std::map<int, Material> ofLayers; ///< By id, with their groups'.
    };

    const LevelRules& rulesOf(const Map& map);
    Material materialOf(const Source& source);
    bool mayHaveMaterials(const Map& map);
    void addStretches(const std::string& group, const Segment& edge, Surface surface,
                      std::vector<MaterialStretch>& stretches);

    Progress* m_progress;
    std::map<const Map*, LevelRules> m_rules;
    std::optional<SourceIndex> m_index; ///< Not made for a map that has no materials.
    std::map<std::tuple<const Layer*, const MapObject*, Gid, int>, std::optional<std::size_t>> m_ofSources;
    std::map<Material, std::size_t> m_numbers;
    std::vector<Material> m_table;
};

} // namespace tileweld
