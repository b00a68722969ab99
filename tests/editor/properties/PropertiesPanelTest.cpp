#include "editor/canvas/ToolSet.h"
#include "editor/session/LiveCollision.h"
#include "tests/editor/Controls.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QScrollArea>
#include <QTest>

#include <fstream>

using namespace tileweld;
using namespace tileweld::test;

class PropertiesPanelTest : public QObject {
    Q_OBJECT

    template <typename Widget = QWidget>
    static Widget* control(const PaintingFixture& window, const QString& id)
    {
        return window.find<QScrollArea>("propertyForm")->widget()->findChild<Widget*>(id);
    }

    static void type(const PaintingFixture& window, const QString& id, const QString& text)
    {
        QWidget* widget = control(window, id);
        QVERIFY2(widget != nullptr, qPrintable(id));
        widget->setFocus();
        QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(widget, Qt::Key_Delete);
        QTest::keyClicks(widget, text);
        QTest::keyClick(widget, Qt::Key_Return);
    }

    static void chooseNext(const PaintingFixture& window, const QString& id)
    {
        QTest::keyClick(control(window, id), Qt::Key_Down);
    }
    static void press(const PaintingFixture& window, const QString& id)
    {
        QTest::mouseClick(control(window, id), Qt::LeftButton, {}, {6, 6});
    }

    static void runCommand(const PaintingFixture& window, const QString& id, const QString& text)
    {
        press(window, id + ".commands");
        chooseInPopupMenu(text);
    }

    static void answer(const QString& name, const QString& type = {})
    {
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        if (!type.isEmpty()) {
            auto* types = dialog->findChild<QComboBox*>();
            types->setCurrentIndex(types->findData(type));
        }
        if (!name.isEmpty()) {
            dialog->findChild<QLineEdit*>()->setText(name);
        }
        QTest::keyClick(dialog, Qt::Key_Return);
    }

private slots:
    void enterGivesTheKeysBackToTheTools()
    {
        PaintingFixture window;
        window.open(smallMap(window));
        window.trigger("layer.properties");
        type(window, "name", "start");
        QTRY_COMPARE(QApplication::focusWidget()->objectName(), "canvas");
        window.key(Qt::Key_E);
        QCOMPARE(window.editor().tools().activeSpec()->id, "eraser");
        QCOMPARE(window.document().currentLayer()->name, "start");
    }

    void halfTypedTextGoesToItsOwnMapAndIntoASave()
    {
        EditorFixture window;
        window.open(smallMap(window));
        Document& other = window.document();
        Document& typedIn = window.open("tests/maps/cases/trapezoid.tmx");
        const std::filesystem::path file = typedIn.map().path;
        const auto typeClass = [&](const QString& text) {
            const auto findField = [&] {
                return window.find<QScrollArea>("propertyForm")->widget()->findChild<QWidget*>("class");
            };
            QTRY_VERIFY(findField() != nullptr);
            QWidget* field = findField();
            field->setFocus();
            QTest::keyClick(field, Qt::Key_End);
            QTest::keyClicks(field, text);
        };
        typeClass("cave");
        window.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readMap(file).map.className, "cave");

        typeClass("rn");
        window.editor().setDocument(&other);
        QCOMPARE(typedIn.map().className, "cavern");
        QVERIFY(!other.isModified());
    }

    void editsALayerAndFollowsUndo()
    {
        PaintingFixture window;
        window.open(window.mapWith("4"));
        window.trigger("layer.properties");
        type(window, "name", "Boxes");
        type(window, "offset.x", "32.5");
        chooseNext(window, "collides");
        type(window, "collision-group", "ice");
        QCOMPARE(window.map().layers.front().name, "Boxes");
        window.settle();
        QCOMPARE(window.document().collision().current().groupsAt({48, 8}), std::vector<std::string>{"ice"});
        QVERIFY(control(window, "custom/collides") == nullptr);
        chooseNext(window, "one-way");
        QVERIFY(!window.hits({48, 8}));

        QCOMPARE(window.steps(), 5);
        window.document().undoStack().setIndex(0);
        QCOMPARE(control<QLineEdit>(window, "name")->text(), "Ground");
        QCOMPARE(control<QComboBox>(window, "collides")->currentIndex(), 0);
    }

    void weldClosesAHairlineGap()
    {
        PaintingFixture window;
        Map map = window.mapWith("11");
        map.tilesets.front().tileset.edit().tiles[0].shapes.front().size.x = 15.75;
        window.open(map);
        QVERIFY(!window.hits({15.9, 8}));
        type(window, "weld", "0.5");
        QVERIFY(window.hits({15.9, 8}));
    }

    void refusesToLoseTilesOfAnInfiniteMap()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        press(window, "infinite");
        window.pick("1");
        window.clickCell({-1, -1});
        window.trigger("map.properties");
        press(window, "infinite");
        QVERIFY(window.status().contains("outside"));
        QVERIFY(window.map().grid.infinite && control<QAbstractButton>(window, "infinite")->isChecked());
    }

    void addsChecksRenamesAndRemovesTypedProperties()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        for (const char* type : {"int", "float", "bool", "color"}) {
            press(window, "custom.add");
            answer(type, type);
        }
        type(window, "custom/int", "1.5");
        QVERIFY(window.status().contains("whole number"));
        QCOMPARE(control<QLineEdit>(window, "custom/int")->text(), "0");
        type(window, "custom/color", "reddish");
        QVERIFY(window.status().contains("not a colour"));
        type(window, "custom/int", "-7");
        type(window, "custom/float", "1e-3");
        type(window, "custom/color", "#102030");
        press(window, "custom/bool");
        QVERIFY(
            window.map().properties ==
            (Properties{{"int", -7}, {"float", 0.001}, {"bool", true}, {"color", ColorValue{"#ff102030"}}}));

        runCommand(window, "custom/int", "Rename…");
        answer("bool");
        QVERIFY(QApplication::activeModalWidget() != nullptr);
        answer("lives");
        runCommand(window, "custom/float", "Remove");
        QCOMPARE(window.map().properties.size(), 3);
        QCOMPARE(window.map().properties.front().name, "lives");
    }

    void classesAndListsAreEditedAndSaved()
    {
        PaintingFixture window;
        Map map = window.mapWith();
        const auto boss = [](int health, Properties drops) {
            return Properties{
                {"boss", ClassValue{{{"hp", health}, {"drops", ListValue{std::move(drops)}}}}, "Enemy"}};
        };
        map.properties = boss(3, {{"", "key"}});
        window.open(map);
        QCOMPARE(control<QLineEdit>(window, "custom/boss")->text(), "Enemy");
        type(window, "custom/boss/hp", "9");
        runCommand(window, "custom/boss/drops", "Add Item…");
        answer({}, "int");
        type(window, "custom/boss/drops/[1]", "50");

        const std::filesystem::path file = window.scratchFile("saved.tmx");
        std::ofstream(file) << serializeMap(window.map(), file).bytes;
        QVERIFY(readMap(file).map.properties == boss(9, {{"", "key"}, {"", 50}}));
    }

    void editsSeveralTilesAndOneShape()
    {
        PaintingFixture window;
        window.open(window.mapWith("14"));
        window.document().select([](Selection& selection) {
            selection.tileIds = {0, 3};
            selection.subject = Subject::Tiles;
        });
        chooseNext(window, "collides");
        QVERIFY(window.hits({24, 8}));

        window.document().select([](Selection& selection) {
            selection.shapeIndices = {0};
            selection.subject = Subject::Shapes;
        });
        type(window, "size.y", "4");
        QVERIFY(window.hits({8, 2}) && !window.hits({8, 8}));

        window.trigger("tileset.properties");
        type(window, "tile-offset.y", "8");
        QVERIFY(!window.hits({8, 2}) && window.hits({8, 10}));
    }

    void objectsOverrideWhatTheyInherit()
    {
        PaintingFixture window;
        Map map = window.mapWith();
        map.tilesets.front().tileset.edit().tiles[0].properties = {{"gold", 5}};
        map.layers.front().content =
            ObjectLayer{std::vector<Shared<MapObject>>{MapObject{.id = map.nextObjectId++,
                                                                 .shape = ObjectShape::Tile,
                                                                 .position = {32, 48},
                                                                 .size = {16, 16},
                                                                 .gid = 1}}};
        window.open(map);
        window.click({40, 40});
        QCOMPARE(control<QLineEdit>(window, "custom/gold")->text(), "5");
        type(window, "custom/gold", "8");
        type(window, "position.x", "100");
        QVERIFY(window.hits({108, 40}));
        QCOMPARE(window.map().layers.front().as<ObjectLayer>()->objects->front()->properties.front().text(),
                 "8");
        QVERIFY(window.map().tilesets == map.tilesets);
    }
};

TILEWELD_TEST(PropertiesPanelTest)
#include "PropertiesPanelTest.moc"
