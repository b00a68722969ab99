#pragma once

#include "editor/features/objects/ObjectTool.h"

namespace tileweld {

class TemplatePalette;

/// Puts down instances of the template that is chosen in the palette.
class TemplateTool : public ObjectTool {
    Q_DECLARE_TR_FUNCTIONS(TemplateTool)

public:
    TemplateTool(Editor& editor, TemplatePalette& palette);

    void activate() override;
    void cancel() override { m_pointer.reset(); }
    void pointerLeft() override { m_pointer.reset(); }
    void pointerMoved(const PointerEvent& event) override;
    void pointerPressed(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& /*event*/) override {}
    void pointerDoubleClicked(const PointerEvent& event) override { pointerPressed(event); }
    void paint(QPainter& painter, const CanvasView& view) override;

private:
    /// Centred on the pointer. `map` gains its tileset.
    MapObject instanceAt(Map& map, const TemplateRef& source, const PointerEvent& event);

    TemplatePalette& m_palette;
    std::optional<PointerEvent> m_pointer;
};

} // namespace tileweld
