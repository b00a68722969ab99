#include "editor/features/objects/editing/PolygonCreator.h"

#include "editor/features/objects/editing/ObjectPainter.h"

namespace tileweld {

Vec2 PolygonCreator::nextPoint() const
{
    const Vec2 stored = projection().inverted()(m_pointer->pixel);
    return withoutNoise(host().snapped(stored, m_pointer->holds(Qt::ControlModifier)));
}

bool PolygonCreator::wouldClose() const
{
    return m_points.size() >= 3 &&
           (nextPoint() == m_points.front() ||
            distanceBetween(projection()(m_points.front()), m_pointer->pixel) <= reach());
}

void PolygonCreator::press(const ObjectPointer& pointer)
{
    m_pointer = pointer;
    if (pointer.button == Qt::RightButton) {
        finish(m_endsAs);
    } else if (wouldClose()) {
        finish(ObjectShape::Polygon);
    } else if (m_points.empty() || m_points.back() != nextPoint()) {
        m_points.push_back(nextPoint());
    }
}

void PolygonCreator::doubleClick(const ObjectPointer& pointer)
{
    if (m_points.size() >= 2 && pointer.button == Qt::LeftButton) {
        finish(m_endsAs);
    }
}

void PolygonCreator::leave()
{
    if (m_points.empty()) {
        m_pointer.reset();
    }
}

bool PolygonCreator::wantsKey(int key) const
{
    return !m_points.empty() && (key == Qt::Key_Escape || key == Qt::Key_Backspace || key == Qt::Key_Delete ||
                                 key == Qt::Key_Return || key == Qt::Key_Enter);
}

void PolygonCreator::keyPress(int key, Qt::KeyboardModifiers /*modifiers*/)
{
    if (key == Qt::Key_Escape) {
        cancel();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        finish(m_endsAs);
    } else if (!m_points.empty()) {
        m_points.pop_back();
    }
}

void PolygonCreator::cancel()
{
    m_points.clear();
    m_pointer.reset();
}

void PolygonCreator::finish(ObjectShape shape)
{
    const std::vector<Vec2> points = std::exchange(m_points, {});
    if (points.size() < 2) {
        return;
    }
    MapObject object;
    object.shape = points.size() == 2 ? ObjectShape::Polyline : shape;
    object.position = points.front();
    for (const Vec2 point : points) {
        object.points.push_back(withoutNoise(point - object.position));
    }
    host().add(object.shape == ObjectShape::Polygon ? tr("Add Polygon") : tr("Add Polyline"), {object});
}

void PolygonCreator::paint(ObjectPainter& painter) const
{
    for (const PlacedObject& placed : host().selectedObjects()) {
        painter.outline(placed,
                        m_points.empty() ? ObjectPainter::Line::Selected : ObjectPainter::Line::Faint);
    }
    if (!m_pointer) {
        return;
    }
    const Transform toPixel = projection();
    std::vector<Vec2> pixels;
    pixels.reserve(m_points.size() + 1);
    for (const Vec2 point : m_points) {
        pixels.push_back(toPixel(point));
    }
    pixels.push_back(wouldClose() ? pixels.front() : toPixel(nextPoint()));
    painter.line(pixels, false, ObjectPainter::Line::Selected);
    for (const Vec2 pixel : pixels) {
        painter.roundHandle(pixel, wouldClose() && pixel == pixels.front());
    }
}

} // namespace tileweld
