#include "tileweld/formats/FileMove.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"

#include <QTemporaryDir>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class FileMoveTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    std::filesystem::path file(std::string_view name) const
    {
        return pathFromUtf8(m_folder->path().toStdString()) / pathFromUtf8(name);
    }
    QString textOf(std::string_view name) const
    {
        return QString::fromStdString(diskFiles().read(file(name)));
    }
    void write(std::string_view name, QString text) const
    {
        writeFileAtomically(file(name), text.replace('\'', '"').toStdString());
    }

    FileMove move(std::string_view from, std::string_view to) const
    {
        FileMove plan = planFileMove(file(from), file(to), listProject(file(from), {}));
        for (const FileContent& content : plan.contents) {
            writeFileAtomically(content.path, content.bytes);
        }
        std::filesystem::remove(file(from));
        return plan;
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        std::filesystem::copy(projectFile("tests/maps/entities"), file(""),
                              std::filesystem::copy_options::recursive);
    }

    void listsOfRuleMapsFollow()
    {
        write("rules.txt", "# hall.tmx\r\n hall.tmx\r\n[cave*]\r\n./hall.tmx");
        write("game.tiled-project", textOf("game.tiled-project").replace("File\": \"", "File\": \"hall.tmx"));
        QVERIFY(move("hall.tmx", "#1.tmx").warnings.empty());
        QCOMPARE(textOf("rules.txt"), "# hall.tmx\r\n ./#1.tmx\r\n[cave*]\r\n./#1.tmx");
        QVERIFY(textOf("game.tiled-project").contains("\"automappingRulesFile\": \"#1.tmx\""));
    }

    void onlyTheReferencesChange()
    {
        write("templates/gate.tx", textOf("templates/gate.tx").replace("\n", "\r\n"));
        QString gate = textOf("templates/gate.tx");
        QString tileset = textOf("things.tsx");
        QVERIFY(move("things.tsx", "levels/R&D.tsx").warnings.empty());
        QCOMPARE(textOf("templates/gate.tx"), gate.replace("../things.tsx", "../levels/R&amp;D.tsx"));
        QCOMPARE(textOf("levels/R&D.tsx"), tileset.replace("things.png", "../things.png"));
        QVERIFY(readMap(file("hall.tmx")).missing.empty() &&
                readMap(file("levels/cave.tmj")).missing.empty());
    }

    void worldsRulesAndMembersOfClassValuesFollowALevel()
    {
        write("game.world", "{'maps': [{'fileName': 'hall.tmx', 'x': 0, 'y': 0}]}");
        write("tileweld.json",
              "{'rules': [{'select': 'a', 'maps': 'hall.tmx'}, {'select': 'b', 'maps': 'ha*'}]}");
        write("game.tiled-project",
              "{'propertyTypes': [{'id': 1, 'name': 'Way', 'type': 'class', 'members': ["
              "{'name': 'to', 'type': 'file', 'value': 'hall.tmx'}, {'name': 'image', 'type': 'string', "
              "'value': ''}]}]}");
        write("way.tj", "{'type': 'template', 'object': {'properties': [{'name': 'way', 'type': 'class', "
                        "'propertytype': 'Way', 'value': {'to': 'hall.tmx', 'image': 'hall.tmx'}}]}}");
        const FileMove plan = move("hall.tmx", "lobby.tmx");
        for (const char* name : {"game.world", "tileweld.json", "game.tiled-project"}) {
            QVERIFY2(textOf(name).contains("lobby.tmx") && !textOf(name).contains("hall.tmx"), name);
        }
        QVERIFY(textOf("way.tj").contains("{\"to\": \"lobby.tmx\", \"image\": \"hall.tmx\"}"));
        QCOMPARE(plan.warnings.size(), 1U);
        QCOMPARE(plan.warnings.front().cause, "what is set for \"ha*\" will no longer hold for the level");
    }

    void aTakenNameAnotherFormatAndABrokenUserAreReported()
    {
        QVERIFY_THROWS_EXCEPTION(Error, move("hall.tmx", "hall.tmx"));
        QVERIFY_THROWS_EXCEPTION(Error, move("hall.tmx", "hall.tmj"));
        write("broken.tmx", "<map");
        QVERIFY(move("hall.tmx", "lobby.tmx").warnings.at(0).file == file("broken.tmx"));
    }
};

TILEWELD_TEST(FileMoveTest)
#include "FileMoveTest.moc"
