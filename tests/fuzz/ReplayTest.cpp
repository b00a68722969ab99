#include "tests/fuzz/Harness.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"

#include <QFile>
#include <QTest>

using namespace tileweld::test;

class ReplayTest : public QObject {
    Q_OBJECT

    static std::string bytesOf(const std::filesystem::path& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
    }

private slots:
    void seedsPassThroughTheWholeHarness()
    {
        const std::filesystem::path folder = projectFile("tests/maps/formats");
        std::string others;
        for (const std::string name : {"blocks.tsx", "crate.tx", "cave.ldtkl"}) {
            others += '\f' + name + '\n' + bytesOf(folder / name);
        }
        for (const char* name : {"everything.tmx", "everything.tmj", "old-forms.tmx", "old-forms.json",
                                 "unknown-parts.tmx", "unknown-parts.tmj", "worlds.ldtk"}) {
            QCOMPARE(exerciseReaders(bytesOf(folder / name) + others).c_str(), "ok");
        }
    }

    void rulesPassThroughTheHarness()
    {
        const std::filesystem::path folder = projectFile("tests/maps/automap");
        std::string seed = bytesOf(folder / "sketch.tmx");
        for (const std::string name : {"shapes.tsx", "ground.tmx", "legacy.tmx", "rules.txt", "more.txt"}) {
            seed += '\f' + name + '\n' + bytesOf(folder / name);
        }
        QCOMPARE(exerciseReaders(seed).c_str(), "ok");
        QVERIFY(exerciseReaders(seed + "more.txt").ends_with("includes itself"));
    }

    void anElementNamedLikeAValueDoesNotSpoilTheJson()
    {
        for (const std::string name : {"class", "infinite", "backgroundcolor"}) {
            const std::string map =
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><)" +
                name + R"( size="2"/></map>)";
            QCOMPARE(exerciseReaders(map).c_str(), "ok");
        }
    }

    void aPrologInsideTheRootIsRefused()
    {
        for (const std::string prolog : {R"(<?xml version="1.0"?>)", "<?XML?>", "<!DOCTYPE map>"}) {
            const std::string outcome = exerciseReaders(
                R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">)" +
                prolog + "<group/></map>");
            QVERIFY2(outcome.find("MAP: line 1: the XML is malformed") != std::string::npos, outcome.c_str());
        }
    }

    void aFarChunkOfAFiniteMapIsSavedAsAChunk()
    {
        const std::string map =
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">)"
            R"(<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1"/><layer><data encoding="csv">)"
            R"(<chunk x="200000" y="100000" width="1" height="1">1</chunk></data></layer></map>)";
        QCOMPARE(exerciseReaders(map).c_str(), "ok");
    }

    void aSeedCutShortIsRefused()
    {
        for (const char* name : {"unknown-parts.tmx", "unknown-parts.tmj"}) {
            const std::string bytes = bytesOf(projectFile("tests/maps/formats") / name);
            for (size_t length = 0; length + 1 < bytes.size(); length += 7) {
                const std::string outcome = exerciseReaders(bytes.substr(0, length));
                QVERIFY2(outcome.starts_with("refused: ") && outcome.find("MAP: line ") != std::string::npos,
                         outcome.c_str());
            }
        }
    }
};

TILEWELD_TEST(ReplayTest)
#include "ReplayTest.moc"
