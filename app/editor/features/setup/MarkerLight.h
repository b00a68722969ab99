#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/analysis/setup/CollisionCensus.h"

namespace tileweld {

class Editor;

/// Lights the cells and objects that carry a marker.
class MarkerLight : public Overlay {
public:
    explicit MarkerLight(Editor& editor);
    ~MarkerLight() override;
    MarkerLight(const MarkerLight&) = delete;
    MarkerLight& operator=(const MarkerLight&) = delete;

    /// Null puts it out.
    void show(const Marker* marker);
    void paint(QPainter& painter, const CanvasView& view) override;

private:
    Editor& m_editor;
    std::optional<Marker> m_marker;
};

} // namespace tileweld
