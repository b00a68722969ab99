#include "editor/features/painting/ShapeFillTool.h"

#include "editor/features/Editor.h"
#include "editor/workbench/ActionRegistry.h"

#include <QActionGroup>
#include <QToolBar>

namespace tileweld {

ShapeFillTool::ShapeFillTool(Editor& editor, BrushOptions& options) : BrushTool(editor, options)
{
    auto* shapes = new QActionGroup(this);
    const auto add = [&](const QString& name, const QString& text, bool on) {
        return shapes->addAction(editor.actions().addSwitch(
            {.id = "fill." + name, .text = text, .icon = "fill-" + name, .needs = Needs::TileLayer}, on,
            [](bool) {}));
    };
    m_rectangle = add("rectangle", tr("Fill Rectangles"), true);
    m_ellipse = add("ellipse", tr("Fill Ellipses"), false);
}

void ShapeFillTool::addOptions(QToolBar& toolBar)
{
    toolBar.addActions({m_rectangle, m_ellipse});
    toolBar.addSeparator();
    BrushTool::addOptions(toolBar);
}

CellRect ShapeFillTool::boxFrom(Cell start) const
{
    Cell span = cell() - start;
    if (holds(Qt::ShiftModifier)) {
        const int side = std::max(std::abs(span.x), std::abs(span.y));
        span = {span.x < 0 ? -side : side, span.y < 0 ? -side : side};
    }
    return cellsBetween(holds(Qt::AltModifier) ? start - span : start, start + span);
}

Dab ShapeFillTool::dabFrom(Cell start) const
{
    const CellRect box = boxFrom(start);
    return {m_ellipse->isChecked() ? CellRegion::ellipse(box) : CellRegion::rectangle(box),
            {box.left, box.top}};
}

std::vector<Dab> ShapeFillTool::pendingDabs() const
{
    return {dabFrom(drag() ? drag()->start : cell())};
}

void ShapeFillTool::leftReleased(const Drag& drag)
{
    if (target().acceptsArea(boxFrom(drag.start))) {
        apply(m_ellipse->isChecked() ? tr("Fill Ellipse") : tr("Fill Rectangle"), {dabFrom(drag.start)});
        reseed();
    }
}

} // namespace tileweld
