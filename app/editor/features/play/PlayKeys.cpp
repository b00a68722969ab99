#include "editor/features/play/PlayKeys.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"

#include <QApplication>
#include <QKeyEvent>

namespace tileweld {

PlayKeys::PlayKeys(Editor& editor, std::function<void()> escape)
    : m_editor(editor), m_escape(std::move(escape))
{
    qApp->installEventFilter(this);
}

PlayInput PlayKeys::take()
{
    const std::set<int> tapped = std::exchange(m_tapped, {});
    const auto isDown = [&](int key) { return m_held.contains(key) || tapped.contains(key); };
    return {isDown(Qt::Key_Left), isDown(Qt::Key_Right), isDown(Qt::Key_Up), isDown(Qt::Key_Down)};
}

bool PlayKeys::wants(const QKeyEvent& event) const
{
    if (m_held.contains(event.key())) {
        return true; // It repeats, perhaps with a modifier that is meant for the brush.
    }
    const Canvas& canvas = m_editor.canvas();
    const QWidget* focus = QApplication::focusWidget();
    const bool isTyping =
        focus != nullptr && focus != &canvas && focus->inputMethodQuery(Qt::ImCursorPosition).isValid();
    const bool isInMenuBar = focus != nullptr && focus->inherits("QMenuBar");
    if (isTyping || isInMenuBar || (focus != &canvas && !canvas.pointer()) ||
        event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    if (event.key() == Qt::Key_Escape) {
        const Tool* tool = m_editor.tools().active();
        const bool isToolsKey = focus == &canvas && tool != nullptr && tool->wantsKey(event);
        return !isToolsKey && !m_editor.document()->isInGesture();
    }
    return event.key() == Qt::Key_Left || event.key() == Qt::Key_Right || event.key() == Qt::Key_Up ||
           event.key() == Qt::Key_Down;
}

bool PlayKeys::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate) {
        m_held.clear(); // Their releases go elsewhere.
    }
    if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride) {
        return false;
    }
    auto& key = *static_cast<QKeyEvent*>(event);
    if (type == QEvent::KeyRelease) {
        if (!key.isAutoRepeat()) {
            m_held.erase(key.key());
        }
        return false;
    }
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != m_editor.canvas().window() || !wants(key)) {
        return false;
    }
    key.accept();
    if (type == QEvent::KeyPress && key.key() == Qt::Key_Escape) {
        m_escape();
    } else if (type == QEvent::KeyPress) {
        m_held.insert(key.key());
        m_tapped.insert(key.key());
    }
    return true;
}

} // namespace tileweld
