#include "editor/features/tileshapes/DotPad.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"

#include <QApplication>
#include <QTabWidget>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class DotPadTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    QAbstractButton& dot(const QString& name) const
    {
        return control<QAbstractButton>(m_fixture->window(), name);
    }
    void click(const QString& name) const { clickButton(m_fixture->window(), name); }
    static std::string dotsOf(const Map& map, int id)
    {
        const Tile* tile = map.tilesets[0].tileset->findTile(id);
        const Property* dots = tile != nullptr ? findSetting(tile->properties, setting::dots) : nullptr;
        return dots != nullptr ? dots->text() : "none";
    }
    std::string dotsOf(int id) const { return dotsOf(m_fixture->map(), id); }

private slots:
    /// The tile without a shape lies in cell (1, 1).
    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        Map map = smallMap(*m_fixture);
        map.layers[0].as<TileLayer>()->cells.set({1, 1}, 4);
        m_fixture->open(map);
        pickTile(*m_fixture, 3);
        m_fixture->trigger("shapes.edit");
        m_fixture->find<QTabWidget>("shapePages")->setCurrentIndex(2);
    }
    void cleanup() { m_fixture.reset(); }

    void threeDotsCollideAndAreSaved()
    {
        const Map before = m_fixture->map();
        auto& pad = *m_fixture->find<DotPad>();
        const auto colorInTriangle = [&] {
            const QPoint corner = dot("Top left dot").geometry().center();
            return pad.grab().toImage().pixelColor(corner +
                                                   (dot("Centre dot").geometry().center() - corner) / 3);
        };
        click("Top left dot");
        click("Top dot");
        const QColor uncovered = colorInTriangle();
        QVERIFY(!m_fixture->hits({17, 17}));
        click("Left dot");
        QVERIFY(colorInTriangle().blue() > uncovered.blue() + 50);
        QVERIFY(m_fixture->hits({17, 17}) && !m_fixture->hits({23, 23}));
        m_fixture->chooseInNextFileDialog(m_fixture->scratchFile("dots.tmx"));
        m_fixture->trigger("file.save");
        QCOMPARE(dotsOf(readMap(m_fixture->scratchFile("dots.tmx")).map, 3), "110/100/000");

        m_fixture->document().undoStack().undo();
        QVERIFY(!dot("Left dot").isChecked() && dot("Top dot").isChecked());
        click("Remove Dots");
        QVERIFY(m_fixture->map().tilesets == before.tilesets);
    }

    void dotsTurnWithTheShapes()
    {
        click("Top left dot");
        click("Top dot");
        m_fixture->trigger("shapes.rotate");
        QCOMPARE(dotsOf(3), "001/001/000");
        m_fixture->trigger("shapes.flipVertically");
        QCOMPARE(dotsOf(3), "000/001/001");
        m_fixture->trigger("shapes.flipHorizontally");
        QCOMPARE(dotsOf(3), "000/100/100");
        m_fixture->document().undoStack().undo();
        QCOMPARE(dotsOf(3), "000/001/001");
        QVERIFY(m_fixture->find<DotPad>()->isVisible());
        m_fixture->trigger("shapes.clear");
        QCOMPARE(dotsOf(3), "none");

        pickTile(*m_fixture, 1);
        m_fixture->trigger("shapes.rotate");
        QCOMPARE(dotsOf(1), "none");
    }

    void startsFromTheShapesAndSetsEverySelectedTile()
    {
        pickTiles(*m_fixture, 1, 3);
        QVERIFY(dot("Centre dot").isChecked() && !dot("Top dot").isChecked());
        QCOMPARE(dotsOf(1), "none");
        click("Top dot");
        QCOMPARE(dotsOf(0) + dotsOf(1) + dotsOf(2) + dotsOf(3), "none011/011/111011/011/111011/011/111");
        QCOMPARE(m_fixture->document().undoStack().count(), 1);
    }

    void showsTheDotsThatTheMethodSets()
    {
        const auto draw = [&](const MapObject& shape) {
            m_fixture->document().edit(
                "Draw", [&](Map& map) { map.tilesets[0].tileset.edit().tiles[3].shapes = {shape}; });
        };
        draw(rectangleShape(0, 0, 15.5, 16));
        QVERIFY(dot("Centre dot").isChecked() && !dot("Right dot").isChecked());
        m_fixture->document().edit("Weld", [](Map& map) { setSetting(map.properties, setting::weld, 0.5); });
        QVERIFY(dot("Right dot").isChecked());

        draw(polylineShape({{0, 0}, {16, 0}, {0, 16}}));
        QVERIFY(!dot("Top dot").isChecked());
        draw(polylineShape({{0, 0}, {16, 0}, {0, 16}, {0, 0}}));
        QVERIFY(dot("Top dot").isChecked() && dot("Centre dot").isChecked() && !dot("Right dot").isChecked());
    }

    void worksByKeyboard()
    {
        dot("Top left dot").setFocus();
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down, Qt::Key_Space, Qt::Key_Right, Qt::Key_Return}) {
            m_fixture->key(key);
        }
        QCOMPARE(dotsOf(3), "000/110/000");
        m_fixture->key(Qt::Key_Tab);
        QCOMPARE(QApplication::focusWidget(), &dot("Right dot"));
    }

    void leavesAGamesOwnPropertyAlone()
    {
        m_fixture->document().edit("Count", [](Map& map) {
            setSetting(map.tilesets[0].tileset.edit().tiles[3].properties, "dots", 5);
        });
        click("Top dot");
        QCOMPARE(dotsOf(3), "5");
        QVERIFY(!dot("Top dot").isChecked());
    }
};

TILEWELD_TEST(DotPadTest)
#include "DotPadTest.moc"
