#pragma once

#include "editor/features/objects/PlacingTool.h"

namespace tileweld {

class LayerPalette;

/// Puts down the entity that is chosen in the palette.
class EntityTool : public PlacingTool {
    Q_DECLARE_TR_FUNCTIONS(EntityTool)

public:
    EntityTool(Editor& editor, LayerPalette& palette);

private:
    void placeAt(const PointerEvent& event) override;
    void paintAt(QPainter& painter, const CanvasView& view, const PointerEvent& event) override;
    MapObject entityAt(const PropertyType& type, const PointerEvent& event) const;

    LayerPalette& m_palette;
};

} // namespace tileweld
