#pragma once

#include "editor/features/objects/ObjectTool.h"

namespace tileweld {

class LayerPalette;

/// Puts down the entity that is chosen in the palette, one at a click.
class EntityTool : public ObjectTool {
    Q_DECLARE_TR_FUNCTIONS(EntityTool)

public:
    EntityTool(Editor& editor, LayerPalette& palette);

    void cancel() override { m_pointer.reset(); }
    void pointerLeft() override { m_pointer.reset(); }
    void pointerMoved(const PointerEvent& event) override { m_pointer = event; }
    void pointerPressed(const PointerEvent& event) override;
    void pointerReleased(const PointerEvent& /*event*/) override {}
    void pointerDoubleClicked(const PointerEvent& /*event*/) override {}
    void paint(QPainter& painter, const CanvasView& view) override;

private:
    MapObject entityAt(const PropertyType& type, const PointerEvent& event) const;

    LayerPalette& m_palette;
    std::optional<PointerEvent> m_pointer;
};

} // namespace tileweld
