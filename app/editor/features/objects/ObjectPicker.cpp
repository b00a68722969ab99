#include "editor/features/objects/ObjectPicker.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/ShapeNames.h"
#include "editor/features/objects/editing/ObjectPainter.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QMouseEvent>

namespace tileweld {

namespace {

/// Takes the canvas's input ahead of the tool, for one click.
class ObjectPicker : public QObject, public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ObjectPicker)

public:
    /// With a `prompt` any point will do. Otherwise `take` also gets an object.
    ObjectPicker(Editor& editor, QString prompt, std::function<void(Vec2, int)> take)
        : QObject(&editor.canvas()), m_editor(editor), m_prompt(std::move(prompt)), m_take(std::move(take))
    {
        if (auto* earlier =
                dynamic_cast<ObjectPicker*>(editor.canvas().findChild<QObject*>("objectPicker"))) {
            earlier->finish();
        }
        setObjectName("objectPicker");
        editor.canvas().addOverlay(this);
        editor.canvas().setFocus();
        qApp->installEventFilter(this);
        connect(&editor, &Editor::documentSwitched, this, &ObjectPicker::finish);
        connect(&editor, &Editor::mapChanged, this, &ObjectPicker::finish);
        connect(&editor, &Editor::selectionChanged, this, &ObjectPicker::finish);
        editor.showStatus(tr("%1. Escape cancels.")
                              .arg(m_prompt.isEmpty() ? tr("Click the object to refer to") : m_prompt));
    }

    void finish()
    {
        disconnect(&m_editor, nullptr, this, nullptr);
        qApp->removeEventFilter(this);
        setObjectName({});
        m_editor.canvas().removeOverlay(this);
        m_editor.canvas().refresh();
        m_editor.showStatus({});
        deleteLater();
    }

    void paint(QPainter& painter, const CanvasView& /*view*/) override
    {
        if (!m_pointer) {
            return;
        }
        ObjectPainter marks(painter);
        const std::optional<PlacedObject> target = objectAt(*m_pointer);
        if (target) {
            marks.outline(*target, ObjectPainter::Line::Selected);
        }
        marks.label(*m_pointer, target               ? tr("%1 #%2").arg(titleOfObject(*target->object),
                                                                        QString::number(target->object->id))
                                : m_prompt.isEmpty() ? tr("Pick an object")
                                                     : m_prompt);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const QEvent::Type type = event->type();
        if ((type == QEvent::ShortcutOverride || type == QEvent::KeyPress) &&
            static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            event->accept();
            if (type == QEvent::KeyPress) {
                finish();
            }
            return true;
        }
        if (watched != m_editor.canvas().viewport() ||
            (type != QEvent::MouseMove && type != QEvent::MouseButtonPress &&
             type != QEvent::MouseButtonDblClick && type != QEvent::MouseButtonRelease)) {
            return false;
        }
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        if (mouse.button() == Qt::MiddleButton || mouse.buttons().testFlag(Qt::MiddleButton)) {
            return false; // The view may still be panned.
        }
        m_pointer = m_editor.canvas().toMap(mouse.position());
        m_editor.canvas().viewport()->setCursor(Qt::CrossCursor);
        m_editor.canvas().refresh();
        if (type == QEvent::MouseButtonRelease) {
            const std::optional<PlacedObject> target = objectAt(*m_pointer);
            const bool isPicked = target || !m_prompt.isEmpty();
            if (isPicked || mouse.button() != Qt::LeftButton) {
                finish();
            }
            if (isPicked && mouse.button() == Qt::LeftButton) {
                m_take(*m_pointer, target ? target->object->id : 0);
            }
        }
        return true;
    }

private:
    /// Of those under the pointer the smallest, so that a large area does not hide what is in it.
    std::optional<PlacedObject> objectAt(Vec2 pixel) const
    {
        constexpr double reachOnScreen = 8;
        const Map& map = m_editor.document()->map();
        std::optional<PlacedObject> best;
        const auto areaOf = [](const PlacedObject& placed) {
            return placed.bounds().width() * placed.bounds().height();
        };
        for (const PlacedLayer& layer : map.allLayers()) {
            const auto* objects = layer.layer->as<ObjectLayer>();
            if (objects == nullptr || !layer.visible || !m_prompt.isEmpty()) {
                continue;
            }
            for (const Shared<MapObject>& object : *objects->objects) {
                PlacedObject placed = PlacedObject::onMap(map, object, m_editor.canvas().offsetOf(layer));
                if (object->visible && placed.distanceTo(pixel) <= reachOnScreen / m_editor.canvas().zoom() &&
                    (!best || areaOf(placed) <= areaOf(*best))) {
                    best = std::move(placed);
                }
            }
        }
        return best;
    }

    Editor& m_editor;
    QString m_prompt;
    std::function<void(Vec2, int)> m_take;
    std::optional<Vec2> m_pointer;
};

} // namespace

void pickObject(Editor& editor, std::function<void(int)> take)
{
    new ObjectPicker(editor, {}, [take = std::move(take)](Vec2, int id) { take(id); });
}

void pickCell(Editor& editor, const QString& prompt, std::function<void(Cell)> take)
{
    new ObjectPicker(editor, prompt, [&editor, take = std::move(take)](Vec2 pixel, int) {
        take(editor.document()->grid().cellAt(pixel - editor.canvas().currentLayerOffset()));
    });
}

} // namespace tileweld
