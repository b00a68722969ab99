#include "editor/features/tileshapes/ShapeCommands.h"

#include "editor/features/tilesets/ShapePresets.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/ImageCache.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/edit/shapes/TileDots.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/model/Placement.h"

#include <QMainWindow>

namespace tileweld {

ShapeCommands::ShapeCommands(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    addPresets();
    addTracing();
    addCopying();
    addTurning();
    workbench.actions()
        .addSwitch(
            {.id = "shapes.adds", .text = tr("Keep Existing Shapes"), .menu = Menu::Tileset, .section = 60},
            false, [this](bool adds) { m_adds = adds; })
        ->setStatusTip(
            tr("Presets, pasted and applied shapes are added to a tile's own, and do not replace them"));
}

void ShapeCommands::addAction(const QString& id, const QString& text, const QString& icon,
                              const std::function<void()>& run, const std::function<bool()>& enabledIf)
{
    const auto isEnabled = [this, enabledIf] {
        return CurrentTile::of(m_workbench) && (!enabledIf || enabledIf());
    };
    m_workbench.actions().add(
        {.id = id, .text = text, .menu = Menu::Tileset, .section = 60, .icon = icon, .enabledIf = isEnabled},
        run);
}

void ShapeCommands::addPresets()
{
    for (const ShapePreset& preset : shapePresets()) {
        QAction* action = m_workbench.actions().add(
            {.id = "shapes." + preset.id,
             .text = preset.text,
             .menu = Menu::Tileset,
             .section = 60,
             .submenu = tr("Shape Prese&ts"),
             .enabledIf = [this] { return CurrentTile::of(m_workbench).has_value(); }},
            [this, preset] {
                give(tr("Set Shape: %1").arg(preset.text), selectedTiles(), m_adds,
                     [&](const Tileset& tileset, int id) {
                         TileShapes shapes =
                             preset.shapesFor(tileset, id, m_workbench.document()->map().grid);
                         carrySettingsOver(shapesOf(tileset, id), shapes);
                         return shapes;
                     });
            });
        action->setIcon(preset.icon());
    }
}

void ShapeCommands::addCopying()
{
    const auto hasShapes = [this] { return !CurrentTile::of(m_workbench)->shapes().empty(); };
    addAction(
        "shapes.apply", tr("Apply Shapes to Selected Tiles"), "duplicate",
        [this] {
            const TileShapes shapes = chosenShapes();
            const std::vector<int> ids = selectedTiles();
            give(tr("Apply Shapes"), {ids.begin() + 1, ids.end()}, m_adds,
                 [&](const Tileset&, int) { return TileShapes(shapes); });
        },
        [this, hasShapes] { return hasShapes() && m_workbench.document()->selection().tileIds.size() > 1; });
    addAction(
        "shapes.copy", tr("Copy Shapes"), "copy",
        [this] {
            m_copied = chosenShapes();
            m_workbench.actions().updateEnabled();
        },
        hasShapes);
    addAction(
        "shapes.paste", tr("Paste Shapes"), "paste",
        [this] {
            give(tr("Paste Shapes"), selectedTiles(), m_adds,
                 [this](const Tileset&, int) { return m_copied; });
        },
        [this] { return !m_copied.empty(); });
    addAction("shapes.clear", tr("Clear Shapes"), "delete", [this] {
        editTiles(tr("Clear Shapes"), selectedTiles(), [](Tileset& tileset, int id) {
            setShapes(tileset, id, {});
            setOwnDots(tileset, id, std::nullopt);
        });
    });
}

void ShapeCommands::addTurning()
{
    for (const bool horizontally : {true, false}) {
        const QString text = horizontally ? tr("Flip Shapes Horizontally") : tr("Flip Shapes Vertically");
        addAction(horizontally ? "shapes.flipHorizontally" : "shapes.flipVertically", text,
                  horizontally ? "flip-horizontal" : "flip-vertical", [this, text, horizontally] {
                      turn(
                          text,
                          [&](const PlacedObject& shape, Vec2 centre) {
                              return shape.mirrored(centre, horizontally);
                          },
                          [&](Cell dot) { return horizontally ? Cell{-dot.x, dot.y} : Cell{dot.x, -dot.y}; });
                  });
    }
    addAction("shapes.rotate", tr("Rotate Shapes Right"), "rotate-right", [this] {
        turn(
            tr("Rotate Shapes"),
            [](const PlacedObject& shape, Vec2 centre) { return shape.rotated(centre, 90); },
            [](Cell dot) { return Cell{-dot.y, dot.x}; });
    });
}

void ShapeCommands::addTracing()
{
    addAction("shapes.trace", tr("Trace Selected Tiles from Alpha"), "trace",
              [this] { trace(selectedTiles()); });
    const auto addWholeTileset = [this](const QString& id, const QString& text, bool skipsShaped) {
        m_workbench.actions().add(
            {.id = id,
             .text = text,
             .menu = Menu::Tileset,
             .section = 60,
             .enabledIf = [this] { return m_workbench.document()->currentTileset() != nullptr; }},
            [this, skipsShaped] {
                const Tileset& tileset = *m_workbench.document()->currentTileset()->tileset;
                std::vector<int> ids = tileIdsOf(tileset);
                std::erase_if(ids, [&](int tile) { return skipsShaped && !shapesOf(tileset, tile).empty(); });
                trace(ids);
            });
    };
    addWholeTileset("shapes.traceRest", tr("Trace Tiles Without Shapes"), true);
    addWholeTileset("shapes.traceAll", tr("Trace Whole Tileset"), false);
}

std::vector<int> ShapeCommands::selectedTiles() const
{
    return m_workbench.document()->selection().tileIds;
}

TileShapes ShapeCommands::chosenShapes() const
{
    const std::span<const MapObject> all = CurrentTile::of(m_workbench)->shapes();
    TileShapes shapes;
    for (const int index : m_workbench.document()->selection().shapeIndices) {
        shapes.push_back(all[static_cast<std::size_t>(index)]);
    }
    return shapes.empty() ? TileShapes(all.begin(), all.end()) : shapes;
}

void ShapeCommands::editTiles(const QString& text, const std::vector<int>& ids,
                              const std::function<void(Tileset&, int id)>& change)
{
    Document& document = *m_workbench.document();
    document.edit(text, [&](Map& map) {
        Tileset& tileset = editTileset(map, document.selection().tilesetIndex);
        for (const int id : ids) {
            change(tileset, id);
        }
    });
}

void ShapeCommands::give(const QString& text, const std::vector<int>& ids, bool adds,
                         const ShapeSource& source)
{
    editTiles(text, ids, [&](Tileset& tileset, int id) {
        TileShapes shapes = source(tileset, id);
        if (adds) {
            const std::span<const MapObject> own = shapesOf(tileset, id);
            shapes.insert(shapes.begin(), own.begin(), own.end());
        }
        setShapes(tileset, id, std::move(shapes));
    });
}

void ShapeCommands::turn(const QString& text,
                         const std::function<MapObject(const PlacedObject&, Vec2)>& turned,
                         const std::function<Cell(Cell)>& turnedDot)
{
    editTiles(text, selectedTiles(), [&](Tileset& tileset, int id) {
        const Transform projection = shapeProjection(tileset, id);
        TileShapes shapes;
        for (const MapObject& shape : shapesOf(tileset, id)) {
            shapes.push_back(
                turned(PlacedObject::plain(0, shape, projection),
                       footprintOn(m_workbench.document()->map().grid, tileset, id)(Vec2{0.5, 0.5})));
        }
        setShapes(tileset, id, std::move(shapes));
        moveOwnDots(tileset, id, turnedDot);
    });
}

void ShapeCommands::trace(const std::vector<int>& ids)
{
    const Shared<Tileset> tileset = m_workbench.document()->currentTileset()->tileset;
    std::vector<std::optional<TileShapes>> traced(ids.size());
    const bool finished =
        runWithProgress(m_workbench.window(), tr("Tracing tiles…"), [&](Progress& progress) {
            std::atomic<std::size_t> started = 0;
            parallelFor(ids.size(), [&](std::size_t index, int /*worker*/) {
                Progress::report(&progress, static_cast<double>(started++) / static_cast<double>(ids.size()));
                const int id = ids[index];
                if (!m_workbench.images().image(tileset->imageOf(id)).isNull()) {
                    traced[index] = shapesCovering(
                        *tileset, id,
                        traceAlpha(m_workbench.images().tile(*tileset, id), m_traceOptions, &progress));
                }
            });
        });
    // The map may have been reloaded from disk meanwhile.
    const MapTileset* current =
        m_workbench.document() != nullptr ? m_workbench.document()->currentTileset() : nullptr;
    if (!finished || current == nullptr || !current->tileset.sameAs(tileset)) {
        return;
    }
    std::vector<int> tracedIds;
    std::map<int, TileShapes> shapes;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (traced[index]) {
            tracedIds.push_back(ids[index]);
            shapes[ids[index]] = std::move(*traced[index]);
        }
    }
    give(tr("Trace Shapes"), tracedIds, false, [&](const Tileset& edited, int id) {
        carrySettingsOver(shapesOf(edited, id), shapes[id]);
        return shapes[id];
    });
    m_workbench.showStatus(tracedIds.size() == ids.size()
                               ? tr("Tiles traced: %L1").arg(ids.size())
                               : tr("Traced %L1 of %L2 tiles. The others' images are missing.")
                                     .arg(tracedIds.size())
                                     .arg(ids.size()));
}

} // namespace tileweld
