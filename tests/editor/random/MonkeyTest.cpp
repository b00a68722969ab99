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

    static constexpr int actionsPerSeed = 500;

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

    static std::string mapOfSeed(unsigned seed)
    {
        if (seed % 3 == 2) {
            return "resources/samples/moss-caves/moss-caves.ldtk";
        }
        const std::string folder = seed % 2 == 0 ? "resources/samples" : "tests/maps/cases";
        const QStringList maps = QDir(projectFile(folder)).entryList({"*.tmx"}, QDir::Files, QDir::Name);
        return folder + '/' + maps[seed / 2 % maps.size()].toStdString();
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

        RandomUser user(window, seed, RandomUser::Reach::Everything);
        for (int action = 1; action <= actionsPerSeed; ++action) {
            if (window.editor().document() == nullptr && action % 5 == 1) {
                window.open(mapOfSeed(seed));
            }
            user.act();
            if (action % 20 == 0 && window.editor().document() != nullptr) {
                window.settle();
                QVERIFY2(equalsMergeFromScratch(window.document()),
                         qPrintable(QString("action %1").arg(action)));
            }
        }
    }
};

TILEWELD_TEST(MonkeyTest)
#include "MonkeyTest.moc"
