#pragma once

#include "tileweld/grid/CellRegion.h"
#include "tileweld/model/Map.h"

#include <QCoreApplication>

namespace tileweld {

class Brush;
class Document;
class Workbench;

/// What stands between the user and an edit of the current layer. Where the answer is no, the status bar
/// says why.
class PaintTarget {
    Q_DECLARE_TR_FUNCTIONS(PaintTarget)

public:
    /// At a time, on an infinite map.
    static constexpr std::int64_t mostCells = std::int64_t{1} << 24;

    explicit PaintTarget(Workbench& workbench) : m_workbench(workbench) {}

    /// Whether the current layer is of that kind, shown and unlocked.
    bool acceptsTiles() const;
    bool acceptsObjects() const;
    /// Says so if one of those layers is locked. The others are changed all the same.
    void noteLockedAmong(const std::vector<int>& layerIds) const;
    /// On an infinite map, nothing else keeps a rectangle from filling the memory.
    bool acceptsArea(const CellRect& area) const;

    /// Runs work on that many cells, behind a progress dialog if they are many. False if it was cancelled.
    bool run(std::int64_t cellCount, const std::function<void()>& work) const;
    /// The same, for one undo step.
    void edit(const QString& text, std::int64_t cellCount, const std::function<void(Map&)>& change) const;
    /// As edit(), for a brush, a fill, a paste or a deletion, which rules may follow.
    void paint(const QString& text, std::int64_t cellCount, const std::function<void(Map&)>& change) const;
    /// As run(), for a flood from `start`, which is given its limit. False if it has none.
    bool flood(Cell start, const std::function<void(const CellRect& limit)>& work) const;

private:
    bool accepts(bool isRightKind, const QString& otherwise) const;

    Workbench& m_workbench;
};

/// Null unless the current layer is a tile layer.
const TileGrid* currentCells(const Document& document);
/// The tile layers that are selected, or in a selected group, bottom first.
std::vector<int> selectedTileLayers(const Document& document);
/// For Brush::paint(). An eraser takes all those.
std::vector<int> layersPaintedBy(const Brush& brush, const Document& document);
bool isCurrentLayerEditable(const Document& document);
/// How far a flood of the current layer may go: an infinite map's emptiness ends with the selection, or else
/// with the used cells.
CellRect floodLimitAt(const Document& document, Cell start);

} // namespace tileweld
