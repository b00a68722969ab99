#include "editor/features/objects/editing/ObjectSelector.h"

#include "editor/features/objects/editing/ObjectPainter.h"

#include <QtMath>

namespace tileweld {

namespace {

bool extendsObjectSelection(const ObjectPointer& pointer)
{
    return pointer.holds(Qt::ShiftModifier) || pointer.holds(Qt::ControlModifier);
}

double headingInDegrees(Vec2 direction)
{
    return qRadiansToDegrees(std::atan2(direction.y, direction.x));
}

} // namespace

ObjectSelector::Target ObjectSelector::targetAt(const ObjectPointer& pointer) const
{
    const SelectionFrame selected = frame();
    if (const auto knob = selected.rotationHandle();
        knob && distanceBetween(*knob, pointer.pixel) <= reach()) {
        return {Grip::Knob};
    }
    for (const SelectionFrame::Side side : selected.sides()) {
        if (distanceBetween(selected.handleOf(side), pointer.pixel) <= reach()) {
            return {Grip::Side, 0, side};
        }
    }
    const std::vector<PlacedObject> hits = objectsAt(pointer.pixel);
    if (hits.empty()) {
        return {};
    }
    // A selected object can be dragged even where another covers it.
    const ObjectKeys selection = host().selection();
    const auto held =
        std::ranges::find_if(hits, [&](const PlacedObject& hit) { return selection.contains(hit.key); });
    return {Grip::Object, held == hits.end() ? hits.front().key : held->key};
}

void ObjectSelector::selectForMenu(Vec2 pixel)
{
    if (const Target target = targetAt({pixel});
        target.grip == Grip::Object && !host().selection().contains(target.key)) {
        host().select({target.key});
    }
}

void ObjectSelector::press(const ObjectPointer& pointer)
{
    if (pointer.button != Qt::LeftButton) {
        cancel();
        return;
    }
    endDrag();
    m_pressed = m_pixel = pointer.pixel;
    m_target = targetAt(pointer);
}

void ObjectSelector::move(const ObjectPointer& pointer)
{
    m_pixel = pointer.pixel;
    if (!m_pressed) {
        m_target = targetAt(pointer);
        return;
    }
    if (!m_original && !m_isBanding && isDrag(*m_pressed, pointer.pixel)) {
        startDrag(pointer);
    }
    if (!m_original) {
        return;
    }
    if (m_target.grip == Grip::Side) {
        resizeObjects(pointer);
    } else if (m_target.grip == Grip::Knob) {
        rotateObjects(pointer);
    } else {
        moveObjects(pointer);
    }
}

void ObjectSelector::startDrag(const ObjectPointer& pointer)
{
    const bool isOnUnselected = m_target.grip == Grip::Object && !host().selection().contains(m_target.key);
    const bool forcesMove = pointer.holds(Qt::AltModifier) && !host().selection().empty();
    if (!forcesMove) {
        if (m_target.grip == Grip::Nothing || (isOnUnselected && pointer.holds(Qt::ShiftModifier))) {
            m_isBanding = true;
            return;
        }
        if (isOnUnselected) {
            host().select({m_target.key});
        }
    }
    if (SelectionFrame selected = frame(); !selected.objects().empty()) {
        m_original = std::move(selected);
        host().beginDrag();
    }
}

void ObjectSelector::release(const ObjectPointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !m_pressed) {
        return;
    }
    move(pointer);
    if (m_isBanding) {
        ObjectKeys keys = keysTouching(boundsBetween(*m_pressed, pointer.pixel));
        if (extendsObjectSelection(pointer)) {
            keys.merge(host().selection());
        }
        host().select(keys);
    } else if (!m_original && (m_target.grip == Grip::Nothing || m_target.grip == Grip::Object)) {
        click(pointer);
    }
    endDrag();
    m_target = targetAt(pointer);
}

void ObjectSelector::click(const ObjectPointer& pointer)
{
    const std::vector<PlacedObject> hits = objectsAt(pointer.pixel);
    ObjectKeys keys = extendsObjectSelection(pointer) ? host().selection() : ObjectKeys{};
    if (!hits.empty()) {
        auto hit = hits.begin();
        if (pointer.holds(Qt::AltModifier) && host().selection().contains(m_target.key)) {
            const auto held = std::ranges::find(hits, m_target.key, &PlacedObject::key);
            hit = held < hits.end() - 1 ? held + 1 : hits.begin();
        }
        if (keys.erase(hit->key) == 0) {
            keys.insert(hit->key);
        }
    }
    host().select(keys);
}

void ObjectSelector::moveObjects(const ObjectPointer& pointer)
{
    // One object snaps and the rest keep their distance from it.
    const std::vector<PlacedObject>& objects = m_original->objects();
    const auto held = std::ranges::find(objects, m_target.key, &PlacedObject::key);
    const PlacedObject& lead = held == objects.end() ? objects.front() : *held;
    const Vec2 shift = snappedPixel(lead.origin() + pointer.pixel - *m_pressed, lead.projection,
                                    pointer.holds(Qt::ControlModifier)) -
                       lead.origin();
    ObjectsByKey moved;
    for (const PlacedObject& placed : objects) {
        moved[placed.key] = placed.moved(shift);
    }
    m_readout = tr("%1, %2").arg(moved[lead.key].position.x).arg(moved[lead.key].position.y);
    host().replace(tr("Move Objects"), moved);
}

void ObjectSelector::resizeObjects(const ObjectPointer& pointer)
{
    const Vec2 pulled = snappedPixel(m_original->pixelOf(m_target.side) + pointer.pixel - *m_pressed,
                                     m_original->objects().front().projection, false);
    const ObjectsByKey resized = m_original->resized(
        m_target.side, pulled, pointer.holds(Qt::ControlModifier), pointer.holds(Qt::ShiftModifier));
    if (resized.size() == 1) {
        const Bounds box = host().place(resized.begin()->second).box;
        m_readout = tr("%1 × %2").arg(box.width()).arg(box.height());
    }
    host().replace(tr("Resize Objects"), resized);
}

void ObjectSelector::rotateObjects(const ObjectPointer& pointer)
{
    const Vec2 centre = m_original->pixelOf({});
    const double step = pointer.holds(Qt::ControlModifier) ? 15 : 1;
    const PlacedObject& lead = m_original->objects().front();
    const double swept = headingInDegrees(pointer.pixel - centre) - headingInDegrees(*m_pressed - centre);
    const double degrees = std::round((lead.object->rotation + swept) / step) * step - lead.object->rotation;
    ObjectsByKey rotated;
    for (const PlacedObject& placed : m_original->objects()) {
        rotated[placed.key] = placed.rotated(centre, degrees);
    }
    m_readout = tr("%1°").arg(rotated[lead.key].rotation);
    host().replace(tr("Rotate Objects"), rotated);
}

bool ObjectSelector::wantsKey(int key) const
{
    if (m_pressed) {
        return key == Qt::Key_Escape;
    }
    return !host().selection().empty() &&
           (isArrow(key) || key == Qt::Key_Escape || key == Qt::Key_Delete || key == Qt::Key_Backspace);
}

void ObjectSelector::keyPress(int key, Qt::KeyboardModifiers modifiers)
{
    if (m_pressed) {
        cancel();
    } else if (key == Qt::Key_Escape) {
        host().select({});
    } else if (isArrow(key)) {
        ObjectsByKey moved;
        for (const PlacedObject& placed : host().selectedObjects()) {
            moved[placed.key] = placed.moved(arrowStep(key, modifiers));
        }
        host().replace(tr("Move Objects"), moved);
    } else {
        host().remove(tr("Delete Objects"), host().selection());
    }
}

void ObjectSelector::cancel()
{
    if (m_original) {
        ObjectsByKey restored;
        for (const PlacedObject& placed : m_original->objects()) {
            restored[placed.key] = *placed.object;
        }
        host().replace(tr("Move Objects"), restored);
    }
    endDrag();
    m_target = {};
}

void ObjectSelector::endDrag()
{
    m_pressed.reset();
    m_isBanding = false;
    m_readout.clear();
    if (std::exchange(m_original, std::nullopt)) {
        host().endDrag();
    }
}

void ObjectSelector::paint(ObjectPainter& painter) const
{
    const SelectionFrame selected = frame();
    for (const PlacedObject& placed : selected.objects()) {
        painter.outline(placed, ObjectPainter::Line::Selected);
    }
    if (m_isBanding) {
        painter.rubberBand(boundsBetween(*m_pressed, m_pixel));
    }
    if (const std::optional<Vec2> knob = selected.rotationHandle()) {
        painter.line({selected.pixelOf({-1, -1}), selected.pixelOf({1, -1}), selected.pixelOf({1, 1}),
                      selected.pixelOf({-1, 1})},
                     true, ObjectPainter::Line::Faint);
        painter.line({selected.pixelOf({0, -1}), *knob}, false, ObjectPainter::Line::Faint);
        painter.roundHandle(*knob, m_target.grip == Grip::Knob);
    }
    for (const SelectionFrame::Side side : selected.sides()) {
        painter.squareHandle(selected.handleOf(side), m_target.grip == Grip::Side && m_target.side == side);
    }
    if (!m_readout.isEmpty()) {
        painter.label(m_pixel, m_readout);
    }
}

Qt::CursorShape ObjectSelector::cursor() const
{
    if (m_target.grip == Grip::Side) {
        const SelectionFrame selected = frame();
        const double heading =
            headingInDegrees(selected.handleOf(m_target.side) - selected.pixelOf(m_target.side));
        constexpr std::array byEighth{Qt::SizeHorCursor, Qt::SizeFDiagCursor, Qt::SizeVerCursor,
                                      Qt::SizeBDiagCursor};
        return byEighth[std::lround(heading / 45) & 3];
    }
    if (m_target.grip == Grip::Knob) {
        return Qt::PointingHandCursor;
    }
    return m_target.grip == Grip::Object && !m_isBanding ? Qt::SizeAllCursor : Qt::ArrowCursor;
}

} // namespace tileweld
