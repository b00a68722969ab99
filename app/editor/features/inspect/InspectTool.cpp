#include "editor/canvas/Canvas.h"
#include "editor/canvas/HitChooser.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/Inspector.h"
#include "editor/features/inspect/InspectorPanel.h"
#include "editor/features/inspect/MarkPainter.h"
#include "editor/session/LiveCollision.h"
#include "render/Colors.h"
#include "tileweld/collision/query/Touching.h"

#include <QDockWidget>
#include <QKeyEvent>

namespace tileweld {

namespace {

/// Picks a polygon or an edge for the inspector, and shows it with the shapes behind it.
class InspectTool : public Tool, public HitChooser {
public:
    InspectTool(Editor& editor, Inspector& inspector, QDockWidget& panel)
        : m_editor(editor), m_inspector(inspector), m_panel(panel)
    {
        for (const auto signal :
             {&Inspector::pickChanged, &Inspector::inspectionChanged, &Inspector::currentSourceChanged}) {
            connect(&inspector, signal, this, [this] {
                if (m_editor.tools().active() == this) {
                    m_editor.canvas().refreshTool();
                    emit m_editor.canvas().pointerChanged();
                }
            });
        }
    }

    void activate() override
    {
        m_wasPanelHidden = m_panel.isHidden();
        m_editor.showDock("inspector");
    }
    /// The panel would otherwise describe what the canvas no longer marks, and cover the properties.
    void deactivate() override
    {
        m_inspector.clear();
        if (m_wasPanelHidden) {
            m_panel.close();
        }
    }
    void pointerPressed(const PointerEvent& event) override
    {
        if (event.button == Qt::LeftButton) {
            m_inspector.click(event.pixel, reach());
            m_editor.showDock("inspector");
        } else {
            m_inspector.clear();
        }
    }
    bool wantsKey(const QKeyEvent& event) const override
    {
        return event.key() == Qt::Key_Escape && m_inspector.pick();
    }
    void keyPressed(const QKeyEvent& /*event*/) override { m_inspector.clear(); }
    QCursor cursor() const override { return hovered() ? Qt::PointingHandCursor : Qt::ArrowCursor; }

    std::vector<PolygonId> hitPolygons(const OutlineIndex& outlines) const override
    {
        const bool isPicked = m_inspector.pick() && m_inspector.outlines() == &outlines;
        const std::optional<Pick> pick = isPicked ? m_inspector.pick() : hovered();
        return pick && pick->polygon && !pick->edge ? std::vector{*pick->polygon} : std::vector<PolygonId>();
    }

    void paint(QPainter& painter, const CanvasView& /*view*/) override
    {
        MarkPainter marks(painter, m_editor.canvas().visibleArea());
        if (const InspectedSource* source = m_inspector.currentSource()) {
            for (const Line& shape : source->shapes) {
                marks.polyline(shape, {.isDashed = true});
            }
        }
        if (const std::optional<Pick> pick = hovered(); pick && pick->edge) {
            marks.line(toPixels(pick->edge->from), toPixels(pick->edge->to), {.width = 3});
        }
        if (const std::optional<Pick>& pick = m_inspector.pick(); pick && pick->edge) {
            paintEdge(marks, *pick->edge);
        }
    }

private:
    /// In map pixels. From afar it shrinks, or there would be no place left to click a polygon.
    double reach() const
    {
        constexpr double screenPixels = 5;
        const Grid& grid = m_editor.document()->map().grid;
        return std::min(screenPixels / m_editor.canvas().zoom(),
                        std::max(grid.tileWidth, grid.tileHeight) / 3.0);
    }

    std::optional<Pick> hovered() const
    {
        const std::optional<PointerEvent> pointer = m_editor.canvas().pointer();
        if (!pointer) {
            return std::nullopt;
        }
        const std::vector<Pick> picks =
            picksAt(*m_editor.document()->collision().outlines(), pointer->pixel, reach());
        return picks.empty() ? std::nullopt : std::optional(picks.front());
    }

    void paintEdge(MarkPainter& marks, const Segment& edge) const
    {
        const Vec2 from = toPixels(edge.from);
        const Vec2 to = toPixels(edge.to);
        marks.line(from, to, {hitOrange, 4});
        if (const Inspection* inspection = m_inspector.inspection()) {
            for (const Vec2 joint : inspection->joints) {
                marks.tick(joint, outwardNormal(edge));
            }
        }
        marks.arrow((from + to) * 0.5, outwardNormal(edge));
        marks.dot(from, hitOrange);
    }

    Editor& m_editor;
    Inspector& m_inspector;
    QDockWidget& m_panel;
    bool m_wasPanelHidden = false;
};

} // namespace

void installInspector(Editor& editor)
{
    auto* inspector = new Inspector(editor);
    QDockWidget& panel =
        editor.addDock({.id = "inspector", .title = Inspector::tr("Inspector"), .shownAtFirst = false},
                       new InspectorPanel(editor, *inspector));
    editor.tools().add(
        {.id = "inspect",
         .text = Inspector::tr("Inspect"),
         .key = Qt::SHIFT | Qt::Key_I,
         .icon = "inspect",
         .needs = Needs::Document,
         .order = 20,
         .hint = Inspector::tr("Click a polygon or an edge. Click again for the next thing there.")},
        std::make_unique<InspectTool>(editor, *inspector, panel));
}

} // namespace tileweld
