#include "editor/features/tileshapes/ShapeHost.h"

#include "editor/session/Session.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/model/Placement.h"

namespace tileweld {

std::optional<CurrentTile> CurrentTile::of(const Session& session)
{
    const Document* document = session.document();
    if (document == nullptr || document->currentTileset() == nullptr ||
        document->selection().tileIds.empty()) {
        return std::nullopt;
    }
    const Selection& selection = document->selection();
    return CurrentTile{&*document->currentTileset()->tileset, selection.tilesetIndex,
                       selection.tileIds.front(), &document->map().grid};
}

Transform ShapeHost::projection() const
{
    const auto tile = CurrentTile::of(m_session);
    return tile ? shapeProjection(*tile->tileset, tile->id) : Transform{};
}

std::vector<PlacedObject> ShapeHost::objects() const
{
    std::vector<PlacedObject> placed;
    if (const auto tile = CurrentTile::of(m_session)) {
        for (const MapObject& shape : tile->shapes()) {
            placed.push_back(PlacedObject::plain(static_cast<int>(placed.size()),
                                                 m_editsPoints ? withEditablePoints(shape) : shape,
                                                 projection()));
        }
    }
    return placed;
}

ObjectKeys ShapeHost::selection() const
{
    const auto tile = CurrentTile::of(m_session);
    if (!tile) {
        return {};
    }
    const std::vector<int>& indices = m_session.document()->selection().shapeIndices;
    ObjectKeys keys(indices.begin(), indices.end());
    for (int key = 0; m_editsPoints && indices.empty() && key < std::ssize(tile->shapes()); ++key) {
        keys.insert(key);
    }
    return keys;
}

void ShapeHost::select(const ObjectKeys& keys)
{
    if (CurrentTile::of(m_session)) {
        m_session.document()->select([&](Selection& selection) {
            selection.shapeIndices.assign(keys.begin(), keys.end());
            selection.subject = keys.empty() ? Subject::Tiles : Subject::Shapes;
        });
    }
}

PlacedObject ShapeHost::place(const MapObject& object) const
{
    return PlacedObject::plain(-1, object, projection());
}

Vec2 ShapeHost::snapped(Vec2 stored, bool toggled) const
{
    const int parts = !toggled ? m_snapping : m_snapping == snapOff ? snapToPixels : snapOff;
    const auto tile = CurrentTile::of(m_session);
    if (!tile || parts == snapOff) {
        return stored;
    }
    const Transform fromSteps = parts == snapToPixels ? Transform{}
                                                      : Transform::scaling({1.0 / parts, 1.0 / parts})
                                                            .then(tile->footprint())
                                                            .then(projection().inverted());
    const Vec2 steps = fromSteps.inverted()(stored);
    return withoutNoise(fromSteps(Vec2{std::round(steps.x), std::round(steps.y)}));
}

Vec2 ShapeHost::largeStep() const
{
    const auto tile = CurrentTile::of(m_session);
    return tile ? tile->size() * 0.25 : Vec2{};
}

void ShapeHost::change(const QString& text, bool revises, const Change& apply)
{
    const auto tile = CurrentTile::of(m_session);
    // A drag whose gesture the document has cancelled must not go on editing.
    if (!tile || (m_isDragging && !m_session.document()->isInGesture())) {
        return;
    }
    const auto changeMap = [&](Map& map) {
        apply(editTileset(map, tile->tilesetIndex), m_session.document()->selection().tileIds);
    };
    if (revises && m_isDragging) {
        m_session.document()->reviseGesture(text, changeMap);
    } else {
        m_session.document()->edit(text, changeMap);
    }
}

void ShapeHost::add(const QString& text, const std::vector<MapObject>& objects)
{
    ObjectKeys added;
    change(text, false, [&](Tileset& tileset, const std::vector<int>& ids) {
        for (std::size_t index = 0; index < objects.size(); ++index) {
            added.insert(static_cast<int>(shapesOf(tileset, ids.front()).size() + index));
        }
        for (const int id : ids) {
            const std::span<const MapObject> own = shapesOf(tileset, id);
            TileShapes shapes(own.begin(), own.end());
            shapes.insert(shapes.end(), objects.begin(), objects.end());
            setShapes(tileset, id, std::move(shapes));
        }
    });
    select(added);
}

void ShapeHost::replace(const QString& text, const ObjectsByKey& objects)
{
    std::vector<int> keys;
    keys.reserve(objects.size());
    for (const auto& [key, object] : objects) {
        keys.push_back(key);
    }
    change(text, true, [&](Tileset& tileset, const std::vector<int>& ids) {
        changeShapesAlike(tileset, ids, keys, [&](int key, MapObject& shape) {
            MapObject next = objects.at(key);
            next.id = shape.id;
            if (next != withEditablePoints(shape)) {
                shape = std::move(next);
            }
            return true;
        });
    });
}

void ShapeHost::remove(const QString& text, const ObjectKeys& keys)
{
    const std::vector<int> indices(keys.begin(), keys.end());
    select({});
    change(text, false, [&](Tileset& tileset, const std::vector<int>& ids) {
        changeShapesAlike(tileset, ids, indices, [](int, MapObject&) { return false; });
    });
}

void ShapeHost::beginDrag()
{
    m_isDragging = true;
    m_session.document()->beginGesture();
}

void ShapeHost::abandonDrag()
{
    if (m_isDragging && m_session.document() != nullptr && m_session.document()->isInGesture()) {
        m_session.document()->endGesture();
    }
}

void ShapeHost::endDrag()
{
    abandonDrag();
    m_isDragging = false;
}

} // namespace tileweld
