#pragma once

#include "editor/features/objects/PlacingTool.h"

namespace tileweld {

class TemplatePalette;

/// Puts down instances of the template that is chosen in the palette.
class TemplateTool : public PlacingTool {
    Q_DECLARE_TR_FUNCTIONS(TemplateTool)

public:
    TemplateTool(Editor& editor, TemplatePalette& palette);

    void activate() override;

private:
    void placeAt(const PointerEvent& event) override;
    void paintAt(QPainter& painter, const CanvasView& view, const PointerEvent& event) override;
    /// Centred on the pointer. `map` gains its tileset.
    MapObject instanceAt(Map& map, const TemplateRef& source, const PointerEvent& event);

    TemplatePalette& m_palette;
};

} // namespace tileweld
