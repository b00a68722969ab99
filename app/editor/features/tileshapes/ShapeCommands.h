#pragma once

#include "editor/features/tileshapes/AlphaTrace.h"
#include "tileweld/edit/shapes/TileShapes.h"

#include <QCoreApplication>
#include <QObject>

#include <functional>

namespace tileweld {

class Workbench;
struct PlacedObject;

/// The actions that work on the shapes of all selected tiles, each as one undo step.
class ShapeCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ShapeCommands)

public:
    explicit ShapeCommands(Workbench& workbench);

    const TraceOptions& traceOptions() const { return m_traceOptions; }
    void setTraceOptions(const TraceOptions& options) { m_traceOptions = options; }

private:
    using ShapeSource = std::function<TileShapes(const Tileset&, int id)>;

    void addAction(const QString& id, const QString& text, const QString& icon,
                   const std::function<void()>& run, const std::function<bool()>& enabledIf = {});
    void addPresets();
    void addCopying();
    void addTurning();
    void addTracing();

    std::vector<int> selectedTiles() const;
    /// The selected shapes of the current tile, or else all of them.
    TileShapes chosenShapes() const;
    void editTiles(const QString& text, const std::vector<int>& ids,
                   const std::function<void(Tileset&, int id)>& change);
    /// Gives the tiles the source's shapes, in place of their own or beside them.
    void give(const QString& text, const std::vector<int>& ids, bool adds, const ShapeSource& source);
    /// Turns the tiles' shapes with `turned`, and their own dots with `turnedDot`, about the middle.
    void turn(const QString& text, const std::function<MapObject(const PlacedObject&, Vec2 centre)>& turned,
              const std::function<Cell(Cell)>& turnedDot);
    void trace(const std::vector<int>& ids);

    Workbench& m_workbench;
    TileShapes m_copied;
    TraceOptions m_traceOptions;
    bool m_adds = false;
};

} // namespace tileweld
