#include "editor/features/files/Opening.h"
#include "editor/features/files/Saving.h"
#include "editor/session/LiveCollision.h"
#include "tests/editor/random/RandomUser.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Error.h"

#include <QDir>
#include <QScopeGuard>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Each seed is one run of the editor. TILEWELD_MONKEY_SEED is the first, and the effort sets how many
/// follow.
class MonkeyTest : public QObject {
    Q_OBJECT

    static constexpr int actionsPerSeed = 400;

    static bool equalsMergeFromScratch(const Document& document)
    {
        const LiveCollision& live = document.collision();
        Map own = live.map();
        own.levels.clear(); // In a world, its neighbours weld with it.
        try {
            return own == document.map() &&
                   traceOutlines(merge(live.map())) == traceOutlines(live.current()) &&
                   live.error().isEmpty();
        } catch (const Error&) {
            return !live.error().isEmpty();
        }
    }

    /// True too if the save is called off, the map cannot be merged, or it is in a project that was opened by
    /// hand.
    static bool collidesAsItsSavedFile(EditorFixture& window)
    {
        Document& document = window.document();
        if (document.filePath().empty() || !save(window.editor(), document) ||
            !document.collision().error().isEmpty()) {
            return true;
        }
        const Map saved = readMap(document.filePath(), {.level = document.map().level}).map;
        const auto typesOf = [](const Map& map) {
            return map.typesFile() != nullptr ? map.typesFile()->path : "";
        };
        return typesOf(saved) != typesOf(document.map()) ||
               traceOutlines(merge(saved)) == traceOutlines(merge(document.map()));
    }

    struct Scene {
        const char* folder;
        QString file;
        QStringList favourites;
    };

    static Scene sceneOf(unsigned seed)
    {
        const auto anyMapIn = [seed](const char* folder) {
            const QStringList maps = QDir(projectFile(folder)).entryList({"*.tmx"}, QDir::Files, QDir::Name);
            return Scene{folder, maps[seed / 5 % maps.size()]};
        };
        const std::array<Scene, 5> scenes{
            {{"resources/samples",
              "hollow-hill/hollow-hill.world",
              {"world.", "edit.classes", "template.", "find.", "reach.", "tool.route", "tool.world",
               "dock.project", "dock.character", "dock.collision"}},
             {"resources/samples",
              "moss-caves/moss-caves.ldtk",
              {"ldtk.rules", "ldtk.findRule", "edit.classes", "world.newLevel", "world.re", "tool.entity",
               "layer.new-", "dock.palette", "dock.properties", "edit.undo"}},
             {"tests/maps/automap",
              "sketch.tmx",
              {"automap.", "dock.automapping", "navigation.", "tool.path", "file.exportAs",
               "dock.collision"}},
             anyMapIn("resources/samples"),
             anyMapIn("tests/maps/cases")}};
        return scenes[seed % scenes.size()];
    }

private slots:
    void nothingCrashesAndTheCollisionStaysRight_data()
    {
        QTest::addColumn<unsigned>("seed");
        const unsigned first = qEnvironmentVariableIntValue("TILEWELD_MONKEY_SEED");
        for (unsigned seed = first; seed < first + scaledByEffort(3); ++seed) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }

    void nothingCrashesAndTheCollisionStaysRight()
    {
        QFETCH(const unsigned, seed);
        EditorFixture window;
        window.window().resize(900, 560); // Drawing is most of the cost.
        // Whatever is written to a default place lands in the scratch folder.
        const auto restore = qScopeGuard([home = qgetenv("HOME"), folder = QDir::currentPath()] {
            qputenv("HOME", home);
            QDir::setCurrent(folder);
        });
        qputenv("HOME", window.scratchFile("").string().c_str());
        QDir::setCurrent(QDir(window.scratchFile("")).path());

        const Scene scene = sceneOf(seed);
        std::filesystem::copy(projectFile(scene.folder), window.scratchFile(""),
                              std::filesystem::copy_options::recursive);
        RandomUser user(window, seed, RandomUser::Reach::Everything, scene.favourites);
        for (int action = 1; action <= actionsPerSeed; ++action) {
            if (action % (window.editor().document() == nullptr ? 5 : 50) == 1) {
                openFile(window.editor(), window.scratchFile(scene.file.toStdString()));
            }
            user.act();
            if (action % 20 == 0 && window.editor().document() != nullptr) {
                window.settle();
                QVERIFY2(equalsMergeFromScratch(window.document()),
                         qPrintable(QString("action %1").arg(action)));
                QVERIFY(action < actionsPerSeed || collidesAsItsSavedFile(window));
            }
        }
    }
};

TILEWELD_TEST(MonkeyTest)
#include "MonkeyTest.moc"
