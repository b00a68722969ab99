#include "tests/library/WorldChecks.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Files.h"
#include "tileweld/base/Text.h"

#include <thread>

using namespace tileweld;
using namespace tileweld::test;

class LoadingTest : public QObject {
    Q_OBJECT

    /// The samples, as a game's archive would hold them under "data".
    static FileSystem archive()
    {
        const auto onDisk = [thread = std::this_thread::get_id()](const std::string& path) {
            if (std::this_thread::get_id() != thread) {
                throw std::logic_error("called on another thread");
            }
            return path.starts_with("data") ? projectFile("resources/samples" + path.substr(4))
                                            : std::filesystem::path();
        };
        return {[=](const std::string& path) {
                    return is_regular_file(onDisk(path)) ? std::optional(diskFiles().read(onDisk(path)))
                                                         : std::nullopt;
                },
                [=](const std::string& folder) {
                    std::vector<std::string> names;
                    for (const std::filesystem::path& entry : diskFiles().list(onDisk(folder))) {
                        names.push_back(toUtf8(entry.filename()));
                    }
                    return names;
                }};
    }

    static QStringList ringsOf(const World& world)
    {
        QStringList rings;
        for (const Region& region : world.regions()) {
            rings.append(QString::fromStdString(region.group) + ' ' + textOf(region.outer));
        }
        return rings;
    }

private slots:
    void theGamesFilesServeAsTheDiskDoes()
    {
        for (const std::string name :
             {"platformer.tmx", "hollow-hill/hollow-hill.world", "moss-caves/moss-caves.ldtk"}) {
            const World fromDisk(projectFile("resources/samples/" + name));
            const World fromGame("data/" + name, {.files = archive()});
            QCOMPARE(ringsOf(fromGame), ringsOf(fromDisk));
            QVERIFY(fromGame.warnings().empty());
            // The classes of Hollow Hill's doors come from a project that has to be found.
            QVERIFY(std::ranges::equal(fromGame.objects(), fromDisk.objects(),
                                       [](const ObjectInfo& one, const ObjectInfo& other) {
                                           return one.properties.size() == other.properties.size();
                                       }));
        }
        VERIFY_REFUSED(World("data/absent.tmx", {.files = archive()}),
                       "data/absent.tmx: there is no such file");
        VERIFY_REFUSED(World("data/platformer.tmx", {.files = {archive().read}}), "both functions");
    }

    void aSchemeStaysOnEveryPath()
    {
        const auto inArchive = [](const std::string& path) {
            return path.starts_with("res://") ? "data/" + path.substr(6) : "";
        };
        const FileSystem files{[&](const std::string& path) { return archive().read(inArchive(path)); },
                               [&](const std::string& folder) { return archive().list(inArchive(folder)); }};
        QCOMPARE(ringsOf(World("res://hollow-hill/gate.tmx", {.files = files})),
                 ringsOf(World(projectFile("resources/samples/hollow-hill/gate.tmx"))));
    }

    void memoryNeverFallsBackOnTheDisk()
    {
        const std::filesystem::path sample = projectFile("resources/samples/platformer.tmx");
        const std::string bytes = diskFiles().read(sample);
        VERIFY_REFUSED(World::fromMemory(bytes, {}, toUtf8(sample)), "meadow.tsx");
        QCOMPARE(ringsOf(World::fromMemory(bytes, {.files = archive()}, "data/new.tmx")),
                 ringsOf(World(sample)));
        const std::filesystem::path block = projectFile("tests/maps/cases/block.tmx");
        QCOMPARE(ringsOf(World::fromMemory(diskFiles().read(block))), ringsOf(World(block)));
        VERIFY_REFUSED(World::fromMemory(""), "memory: line 1: the file is empty");
    }

    void aPlanNeedsNoFile()
    {
        QCOMPARE(ringsOf(World::fromPlan(planOf({".4", "13"}))),
                 (QStringList{"ice 16,16 32,16 32,32 16,32", "solid 32,0 32,16 16,16",
                              "solid 0,16 16,16 16,32 0,32"}));
        World endless = World::fromPlan({.tiles = {{squareTile()}, {}}, .layers = {{"Ladders"}}});
        endless.setTile(0, {-1000, 5}, 1);
        endless.setTile(0, {-999, 5}, 2);
        endless.update();
        QVERIFY(endless.findPath({-15976, 88}, {-15900, 88}, 4).empty());
        endless.setTile(0, {-990, 5}, 2);
        endless.update();
        QCOMPARE(endless.findPath({-15976, 88}, {-15900, 88}, 4).size(), 2U);
        QVERIFY(endless.hitsPoint({-15999, 81}));
        QCOMPARE(textOf({endless.bounds().topLeft}), "-16000,80");
    }

    void aBadPlanIsRefused()
    {
        VERIFY_REFUSED(World::fromPlan(planOf({"15"})), R"(layer "Ground": the plan has no tile 5)");
        VERIFY_REFUSED(World::fromPlan(planOf({"11", "1"})), "it has 3 cells");
        VERIFY_REFUSED(World::fromPlan({.tileWidth = 0}), "at least 1 px");
        VERIFY_REFUSED(World::fromPlan({.width = INT_MAX, .height = 1}), "the limit is");
        VERIFY_REFUSED(World::fromPlan({.tiles = {{}, {{{{0, 0}, {1, 1}}}}}}),
                       "tile 2: a polygon needs three points");
        VERIFY_REFUSED(World::fromPlan({.tiles = {{{{{0, 0}, {1, 1}, {NAN, 0}}}}}}), "the limit is");
    }

    void namesakesGoByTheirPaths()
    {
        const FileSystem files{
            [](const std::string& path) {
                return path.ends_with("/room.tmx")
                           ? std::optional(diskFiles().read(projectFile("tests/maps/cases/block.tmx")))
                           : std::nullopt;
            },
            [](const std::string&) { return std::vector<std::string>(); }};
        World world =
            World::fromMemory(R"({"type": "world", "maps": [{"fileName": "a/room.tmx", "x": 0, "y": 0},
            {"fileName": "b/room.tmx", "x": 48, "y": 0}]})",
                              {.files = files}, "game.world");
        world.dropLevel("b/room.tmx");
        world.update();
        QCOMPARE(ringsOf(world), QStringList{"solid 0,0 48,0 48,32 0,32"});
    }

    void levelsWeldAsTheyComeAndKeepTheirEdits()
    {
        const std::filesystem::path file = projectFile("resources/samples/moss-caves/moss-caves.ldtk");
        World whole(file);
        World world(file, {.startsEmpty = true});
        QVERIFY(world.update().added.empty() && !world.levels().at(1).isAdded);
        QCOMPARE(textOf({world.bounds().bottomRight, world.levels().at(1).bounds.topLeft}), "1024,288 512,0");
        world.addLevel("Entrance");
        world.update();
        QCOMPARE(ringsOf(world), ringsOf(World(file, {.level = "Entrance"})));
        world.addLevel("Grotto");
        world.update();
        QCOMPARE(ringsOf(world), ringsOf(whole));

        for (World* each : {&world, &whole}) {
            each->setTile(each->findLayer("rock", "Grotto"), {0, 17}, 0);
        }
        world.dropLevel("Grotto");
        world.update();
        QVERIFY(!world.hitsPoint({600, 280}));
        world.addLevel("Grotto");
        world.update();
        whole.update();
        QVERIFY(world.hitsPoint({600, 280}) && !world.hitsPoint({520, 280}));
        QCOMPARE(ringsOf(world), ringsOf(whole));
        VERIFY_REFUSED(world.findLayer("rock", "Moon"), R"(the levels are "Entrance", "Grotto")");
    }
};

TILEWELD_TEST(LoadingTest)
#include "LoadingTest.moc"
