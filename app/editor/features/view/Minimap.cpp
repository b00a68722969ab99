#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/Editor.h"
#include "editor/session/LatestWork.h"
#include "render/Extents.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

namespace tileweld {

namespace {

/// The whole map, with a frame around what the canvas shows. A click or a drag moves the view.
class Minimap : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(Minimap)

public:
    explicit Minimap(Editor& editor)
        : m_editor(editor), m_drawing([this](Picture picture) { setPicture(std::move(picture)); },
                                      [this](const QString& /*error*/) { setPicture({}); })
    {
        setObjectName("minimap");
        setAccessibleName(tr("Minimap"));
        setMinimumSize(80, 60);
        setFocusPolicy(Qt::TabFocus);
        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &Minimap::startDrawing);
        constexpr int strokePauseMs = 200;
        connect(&editor, &Editor::mapChanged, this, [this] { m_pause.start(strokePauseMs); });
        connect(&editor, &Editor::imagesChanged, this, [this] { m_pause.start(0); });
        connect(&editor, &Editor::documentSwitched, this, [this] {
            m_drawing.cancel();
            setPicture({});
            m_pause.start(0);
        });
        connect(&editor.canvas(), &Canvas::viewChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { m_pause.start(0); }
    void resizeEvent(QResizeEvent* /*event*/) override { m_pause.start(0); }
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        m_editor.canvas().setCenter(toVec2(m_picture.fromMap.inverted().map(event->position())));
    }

    void keyPressEvent(QKeyEvent* event) override { QCoreApplication::sendEvent(&m_editor.canvas(), event); }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), CanvasScene::surround);
        // A dock behind another's tab gets no event but this one when it comes forward.
        if (std::exchange(m_isStale, false)) {
            m_pause.start(0);
        }
        if (m_editor.document() != nullptr && !m_picture.image.isNull()) {
            painter.drawImage(QPointF(), m_picture.image);
            const QRectF view = m_picture.fromMap.mapRect(toQt(m_editor.canvas().visibleArea())) &
                                QRectF(rect()).adjusted(1, 1, -2, -2);
            painter.setPen(QPen(QColor(0, 0, 0, 140), 3));
            painter.drawRect(view);
            painter.setPen(Qt::white);
            painter.drawRect(view);
        }
    }

private:
    struct Picture {
        QImage image;
        QTransform fromMap; ///< To the widget's coordinates.
    };

    static Picture draw(const std::shared_ptr<const Map>& map, ImageCache& images, QSize size, double ratio)
    {
        const QRectF area = toQt(mapBounds(*map));
        const double scale =
            std::min(size.width() / area.width(), size.height() / area.height()) * 0.96 * ratio;
        QRect screen(QPoint(), size * ratio);
        screen.moveCenter((area.center() * scale).toPoint());
        Plane everything;
        for (const Plane& plane : planesOf(*map)) {
            everything.layerIds.insert(everything.layerIds.end(), plane.layerIds.begin(),
                                       plane.layerIds.end());
        }
        Raster raster(screen, scale);
        planePainter(map, images, everything, {.surround = CanvasScene::surround})(raster);
        raster.image().setDevicePixelRatio(ratio);
        return {raster.takeImage(), raster.transform() * QTransform::fromScale(1 / ratio, 1 / ratio)};
    }

    void setPicture(Picture picture)
    {
        m_picture = std::move(picture);
        update();
    }

    void startDrawing()
    {
        m_isStale = visibleRegion().isEmpty();
        if (!m_isStale && m_editor.document() != nullptr) {
            m_drawing.runNext([map = std::make_shared<const Map>(m_editor.document()->map()),
                               &images = m_editor.images(), size = size(), ratio = devicePixelRatio()](
                                  Progress& /*progress*/) { return draw(map, images, size, ratio); });
        }
    }

    Editor& m_editor;
    Picture m_picture;
    bool m_isStale = false;
    QTimer m_pause;
    LatestWork<Picture> m_drawing;
};

} // namespace

void installMinimap(Editor& editor)
{
    editor.addDock({"minimap", Editor::tr("Minimap"), DockPlace::RightTop}, new Minimap(editor));
}

} // namespace tileweld
