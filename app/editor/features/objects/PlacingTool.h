#pragma once

#include "editor/features/Editor.h"
#include "editor/features/objects/ObjectTool.h"
#include "editor/features/objects/editing/BoxCreator.h"
#include "editor/features/painting/PaintTarget.h"

namespace tileweld {

/// Puts down what is chosen in a palette, one at a click.
class PlacingTool : public ObjectTool {
public:
    void cancel() override { m_pointer.reset(); }
    void pointerLeft() override { m_pointer.reset(); }
    void pointerMoved(const PointerEvent& event) override { m_pointer = event; }
    void pointerReleased(const PointerEvent& /*event*/) override {}
    void pointerDoubleClicked(const PointerEvent& /*event*/) override {}

    void pointerPressed(const PointerEvent& event) override
    {
        if (event.button == Qt::LeftButton && PaintTarget(editor()).acceptsObjects()) {
            placeAt(event);
        }
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        if (m_pointer && isCurrentLayerEditable(*editor().document())) {
            paintAt(painter, view, *m_pointer);
        }
        ObjectTool::paint(painter, view);
    }

protected:
    explicit PlacingTool(Editor& editor) : ObjectTool(editor)
    {
        useEditor<BoxCreator>(ObjectShape::Point); // It outlines the selection.
    }

    virtual void placeAt(const PointerEvent& event) = 0;
    virtual void paintAt(QPainter& painter, const CanvasView& view, const PointerEvent& event) = 0;

private:
    std::optional<PointerEvent> m_pointer;
};

} // namespace tileweld
