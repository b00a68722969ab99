#include "editor/features/objects/editing/ObjectEditor.h"

namespace tileweld {

namespace {

/// A point is drawn as a pin above it, which shrinks with the map but does not grow.
bool isOnPinHead(Vec2 fromTip, double zoom)
{
    return distanceBetween(fromTip * std::max(zoom, 1.0), {0, -20}) <= 11;
}

} // namespace

double ObjectEditor::reach() const
{
    constexpr double screenPixels = 7;
    return screenPixels / m_host->zoom();
}

bool ObjectEditor::isDrag(Vec2 pressed, Vec2 now) const
{
    return distanceBetween(pressed, now) > reach() / 2;
}

Vec2 ObjectEditor::snappedPixel(Vec2 pixel, const Transform& projection, bool toggled) const
{
    return projection(m_host->snapped(projection.inverted()(pixel), toggled));
}

std::vector<PlacedObject> ObjectEditor::objectsAt(Vec2 pixel) const
{
    const Vec2 margin{reach(), reach()};
    const Bounds around = boundsBetween(pixel - margin, pixel + margin);
    std::vector<PlacedObject> hits;
    std::vector<PlacedObject> nearby;
    for (PlacedObject& placed : m_host->objects()) {
        if (placed.object->shape == ObjectShape::Point &&
            isOnPinHead(pixel - placed.origin(), m_host->zoom())) {
            hits.push_back(std::move(placed));
            continue;
        }
        if (!placed.frame(placed.box).touches(around)) {
            continue;
        }
        const double distance = placed.distanceTo(pixel);
        if (distance <= margin.x) {
            // Lines and points have no inside, so being near one is as good as being in it.
            const bool isThin = !placed.isClosed() || placed.box.width() == 0 || placed.box.height() == 0;
            (distance == 0 || isThin ? hits : nearby).push_back(std::move(placed));
        }
    }
    std::ranges::reverse(hits);
    hits.insert(hits.end(), nearby.rbegin(), nearby.rend());
    return hits;
}

ObjectKeys ObjectEditor::keysTouching(const Bounds& area) const
{
    ObjectKeys keys;
    for (const PlacedObject& placed : m_host->objects()) {
        if (placed.touches(area)) {
            keys.insert(placed.key);
        }
    }
    return keys;
}

bool ObjectEditor::isArrow(int key)
{
    return key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Up || key == Qt::Key_Down;
}

Vec2 ObjectEditor::arrowStep(int key, Qt::KeyboardModifiers modifiers) const
{
    const Vec2 step = modifiers.testFlag(Qt::ShiftModifier) ? m_host->largeStep() : Vec2{1, 1};
    const Vec2 along = key == Qt::Key_Left || key == Qt::Key_Right ? Vec2{step.x, 0} : Vec2{0, step.y};
    return key == Qt::Key_Left || key == Qt::Key_Up ? along * -1 : along;
}

} // namespace tileweld
