#include "editor/features/export/ExportDialog.h"
#include "tests/editor/Controls.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/export/Bake.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QLineEdit>
#include <QSpinBox>

using namespace tileweld;
using namespace tileweld::test;

class ProjectExportTest : public QObject {
    Q_OBJECT

    static std::string contentOf(const EditorFixture& fixture, std::string_view name)
    {
        return exists(fixture.scratchFile(name)) ? diskFiles().read(fixture.scratchFile(name)) : "";
    }

    static void openLevel(EditorFixture& fixture, const std::string& name, const std::string& settings = "{}")
    {
        writeFileAtomically(fixture.scratchFile("tileweld.json"), settings);
        fixture.open("tests/maps/faults/exports/" + name);
    }

    static void exportTo(const EditorFixture& fixture, const std::filesystem::path& file, bool onSave = false)
    {
        fixture.document().edit("Target",
                                [&](Map& map) { setExportTargets(map, {{{.file = file}}, onSave}); });
    }

private slots:
    void exportAllGivesTheBytesOfOneKey()
    {
        EditorFixture fixture;
        openLevel(fixture, "water.tmx", R"({"exports": [{"maps": "water*", "to": "out/{name}.h"}]})");
        fixture.clickInNextDialog("Export");
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        const std::string single = contentOf(fixture, "out/water.h");
        QVERIFY(!single.empty());
        std::filesystem::remove_all(fixture.scratchFile("out"));

        fixture.clickInNextDialog("Cancel");
        fixture.trigger("file.exportAll");
        QVERIFY(!exists(fixture.scratchFile("out")));
        fixture.clickInNextDialog("Export");
        fixture.trigger("file.exportAll");
        QCOMPARE(contentOf(fixture, "out/water.h"), single);
        QVERIFY(exists(fixture.scratchFile("out/water-and-ladder.h")));
    }

    void aGroupWithoutABitIsOfferedOne()
    {
        EditorFixture fixture;
        openLevel(fixture, "ice-group.tmx", R"({"exports": [{"maps": "ice-group", "to": "ice.lua"}]})");
        fixture.settle();
        fixture.key(Qt::Key_E, Qt::ControlModifier);
        auto* dialog = fixture.find<ExportDialog>();
        QVERIFY(dialog != nullptr && QTest::qWaitForWindowActive(dialog));
        auto& bit = control<QSpinBox>(*dialog, "Bit of ice");
        QCOMPARE(bit.value(), 1);
        QTest::keyClick(&bit, Qt::Key_Up);
        fixture.clickInNextDialog("Export");
        clickButton(*dialog, "Export");
        QVERIFY(contentOf(fixture, "ice.lua").find("category = 3") != std::string::npos);
        fixture.trigger("file.save");
        QVERIFY(contentOf(fixture, "tileweld.json").find(R"({"name": "ice", "bit": 2})") !=
                std::string::npos);
        const Bake bake = prepareBake(mapFilesOf(fixture.scratchFile("tileweld.json")));
        QVERIFY(bake.errors.empty() && !bake.files.at(0).isStale);
    }

    void savingATilesetExportsTheOtherLevelsThatExportOnSave()
    {
        EditorFixture fixture;
        openLevel(fixture, "water.tmx");
        Map other = readMap(fixture.scratchFile("flat-floor.tmx")).map;
        setExportTargets(other, {{{.file = fixture.scratchFile("flat.json")}}, true});
        writeFileAtomically(other.path, serializeMap(other, other.path).bytes);
        fixture.clickInNextDialog("Export");
        fixture.trigger("file.exportAll");
        QVERIFY(contentOf(fixture, "flat.json").find("[0,64]") != std::string::npos);

        fixture.document().edit("Lower", [](Map& map) {
            map.tilesets[0].tileset.edit().tiles[0].shapes = {rectangleShape(0, 8, 32, 24)};
        });
        fixture.trigger("file.save");
        QVERIFY(contentOf(fixture, "flat.json").find("[0,72]") != std::string::npos);
    }

    void aNewMapStoresItsTargetRelativeToItself()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        exportTo(fixture, fixture.scratchFile("out/new.json"));
        fixture.chooseInNextFileDialog(fixture.scratchFile("new.tmx"));
        fixture.trigger("file.save");
        QCOMPARE(
            findSetting(readMap(fixture.scratchFile("new.tmx")).map.properties, "collision_export")->text(),
            "out/new.json");
    }

    void saveAsLeavesTheOldLevelsExportAlone()
    {
        EditorFixture fixture;
        openLevel(fixture, "water.tmx");
        exportTo(fixture, fixture.scratchFile("out/water.json"));
        fixture.chooseInNextFileDialog(fixture.scratchFile("lake.tmx"));
        fixture.trigger("file.saveAs");
        QCOMPARE(exportTargetsOf(readMap(fixture.scratchFile("lake.tmx")).map).targets.at(0).file,
                 fixture.scratchFile("out/lake.json"));
    }

    void aMaterialIsTypedAndColoursItsEdges()
    {
        EditorFixture fixture;
        openLevel(fixture, "ice-class.tmx");
        fixture.document().select([](Selection& selection) { selection.subject = Subject::Layer; });
        const QColor plain = fixture.colorAt({192, 64});
        fixture.trigger("overlay.materials");
        QTRY_VERIFY(fixture.colorAt({192, 64}) != plain);
        QVERIFY(fixture.colorAt({192, 64}) != fixture.colorAt({64, 64}));

        QTRY_VERIFY(fixture.find<QLineEdit>("restitution") != nullptr);
        auto* bounce = fixture.find<QLineEdit>("restitution");
        QTest::keyClicks(bounce, "0.5");
        QTest::keyClick(bounce, Qt::Key_Return);
        QTRY_VERIFY(findSetting(fixture.map().layers[0].properties, "restitution") != nullptr);
        QCOMPARE(findSetting(fixture.map().layers[0].properties, "restitution")->value, PropertyValue(0.5));
    }
};

TILEWELD_TEST(ProjectExportTest)
#include "ProjectExportTest.moc"
