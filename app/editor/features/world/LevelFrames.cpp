#include "editor/features/world/LevelFrames.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/world/OpenWorld.h"
#include "render/QtTypes.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace tileweld {
namespace {

class LevelFrames : public QObject, public Overlay {
public:
    LevelFrames(Editor& editor, OpenWorld& world) : QObject(&editor), m_editor(editor), m_world(world)
    {
        editor.canvas().addOverlay(this);
        // The levels' names stay in view, so they cannot scroll with the map.
        connect(&editor.canvas(), &Canvas::viewChanged, this, [this] {
            if (m_world.scene()) {
                m_editor.canvas().refresh();
            }
        });
        qApp->installEventFilter(this); // Ahead of the canvas, which listens there too.
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        const std::shared_ptr<const WorldScene>& scene = m_world.scene();
        const QTransform toScreen = painter.worldTransform();
        const QRectF window = m_editor.canvas().viewport()->rect();
        painter.setWorldTransform({});
        for (std::size_t level = 0; scene && level < scene->layout().size(); ++level) {
            if (scene->areaOf(level).touches(grown(view.exposed, 2 / view.zoom))) {
                paintFrame(painter, *scene, level, toScreen.mapRect(toQt(scene->areaOf(level))), window);
            }
        }
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (dynamic_cast<QMouseEvent*>(event) == nullptr || watched != m_editor.canvas().viewport()) {
            return false;
        }
        const bool isPress = event->type() == QEvent::MouseButtonPress;
        if (event->type() == QEvent::MouseButtonDblClick || event->type() == QEvent::MouseButtonRelease) {
            return m_tookPress; // Or the rest of the click would paint in the level that it has opened.
        }
        if (!isPress) {
            return false;
        }
        m_tookPress = false;
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const ToolSpec* tool = m_editor.tools().activeSpec();
        const std::shared_ptr<const WorldScene> scene = m_world.scene();
        if (!scene || mouse.buttons() != Qt::LeftButton || m_editor.canvas().isReadyToPan() ||
            (tool != nullptr && tool->needs == Needs::Document)) {
            return false;
        }
        const std::optional<std::size_t> level = scene->levelAt(m_editor.canvas().toMap(mouse.position()));
        m_tookPress = level && level != scene->current();
        if (m_tookPress) {
            QTimer::singleShot(0, this, [this, scene, level] {
                if (m_world.scene() && m_world.scene()->layout() == scene->layout()) {
                    m_world.moveOver(*level);
                }
            });
        }
        return m_tookPress;
    }

private:
    static void paintFrame(QPainter& painter, const WorldScene& scene, std::size_t level, const QRectF& area,
                           const QRectF& window)
    {
        const QRect frame = (area & window.adjusted(-2, -2, 2, 2)).toRect();
        const bool isBroken = !scene.errorOf(level).empty();
        const QColor alarm(235, 87, 87);
        if (isBroken) {
            painter.fillRect(frame, QBrush(alarm, Qt::BDiagPattern));
        }
        // With a thousand levels in view, a pen would take most of the frame.
        const QColor color =
            isBroken ? alarm : QColor(140, 146, 160).darker(level == scene.current() ? 100 : 130);
        for (const QRect& side :
             {QRect(frame.topLeft(), frame.topRight()), QRect(frame.bottomLeft(), frame.bottomRight()),
              QRect(frame.topLeft(), frame.bottomLeft()), QRect(frame.topRight(), frame.bottomRight())}) {
            painter.fillRect(side, color);
        }

        constexpr int narrowestNamed = 56;
        const int height = painter.fontMetrics().height() + 4;
        if (frame.width() >= narrowestNamed && frame.height() >= 2 * height &&
            (level != scene.current() || window.contains(area))) {
            const QString name = toQt(scene.layout()[level].name());
            const QString text = painter.fontMetrics().elidedText(
                isBroken ? OpenWorld::tr("%1 cannot be read").arg(name) : name, Qt::ElideMiddle,
                frame.width() - 14);
            const QRect label(frame.topLeft() + QPoint(3, 3),
                              QSize(painter.fontMetrics().horizontalAdvance(text) + 8, height));
            painter.fillRect(label, isBroken ? alarm.darker(160) : QColor(0, 0, 0, 150));
            painter.setPen(Qt::white);
            painter.drawText(label, Qt::AlignCenter | Qt::TextSingleLine, text);
        }
    }

    Editor& m_editor;
    OpenWorld& m_world;
    bool m_tookPress = false;
};

} // namespace

void addLevelFrames(Editor& editor, OpenWorld& world)
{
    new LevelFrames(editor, world);
}

} // namespace tileweld
