#pragma once

#include "editor/canvas/Tool.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/objects/editing/ObjectEditor.h"

namespace tileweld {

/// Puts an ObjectEditor on the canvas.
class ObjectTool : public Tool {
public:
    void cancel() override { objectEditor().cancel(); }
    void pointerLeft() override { objectEditor().leave(); }
    void pointerPressed(const PointerEvent& event) override { objectEditor().press(pointerOf(event)); }
    void pointerMoved(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& event) override { objectEditor().release(pointerOf(event)); }
    void pointerDoubleClicked(const PointerEvent& event) override
    {
        objectEditor().doubleClick(pointerOf(event));
    }
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPressed(const QKeyEvent& event) override;

    void paint(QPainter& painter, const CanvasView& view) override;
    QCursor cursor() const override { return objectEditor().cursor(); }
    void addOptions(QToolBar& toolBar) override;

protected:
    explicit ObjectTool(Editor& editor) : m_editor(editor), m_host(editor) {}

    Editor& editor() const { return m_editor; }
    MapObjectHost& host() { return m_host; }
    ObjectEditor& objectEditor() const { return *m_objectEditor; }
    /// An object of `map` that is yet to be put down.
    void paintDraft(QPainter& painter, const CanvasView& view, const Map& map, const MapObject& draft) const;

    /// A subclass calls it once, as it is constructed.
    template <typename Kind, typename... Arguments>
    Kind& useEditor(Arguments... arguments)
    {
        m_objectEditor = std::make_unique<Kind>(m_host, arguments...);
        return static_cast<Kind&>(*m_objectEditor);
    }

private:
    static ObjectPointer pointerOf(const PointerEvent& event)
    {
        return {event.pixel, event.button, event.modifiers};
    }

    Editor& m_editor;
    MapObjectHost m_host;
    std::unique_ptr<ObjectEditor> m_objectEditor;
};

} // namespace tileweld
