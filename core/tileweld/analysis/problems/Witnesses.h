#pragma once

#include "tileweld/analysis/problems/TileSnaps.h"
#include "tileweld/collision/query/Sources.h"

namespace tileweld::problems {

/// A placed tile or object whose outline passes through a point.
struct Witness {
    Culprit culprit;
    const PlacedLayer* layer = nullptr;
    Source source;
    Vec2 point;
    bool isOnWholePixels = true;
};

/// Whether both are shapes of one placed tile or object.
inline bool isSamePlacement(const Source& first, const Source& second)
{
    return first.layer == second.layer && first.object == second.object && first.cell == second.cell;
}

/// Puts a SourceIndex's answers in terms of what can be blamed. It points to the snaps.
class WitnessFinder {
public:
    WitnessFinder(const Map& map, const TileSnaps& snaps, Progress* progress);

    /// Only of groups that act together with `group`: it and, if it blocks, the others that do.
    void addWitnessesAt(Vec2 point, std::string_view group, std::vector<Witness>& witnesses) const;
    /// Whether two placed tiles or objects that act together both pass within that many pixels of the point.
    bool shapesMeetAt(Vec2 point, double reach) const;

private:
    struct ObjectFacts {
        int index;
        bool isOnWholePixels;
    };
    struct LayerFacts {
        PlacedLayer placed;
        std::map<const MapObject*, ObjectFacts> objects;
    };

    SourceIndex m_index;
    const TileSnaps* m_snaps;
    std::map<const Layer*, LayerFacts> m_layers;
};

} // namespace tileweld::problems
