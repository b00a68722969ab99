#pragma once

#include <QAbstractButton>
#include <QTest>

#include <QApplication>
#include <QMenu>
#include <stdexcept>

// Controls are found as a screen reader would find them.
namespace tileweld::test {

/// The visible control with that accessible name or, for a button, text. Panels fill in as background work
/// ends, so it waits a while. Throws if there is none.
template <typename Widget>
Widget& control(const QWidget& parent, const QString& name)
{
    Widget* found = nullptr;
    const auto search = [&] {
        const QList<Widget*> widgets = parent.findChildren<Widget*>();
        const auto match = std::ranges::find_if(widgets, [&](Widget* widget) {
            const auto* button = qobject_cast<QAbstractButton*>(widget);
            // Newer versions of Qt leave the ellipsis out of an action's name.
            return widget->isVisible() &&
                   (widget->accessibleName().remove(u'…') == QString(name).remove(u'…') ||
                    (button != nullptr && button->text().remove('&') == name));
        });
        found = match != widgets.end() ? *match : nullptr;
        return found != nullptr;
    };
    if (!QTest::qWaitFor(search)) {
        throw std::runtime_error("No visible control is called " + name.toStdString());
    }
    return *found;
}

inline void clickButton(const QWidget& parent, const QString& name)
{
    QCoreApplication::processEvents();
    auto& button = control<QAbstractButton>(parent, name);
    // A check box reacts only near its left end.
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
}

inline void chooseInPopupMenu(const QString& text)
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    QVERIFY(found != actions.end());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
}

} // namespace tileweld::test
