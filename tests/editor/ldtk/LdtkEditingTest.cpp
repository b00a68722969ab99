#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/autorules/PatternGrid.h"
#include "editor/features/autorules/RuleTree.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Recovery.h"
#include "editor/features/tilesets/TilePicker.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/session/Document.h"
#include "tests/editor/Controls.h"
#include "tests/editor/EditorFixture.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/rules/LdtkFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/model/ldtk/Fields.h"

#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>
#include <QToolBar>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class LdtkEditingTest : public QObject {
    Q_OBJECT

    /// The sample's first level.
    struct Window : EditorFixture {
        Window()
            : file(open("resources/samples/moss-caves/moss-caves.ldtk").filePath()),
              original(diskFiles().read(file))
        {
            settle();
            trigger("view.zoomFit");
        }

        LdtkLayer layer(const char* name) const
        {
            Map copy = map();
            return *ldtkLayer(copy, name).ldtk;
        }

        void chooseLayer(const char* name) const
        {
            document().select([&](Selection& selection) {
                selection.layerId = std::ranges::find(map().layers, name, &Layer::name)->id;
            });
        }

        void pick(const char* layerName, const QString& entry) const
        {
            chooseLayer(layerName);
            auto& list = control<QListWidget>(window(), "Values and entities");
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                              list.visualItemRect(list.findItems(entry, Qt::MatchContains).at(0)).center());
        }

        std::filesystem::path file;
        std::string original;
    };

    static void typeInto(const QWidget& parent, const QString& id, const QString& text)
    {
        QTRY_VERIFY(parent.findChild<QLineEdit*>(id) != nullptr);
        auto* field = parent.findChild<QLineEdit*>(id);
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

private slots:
    void aStrokeBringsItsArtAndCollisionAsOneStep()
    {
        Window window;
        QCOMPARE(window.map().layers.size(), 4U);
        window.pick("Ground", "rock");
        const QColor air = window.colorAt(window.pixelOf({14, 4}));
        window.dragCells({12, 4}, {16, 4});
        QCOMPARE(window.layer("Ground").tiles.at({14, 4}).front().id, 38);
        QVERIFY(window.hits(window.pixelOf({14, 4})) && window.colorAt(window.pixelOf({14, 4})) != air);
        QCOMPARE(window.document().undoStack().count(), 1);
        window.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!window.document().isModified());
        QVERIFY(readMap(window.file, {.level = "Entrance"}).map.layers == window.map().layers);

        window.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!window.hits(window.pixelOf({14, 4})) && window.colorAt(window.pixelOf({14, 4})) == air);
        window.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(diskFiles().read(window.file) == window.original);
    }

    void fillsErasingAndMovingWorkOnValues()
    {
        Window window;
        window.pick("Ground", "ladder");
        QCOMPARE(titleOfSelectedTiles(window.document()), "ladder");
        window.key(Qt::Key_F);
        window.clickCell({20, 15});
        QCOMPARE(window.layer("Ground").tiles.at({19, 14}).front().id, 48);
        window.key(Qt::Key_E);
        window.clickCell({19, 14});
        QVERIFY(window.layer("Ground").tiles.at({19, 14}).empty());
        window.trigger("tool.select-rectangle");
        window.dragCells({5, 10}, {8, 11});
        window.dragCells({6, 10}, {6, 5});
        QVERIFY(window.hits(window.pixelOf({6, 5})) && !window.hits(window.pixelOf({6, 10})));
        QVERIFY(!window.layer("Ground").tiles.at({6, 5}).empty() &&
                window.layer("Ground").tiles.at({6, 10}).empty());
    }

    void aLayerWithAnotherGridIsPaintedInItsOwnCells()
    {
        Window window;
        window.trigger("layer.new-value");
        window.document().edit("Grid", [&](Map& map) {
            map.findLayer(window.document().selection().layerId)->ldtk->definition.edit().cellSize = 32;
        });
        window.pick("IntGrid_1", "1");
        window.click({200, 70});
        QCOMPARE(window.layer("IntGrid_1").values.at({6, 2}), 1U);
        QVERIFY(window.hits({193, 65}) && window.hits({223, 95}) && !window.hits({225, 70}));
        window.trigger("select.all");
        QVERIFY(window.document().selection().cells.usedCells() == window.layer("IntGrid_1").cells());
    }

    void entitiesArePlacedCopiedAndLinkedAcrossLevels()
    {
        Window window;
        window.pick("Entities", "Door");
        window.clickCell({9, 13});
        const MapObject door = *window.document().firstSelectedObject();
        QVERIFY(door.className == "Door" && door.position == (Vec2{144, 208}));
        window.onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "Grotto");
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        });
        clickButton(window.window(), "Choose leads_to from a list");
        const Project& project = window.editor().project().current();
        const std::optional<EntityRef> other = targetOf(
            window.document().firstSelectedObject()->properties.at(0), project, window.document().id());
        QVERIFY(other && other->level != window.document().id());
        QCOMPARE(other->entity->properties.at(0).text(), door.iid);

        window.trigger("edit.copy");
        window.trigger("edit.paste-in-place");
        QVERIFY(window.document().firstSelectedObject()->id != door.id &&
                window.document().firstSelectedObject()->iid != door.iid);
    }

    void aFieldIsDefinedInTheClassEditor()
    {
        Window window;
        window.trigger("edit.classes");
        auto& dialog = *window.find<QDialog>("classEditor");
        clickButton(dialog, "Add Field");
        typeInto(dialog, "fields/0", "lives");
        typeInto(dialog, "fields/0/default", "3");
        window.trigger("file.save");
        const Map saved = readMap(window.file, {.level = "Entrance"}).map;
        QCOMPARE(findClass(saved.types(), "Player", "object")->members,
                 (Properties{{"lives", std::int64_t{3}}}));
    }

    void theMapFollowsARuleAsItIsEdited()
    {
        Window window;
        window.chooseLayer("Plants");
        window.trigger("ldtk.rules");
        auto& dialog = *window.find<QDialog>("ruleEditor");
        clickButton(dialog, "Add Rule");
        auto& tiles = *dialog.findChild<TilePicker*>();
        QTest::mouseClick(tiles.viewport(), Qt::LeftButton, {}, tiles.tileRect(62).center().toPoint());
        const auto drawsAt = [&](Cell cell) {
            return std::ranges::count(
                       window.layer("Plants").tiles.all(), std::pair(cell, 62),
                       [](const StackedTile& tile) { return std::pair(tile.cell, tile.id); }) == 1;
        };
        QVERIFY(drawsAt({3, 14}) && drawsAt({3, 16}));
        auto& grid = *dialog.findChild<PatternGrid*>();
        QTest::mouseClick(&grid, Qt::RightButton, {}, grid.rectOf({0, -1}).center());
        QVERIFY(drawsAt({3, 14}) && !drawsAt({3, 16}));

        dialog.findChild<RuleTree*>()->setPlace({1});
        clickButton(dialog, "Find the Rule of a Cell");
        window.clickCell({3, 14});
        QVERIFY(dialog.findChild<RuleTree*>()->place() == (RulePlace{0, 0}));
        QVERIFY(dialog.findChild<QLabel*>("note")->text().contains("rule 1 of “On floors”"));
        openLevel(window.editor(), window.file, "Grotto");
        QVERIFY(drawsAt({3, 14}));
    }

    void theAssistantMakesAWholeTerrain()
    {
        Window window;
        const TileStacks before = window.layer("Ground").tiles;
        window.chooseLayer("Ground");
        window.trigger("ldtk.rules");
        auto& dialog = *window.find<QDialog>("ruleEditor");
        dialog.findChild<RuleTree*>()->setPlace({2});
        clickButton(dialog, "Remove");
        QVERIFY(window.layer("Ground").tiles.at({0, 0}).empty());
        window.onNextDialog([](QWidget& assistant) {
            QTest::keyClick(assistant.findChild<QComboBox*>("layout"), Qt::Key_Down);
            clickButton(assistant, "OK");
        });
        clickButton(dialog, "From Layout…");
        QCOMPARE(window.layer("Ground").definition->ruleGroups.at(1).rules.size(), 47U);
        QCOMPARE(window.layer("Ground").tiles.at({5, 10}).front().id, before.at({5, 10}).front().id);
    }

    void aLevelIsAddedRenamedAndSavedWithTheRest()
    {
        Window window;
        window.trigger("world.newLevel");
        window.settle();
        Document& first = window.document();
        openLevel(window.editor(), window.file, "Level_2");
        window.pick("Ground", "rock");
        window.clickCell({3, 3});
        window.onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "Deep end");
            clickButton(dialog, "OK");
        });
        window.trigger("world.rename");
        QCOMPARE(window.document().displayName(), "Deep_end");
        window.trigger("file.close"); // Its changes stay in the project.
        QVERIFY(&window.document() == &first && first.isModified());
        window.trigger("file.save");
        const LoadedLdtk saved = readLdtk(window.file);
        QCOMPARE(saved.project->levels.back().origin, (Vec2{1024, 0}));
        QCOMPARE(saved.levels.back().map.level, "Deep_end");
        QCOMPARE(saved.levels.back().map.layers[1].ldtk->values.tileCount(), 1);
    }

    void aRenamedNewLevelLeavesNoFileBehind()
    {
        EditorFixture window;
        const std::filesystem::path file =
            window.copyToScratch("resources/samples/moss-caves/moss-caves.ldtk");
        replaceInFile(file, R"("externalLevels": false)", R"("externalLevels": true)");
        openFile(window.editor(), file);
        window.settle();
        window.trigger("world.newLevel");
        window.trigger("file.save");
        const QDir folder(window.scratchFile("moss-caves"));
        QCOMPARE(folder.entryList(QDir::Files), QStringList{"Level_2.ldtkl"});

        window.document().editProject("Rename", [&](Project& project) {
            renameLdtkLevel(project, file, window.map().ldtkFile()->levels.back().iid, "Deep");
        });
        window.trigger("file.save");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"Deep.ldtkl"});
        QCOMPARE(readLdtk(file).levels.back().map.level, "Deep");
    }

    void onlyTheToolsOfALevelsKindAreOffered()
    {
        Window window;
        const auto offers = [&](const char* id) {
            QAction* action = window.editor().actions().find(id);
            return action->isEnabled() || window.find<QToolBar>("toolsToolBar")->actions().contains(action);
        };
        window.pick("Entities", "Door");
        QVERIFY(offers("tool.entity") && offers("tool.select-object"));
        QVERIFY(!offers("tool.rectangle") && !offers("tool.edit-points") && !offers("tool.template"));

        window.open(smallMap(window));
        window.trigger("layer.new-object");
        QVERIFY(offers("tool.rectangle") && !offers("tool.entity"));
        QCOMPARE(window.editor().tools().activeSpec()->id, "select-object");
    }

    void aNewLevelHasTheArtOfItsEmptyCellsAndTheToolStays()
    {
        Window window;
        window.pick("Ground", "rock");
        window.document().edit("Sky", [](Map& map) {
            ldtkLayer(map, "Plants")
                .ldtk->definition.edit()
                .ruleGroups.front()
                .rules.push_back({.size = 1, .pattern = {-1}, .choices = {{33}}});
        });
        window.key(Qt::Key_N);
        window.trigger("world.newLevel");
        window.settle();
        QCOMPARE(window.editor().tools().activeSpec()->id, "world");
        openLevel(window.editor(), window.file, "Level_2");
        QCOMPARE(window.layer("Plants").tiles.at({3, 3}).size(), 1U);
    }

    void anUndoThatWouldTakeAnotherLevelsWorkIsRefused()
    {
        Window window;
        window.trigger("world.newLevel");
        window.settle();
        Document& first = window.document();
        openLevel(window.editor(), window.file, "Level_2");
        window.pick("Ground", "rock");
        window.clickCell({3, 3});
        window.editor().setDocument(&first);
        window.clickInNextDialog("OK");
        window.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.map().ldtkFile()->levels.size(), 3U);
    }

    void closingTheLastTabAsksAndDiscardsEveryLevel()
    {
        Window window;
        openLevel(window.editor(), window.file, "Grotto");
        window.pick("Ground", "rock");
        window.clickCell({12, 4});
        window.trigger("file.close");
        window.clickInNextDialog("Discard");
        window.trigger("file.close");
        QVERIFY(window.editor().document() == nullptr);
        openLevel(window.editor(), window.file, "Grotto");
        QVERIFY(!window.document().isModified() && window.layer("Ground").values.at({12, 4}) == 0);
    }

    void aChangeOnDiskIsReloadedAndNeverOverwrittenUnasked()
    {
        Window window;
        LdtkFixture other(window.file);
        other.edit([](Map& map) { paintValue(map, "Ground", {12, 4}, 1); });
        writeFileAtomically(window.file, other.saved().at(window.file));
        QTRY_COMPARE(window.layer("Ground").values.at({12, 4}), 1U);
        QVERIFY(!window.document().isModified());

        window.pick("Ground", "rock");
        window.clickCell({14, 4});
        writeFileAtomically(window.file, window.original);
        window.clickInNextDialog("Cancel");
        window.trigger("file.save");
        QVERIFY(diskFiles().read(window.file) == window.original && window.document().isModified());
    }

    void unsavedWorkIsRecoveredWithItsSettings()
    {
        Window window;
        window.pick("Ground", "rock");
        window.clickCell({12, 4});
        window.document().edit("Weld", [](Map& map) { setSetting(map.properties, "collision_weld", 2.0); });
        const OpenProject& project = window.editor().project();
        FileState state = window.document().fileState();
        state.versions = project.sharedVersions();
        writeRecovery(newRecoveryFolder(), window.map(), state, project.current(), project.onDisk(),
                      "Entrance");
        window.restart();
        window.clickInNextDialog("Recover");
        offerRecovery(window.editor());
        QVERIFY(window.document().isModified() && window.layer("Ground").values.at({12, 4}) == 1);
        window.trigger("file.save");
        const Map saved = readMap(window.file, {.level = "Entrance"}).map;
        QVERIFY(saved.layers == window.map().layers &&
                findSetting(saved.properties, "collision_weld") != nullptr);
    }

    void aNewProjectCanBeAnLdtkOneAndALevelATiledMap()
    {
        EditorFixture window;
        window.chooseInNextFileDialog(window.scratchFile("game.ldtk"));
        window.trigger("file.newProject");
        window.settle();
        window.clickCell({3, 3});
        QVERIFY(window.hits(window.pixelOf({3, 3})));
        window.chooseInNextFileDialog(window.scratchFile("level.tmx"));
        window.trigger("file.saveAs");
        QCOMPARE(window.document().displayName(), "level.tmx");
        QVERIFY(window.hits(window.pixelOf({3, 3})));
    }
};

TILEWELD_TEST(LdtkEditingTest)
#include "LdtkEditingTest.moc"
