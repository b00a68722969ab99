#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/play/PlaySession.h"
#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class PlayWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    PlaySession* session() const { return m_fixture->editor().findChild<PlaySession*>(); }
    Canvas& canvas() const { return m_fixture->editor().canvas(); }
    Vec2 position() const { return session()->world().character().position(); }
    QString hint() const { return m_fixture->find<QLabel>("playHint")->text(); }
    bool standsOnRow(int row) const
    {
        return session()->world().character().isGrounded() && qRound(position().y / 16 + 0.45) == row;
    }

    /// With a floor along row 10.
    void openLevel(int width = 20) const
    {
        Map map = smallMap(*m_fixture, width);
        map.layers[0].as<TileLayer>()->cells.setRow({0, 10},
                                                    std::vector<Gid>(static_cast<std::size_t>(width), 1));
        m_fixture->open(map);
    }

    /// The test then steps it, in place of the clock.
    void dropAt(Vec2 pixel) const
    {
        m_fixture->hover(pixel);
        m_fixture->editor().actions().find("play.drop")->trigger();
        session()->findChild<QTimer*>()->stop();
        play(0);
    }

    void play(double seconds) const
    {
        for (int frame = 0; frame <= seconds * 60; ++frame) {
            QVERIFY(QTest::qWaitFor([this] { return !session()->isLoading(); }));
            session()->advance(frame > 0 ? playStepsPerSecond / 60 : 0);
        }
    }

    void hold(Qt::Key key, double seconds) const
    {
        QTest::keyPress(QApplication::focusWidget(), key);
        play(seconds);
        QTest::keyRelease(QApplication::focusWidget(), key);
    }

private slots:
    void init() { m_fixture = std::make_unique<EditorFixture>(); }
    void cleanup() { m_fixture.reset(); }

    void aPointerBesideTheMapDropsItInside()
    {
        openLevel();
        dropAt({-40, 100});
        play(1);
        QVERIFY(standsOnRow(10));
    }

    void oneKeyStartsItAndTheClockRunsIt()
    {
        openLevel();
        m_fixture->hoverCell({5, 8});
        const auto onScreen = [this] { return canvas().viewport()->mapToGlobal(canvas().toViewport({})); };
        const QPointF before = onScreen();
        m_fixture->key(Qt::Key_F5);
        QTRY_VERIFY(standsOnRow(10));
        QVERIFY(std::abs(position().x - 88) < 1);
        QCOMPARE(onScreen(), before);
        QVERIFY(hint().contains("jump"));
        QCOMPARE(m_fixture->colorAt(position() + Vec2{0, 4}), QColor(255, 92, 150));

        const Vec2 last = position();
        m_fixture->key(Qt::Key_Escape);
        QTRY_VERIFY(session() == nullptr);
        QVERIFY(!m_fixture->find<QWidget>("playBar")->isVisible());
        QVERIFY(m_fixture->colorAt(last + Vec2{0, 4}) != QColor(255, 92, 150));
        QCOMPARE(onScreen(), before);
    }

    void arrowsSteerAndOtherKeysStayTheEditors()
    {
        openLevel();
        dropAt({88, 140});
        hold(Qt::Key_Right, 1);
        QVERIFY(position().x > 180);
        m_fixture->key(Qt::Key_Up);
        play(0.1);
        QVERIFY(position().y < 140);
        m_fixture->key(Qt::Key_E);
        QCOMPARE(m_fixture->editor().tools().activeSpec()->id, "eraser");

        m_fixture->key(Qt::Key_F8);
        QVERIFY(hint().contains("walk"));
        hold(Qt::Key_Up, 1);
        QVERIFY(position().y < 40);

        play(0.5);
        const Vec2 resting = position();
        auto* text = new QLineEdit("ab", &m_fixture->window());
        text->show();
        text->setFocus();
        hold(Qt::Key_Left, 0.2);
        QCOMPARE(text->cursorPosition(), 1);
        QCOMPARE(position(), resting);
    }

    void theWorldFollowsPaintingAndUndo()
    {
        openLevel();
        dropAt({88, 140});
        play(0.5);
        m_fixture->paint(1, {4, 9}, {6, 9});
        play(0.5);
        QVERIFY(standsOnRow(9));
        m_fixture->key(Qt::Key_Z, Qt::ControlModifier);
        play(0.5);
        QVERIFY(standsOnRow(10));

        // Escape takes back the stroke first.
        m_fixture->press(m_fixture->pixelOf({12, 3}));
        m_fixture->key(Qt::Key_Escape);
        m_fixture->release(m_fixture->pixelOf({12, 3}));
        m_fixture->settle();
        QCOMPARE(m_fixture->gidAt({12, 3}), 0U);
        QVERIFY(session() != nullptr);
    }

    void perTileSnagsAndTheDocumentStaysAsItWas()
    {
        openLevel(60);
        const Map before = m_fixture->map();
        dropAt({24, 140});
        m_fixture->key(Qt::Key_F6);
        QCOMPARE(session()->world().balls().size(), 1U);
        dropAt({88, 140});
        clickButton(m_fixture->window(), "Per tile");
        play(0.5);
        hold(Qt::Key_Right, 6);
        QCOMPARE(session()->overlay().caption(), "Snagged on a seam");
        const double stuck = position().x;

        m_fixture->key(Qt::Key_F7);
        hold(Qt::Key_Right, 1);
        QCOMPARE(session()->overlay().caption(), "");
        QVERIFY(position().x > stuck + 100);
        QVERIFY(m_fixture->map() == before);
        QCOMPARE(m_fixture->document().undoStack().count(), 0);
    }

    void namesTheSensorThatItIsIn()
    {
        m_fixture->open("resources/samples/platformer.tmx");
        dropAt({19 * 32, 8 * 32});
        play(1);
        QCOMPARE(session()->overlay().caption(), "In water");
    }

    void theViewZoomsInAndFollowsButNotUnderTheBrush()
    {
        openLevel(400);
        QVERIFY(canvas().zoom() < 0.5);
        dropAt({200 * 16, 140});
        QCOMPARE(canvas().zoom(), 2);
        hold(Qt::Key_Right, 6);
        QVERIFY(position().x > 240 * 16);
        QVERIFY(toQt(canvas().visibleArea()).contains(toQt(position())));

        const Vec2 centre = canvas().center();
        m_fixture->press(centre);
        hold(Qt::Key_Right, 1);
        QCOMPARE(canvas().center(), centre);
        m_fixture->release(centre);
        play(0.5);
        QVERIFY(canvas().center().x > centre.x + 80);
    }

    void theViewFollowsAWalkPastTheEdgeOfTheMap()
    {
        openLevel();
        canvas().setZoom(8);
        canvas().setCenter({88, 40});
        dropAt({88, 24});
        m_fixture->key(Qt::Key_F8);
        hold(Qt::Key_Up, 0.7);
        play(1);
        QVERIFY(position().y < -32);
        QVERIFY(canvas().visibleArea().top < position().y - 8);
    }

    void saysWhyItCannotGoOn()
    {
        openLevel();
        dropAt({88, 140});
        m_fixture->document().edit("Break",
                                   [](Map& map) { setSetting(map.properties, setting::weld, "wide"); });
        play(0.1);
        QVERIFY2(hint().contains("not a distance"), qPrintable(hint()));
        m_fixture->document().undoStack().undo();
        play(0.5);
        QVERIFY(standsOnRow(10) && hint().contains("jump"));

        m_fixture->document().edit("Bury", [](Map& map) {
            for (int row = 0; row < map.grid.height; ++row) {
                map.layers[0].as<TileLayer>()->cells.setRow({0, row}, std::vector<Gid>(20, 1));
            }
        });
        play(0.1);
        QVERIFY(hint().contains("no room"));
    }

    void endsWithItsTab()
    {
        openLevel();
        openLevel();
        m_fixture->key(Qt::Key_F5);
        m_fixture->editor().setDocument(m_fixture->editor().documents().front().get());
        QVERIFY(session() == nullptr);
        m_fixture->key(Qt::Key_F5);
        m_fixture->editor().removeDocument(*m_fixture->editor().documents().back());
        QVERIFY(session() != nullptr);
        m_fixture->editor().removeDocument(m_fixture->document());
        QVERIFY(session() == nullptr);
        QVERIFY(!m_fixture->find<QWidget>("playBar")->isVisible());
    }
};

TILEWELD_TEST(PlayWindowTest)
#include "PlayWindowTest.moc"
