#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/ObjectMenu.h"
#include "editor/features/objects/ObjectTool.h"
#include "editor/features/objects/editing/BoxCreator.h"
#include "editor/features/objects/editing/ObjectSelector.h"
#include "editor/features/objects/editing/PointEditor.h"
#include "editor/features/objects/editing/PolygonCreator.h"
#include "editor/features/painting/PaintTarget.h"
#include "render/QtTypes.h"
#include "tileweld/model/Placement.h"

#include <QPainter>

namespace tileweld {

namespace {

class SelectObjectsTool : public ObjectTool {
public:
    explicit SelectObjectsTool(Editor& editor) : ObjectTool(editor) { useEditor<ObjectSelector>(); }

    void pointerPressed(const PointerEvent& event) override
    {
        if (event.buttons != Qt::RightButton) {
            ObjectTool::pointerPressed(event);
        }
    }

    void pointerReleased(const PointerEvent& event) override
    {
        ObjectTool::pointerReleased(event);
        if (event.button == Qt::RightButton && event.buttons == Qt::NoButton) {
            static_cast<ObjectSelector&>(objectEditor()).selectForMenu(event.pixel);
            const Canvas& canvas = editor().canvas();
            showObjectMenu(editor(),
                           canvas.viewport()->mapToGlobal(canvas.toViewport(event.pixel).toPoint()));
        }
    }

    void pointerDoubleClicked(const PointerEvent& event) override
    {
        const std::vector<PlacedObject> selected = host().selectedObjects();
        if (event.button == Qt::LeftButton && !event.modifiers && selected.size() == 1 &&
            selected.front().hasPoints()) {
            editor().tools().activate("edit-points");
        } else if (QAction* follow = editor().actions().find("object.follow");
                   event.button == Qt::LeftButton && !event.modifiers && follow->isEnabled()) {
            // The tool must not be switched in the middle of its own event.
            QMetaObject::invokeMethod(follow, &QAction::trigger, Qt::QueuedConnection);
        } else {
            pointerPressed(event);
        }
    }
};

class EditPointsTool : public ObjectTool {
public:
    explicit EditPointsTool(Editor& editor) : ObjectTool(editor) { useEditor<PointEditor>(); }
};

/// Adds to the current layer, if that can be edited.
class CreateObjectTool : public ObjectTool {
    Q_DECLARE_TR_FUNCTIONS(CreateObjectTool)

public:
    CreateObjectTool(Editor& editor, ObjectShape shape) : ObjectTool(editor), m_shape(shape)
    {
        if (shape == ObjectShape::Polygon) {
            useEditor<PolygonCreator>(ObjectShape::Polyline);
        } else {
            m_boxes = &useEditor<BoxCreator>(shape);
        }
        // The layer may be locked or hidden with a shape half drawn.
        connect(&editor, &Editor::mapChanged, this, [this] { cancelIfBlocked(); });
        connect(&editor, &Editor::selectionChanged, this, [this] { cancelIfBlocked(); });
    }

    void pointerPressed(const PointerEvent& event) override
    {
        if (!PaintTarget(editor()).acceptsObjects()) {
            return;
        }
        if (updateModel()) {
            ObjectTool::pointerPressed(event);
        } else {
            editor().showStatus(tr("Pick a tile in Tilesets first."));
        }
    }

    void pointerMoved(const PointerEvent& event) override
    {
        if (isCurrentLayerEditable(*editor().document()) && updateModel()) {
            ObjectTool::pointerMoved(event);
        }
    }

    void pointerLeft() override
    {
        if (m_boxes != nullptr && !m_boxes->wantsKey(Qt::Key_Escape)) {
            cancel();
        }
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        const bool hasPicture = m_shape == ObjectShape::Tile || m_shape == ObjectShape::Text;
        if (const auto draft = hasPicture && updateModel() ? m_boxes->draft() : std::nullopt) {
            paintDraft(painter, view, editor().document()->map(), *draft);
        }
        ObjectTool::paint(painter, view);
    }

private:
    void cancelIfBlocked()
    {
        if (!isCurrentLayerEditable(*editor().document())) {
            cancel();
        }
    }

    /// False if there is nothing to put down.
    bool updateModel()
    {
        const Document& document = *editor().document();
        if (m_shape == ObjectShape::Text) {
            m_boxes->setModel({.shape = m_shape,
                               .size = {96, 20},
                               .text = {.text = tr("Text").toStdString(), .wrap = true}});
        } else if (m_shape == ObjectShape::Tile) {
            if (document.selection().tileIds.empty()) {
                cancel();
                return false;
            }
            const Gid gid = document.currentTileset()->firstGid + document.selection().tileIds.front();
            m_boxes->setModel({.shape = m_shape, .size = tileSize(document.map().tileOf(gid)), .gid = gid});
        }
        return true;
    }

    ObjectShape m_shape;
    BoxCreator* m_boxes = nullptr;
};

class ObjectTools {
    Q_DECLARE_TR_FUNCTIONS(ObjectTools)

public:
    static void addTo(Editor& editor)
    {
        int order = 0;
        const auto add = [&](const QString& id, const QString& text, const QKeySequence& key,
                             const QString& hint, std::unique_ptr<Tool> tool, Serves serves = Serves::Tiled) {
            editor.tools().add({id, text, key, id, Needs::ObjectLayer, ++order, hint, serves},
                               std::move(tool));
        };
        const auto creator = [&](ObjectShape shape) {
            return std::make_unique<CreateObjectTool>(editor, shape);
        };
        const QString dragHint =
            tr("Drag it out. Shift: square. Alt: from the centre. Ctrl: switch snapping.");
        const QString clickHint = tr("Click to put it down. Ctrl: switch snapping.");

        add("select-object", tr("Select Objects"), Qt::Key_S,
            tr("Shift adds. Alt+click reaches the object beneath. Ctrl: switch snapping."),
            std::make_unique<SelectObjectsTool>(editor), Serves::Both);
        add("edit-points", tr("Edit Points"), Qt::Key_O,
            tr("Double-click an edge to add a point. Delete removes points."),
            std::make_unique<EditPointsTool>(editor));
        add("rectangle", tr("Insert Rectangle"), Qt::Key_R, dragHint, creator(ObjectShape::Rectangle));
        add("ellipse", tr("Insert Ellipse"), Qt::Key_C, dragHint, creator(ObjectShape::Ellipse));
        add("capsule", tr("Insert Capsule"), Qt::SHIFT | Qt::Key_C, dragHint, creator(ObjectShape::Capsule));
        add("polygon", tr("Insert Polygon or Polyline"), Qt::Key_P,
            tr("Click the first point to close. Enter or the right button ends a polyline."),
            creator(ObjectShape::Polygon));
        add("point", tr("Insert Point"), Qt::Key_I, clickHint, creator(ObjectShape::Point));
        add("tile-object", tr("Insert Tile"), Qt::Key_T, clickHint, creator(ObjectShape::Tile));
        add("text", tr("Insert Text"), Qt::Key_E, clickHint, creator(ObjectShape::Text));
    }
};

} // namespace

void installObjectTools(Editor& editor)
{
    ObjectTools::addTo(editor);
}

} // namespace tileweld
