#include "editor/canvas/ToolSet.h"
#include "editor/workbench/ActionRegistry.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"

#include <QApplication>
#include <QButtonGroup>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QRadioButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabWidget>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>

using namespace tileweld;
using namespace tileweld::test;

/// Walks whatever docks, tools and dialogs are registered, so a new one is checked without a change here.
class AccessibilityTest : public QObject {
    Q_OBJECT

    /// What Qt builds into a control, and operates by that control's keys.
    static bool isInnerPart(const QWidget& widget)
    {
        const QWidget* parent = widget.parentWidget();
        const auto* area = qobject_cast<const QAbstractScrollArea*>(parent);
        return (area != nullptr && area->viewport() == &widget) || widget.inherits("QScrollBar") ||
               widget.inherits("QHeaderView") || widget.inherits("QDockWidgetTitleButton") ||
               widget.inherits("QToolBarExtension") || widget.inherits("QTableCornerButton") ||
               std::ranges::any_of(
                   std::array{"QComboBox", "QAbstractSpinBox", "QLineEdit", "QTabBar", "QKeySequenceEdit"},
                   [&](const char* type) { return parent->inherits(type); });
    }

    static QList<QWidget*> controlsOf(const QWidget& root)
    {
        QList<QWidget*> widgets = root.findChildren<QWidget*>();
        widgets.removeIf([&](const QWidget* widget) {
            const bool isControl = (widget->focusPolicy() != Qt::NoFocus && !widget->inherits("QLabel")) ||
                                   widget->inherits("QAbstractButton") ||
                                   widget->inherits("QAbstractItemView") ||
                                   widget->inherits("QAbstractSlider") || widget->inherits("QComboBox");
            return !isControl || !widget->isVisible() || widget->window() != root.window() ||
                   widget->focusProxy() != nullptr || isInnerPart(*widget);
        });
        return widgets;
    }

    static QString nameOf(const QWidget& control)
    {
        if (!control.accessibleName().isEmpty()) {
            return control.accessibleName();
        }
        for (const QLabel* label : control.parentWidget()->findChildren<QLabel*>()) {
            if (label->buddy() == &control) {
                return label->text();
            }
        }
        const auto* button = qobject_cast<const QAbstractButton*>(&control);
        return button != nullptr ? button->text() : QString();
    }

    /// Backwards, since Tab on the canvas hides the panels.
    static QSet<const QWidget*> tabStopsOf(QWidget& window)
    {
        window.activateWindow();
        QSet<const QWidget*> stops;
        if (!QTest::qWaitForWindowActive(&window)) {
            return stops;
        }
        constexpr int stepsWithinOneControl = 40;
        for (int idle = 0; idle < stepsWithinOneControl; ++idle) {
            QWidget* focus = window.focusWidget() != nullptr ? window.focusWidget() : &window;
            if (!stops.contains(focus)) {
                stops.insert(focus);
                idle = 0;
            }
            QTest::keyClick(focus, Qt::Key_Backtab, Qt::ShiftModifier);
        }
        return stops;
    }

    static bool isReached(const QWidget& control, const QSet<const QWidget*>& stops)
    {
        // Arrow keys move within a group of choices.
        if (const auto* button = qobject_cast<const QAbstractButton*>(&control);
            button != nullptr && button->group() != nullptr) {
            return std::ranges::any_of(button->group()->buttons(),
                                       [&](auto* other) { return stops.contains(other); });
        }
        if (control.inherits("QRadioButton")) {
            return std::ranges::any_of(
                control.parent()->findChildren<QRadioButton*>(Qt::FindDirectChildrenOnly),
                [&](auto* other) { return stops.contains(other); });
        }
        // A toolbar's actions are in the menus or the action search.
        const auto* tool = qobject_cast<const QToolButton*>(&control);
        return stops.contains(&control) || (tool != nullptr && tool->defaultAction() != nullptr &&
                                            tool->window()->actions().contains(tool->defaultAction()));
    }

    void checkShown(QWidget& root, const QString& place)
    {
        QCoreApplication::processEvents();
        const QSet<const QWidget*> stops = tabStopsOf(*root.window());
        for (const QWidget* control : controlsOf(root)) {
            ++m_checked;
            const QString what =
                QString("%1: %2 '%3' in %4")
                    .arg(place, control->metaObject()->className(), nameOf(*control) + control->objectName(),
                         control->parent()->metaObject()->className());
            if (nameOf(*control).isEmpty()) {
                m_faults.append(what + " has no name");
            }
            if (control->isEnabled() && !isReached(*control, stops)) {
                m_faults.append(what + " is not reached by Tab");
            }
        }
    }

    void check(QWidget& root, const QString& place)
    {
        checkShown(root, place);
        for (const QScrollArea* frame : root.findChildren<QScrollArea*>(Qt::FindDirectChildrenOnly)) {
            if (frame->horizontalScrollBar()->maximum() > 0 || frame->verticalScrollBar()->maximum() > 0) {
                m_faults.append(place + " is cramped on a 1366 × 768 screen");
            }
        }
        for (QTabWidget* tabs : root.findChildren<QTabWidget*>()) {
            for (int index = 1; tabs->isVisible() && index < tabs->count(); ++index) {
                tabs->setCurrentIndex(index);
                checkShown(root, place);
            }
        }
    }

    void checkDialog(QDialog& dialog)
    {
        // Qt's own are left to Qt.
        if (!dialog.inherits("QFileDialog") && !dialog.inherits("QColorDialog")) {
            check(dialog, dialog.windowTitle());
            // What a 1920×1080 screen has room for at twice the scale.
            if (const QSize least = dialog.minimumSizeHint().expandedTo(dialog.minimumSize());
                least.width() > 950 || least.height() > 500) {
                m_faults.append(QString("%1 needs %2 × %3 px")
                                    .arg(dialog.windowTitle())
                                    .arg(least.width())
                                    .arg(least.height()));
            }
        }
        dialog.reject();
    }

    void expectNoFaultsAmong(int leastControls)
    {
        m_faults.removeDuplicates();
        for (const QString& fault : m_faults) {
            qWarning("%s", qPrintable(fault));
        }
        QCOMPARE(std::exchange(m_faults, {}).size(), 0);
        QVERIFY(std::exchange(m_checked, 0) >= leastControls);
    }

    QStringList m_faults;
    int m_checked = 0;

private slots:
    void aNamelessOrUnreachableControlIsFound()
    {
        QDialog dialog;
        new QLineEdit(&dialog);
        auto* button = new QToolButton(&dialog);
        button->setText("Named");
        button->setFocusPolicy(Qt::NoFocus);
        dialog.show();
        check(dialog, {});
        QCOMPARE(std::exchange(m_faults, {}).size(), 2);
    }

    void theWindowWithEveryDockAndTool()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/dungeon.tmx");
        fixture.settle();
        checkShown(fixture.window(), "Window");
        for (QDockWidget* dock : fixture.window().findChildren<QDockWidget*>()) {
            fixture.editor().showDock(dock->objectName().section('.', 1));
            check(*dock, dock->windowTitle());
        }
        const auto checkTools = [&] {
            for (const ToolSet::Entry& tool : fixture.editor().tools().entries()) {
                if (tool.action->isEnabled()) {
                    tool.action->trigger();
                    check(*fixture.find<QToolBar>("toolOptions"), tool.spec.id);
                }
            }
        };
        checkTools();
        fixture.trigger("layer.new-object");
        checkTools();
        check(*fixture.find<QDockWidget>("dock.properties"), "Properties");
        fixture.clickInNextDialog("Discard");
        fixture.trigger("file.close");
        check(fixture.window(), "Welcome");
        expectNoFaultsAmong(150);
    }

    void everyDialog()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/dungeon.tmx");
        fixture.settle();
        const auto checkOpenDialog = [&] {
            const QList<QDialog*> dialogs = fixture.window().findChildren<QDialog*>();
            if (const auto open = std::ranges::find_if(dialogs, &QWidget::isVisible);
                open != dialogs.end() && !(*open)->inherits("QProgressDialog")) {
                checkDialog(**open);
            }
        };
        for (const auto& [spec, action] : fixture.editor().actions().entries()) {
            if (action->isEnabled() && (spec.text.endsWith(u'…') || spec.menu == Menu::Help)) {
                // A modal dialog runs the timer from within its action, and so may work that comes before it.
                QTimer pending;
                connect(&pending, &QTimer::timeout, checkOpenDialog);
                pending.start(0);
                action->trigger();
                QCoreApplication::processEvents();
            }
        }
        expectNoFaultsAmong(50);
    }
};

TILEWELD_TEST(AccessibilityTest)
#include "AccessibilityTest.moc"
