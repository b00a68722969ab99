#include "editor/features/setup/MarkerLight.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/PlacedObject.h"

#include <QPainter>

namespace tileweld {
namespace {

const QColor markerYellow(255, 221, 0);

void lightCells(QPainter& painter, const Grid& grid, const TileGrid& cells, const std::set<Gid>& lit,
                const Bounds& area, double zoom)
{
    const QPolygonF shape = toQt(grid.cellShape());
    // From afar one cell stands for its neighbours, so that the cost follows the screen.
    constexpr double leastScreenPixels = 4;
    const int step = static_cast<int>(
        std::ceil(std::min(leastScreenPixels / (zoom * std::min(grid.tileWidth, grid.tileHeight)), 1e6)));
    const CellRect shown =
        grid.infinite ? grid.cellsTouching(area) : grid.cellsTouching(area).intersected(grid.cells());
    for (int y = floorDiv(shown.top, step) * step; y < shown.bottom; y += step) {
        for (int x = floorDiv(shown.left, step) * step; x < shown.right; x += step) {
            if (!lit.contains(withoutFlags(cells.at({x, y})))) {
                continue;
            }
            if (step == 1) {
                painter.drawPolygon(shape.translated(toQt(grid.anchor({x, y}))));
            } else {
                painter.fillRect(toQt(grid.boundsOf({x, y, x + step, y + step})), painter.brush());
            }
        }
    }
}

} // namespace

MarkerLight::MarkerLight(Editor& editor) : m_editor(editor)
{
    editor.canvas().addOverlay(this);
}

MarkerLight::~MarkerLight()
{
    m_editor.canvas().removeOverlay(this);
}

void MarkerLight::show(const Marker* marker)
{
    if (marker != nullptr || m_marker) {
        m_marker = marker != nullptr ? std::optional(*marker) : std::nullopt;
        m_editor.canvas().refresh();
    }
}

void MarkerLight::paint(QPainter& painter, const CanvasView& view)
{
    if (!m_marker) {
        return;
    }
    const Map& map = m_editor.document()->map();
    QColor fill = markerYellow;
    fill.setAlpha(130);
    painter.setBrush(fill);
    painter.setPen(QPen(markerYellow, 0));
    for (const PlacedLayer& placed : map.flatLayers()) {
        const Vec2 offset = m_editor.canvas().offsetOf(placed);
        const Bounds area = moved(view.exposed, offset * -1);
        painter.translate(toQt(offset));
        const auto lit = m_marker->tiles.find(placed.layer->id);
        if (const auto* tiles = placed.layer->as<TileLayer>();
            tiles != nullptr && lit != m_marker->tiles.end()) {
            lightCells(painter, map.grid, tiles->cells, lit->second, area, view.zoom);
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                if (m_marker->objectIds.contains(object->id)) {
                    const Bounds bounds = grown(PlacedObject::onMap(map, object, {}).bounds(), 2 / view.zoom);
                    painter.drawRect(toQt(bounds));
                }
            }
        }
        painter.translate(-toQt(offset));
    }
}

} // namespace tileweld
