#include "editor/features/objects/editing/PointEditor.h"

#include "editor/features/objects/editing/ObjectPainter.h"

namespace tileweld {

std::vector<PointEditor::Handle> PointEditor::handles() const
{
    std::vector<Handle> result;
    for (const PlacedObject& placed : host().selectedObjects()) {
        for (std::size_t index = 0; placed.hasPoints() && index < placed.object->points.size(); ++index) {
            result.push_back(
                {{placed.key, index}, placed.frame(placed.object->points[index]), placed.projection});
        }
    }
    return result;
}

std::vector<PointEditor::Handle> PointEditor::chosenHandles() const
{
    std::vector<Handle> result = handles();
    std::erase_if(result, [this](const Handle& handle) { return !m_chosen.contains(handle.id); });
    return result;
}

std::optional<PointEditor::Handle> PointEditor::handleAt(Vec2 pixel) const
{
    const std::vector<Handle> all = handles();
    const auto distance = [&](const Handle& handle) { return distanceBetween(handle.pixel, pixel); };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    return nearest != all.end() && distance(*nearest) <= reach() ? std::optional(*nearest) : std::nullopt;
}

std::optional<PointEditor::Handle> PointEditor::edgeAt(Vec2 pixel) const
{
    std::optional<Handle> best;
    double least = reach();
    for (const PlacedObject& placed : host().selectedObjects()) {
        const std::vector<Vec2>& points = placed.object->points;
        const std::size_t end = points.size() + (placed.isClosed() ? 1 : 0);
        for (std::size_t index = 1; placed.hasPoints() && index < end; ++index) {
            const Vec2 nearest = nearestOnSegment(pixel, placed.frame(points[index - 1]),
                                                  placed.frame(points[index % points.size()]));
            if (distanceBetween(nearest, pixel) <= least) {
                least = distanceBetween(nearest, pixel);
                best = Handle{{placed.key, index}, nearest, placed.projection};
            }
        }
    }
    return best;
}

std::optional<Vec2> PointEditor::currentPoint() const
{
    const std::vector<Handle> chosen = chosenHandles();
    if (chosen.size() != 1) {
        return std::nullopt;
    }
    return withoutNoise(chosen.front().projection.inverted()(chosen.front().pixel));
}

void PointEditor::press(const ObjectPointer& pointer)
{
    if (pointer.button != Qt::LeftButton) {
        cancel();
        return;
    }
    endDrag();
    m_pressed = m_pixel = pointer.pixel;
    m_hovered = handleAt(pointer.pixel);
}

void PointEditor::move(const ObjectPointer& pointer)
{
    m_pixel = pointer.pixel;
    if (!m_pressed) {
        m_hovered = handleAt(pointer.pixel);
        return;
    }
    if (!m_original && !m_isBanding && isDrag(*m_pressed, pointer.pixel)) {
        m_isBanding = !m_hovered;
        if (m_hovered) {
            if (!m_chosen.contains(m_hovered->id)) {
                m_chosen = {m_hovered->id};
            }
            m_original = host().selectedObjects();
            host().beginDrag();
        }
    }
    if (m_original) {
        const Vec2 target = snappedPixel(m_hovered->pixel + pointer.pixel - *m_pressed, m_hovered->projection,
                                         pointer.holds(Qt::ControlModifier));
        moveChosen(*m_original, target - m_hovered->pixel);
    }
}

void PointEditor::release(const ObjectPointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !m_pressed) {
        return;
    }
    move(pointer);
    const bool extends = pointer.holds(Qt::ShiftModifier) || pointer.holds(Qt::ControlModifier);
    if (!m_original && !extends) {
        m_chosen.clear();
    }
    if (m_isBanding) {
        chooseWithin(boundsBetween(*m_pressed, pointer.pixel), extends);
    } else if (m_hovered) {
        if (!m_original && m_chosen.erase(m_hovered->id) == 0) {
            m_chosen.insert(m_hovered->id);
        }
    } else if (!edgeAt(pointer.pixel)) {
        ObjectKeys keys = extends ? host().selection() : ObjectKeys{};
        if (const std::vector<PlacedObject> hits = objectsAt(pointer.pixel); !hits.empty()) {
            keys.insert(hits.front().key);
        }
        host().select(keys);
    }
    endDrag();
    m_hovered = handleAt(pointer.pixel);
}

void PointEditor::chooseWithin(const Bounds& area, bool extends)
{
    const std::vector<Handle> all = handles();
    if (all.empty()) {
        ObjectKeys keys = keysTouching(area);
        keys.merge(extends ? host().selection() : ObjectKeys{});
        host().select(keys);
    }
    for (const Handle& handle : all) {
        if (area.touches(boundsBetween(handle.pixel, handle.pixel))) {
            m_chosen.insert(handle.id);
        }
    }
}

void PointEditor::doubleClick(const ObjectPointer& pointer)
{
    const std::optional<Handle> split = edgeAt(pointer.pixel);
    if (split && pointer.button == Qt::LeftButton && !handleAt(pointer.pixel)) {
        const auto [key, index] = split->id;
        const std::vector<PlacedObject> objects = host().selectedObjects();
        const PlacedObject& placed = *std::ranges::find(objects, key, &PlacedObject::key);
        const Vec2 pixel = snappedPixel(split->pixel, placed.projection, pointer.holds(Qt::ControlModifier));
        MapObject object = *placed.object;
        object.points.insert(object.points.begin() + static_cast<std::ptrdiff_t>(index),
                             withoutNoise(placed.frame.inverted()(pixel)));
        m_chosen = {split->id};
        host().replace(tr("Add Point"), {{key, object}});
    }
    press(pointer);
}

bool PointEditor::wantsKey(int key) const
{
    if (m_pressed) {
        return key == Qt::Key_Escape;
    }
    return (isArrow(key) || key == Qt::Key_Escape || key == Qt::Key_Delete || key == Qt::Key_Backspace) &&
           !chosenHandles().empty();
}

void PointEditor::keyPress(int key, Qt::KeyboardModifiers modifiers)
{
    if (key == Qt::Key_Escape) {
        cancel();
    } else if (isArrow(key)) {
        moveChosen(host().selectedObjects(), arrowStep(key, modifiers));
    } else {
        removeChosen();
    }
}

void PointEditor::moveChosen(const std::vector<PlacedObject>& objects, Vec2 pixels)
{
    ObjectsByKey moved;
    for (const PlacedObject& placed : objects) {
        const Vec2 shift = placed.frame.inverted().direction(pixels);
        MapObject& object = moved[placed.key] = *placed.object;
        for (std::size_t index = 0; index < object.points.size(); ++index) {
            if (m_chosen.contains({placed.key, index}) && shift != Vec2{}) {
                object.points[index] = withoutNoise(object.points[index] + shift);
            }
        }
    }
    host().replace(tr("Move Points"), moved);
}

void PointEditor::removeChosen()
{
    ObjectsByKey changed;
    ObjectKeys emptied;
    for (const PlacedObject& placed : host().selectedObjects()) {
        MapObject object = *placed.object;
        object.points.clear();
        for (std::size_t index = 0; index < placed.object->points.size(); ++index) {
            if (!m_chosen.contains({placed.key, index})) {
                object.points.push_back(placed.object->points[index]);
            }
        }
        if (object.points.size() == placed.object->points.size()) {
            continue;
        }
        if (object.points.size() < 2) {
            emptied.insert(placed.key);
        } else if (object.points.size() == 2) {
            object.shape = ObjectShape::Polyline;
        }
        changed[placed.key] = object;
    }
    m_chosen.clear();
    m_hovered.reset();
    host().beginDrag();
    host().replace(tr("Delete Points"), changed);
    if (!emptied.empty()) {
        host().remove(tr("Delete Points"), emptied);
    }
    host().endDrag();
}

void PointEditor::cancel()
{
    if (m_original) {
        moveChosen(*m_original, {});
    }
    endDrag();
    m_chosen.clear();
    m_hovered.reset();
}

void PointEditor::endDrag()
{
    m_pressed.reset();
    m_isBanding = false;
    if (std::exchange(m_original, std::nullopt)) {
        host().endDrag();
    }
}

void PointEditor::paint(ObjectPainter& painter) const
{
    for (const PlacedObject& placed : host().selectedObjects()) {
        painter.outline(placed, ObjectPainter::Line::Selected);
    }
    for (const Handle& handle : handles()) {
        painter.roundHandle(handle.pixel, m_chosen.contains(handle.id));
    }
    if (m_isBanding) {
        painter.rubberBand(boundsBetween(*m_pressed, m_pixel));
    }
    if (const std::optional<Vec2> point = m_original ? currentPoint() : std::nullopt) {
        painter.label(m_pixel, tr("%1, %2").arg(point->x).arg(point->y));
    }
}

} // namespace tileweld
