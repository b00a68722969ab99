#pragma once

#include "editor/features/painting/BrushTool.h"
#include "editor/session/LatestWork.h"

namespace tileweld {

/// Fills the joined cells that hold the same tile or, with Shift, the whole selection.
class BucketTool : public BrushTool {
    Q_DECLARE_TR_FUNCTIONS(BucketTool)

public:
    BucketTool(Editor& editor, BrushOptions& options);

    void deactivate() override { forget(); }

private:
    std::vector<Dab> pendingDabs() const override;
    bool leftPressed() override;
    CellRegion floodWithin(const CellRect& limit) const;
    /// Finds what is near the pointer at once, so that hovering stays quick on any map, and the rest on
    /// another thread.
    void startPreview() const;
    void forget();
    /// The stamp's pattern starts from the corner of the map, so that neighbouring fills line up.
    static std::vector<Dab> patternOver(CellRegion region) { return {{std::move(region), {}}}; }

    mutable CellRegion m_previewed; ///< Good for as long as the pointer stays in it and nothing changes.
    mutable std::optional<CellRegion> m_selected;
    mutable LatestWork<CellRegion> m_flooding;
};

} // namespace tileweld
