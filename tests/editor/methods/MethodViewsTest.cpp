#include "editor/features/methods/MethodsPanel.h"
#include "editor/workbench/ActionRegistry.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"

#include <QComboBox>
#include <QLabel>
#include <QRadioButton>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

/// The comparison panel, and the dot matrix on the canvas.
class MethodViewsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    MethodsPanel& panel() const { return *m_fixture->find<MethodsPanel>(); }
    QString shown(const QString& name) const { return m_fixture->find<QLabel>(name)->text(); }
    void compare() const
    {
        m_fixture->trigger("methods.compare");
        QTRY_VERIFY(panel().isVisible() && !panel().isMeasuring());
    }

private slots:
    /// Three blocks in an L, whose inner corner is at (64, 64).
    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        Map map = smallMap(*m_fixture, 10, 8);
        for (const Cell cell : {Cell{3, 3}, {3, 4}, {4, 4}}) {
            map.layers[0].as<TileLayer>()->cells.set(cell, 1);
        }
        m_fixture->open(map);
    }
    void cleanup() { m_fixture.reset(); }

    void comparesAndFollowsEdits()
    {
        compare();
        QCOMPARE(shown("exact.polygons") + shown("dots.polygons") + shown("per-tile.polygons"), "113");
        QCOMPARE(shown("exact.vertices") + shown("dots.vertices") + shown("per-tile.vertices"), "6712");
        for (const char* time : {"exact.merge", "dots.plain", "per-tile.indexed"}) {
            QVERIFY2(QRegularExpression("^[0-9.,]+ [nµm]?s$").match(shown(time)).hasMatch(),
                     qPrintable(shown(time)));
        }
        m_fixture->paint(1, {8, 1}, {8, 1});
        if (!panel().isMeasuring()) {
            clickButton(panel(), "Measure"); // A busy machine makes any map a slow one.
        }
        QTRY_COMPARE(shown("per-tile.polygons"), "4");
    }

    void outOfSightItMeasuresNothing()
    {
        const QList<QAbstractButton*> buttons = panel().findChildren<QAbstractButton*>();
        const auto measure = std::ranges::find(
            buttons, "Measure", [](const QAbstractButton* button) { return button->text().remove('&'); });
        QVERIFY(measure != buttons.end());
        (*measure)->click();
        QVERIFY(!panel().isMeasuring());
    }

    void choosingAMethodIsOneUndoStep()
    {
        compare();
        clickButton(panel(), "Dots");
        QCOMPARE(methodOf(m_fixture->map()), Method::Dots);
        QVERIFY(m_fixture->hits({65, 63}));
        QVERIFY(!panel().isMeasuring());
        m_fixture->document().undoStack().undo();
        QVERIFY(control<QRadioButton>(panel(), "Exact").isChecked());
        QVERIFY(m_fixture->map().properties.empty());
    }

    void propertiesAskBeforeKeepingMillionsOfShapesApart()
    {
        constexpr int side = 1440;
        Map map = smallMap(*m_fixture, side, side);
        for (int row = 0; row < side; ++row) {
            map.layers[0].as<TileLayer>()->cells.setRow({0, row}, std::vector<Gid>(side, 1));
        }
        m_fixture->open(map);
        m_fixture->trigger("map.properties");
        QComboBox& method = *m_fixture->find<QComboBox>("method");
        m_fixture->clickInNextDialog("Cancel");
        QTest::keyClick(&method, Qt::Key_End);
        QCOMPARE(methodOf(m_fixture->map()), Method::Exact);
        QCOMPARE(method.currentText(), "Exact");
        QTest::keyClick(&method, Qt::Key_Down);
        QCOMPARE(methodOf(m_fixture->map()), Method::Dots);
    }

    void propertiesRefuseDotsOnAnIsometricMap()
    {
        Map map = smallMap(*m_fixture);
        map.grid.orientation = Orientation::Isometric;
        m_fixture->open(map);
        m_fixture->trigger("map.properties");
        QComboBox& method = *m_fixture->find<QComboBox>("method");
        QTest::keyClick(&method, Qt::Key_Down);
        QCOMPARE(method.currentText(), "Exact");
        QVERIFY(m_fixture->map().properties.empty());
        QVERIFY(shown("status.message").contains("orthogonal"));
    }

    void canBeCancelledAndStartedAgain()
    {
        compare();
        control<QAbstractButton>(panel(), "Measure").click();
        QVERIFY(panel().isMeasuring());
        control<QAbstractButton>(panel(), "Cancel").click();
        QVERIFY(!panel().isMeasuring());
        QCOMPARE(shown("methodsNote"), "Cancelled.");
        clickButton(panel(), "Measure");
        QTRY_VERIFY(shown("methodsNote").startsWith("Choose"));
    }

    void restsBehindAnotherPanel()
    {
        compare();
        m_fixture->editor().showDock("shapes");
        m_fixture->settle();
        m_fixture->paint(1, {8, 1}, {8, 1});
        QVERIFY(!panel().isMeasuring());
        compare();
        QTRY_COMPARE(shown("per-tile.polygons"), "4");
    }

    void saysWhyDotsIsAbsent()
    {
        compare();
        m_fixture->open("tests/maps/cases/isometric.tmx");
        QTRY_VERIFY(!panel().isMeasuring());
        QVERIFY(shown("dots.remark").contains("orthogonal"));
        QVERIFY(shown("dots.polygons").isEmpty() && !shown("per-tile.polygons").isEmpty());
        QVERIFY(!control<QRadioButton>(panel(), "Dots").isEnabled());
        QVERIFY(!m_fixture->editor().actions().find("methods.dots")->isEnabled());
    }

    void theCanvasShowsDotsAndTheirEdgesWhateverTheMethod()
    {
        const Vec2 middleOfBevel{68, 60};
        const Vec2 middleOfCell = m_fixture->pixelOf({7, 2});
        const QColor plain = m_fixture->colorAt(middleOfBevel);
        m_fixture->trigger("methods.dots");
        QTRY_VERIFY(m_fixture->colorAt(middleOfBevel).lightness() > 200 &&
                    m_fixture->colorAt(middleOfBevel) != plain);

        const QColor setDot = m_fixture->colorAt(m_fixture->pixelOf({3, 3}));
        QVERIFY(m_fixture->colorAt(middleOfCell) != setDot);
        m_fixture->paint(1, {7, 2}, {7, 2});
        m_fixture->hoverCell({0, 7});
        QTRY_COMPARE(m_fixture->colorAt(middleOfCell), setDot);

        m_fixture->trigger("methods.dots");
        QCOMPARE(m_fixture->colorAt(middleOfBevel), plain);
    }
};

TILEWELD_TEST(MethodViewsTest)
#include "MethodViewsTest.moc"
