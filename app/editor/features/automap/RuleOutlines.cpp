#include "editor/features/automap/RuleOutlines.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/painting/RegionPainter.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/rules/automap/Areas.h"

#include <QPainter>

namespace tileweld {
namespace {

constexpr QColor ruleOutlineColor{90, 220, 130};
constexpr QColor disabledRuleColor{160, 160, 160};

/// The same size at any zoom, above the corner.
void paintRuleNumber(QPainter& painter, Vec2 corner, int number, const QColor& color)
{
    const QString text = QString::number(number);
    const QPointF place = painter.transform().map(toQt(corner));
    const QSizeF size = painter.fontMetrics().size(0, text) + QSize(6, 0);
    const QRectF label(place - QPointF(0, size.height()), size);
    painter.save();
    painter.resetTransform();
    painter.fillRect(label, color);
    painter.setPen(Qt::black);
    painter.drawText(label, Qt::AlignCenter, text);
    painter.restore();
}

} // namespace

RuleOutlines::RuleOutlines(Editor& editor, QObject* parent)
    : QObject(parent), m_editor(editor),
      m_work([this](std::shared_ptr<const automap::RuleMap> found) { show(std::move(found)); },
             [this](const QString& error) { m_editor.showStatus(error); })
{
    editor.canvas().addOverlay(this);
    connect(&editor, &Editor::mapChanged, this, &RuleOutlines::examine);
    connect(&editor, &Editor::documentSwitched, this, [this] {
        m_work.cancel();
        show(nullptr);
        examine();
    });
}

void RuleOutlines::examine()
{
    const Document* document = m_editor.document();
    if (document == nullptr || !automap::looksLikeRuleMap(document->map())) {
        m_work.cancel();
        show(nullptr);
        return;
    }
    m_work.runNext([map = document->sharedMap()](Progress& progress) {
        return std::make_shared<const automap::RuleMap>(automap::RuleSource{map}, &progress);
    });
}

void RuleOutlines::show(std::shared_ptr<const automap::RuleMap> ruleMap)
{
    if (ruleMap == m_ruleMap) {
        return;
    }
    const bool isNew = std::exchange(m_ruleMap, std::move(ruleMap)) == nullptr;
    m_editor.canvas().refresh();
    emit changed();
    if (isNew) {
        emit appeared();
    }
}

void RuleOutlines::paint(QPainter& painter, const CanvasView& view)
{
    if (!m_ruleMap) {
        return;
    }
    constexpr double labelReach = 60; // Screen pixels.
    constexpr double leastNumberedCell = 10;
    const Grid& grid = m_ruleMap->map->grid;
    const CellRect inView = grid.cellsTouching(grown(view.exposed, labelReach / view.zoom));
    RegionPainter regions(painter, {view.exposed, view.zoom}, grid);
    int number = 0;
    for (const automap::Rule& rule : m_ruleMap->rules) {
        ++number;
        if (rule.inputBox.united(rule.outputCells.bounds()).intersected(inView).isEmpty()) {
            continue;
        }
        const CellRegion cells = automap::unionOf(rule.inputCells, rule.outputCells);
        const QColor color = rule.options.isDisabled ? disabledRuleColor : ruleOutlineColor;
        regions.paint(cells, withAlpha(color, 0));
        if (grid.tileWidth * view.zoom >= leastNumberedCell) {
            const CellRun& top = cells.runs().front();
            const Bounds first = grid.boundsOf(CellRect::of({top.left, top.y}));
            paintRuleNumber(painter, {first.left, first.top}, number, color);
        }
    }
    for (const automap::Mistake& mistake : m_ruleMap->mistakes.all()) {
        regions.paint(
            mistake.cells, [&](Cell cell) { return mistake.cells.contains(cell); },
            withAlpha(erasedCellsColor, 70));
    }
}

} // namespace tileweld
