#pragma once

#include "editor/canvas/HitChooser.h"
#include "editor/canvas/Tool.h"
#include "editor/features/inspect/ProbeReading.h"

class QAction;
class QActionGroup;

namespace tileweld {

class Editor;
class MarkPainter;

/// A point, circle, rectangle or line that follows the pointer and shows what it touches.
class ProbeTool : public Tool, public HitChooser {
    Q_OBJECT

public:
    explicit ProbeTool(Editor& editor);

    /// What the label beside the probe says.
    const QStringList& text() const { return m_reading.text; }

    void activate() override;
    void cancel() override;
    void pointerPressed(const PointerEvent& event) override;
    void pointerMoved(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& event) override;
    void pointerLeft() override;
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPressed(const QKeyEvent& event) override;
    void paint(QPainter& painter, const CanvasView& view) override;
    QCursor cursor() const override { return Qt::CrossCursor; }
    void addOptions(QToolBar& toolBar) override;
    std::vector<PolygonId> hitPolygons(const OutlineIndex& outlines) const override;

signals:
    void settingsChanged();

private:
    enum class Kind { Point, Circle, Rectangle, Ray };

    void addActions();
    void addSizeBox(QToolBar& toolBar, Kind shownFor, const QString& name, double& size);
    Kind kind() const;
    Probe probeAt(Vec2 pixel) const;
    void read();
    /// After a change that no pointer event brings.
    void readAndShow();
    void paintProbe(MarkPainter& marks, const Probe& probe) const;

    Editor& m_editor;
    QActionGroup* m_kinds;
    QAction* m_explains = nullptr;
    Vec2 m_sizedFor; ///< The tile size that the sizes below started from. All are in pixels.
    double m_radius = 0;
    Vec2 m_boxSize;
    Vec2 m_rayReach;
    std::optional<Vec2> m_pointer;
    std::optional<Vec2> m_anchor; ///< The middle of a probe that is being sized, or a line's pinned start.
    std::optional<Probe> m_probe;
    ProbeReading m_reading;
};

} // namespace tileweld
