#include "tests/editor/entities/EntityFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/model/Instances.h"

#include <QLineEdit>
#include <QListWidget>
#include <QProcess>

using namespace tileweld;
using namespace tileweld::test;

class TemplatesTest : public QObject {
    Q_OBJECT

    static void choose(EntityFixture& window, const QString& name)
    {
        window.editor().showDock("templates");
        auto* palette = window.find<QListWidget>("templatePalette");
        QTRY_COMPARE(palette->findItems(name, Qt::MatchExactly).size(), 1);
        QTest::mouseClick(
            palette->viewport(), Qt::LeftButton, {},
            palette->visualItemRect(palette->findItems(name, Qt::MatchExactly).front()).center());
    }

    static void saveAsTemplate(EntityFixture& window, std::string_view name)
    {
        window.chooseInNextFileDialog(window.file(name));
        window.trigger("template.save");
    }

    static bool runTiled(const EntityFixture& window, const QString& program, const QStringList& arguments)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
            environment.insert(name, toQt(window.scratchFile("tiled")));
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(toQt(window.file({})));
        process.start(program, arguments);
        return process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit &&
               process.exitCode() == 0;
    }

private slots:
    void anObjectBecomesATemplateAndIsPlacedAgain()
    {
        EntityFixture window;
        window.click(window.door);
        window.type("custom/level", "hall.tmx");
        window.type("custom/opener", "2");
        saveAsTemplate(window, "templates/exit.tx");
        const QByteArray written = bytesOfFile(window.file("templates/exit.tx"));
        QVERIFY2(written.contains("../hall.tmx") && !written.contains(" x=") && !written.contains(" id="),
                 written.constData());
        QVERIFY(window.object(1).properties == (Properties{{"opener", ObjectValue{2}}}));
        choose(window, "exit");
        window.click({160, 48});
        QCOMPARE(window.object(3).position, (Vec2{144, 32}));
        QCOMPARE(window.field<QLineEdit>("custom/level").text(), "hall.tmx");
        window.trigger("file.save");
        const QByteArray map = bytesOfFile(window.file("hall.tmx"));
        QVERIFY2(map.count("templates/exit.tx") == 2 && !map.contains("Door") && map.count(" width=") == 2,
                 map.constData());
    }

    void instancesFollowExceptInWhatTheyOverride()
    {
        EntityFixture window;
        choose(window, "gate");
        window.click({40, 40});
        window.click({104, 40});
        QCOMPARE(window.colorAt({40, 40}), QColor(0, 200, 0));
        // Changed back, it is still an override.
        window.type("rotation", "10");
        window.type("rotation", "0");
        window.type("name", "back gate");
        window.trigger("file.save");
        QCOMPARE(window.savedObject("hall.tmx", 4).pinned, Aspects{aspect::Rotation});
        const QByteArray map = bytesOfFile(window.file("hall.tmx"));

        window.trigger("template.edit");
        window.type("rotation", "45");
        window.type("name", "bars");
        window.find<QDialog>("templateDialog")->reject();
        QVERIFY(window.object(3).rotation == 45 && window.object(3).name == "bars");
        QVERIFY(window.object(4).rotation == 0 && window.object(4).name == "back gate");
        window.trigger("file.save");
        QCOMPARE(readTemplate(window.file("templates/gate.tx")).object.name, "bars");
        QCOMPARE(bytesOfFile(window.file("hall.tmx")), map);

        window.pressButton("rotation.undo");
        QVERIFY(window.object(4).rotation == 45 && window.object(4).name == "back gate");
        window.document().undoStack().setIndex(0);
        QCOMPARE(window.editor().project().current().templates.begin()->second->object.name, "gate");
    }

    void anUnusedTemplateIsEditedAndSaved()
    {
        EntityFixture window;
        choose(window, "gate");
        clickButton(window.window(), "Edit the chosen template");
        window.type("name", "bars");
        QVERIFY(window.document().isModified());
        window.trigger("file.save");
        QCOMPARE(readTemplate(window.file("templates/gate.tx")).object.name, "bars");
    }

    void updatesResetsAndDetaches()
    {
        EntityFixture window;
        choose(window, "gate");
        window.click({40, 40});
        window.click({104, 40});
        window.type("size.x", "24");
        window.chooseInMenuOf("custom/keys", "Green");
        window.trigger("template.update");
        QCOMPARE(window.object(3).size.x, 24.0);
        QCOMPARE(window.own(window.object(3).objectTemplate->object, "keys"), "Red,Green");
        QCOMPARE(overridesOf(window.object(4), window.object(4).gid), 0U);
        window.trigger("edit.undo");
        QVERIFY(window.object(3).size.x == 16 && window.object(4).size.x == 24);

        window.trigger("file.save");
        window.trigger("file.reload");
        window.trigger("template.reset");
        window.trigger("file.save");
        QCOMPARE(window.savedObject("hall.tmx", 4).size.x, 16.0);
        QVERIFY(window.savedObject("hall.tmx", 4).pinned == 0 &&
                window.savedObject("hall.tmx", 4).properties.empty());

        window.trigger("template.detach");
        window.trigger("file.save");
        const MapObject plain = window.savedObject("hall.tmx", 4);
        QVERIFY(!plain.objectTemplate && plain.gid == 2 && plain.name == "gate");
        QCOMPARE(window.own(plain, "level"), "hall.tmx");
    }

    void aBrokenTemplateIsMarkedAndRefused()
    {
        EntityFixture window;
        writeFileAtomically(window.file("templates/broken.tx"), "<template/>");
        choose(window, "broken");
        QVERIFY(window.find<QDialog>("error") != nullptr);
        window.find<QDialog>("error")->reject();
        QVERIFY(!window.document().isModified());
    }

    void tiledSeesTheSameObjects_data()
    {
        QTest::addColumn<QString>("map");
        QTest::addColumn<QString>("extension");
        QTest::newRow("XML") << "hall.tmx" << ".tx";
        QTest::newRow("JSON") << "levels/cave.tmj" << ".tj";
    }
    void tiledSeesTheSameObjects()
    {
        QFETCH(QString, map);
        QFETCH(QString, extension);
        EntityFixture window;
        openFile(window.editor(), window.file(map.toStdString()));
        window.trigger("tool.polygon");
        for (const Vec2 corner : {Vec2{200, 10}, Vec2{260, 10}, Vec2{260, 60}, Vec2{200, 10}}) {
            window.click(corner);
        }
        window.type("name", "roof");
        saveAsTemplate(window, "roof" + extension.toStdString());
        choose(window, "gate");
        window.click({168, 200});
        window.type("name", "tall");
        window.type("size.y", "32");
        window.type("custom/level", "cellar.tmx");
        saveAsTemplate(window, "tall" + extension.toStdString());
        choose(window, "tall");
        window.click({200, 200});
        window.type("rotation", "90");
        window.type("name", "fallen");
        window.trigger("file.save");

        QVERIFY(
            runTiled(window, "tiled", {"--export-map", "tmx", "--detach-templates", map, "detached.tmx"}));
        const Map theirs = readMap(window.file("detached.tmx")).map;
        window.map().forEachObject([&](const MapObject& ours) {
            const MapObject& other = *findObjects(theirs, {ours.id}).at(0);
            const auto look = [](const MapObject& of) {
                return std::tie(of.name, of.shape, of.position, of.size, of.rotation, of.gid, of.points,
                                of.visible);
            };
            QVERIFY2(!other.objectTemplate && look(ours) == look(other),
                     bytesOfFile(window.file("detached.tmx")).constData());
        });
        QCOMPARE(bytesOfFile(window.file("detached.tmx")).count("cellar.tmx"), 2);
        QVERIFY(runTiled(window, "tmxrasterizer", {"detached.tmx", "picture.png"}));
        QCOMPARE(QImage(toQt(window.file("picture.png"))).pixelColor(168, 184), QColor(0, 200, 0));
    }
};

TILEWELD_TEST(TemplatesTest)
#include "TemplatesTest.moc"
