#pragma once

#include "editor/features/painting/CellTool.h"
#include "tileweld/edit/cells/Brush.h"

namespace tileweld {

class BrushOptions;

/// A tool that changes tiles. It previews what its left button would do, and captures a stamp with the right.
class BrushTool : public CellTool {
    Q_DECLARE_TR_FUNCTIONS(BrushTool)

public:
    BrushTool(Editor& editor, BrushOptions& options);

    void paint(QPainter& painter, const CanvasView& view) override;
    std::optional<Bounds> paintedBounds() const override;
    QCursor cursor() const override;
    void addOptions(QToolBar& toolBar) override;
    virtual bool paintsStamp() const { return true; }

protected:
    /// What to preview. Asked only while the pointer is on the canvas.
    virtual std::vector<Dab> pendingDabs() const = 0;
    /// Returns whether to go on with the drag. The layer can be painted, and there is a brush.
    virtual bool leftPressed() = 0;
    virtual void leftReleased(const Drag& /*drag*/) {}
    virtual void rightReleased(const Drag& drag);
    /// Null if there is nothing to paint with. In terrain mode it only gives the dabs their shape.
    virtual const Brush* brush() const;
    /// The layers that apply() changes.
    virtual std::vector<int> paintedLayerIds() const;

    BrushOptions& options() const { return m_options; }
    /// Paints within the map and the selection.
    void apply(const QString& text, std::vector<Dab> dabs);
    /// Ends a stroke or a fill.
    void reseed();

private:
    bool dragStarted(const Drag& drag) final;
    void dragEnded(const Drag& drag) final;
    void applyWith(const Brush& with, const std::vector<int>& layerIds, const QString& text,
                   std::vector<Dab> dabs);
    void clip(std::vector<Dab>& dabs, const CellRect& area) const;
    bool paintsTerrain() const;
    void applyTerrain(const QString& text, const std::vector<Dab>& dabs);
    /// Null if no cells are selected.
    const TileGrid* selectionMask() const;
    void paintTerrain(QPainter& painter, const CanvasView& view);
    void paintTiles(QPainter& painter, const CanvasView& view, const std::vector<MapTileset>& tilesets,
                    const std::vector<TileGrid>& layers);
    /// How far, in pixels, the brush's tiles may reach out of their cells.
    double overhang() const;

    BrushOptions& m_options;
    mutable std::optional<Brush> m_brush;
    mutable Grid m_brushGrid;
};

} // namespace tileweld
