#pragma once

#include "tileweld/collision/query/BoxTree.h"
#include "tileweld/collision/query/Materials.h"

namespace tileweld {

/// 0 for none, and otherwise one more than an index into the export's materials.
using MaterialNumber = std::size_t;

/// Carries materials over from the merged outline to edges that were simplified or fitted to an engine.
class EdgeMaterials {
public:
    struct Run {
        Point start;
        MaterialNumber material;
    };

    /// An edge may lie `tolerancePx` from the stretches, which must outlive this.
    EdgeMaterials(std::span<const MaterialStretch> stretches, double tolerancePx, double shortestRunPx);

    /// In order, the first from the edge's start. A run that would be too short goes to its neighbour.
    std::vector<Run> along(Segment edge, Surface surface) const;
    /// That of most of a convex piece's top.
    MaterialNumber ofPiece(Ring piece) const;

private:
    /// In pixels along an edge.
    struct Span {
        double from;
        double to;
        MaterialNumber material;
    };

    /// They cover the edge, in order.
    std::vector<Span> spansOf(Segment edge, Surface surface) const;

    std::span<const MaterialStretch> m_stretches;
    BoxTree m_tree;
    double m_tolerancePx;
    double m_shortestRunPx;
};

} // namespace tileweld
