#include "editor/canvas/CanvasInput.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"

#include <QApplication>
#include <QMouseEvent>

namespace tileweld {

CanvasInput::CanvasInput(Workbench& workbench, Canvas& canvas) : m_workbench(workbench), m_canvas(canvas)
{
    // Space and the modifiers count while the pointer is on the canvas, whichever panel has the focus.
    qApp->installEventFilter(this);
    connect(&workbench, &Workbench::mapChanged, this, &CanvasInput::showTool);
    connect(&workbench, &Workbench::stampChanged, this, &CanvasInput::showTool);
    connect(&workbench, &Workbench::selectionChanged, this, [this] {
        m_toolBounds.reset();
        showTool();
    });
    connect(&canvas.tools(), &ToolSet::activeChanged, this, [this] {
        m_lastSent.reset();
        repeatMove();
    });
    connect(&canvas, &Canvas::viewChanged, this, [this] {
        if (m_position && m_panButton == Qt::NoButton) {
            repeatMove();
        }
    });
}

std::optional<PointerEvent> CanvasInput::pointer() const
{
    if (!m_position || m_workbench.document() == nullptr) {
        return std::nullopt;
    }
    const Vec2 free = m_canvas.toMap(*m_position);
    constexpr double limit = limits::coordinatePx;
    const Vec2 pixel{std::clamp(free.x, -limit, limit), std::clamp(free.y, -limit, limit)};
    const Vec2 layerPixel = pixel - m_canvas.currentLayerOffset();
    const Cell cell = m_workbench.document()->grid().cellAt(layerPixel);
    return PointerEvent{pixel, layerPixel, cell, Qt::NoButton, m_buttons, m_modifiers};
}

void CanvasInput::releaseAllBut(Qt::MouseButtons held)
{
    m_mayHaveLostRelease = false;
    for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
        if (!m_buttons.testFlag(button) || held.testFlag(button)) {
            continue;
        }
        m_buttons.setFlag(button, false);
        if (Tool* tool = m_canvas.tools().active(); tool != nullptr && m_lastSent) {
            PointerEvent release = *m_lastSent;
            release.button = button;
            release.buttons = m_buttons;
            tool->pointerReleased(release);
        }
    }
}

void CanvasInput::repeatMove()
{
    if (m_mayHaveLostRelease) {
        releaseAllBut(QApplication::mouseButtons());
    }
    Tool* tool = m_canvas.tools().active();
    if (const auto event = pointer(); event && tool != nullptr) {
        m_lastSent = event;
        tool->pointerMoved(*event);
    }
    showTool();
    emit m_canvas.pointerChanged();
}

void CanvasInput::showTool()
{
    const Tool* tool = m_canvas.tools().active();
    const std::optional<Bounds> bounds = tool != nullptr ? tool->paintedBounds() : Bounds();
    if (const auto previous = std::exchange(m_toolBounds, bounds); previous && bounds) {
        m_canvas.refresh(*previous);
        m_canvas.refresh(*bounds);
    } else {
        m_canvas.refresh();
    }
    const QCursor cursor = m_panButton != Qt::NoButton ? Qt::ClosedHandCursor
                           : m_isSpaceHeld             ? Qt::OpenHandCursor
                           : tool != nullptr           ? tool->cursor()
                                                       : Qt::ArrowCursor;
    if (m_canvas.viewport()->cursor() != cursor) {
        m_canvas.viewport()->setCursor(cursor);
    }
}

bool CanvasInput::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType()) {
        m_hadLastPress = watched == m_canvas.viewport();
    }
    if (watched == m_canvas.viewport()) {
        return filterViewportEvent(*event);
    }
    const QEvent::Type type = event->type();
    if ((type == QEvent::WindowDeactivate || type == QEvent::WindowBlocked) && watched == m_canvas.window()) {
        m_isSpaceHeld = false;
        m_mayHaveLostRelease = true;
    } else if (type == QEvent::MouseButtonRelease && watched->isWidgetType()) {
        m_mayHaveLostRelease = true;
    }
    if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride) {
        return false;
    }
    auto& key = *static_cast<QKeyEvent*>(event);
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != m_canvas.window()) {
        return false;
    }
    return (type != QEvent::ShortcutOverride && watchHeldKeys(key)) ||
           (widget == &m_canvas && filterKey(key));
}

bool CanvasInput::watchHeldKeys(const QKeyEvent& event)
{
    const bool isPress = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Space) {
        const QWidget* focus = QApplication::focusWidget();
        const bool isTyping =
            focus != nullptr && focus != &m_canvas && focus->inputMethodQuery(Qt::ImCursorPosition).isValid();
        const bool isOurs = !isTyping && (m_position || focus == &m_canvas);
        if (!event.isAutoRepeat()) {
            m_isSpaceHeld = isPress && isOurs;
            showTool();
        }
        return isOurs;
    }
    static const std::map<int, Qt::KeyboardModifier> modifierKeys{{Qt::Key_Shift, Qt::ShiftModifier},
                                                                  {Qt::Key_Control, Qt::ControlModifier},
                                                                  {Qt::Key_Alt, Qt::AltModifier}};
    const auto found = modifierKeys.find(event.key());
    if (found != modifierKeys.end() && m_modifiers.testFlag(found->second) != isPress) {
        m_modifiers.setFlag(found->second, isPress);
        repeatMove();
    }
    return false;
}

bool CanvasInput::filterKey(QKeyEvent& event)
{
    Tool* tool = m_canvas.tools().active();
    if (tool == nullptr) {
        return false;
    }
    const bool cancels = event.key() == Qt::Key_Escape && m_workbench.document()->isInGesture();
    if (event.type() == QEvent::KeyRelease) {
        tool->keyReleased(event);
        return false;
    }
    if (!cancels && !tool->wantsKey(event)) {
        return false;
    }
    event.accept();
    if (event.type() == QEvent::KeyPress) {
        if (cancels) {
            m_canvas.tools().cancel();
        } else {
            tool->keyPressed(event);
        }
        showTool();
    }
    return true;
}

bool CanvasInput::filterViewportEvent(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonDblClick:
        if (!m_hadLastPress) {
            break; // Its first click hit something that has since made way, such as the welcome page.
        }
        [[fallthrough]];
    case QEvent::MouseButtonPress:
        m_canvas.setFocus();
        [[fallthrough]];
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        followMouse(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::Wheel:
        turnWheel(static_cast<QWheelEvent&>(event));
        break;
    case QEvent::NativeGesture:
        if (const auto& pinch = static_cast<QNativeGestureEvent&>(event);
            pinch.gestureType() == Qt::ZoomNativeGesture) {
            m_canvas.setZoom(m_canvas.zoom() * (1 + pinch.value()));
        }
        break;
    case QEvent::ContextMenu:
        break;
    case QEvent::Leave:
        leave();
        return false;
    default:
        return false;
    }
    event.accept();
    return true;
}

void CanvasInput::followMouse(const QMouseEvent& event)
{
    // Before a press that button was up, and before a release it was down.
    releaseAllBut(event.buttons() ^ event.button());
    if (!pan(event)) {
        sendToTool(event);
    }
}

bool CanvasInput::pan(const QMouseEvent& event)
{
    const bool isPress =
        event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick;
    if (m_panButton == Qt::NoButton) {
        const bool starts =
            event.button() == Qt::MiddleButton || (m_isSpaceHeld && event.button() == Qt::LeftButton);
        if (!isPress || !starts) {
            return false;
        }
        m_panButton = event.button();
        m_position = event.position();
        showTool();
        return true;
    }
    const QPoint shift = m_position.value_or(event.position()).toPoint() - event.position().toPoint();
    m_position = event.position();
    m_canvas.panBy(shift);
    if (!event.buttons().testFlag(m_panButton)) {
        const bool endsPan = event.button() == std::exchange(m_panButton, Qt::NoButton);
        repeatMove();
        return endsPan;
    }
    // The release of a button that the tool holds is still the tool's.
    return !m_buttons.testAnyFlag(event.button());
}

void CanvasInput::sendToTool(const QMouseEvent& event)
{
    m_position = event.position();
    m_buttons = event.buttons() & ~Qt::MouseButtons(Qt::MiddleButton);
    m_modifiers = event.modifiers();
    Tool* tool = m_canvas.tools().active();
    if (auto sent = pointer(); sent && tool != nullptr) {
        m_lastSent = sent;
        sent->button = event.button();
        if (event.type() == QEvent::MouseButtonPress) {
            tool->pointerPressed(*sent);
        } else if (event.type() == QEvent::MouseButtonDblClick) {
            tool->pointerDoubleClicked(*sent);
        } else if (event.type() == QEvent::MouseButtonRelease) {
            tool->pointerReleased(*sent);
        } else {
            tool->pointerMoved(*sent);
        }
    }
    showTool();
    emit m_canvas.pointerChanged();
}

void CanvasInput::turnWheel(const QWheelEvent& event)
{
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    releaseAllBut(event.buttons());
    m_position = event.position();
    const int turn = event.angleDelta().y();
    if (event.modifiers().testFlag(Qt::ControlModifier) == m_wheelZooms) {
        const QPoint shift = event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta();
        m_canvas.panBy(event.modifiers().testFlag(Qt::ShiftModifier) && shift.x() == 0 ? -shift.transposed()
                                                                                       : -shift);
    } else if (turn % notch == 0) {
        m_canvas.zoomBySteps(turn / notch);
    } else {
        m_canvas.setZoom(m_canvas.zoom() * std::exp2(0.5 * turn / notch));
    }
}

void CanvasInput::leave()
{
    m_position.reset();
    if (Tool* tool = m_canvas.tools().active()) {
        tool->pointerLeft();
    }
    showTool();
    emit m_canvas.pointerChanged();
}

} // namespace tileweld
