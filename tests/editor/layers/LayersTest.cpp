#include "editor/features/layers/LayerModel.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/support/TestRegistry.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QMimeData>
#include <QSlider>
#include <QTest>
#include <QTreeView>

using namespace tileweld;
using namespace tileweld::test;

class LayersTest : public QObject {
    Q_OBJECT

    /// What the list shows, from the top, with a group's members in brackets.
    static QString listed(const QAbstractItemModel& model, const QModelIndex& parent = {})
    {
        QStringList rows;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            const QModelIndex index = model.index(row, 0, parent);
            rows.append(index.data().toString() +
                        (model.hasChildren(index) ? '(' + listed(model, index) + ')' : ""));
        }
        return rows.join(", ");
    }

    static QTreeView& listOf(const PaintingFixture& window) { return *window.find<QTreeView>("layerList"); }
    static QString listed(const PaintingFixture& window) { return listed(*listOf(window).model()); }

    static void clickRow(const PaintingFixture& window, int row, int column)
    {
        QTreeView& list = listOf(window);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(row, column)).center());
    }

    static constexpr Qt::KeyboardModifiers ctrlShift = Qt::ControlModifier | Qt::ShiftModifier;

private slots:
    void addsReordersGroupsAndRemoves()
    {
        PaintingFixture window;
        const QAbstractItemModelTester tester(listOf(window).model());
        window.open(window.mapWith());
        window.trigger("layer.group");
        window.key(Qt::Key_Escape);
        window.trigger("layer.new-object");
        window.key(Qt::Key_Escape);
        QCOMPARE(listed(window), "Object Layer 1, Group 1(Ground)");
        for (const char* expected : {"Group 1(Object Layer 1, Ground)", "Group 1(Ground, Object Layer 1)",
                                     "Group 1(Ground), Object Layer 1"}) {
            window.key(Qt::Key_Down, ctrlShift);
            QCOMPARE(listed(window), expected);
        }
        window.key(Qt::Key_Up, ctrlShift);
        window.key(Qt::Key_PageUp, Qt::ControlModifier);
        QCOMPARE(listOf(window).currentIndex().data().toString(), "Ground");
        window.trigger("layer.ungroup");
        QCOMPARE(listed(window), "Ground, Group 1(Object Layer 1)");

        clickRow(window, 1, LayerModel::NameColumn);
        window.key(Qt::Key_Delete);
        window.key(Qt::Key_Delete);
        QCOMPARE(listed(window), "");
        window.trigger("layer.new-image");
        QCOMPARE(listed(window), "Image Layer 1");
        window.document().undoStack().setIndex(0);
        QCOMPARE(listed(window), "Ground");
    }

    void renamesWithF2()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.key(Qt::Key_F2);
        QTest::keyClicks(QApplication::focusWidget(), "<b>Rex & 1");
        window.key(Qt::Key_Return);
        QTRY_COMPARE(window.map().layers.front().name, "<b>Rex & 1");
    }

    void rowSwitchesLeaveTheCurrentLayer()
    {
        PaintingFixture window;
        window.open(window.mapWith("14"));
        window.trigger("layer.new-tile");
        window.key(Qt::Key_Escape);
        for (const auto& [shaped, shapeless] : {std::pair{true, true}, {false, false}, {true, false}}) {
            clickRow(window, 1, LayerModel::CollisionColumn);
            QCOMPARE(window.hits(window.pixelOf({0, 0})), shaped);
            QCOMPARE(window.hits(window.pixelOf({1, 0})), shapeless);
        }
        clickRow(window, 1, LayerModel::VisibleColumn);
        clickRow(window, 1, LayerModel::LockedColumn);
        QVERIFY(!window.map().layers.front().visible && window.map().layers.front().locked);
        QCOMPARE(window.document().currentLayer()->name, "Tile Layer 1");

        window.key(Qt::Key_H, ctrlShift);
        window.key(Qt::Key_L, ctrlShift);
        QVERIFY(window.map().layers.front().visible && !window.map().layers.front().locked);
    }

    void layerNamedCollisionSwitchesOffAndOn()
    {
        PaintingFixture window;
        Map map = window.mapWith("4");
        map.layers.front().name = "Collision";
        window.open(map);
        for (const bool collides : {false, true, false}) {
            clickRow(window, 0, LayerModel::CollisionColumn);
            QCOMPARE(window.hits({8, 8}), collides);
        }
    }

    void opacityChangesAreOneStep()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        QTest::keyClick(window.find<QSlider>("layerOpacity"), Qt::Key_PageDown);
        QTest::keyClick(window.find<QSlider>("layerOpacity"), Qt::Key_PageDown);
        QCOMPARE(window.map().layers.front().opacity, 0.8);
        QCOMPARE(window.steps(), 1);
    }

    void duplicatesGetNewIdsAndKeepTheirLinks()
    {
        PaintingFixture window;
        Map map = window.mapWith();
        map.nextObjectId = 3;
        map.layers.front().content = ObjectLayer{std::vector<Shared<MapObject>>{
            MapObject{.id = 1, .properties = {{"door", ObjectValue{2}}}}, MapObject{.id = 2}}};
        window.open(map);
        window.key(Qt::Key_D, ctrlShift);
        const MapObject& copy = *window.document().currentLayer()->as<ObjectLayer>()->objects->front();
        QCOMPARE(copy.id, 3);
        QCOMPARE(copy.properties.front().text(), "4");
        QCOMPARE(listed(window), "Copy of Ground, Ground");
    }

    void dissolvedGroupsLeaveTheCollisionAsItWas()
    {
        PaintingFixture window;
        Map map = window.mapWith("4");
        map.layers = {{.id = map.nextLayerId++,
                       .name = "Colliders",
                       .offset = {32, 0},
                       .content = GroupLayer{map.layers}}};
        window.open(map);
        clickRow(window, 0, LayerModel::NameColumn);
        window.trigger("layer.ungroup");
        QCOMPARE(listed(window), "Ground");
        QVERIFY(window.hits({40, 8}) && !window.hits({8, 8}));
    }

    void splitsOffASelectionAndMergesItBack()
    {
        PaintingFixture window;
        window.open(window.mapWith("123"));
        window.key(Qt::Key_R);
        window.clickCell({1, 0});
        window.key(Qt::Key_J, ctrlShift);
        window.key(Qt::Key_Escape);
        QCOMPARE(window.tiles(), ".2");
        QCOMPARE(window.map().tileCount(), 3);
        window.trigger("layer.merge-down");
        QCOMPARE(window.tiles(), "123");
        QCOMPARE(listed(window), "Ground");
    }

    void dropsIntoGroupsButNotIntoItself()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.trigger("layer.new-group");
        QAbstractItemModel& model = *listOf(window).model();
        const auto drop = [&](int row, const QModelIndex& onto) {
            const std::unique_ptr<QMimeData> data(model.mimeData({model.index(row, 0)}));
            return model.dropMimeData(data.get(), Qt::MoveAction, -1, -1, onto);
        };
        QVERIFY(!drop(0, model.index(0, 0)));
        QVERIFY(drop(1, model.index(0, 0)));
        QCOMPARE(listed(window), "Group 1(Ground)");
    }

    void aNewLayerStartsInRenameAndGivesTheKeysBack()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        for (const char* action : {"layer.new-tile", "layer.new-object", "layer.new-group", "layer.group"}) {
            window.trigger(action);
            QTest::keyClicks(QApplication::focusWidget(), "Bees");
            window.key(Qt::Key_Return);
            QTRY_COMPARE(window.document().currentLayer()->name, "Bees");
            QTRY_COMPARE(QApplication::focusWidget()->objectName(), "canvas");
        }
    }
};

TILEWELD_TEST(LayersTest)
#include "LayersTest.moc"
