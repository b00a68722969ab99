#pragma once

#include "editor/features/navigation/LiveOverlay.h"
#include "tileweld/navigation/FreeSpace.h"
#include "tileweld/navigation/PathFinder.h"

class QDoubleSpinBox;

namespace tileweld {

class Document;

/// Shows the navigation mesh for an agent's radius, and the shortest path between two points.
class MeshView : public LiveOverlay {
    Q_OBJECT

public:
    explicit MeshView(Editor& editor);

    /// The path then follows the edits too.
    void setEnds(std::optional<std::array<Vec2, 2>> ends);
    const std::optional<NavPath>& path() const { return m_path; }

    void paint(QPainter& painter, const CanvasView& view) override;

protected:
    Work work() override;
    void forget() override;

private:
    void findPath();

    QDoubleSpinBox* m_radius;
    std::map<const Document*, double> m_radii;
    std::shared_ptr<FreeSpace> m_space;   ///< Only the overlay's thread uses it,
    std::shared_ptr<PathFinder> m_finder; ///< and only the path's this.
    std::optional<std::array<Vec2, 2>> m_ends;
    std::optional<NavPath> m_path;
    LatestWork<NavPath> m_search;
};

} // namespace tileweld
