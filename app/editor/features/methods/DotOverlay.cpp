#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/methods/DotPicture.h"
#include "editor/session/LatestWork.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {
namespace {

/// Shows the dot matrix over the canvas, whichever method the map has. The picture of what is in view is
/// drawn on another thread.
class DotOverlay : public QObject, public Overlay {
public:
    explicit DotOverlay(Editor& editor)
        : QObject(&editor), m_editor(editor), m_canvas(editor.canvas()),
          m_work([this](DotPicture picture) { show(std::move(picture)); },
                 [this](const QString& error) {
                     show({});
                     m_editor.showStatus(error);
                 })
    {
        m_canvas.addOverlay(this);
        connect(&m_canvas, &Canvas::viewChanged, this, &DotOverlay::followView);
        connect(&editor, &Editor::mapChanged, this, [this] {
            m_asked = {};
            followView();
        });
        connect(&editor, &Editor::documentSwitched, this, [this] {
            clear();
            followView();
        });
    }
    ~DotOverlay() override { m_canvas.removeOverlay(this); }

    void setShown(bool isShown)
    {
        m_isShown = isShown;
        m_hasAskedToZoom = false;
        followView();
    }

    void paint(QPainter& painter, const CanvasView& /*view*/) override
    {
        if (!m_picture.image.isNull()) {
            painter.scale(1 / m_picture.scale, 1 / m_picture.scale);
            painter.drawImage(m_picture.corner, m_picture.image);
        }
    }

private:
    void followView()
    {
        const Document* document = m_editor.document();
        if (!m_isShown || document == nullptr ||
            document->map().grid.orientation != Orientation::Orthogonal) {
            clear();
            return;
        }
        // In screen pixels. Past the most, the picture of whole cells would outgrow the view by far.
        constexpr double leastCell = 8;
        constexpr double mostCell = 1024;
        constexpr double margin = 128;
        const Grid& grid = document->map().grid;
        if (std::min(grid.tileWidth, grid.tileHeight) * m_canvas.zoom() < leastCell) {
            clear();
            if (!std::exchange(m_hasAskedToZoom, true)) {
                m_editor.showStatus(Canvas::tr("Zoom in to see the dot matrix."));
            }
            return;
        }
        const auto cellsWithin = [&](double screenPixels) {
            const CellRect cells =
                grid.cellsTouching(grown(m_canvas.visibleArea(), screenPixels / m_canvas.zoom()));
            return grid.infinite ? cells : cells.intersected(grid.cells());
        };
        const double scale = std::min(m_canvas.zoom() * m_canvas.devicePixelRatio(),
                                      mostCell / std::max(grid.tileWidth, grid.tileHeight));
        const CellRect needed = cellsWithin(margin / 2);
        if (!needed.isEmpty() && (scale != m_askedScale || m_asked.united(needed) != m_asked)) {
            m_asked = cellsWithin(margin);
            m_askedScale = scale;
            m_work.runNext([map = document->map(), cells = m_asked, scale](Progress& progress) {
                return drawDots(map, cells, scale, progress);
            });
        }
    }

    void clear()
    {
        m_work.cancel();
        m_asked = {};
        if (!m_picture.image.isNull()) {
            show({});
        }
    }

    void show(DotPicture picture)
    {
        m_picture = std::move(picture);
        m_canvas.refresh();
    }

    Editor& m_editor;
    Canvas& m_canvas;
    bool m_isShown = false;
    bool m_hasAskedToZoom = false;
    CellRect m_asked;
    double m_askedScale = 0;
    DotPicture m_picture;
    LatestWork<DotPicture> m_work;
};

} // namespace

void installDotOverlay(Editor& editor)
{
    auto* overlay = new DotOverlay(editor);
    const auto isOrthogonal = [&editor] {
        return editor.document()->map().grid.orientation == Orientation::Orthogonal;
    };
    editor.actions()
        .addSwitch({.id = "methods.dots",
                    .text = Canvas::tr("Show &Dot Matrix"),
                    .menu = Menu::Collision,
                    .section = 60,
                    .enabledIf = isOrthogonal},
                   false, [overlay](bool isShown) { overlay->setShown(isShown); })
        ->setWhatsThis(Canvas::tr("The dots that the dots method sets, and the edges that they give"));
}

} // namespace tileweld
