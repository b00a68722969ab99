#include "editor/features/objects/MapObjectHost.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/PlainObjects.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/Placement.h"

namespace tileweld {

namespace {

/// The nearest corner of a cell or, where cells are staggered, also the nearest centre.
Vec2 nearestGridPoint(const Grid& grid, Vec2 stored)
{
    if (!isStaggered(grid)) {
        const double width = grid.orientation == Orientation::Isometric ? grid.tileHeight : grid.tileWidth;
        return {std::round(stored.x / width) * width,
                std::round(stored.y / grid.tileHeight) * grid.tileHeight};
    }
    const Cell cell = grid.cellAt(stored);
    std::vector<Vec2> points{centreOfCell(grid, cell)};
    for (const Vec2 corner : grid.cellShape()) {
        points.push_back(grid.anchor(cell) + corner);
    }
    return std::ranges::min(points, {}, [&](Vec2 point) { return distanceBetween(point, stored); });
}

} // namespace

PlacedObject MapObjectHost::placeAt(Shared<MapObject> object, Vec2 layerOffset) const
{
    return PlacedObject::onMap(m_editor.document()->map(), std::move(object), layerOffset);
}

PlacedObject MapObjectHost::place(const MapObject& object) const
{
    return placeAt(object, m_editor.canvas().currentLayerOffset());
}

std::vector<PlacedObject> MapObjectHost::placedObjects(const ObjectKeys* keys) const
{
    std::vector<PlacedObject> result;
    for (const PlacedLayer& placed : m_editor.document()->map().allLayers()) {
        const auto* layer = placed.layer->as<ObjectLayer>();
        if (layer == nullptr || !placed.visible || placed.locked) {
            continue;
        }
        const Vec2 offset = m_editor.canvas().offsetOf(placed);
        const auto first = std::ssize(result);
        for (const Shared<MapObject>& object : *layer->objects) {
            if (keys != nullptr ? keys->contains(object->id) : object->visible) {
                result.push_back(placeAt(object, offset));
            }
        }
        if (!layer->drawsByIndex && keys == nullptr) {
            std::ranges::stable_sort(result.begin() + first, result.end(), {},
                                     [](const PlacedObject& each) { return each.origin().y; });
        }
    }
    return result;
}

ObjectKeys MapObjectHost::selection() const
{
    const std::vector<int>& ids = m_editor.document()->selection().objectIds;
    return {ids.begin(), ids.end()};
}

std::vector<PlacedObject> MapObjectHost::selectedObjects() const
{
    const ObjectKeys keys = selection();
    return keys.empty() ? std::vector<PlacedObject>{} : placedObjects(&keys);
}

ObjectKeys MapObjectHost::editableSelection() const
{
    ObjectKeys keys;
    for (const PlacedObject& placed : selectedObjects()) {
        keys.insert(placed.key);
    }
    return keys;
}

void MapObjectHost::select(const ObjectKeys& keys)
{
    std::vector<int> layerIds;
    for (const PlacedLayer& placed : m_editor.document()->map().allLayers()) {
        const auto* layer = placed.layer->as<ObjectLayer>();
        if (layer != nullptr && std::ranges::any_of(*layer->objects, [&](const auto& object) {
                return keys.contains(object->id);
            })) {
            layerIds.push_back(placed.layer->id);
        }
    }
    m_editor.document()->select([&](Selection& selection) {
        selection.objectIds.assign(keys.begin(), keys.end());
        selection.subject = Subject::Objects;
        if (layerIds.size() == 1) {
            selection.layerId = layerIds.front();
        }
    });
}

Vec2 MapObjectHost::snapped(Vec2 stored, bool toggled) const
{
    if (m_editor.actions().find("view.snap")->isChecked() != toggled) {
        return nearestGridPoint(m_editor.document()->grid(), stored);
    }
    return {std::round(stored.x), std::round(stored.y)};
}

Vec2 MapObjectHost::largeStep() const
{
    const Grid grid = m_editor.document()->grid();
    return {static_cast<double>(grid.tileWidth), static_cast<double>(grid.tileHeight)};
}

double MapObjectHost::zoom() const
{
    return m_editor.canvas().zoom();
}

void MapObjectHost::add(const QString& text, const std::vector<MapObject>& objects)
{
    Document& document = *m_editor.document();
    std::vector<int> ids;
    document.edit(text, [&](Map& map) { ids = addNewObjects(map, document.selection().layerId, objects); });
    select({ids.begin(), ids.end()});
}

void MapObjectHost::replace(const QString& text, const ObjectsByKey& objects)
{
    ObjectIds ids;
    for (const auto& entry : objects) {
        ids.insert(entry.first);
    }
    m_editor.document()->edit(text, [&](Map& map) {
        changeObjects(map, ids, [&](MapObject& object) { object = objects.at(object.id); });
    });
}

void MapObjectHost::remove(const QString& text, const ObjectKeys& keys)
{
    ObjectKeys editable = editableSelection();
    std::erase_if(editable, [&](int key) { return !keys.contains(key); });
    m_editor.document()->edit(text, [&](Map& map) { takeObjects(map, editable); });
}

void MapObjectHost::beginDrag()
{
    m_editor.document()->beginGesture();
}

void MapObjectHost::endDrag()
{
    m_editor.document()->endGesture();
}

} // namespace tileweld
