#pragma once

#include "editor/features/painting/CellTool.h"

class QActionGroup;

namespace tileweld {

/// Selects cells: Shift adds, Ctrl subtracts, both intersect. A drag that starts inside the selection moves
/// its tiles on the selected layers, or with Alt a copy of them.
class SelectTool : public CellTool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    enum class Kind { Rectangle, Wand, SameTile };

    /// `modes` comes from addModeActions().
    SelectTool(Editor& editor, Kind kind, QActionGroup& modes)
        : CellTool(editor), m_kind(kind), m_modes(modes)
    {
    }
    /// What the tools do without modifiers.
    static QActionGroup& addModeActions(Editor& editor);

    void cancel() override;
    void paint(QPainter& painter, const CanvasView& view) override;
    std::optional<Bounds> paintedBounds() const override;
    QCursor cursor() const override;
    void addOptions(QToolBar& toolBar) override;

private:
    enum class Mode { Replace, Add, Subtract, Intersect };
    /// What a drag of the selection carries.
    struct Load {
        CellRegion region;
        std::map<int, TileGrid> tiles; ///< By layer id.
        TileGrid mask;
    };

    bool dragStarted(const Drag& drag) override;
    void pointerStepped(Cell previous) override;
    void dragEnded(const Drag& drag) override;
    Mode modeFor(Qt::KeyboardModifiers modifiers) const;
    bool wouldMove(const Drag& drag) const;
    void moveLoad();
    std::optional<CellRegion> pickedRegion(const Drag& drag) const;
    void combine(const CellRegion& region, Mode mode);
    CellRect shownArea() const;

    Kind m_kind;
    QActionGroup& m_modes;
    bool m_hasLeftStart = false;
    std::optional<Load> m_load;
};

} // namespace tileweld
