#pragma once

#include "editor/features/tilesets/TileSheetView.h"

#include <QCoreApplication>

namespace tileweld {

class TerrainChoice;

/// The chosen set's tiles with their labels, which are painted on with the chosen terrain. The right
/// button takes labels off, and Ctrl covers a whole tile. On the keyboard, the arrows move among the
/// tiles, and the digits label the corners and edges as they lie on a number pad.
class LabelSheet : public TileSheetView {
    Q_DECLARE_TR_FUNCTIONS(LabelSheet)

public:
    LabelSheet(Editor& editor, TerrainChoice& choice);

    /// While there is one, a click gives a tile all of it.
    void setPattern(const std::optional<WangId>& pattern) { m_pattern = pattern; }

protected:
    void paintOverTile(QPainter& painter, int id) const override;
    bool wantsKey(const QKeyEvent& event) const override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Target {
        int tileId;
        std::optional<std::size_t> place; ///< None for the whole tile.
    };

    /// From a square of 1 by 1 to the tile, or its diamond, in the viewport.
    QTransform unitToViewport(int id) const;
    std::optional<Target> targetAt(QPointF position, Qt::KeyboardModifiers modifiers) const;
    void label(const Target& target, int color);

    TerrainChoice& m_choice;
    std::optional<Target> m_target;
    std::optional<WangId> m_pattern;
    std::optional<int> m_dragColor;
    QPointF m_lastPosition;
};

/// Fills the places of a 1 by 1 tile with their terrains' colours.
void paintTerrainLabels(QPainter& painter, const WangSet& set, const WangId& labels, int alpha);

} // namespace tileweld
