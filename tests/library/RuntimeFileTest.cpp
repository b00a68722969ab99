#include "tileweld/runtime/RuntimeFile.h"
#include "tests/library/WorldChecks.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/WorldReading.h"

#include <nlohmann/json.hpp>
#include <random>

using namespace tileweld;
using namespace tileweld::test;

class RuntimeFileTest : public QObject {
    Q_OBJECT

    /// As if it were written beside the map.
    static std::string exported(const std::filesystem::path& file, const Overrides& flags = {})
    {
        return writeRuntimeFile(preparedMap(readMapOrWorld(file, {}), flags, [](const Message&) {}), file);
    }

    /// All that a game can learn, while it digs.
    static QStringList transcriptOf(World world)
    {
        QStringList lines;
        const auto note = [&](const std::string& text, const std::vector<Vector>& points,
                              const std::vector<PropertyInfo>& properties = {}) {
            lines.append(QString::fromStdString(text) + ' ' + textOf(points));
            for (const PropertyInfo& each : properties) {
                lines.append(QString::fromStdString(each.name + '=' + each.text + '/' +
                                                    std::to_string(int(each.kind))));
            }
        };
        const auto update = [&] {
            const OutlineChanges changes = world.update();
            for (const Outline& outline : changes.added) {
                note(outline.group + std::to_string(int(outline.kind)) + (outline.isSensor ? "?" : ""),
                     outline.points);
            }
            for (const CellArea& area : changes.redrawn) {
                for (const DrawnTile& drawn : world.tilesIn(area)) {
                    note(std::to_string(drawn.tile), {drawn.topLeft});
                }
            }
        };
        for (const LevelInfo& level : world.levels()) {
            note(level.name, {level.bounds.topLeft, level.bounds.bottomRight}, level.properties);
        }
        for (const ObjectInfo& object : world.objects()) {
            note(object.name + object.className + object.layer + object.body, {object.position, object.size},
                 object.properties);
        }
        update();
        const auto [first, last] = world.bounds();
        for (int blow = 1; blow < 6; ++blow) {
            const double x = std::lerp(first.x, last.x, blow / 6.0);
            const std::optional<RayContact> contact = world.castRay({x, first.y - 99}, {x, last.y});
            if (const auto source = contact ? world.sourceOf(*contact) : std::nullopt;
                source && source->layer >= 0) {
                const TileInfo tile = world.tileInfo(source->layer, source->tile);
                note(source->material + tile.className + tile.image,
                     {tile.imagePart.topLeft, {source->friction.value_or(-1)}}, tile.properties);
                world.setTile(source->layer, source->cell, 0);
                update();
            }
        }
        return lines;
    }

    /// Returns how many of them open.
    static int compareAllIn(const std::filesystem::path& folder)
    {
        int count = 0;
        walkFolders({folder}, diskFiles(), [&](const std::filesystem::path& file) {
            QStringList expected;
            if (!std::ranges::count(std::array{".tmx", ".tmj", ".ldtk", ".world"},
                                    toUtf8(file.extension())) ||
                errorOf([&] { expected = transcriptOf(World(file)); }) != "no error") {
                return;
            }
            ++count;
            const QStringList actual = transcriptOf(World::fromMemory(exported(file), {}, toUtf8(file)));
            const auto [ours, theirs] = std::ranges::mismatch(actual, expected);
            QVERIFY2(actual == expected, qPrintable(QString::fromStdString(toUtf8(file)) + ": " +
                                                    actual.value(ours - actual.begin()).left(99) + " for " +
                                                    expected.value(theirs - expected.begin()).left(99)));
        });
        return count;
    }

private slots:
    void aGameCannotTellItFromTheEditorsFiles()
    {
        QVERIFY(compareAllIn(projectFile("tests/maps")) > 50);
        QVERIFY(compareAllIn(projectFile("resources/samples")) > 9);
    }

    void norOnRealGames()
    {
        SKIP_WITHOUT_SHARED_MAPS()
        QVERIFY(compareAllIn(sharedMapFile("real")) + compareAllIn(sharedMapFile("worlds")) +
                    compareAllIn(sharedMapFile("rules")) >
                60);
    }

    void flagsTravelAndOptionsStillApply()
    {
        const std::filesystem::path file = projectFile("resources/samples/moss-caves/moss-caves.ldtk");
        const std::string bytes = exported(file, {.groups = {{"value:rock", "stone"}}});
        QCOMPARE(transcriptOf(World::fromMemory(
                     bytes, {.level = "Grotto", .border = true, .ignoredLayers = {"water"}}, toUtf8(file))),
                 transcriptOf(World(file, {.level = "Grotto",
                                           .border = true,
                                           .ignoredLayers = {"water"},
                                           .layerGroups = {{"value:rock", "stone"}}})));
    }

    void version1StaysReadable()
    {
        const std::string text = R"({"version": 1, "format": "tileweld-runtime", "levels": [{"name": "yard",
            "grid": {"orientation": "orthogonal", "width": 4, "height": 1, "tileWidth": 8, "tileHeight": 8},
            "tilesets": [{"firstTile": 1}], "rules": [{"selects": "class", "name": "rock", "collides": true}],
            "layers": [{"kind": "tiles", "name": "Ground", "parallax": [1, 1], "cells": [[1, 0, 2, 1]]}]}],
            "tilesets": [{"tileWidth": 8, "tileHeight": 8, "tiles": [{"class": "rock"}]}]})";
        QCOMPARE(textOf(World::fromMemory("\xEF\xBB\xBF" + text + "\r\n").regions().at(0).outer),
                 "8,0 24,0 24,8 8,8");
        const auto changed = [&](const char* from, const char* to) {
            return World::fromMemory(QByteArray::fromStdString(text).replace(from, to).toStdString(), {},
                                     "yard.tileweld");
        };
        VERIFY_REFUSED(changed("\"version\": 1", "\"version\": 2"), "a later release");
        VERIFY_REFUSED(changed("4,", "\"4\","), "yard.tileweld: levels[0].grid.width: it must be a number");
        VERIFY_REFUSED(changed("0, 2, 1", "0, 2"), "levels[0].layers[0].cells[0]: it has too few numbers");
        VERIFY_REFUSED(changed("0, 2, 1", "0, 9000000, 1"), "the limit is");
        VERIFY_REFUSED(changed("}]}]}", "}]"), "cut short");
        VERIFY_REFUSED(changed("\"levels\"", R"("classes": [[{"name": "A", "isClass": true,
            "members": [{"name": "a", "type": "class", "class": "A"}]}]], "levels")"),
                       "the limit is 256");
    }

    void aDamagedFileIsAnErrorAndNoCrash()
    {
        using Json = nlohmann::json;
        const Json damage = Json::parse(
            R"([0, -1, 1, 3, 5, 2147483647, -2147483648, 1e300, 0.5, "", "tiles", "objects", [], {}, null, true])");
        std::mt19937 random(1);
        int refused = 0;
        for (const char* name : {"formats/rules.ldtk", "entities/hall.tmx", "formats/everything.tmx"}) {
            const Json sound = Json::parse(exported(projectFile("tests/maps/") / name));
            for (unsigned attempt = 0; attempt < scaledByEffort(150); ++attempt) {
                Json file = sound;
                Json* part = &file;
                do {
                    part = &*std::next(part->begin(), static_cast<int>(random() % part->size()));
                } while (part->is_structured() && !part->empty() && random() % 12 != 0);
                *part = damage[random() % damage.size()];
                refused +=
                    errorOf([&] { transcriptOf(World::fromMemory(file.dump())); }) != "no error" ? 1 : 0;
            }
        }
        QVERIFY(refused > 0);
    }
};

TILEWELD_TEST(RuntimeFileTest)
#include "RuntimeFileTest.moc"
