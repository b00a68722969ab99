#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/geometry/PolygonSet.h"

#include <QObject>

class QAction;

namespace tileweld {

class Editor;
class ReachView;

/// The arcs of a whole jump to either side of the pointer, as far as the character would get, with any tool.
class JumpRuler : public QObject, public Overlay {
    Q_OBJECT

public:
    JumpRuler(Editor& editor, ReachView& view);

    QAction& action() const { return *m_switch; }
    /// Of the feet: to the left and to the right, or none.
    const std::vector<std::vector<Vec2>>& arcs() const { return m_arcs; }

    void paint(QPainter& painter, const CanvasView& view) override;

private:
    void measure();

    Editor& m_editor;
    ReachView& m_view;
    QAction* m_switch;
    std::vector<std::vector<Vec2>> m_arcs;
    Bounds m_painted;
};

/// With no more points than show at that zoom.
Line screenTrackOf(const std::vector<Vec2>& track, double zoom);

} // namespace tileweld
