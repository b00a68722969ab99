#include "editor/features/objects/editing/BoxCreator.h"

#include "editor/features/objects/editing/ObjectPainter.h"

namespace tileweld {

BoxCreator::BoxCreator(ObjectHost& host, ObjectShape shape) : ObjectEditor(host)
{
    m_model.shape = shape;
}

bool BoxCreator::isDraggedOut() const
{
    return m_model.shape == ObjectShape::Rectangle || m_model.shape == ObjectShape::Ellipse ||
           m_model.shape == ObjectShape::Capsule;
}

Vec2 BoxCreator::storedAt(Vec2 pixel) const
{
    const Vec2 stored = host().place(m_model).projection.inverted()(pixel);
    return withoutNoise(host().snapped(stored, m_pointer->holds(Qt::ControlModifier)));
}

std::optional<MapObject> BoxCreator::draft() const
{
    if (!m_pointer) {
        return std::nullopt;
    }
    MapObject object = m_model;
    if (!isDraggedOut()) {
        const PlacedObject placed = host().place(object);
        object.position = storedAt(m_pointer->pixel - (placed.frame(centreOf(placed.box)) - placed.origin()));
        return object;
    }
    if (!m_pressed) {
        return std::nullopt;
    }
    const Vec2 start = storedAt(*m_pressed);
    Vec2 span = storedAt(m_pointer->pixel) - start;
    if (m_pointer->holds(Qt::ShiftModifier)) {
        const double side = std::max(std::abs(span.x), std::abs(span.y));
        span = {std::copysign(side, span.x), std::copysign(side, span.y)};
    }
    if (span.x == 0 || span.y == 0) {
        return std::nullopt;
    }
    const Bounds box = boundsBetween(m_pointer->holds(Qt::AltModifier) ? start - span : start, start + span);
    object.position = withoutNoise({box.left, box.top});
    object.size = withoutNoise({box.width(), box.height()});
    return object;
}

void BoxCreator::press(const ObjectPointer& pointer)
{
    m_pointer = pointer;
    m_pressed = pointer.button == Qt::LeftButton ? std::optional(pointer.pixel) : std::nullopt;
}

void BoxCreator::release(const ObjectPointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !m_pressed) {
        return;
    }
    m_pointer = pointer;
    const std::optional<MapObject> object = draft();
    m_pressed.reset();
    if (object) {
        host().add(tr("Add Object"), {*object});
    }
}

void BoxCreator::cancel()
{
    m_pressed.reset();
    m_pointer.reset();
}

void BoxCreator::paint(ObjectPainter& painter) const
{
    for (const PlacedObject& placed : host().selectedObjects()) {
        painter.outline(placed, ObjectPainter::Line::Selected);
    }
    if (const std::optional<MapObject> object = draft()) {
        painter.outline(host().place(*object),
                        m_pressed ? ObjectPainter::Line::Selected : ObjectPainter::Line::Faint);
        if (isDraggedOut()) {
            painter.label(m_pointer->pixel, tr("%1 × %2").arg(object->size.x).arg(object->size.y));
        }
    } else if (m_pointer) {
        painter.roundHandle(host().place(m_model).projection(storedAt(m_pointer->pixel)), false);
    }
}

} // namespace tileweld
