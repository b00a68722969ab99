#include "tests/engines/EngineRun.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

#include <yaml-cpp/yaml.h>

using namespace tileweld;
using namespace tileweld::test;

/// Unity, Defold and Godot 4 cannot be run here, so their files are held against what each documents.
class DocumentedEnginesTest : public QObject {
    Q_OBJECT

    static QString textOf(const Level& level, const ExportOptions& options)
    {
        return QString::fromStdString(exportCollision(level.map, level.outlines, options).bytes);
    }

    static QList<QRegularExpressionMatch> matchesIn(const QString& text, const QString& pattern)
    {
        QList<QRegularExpressionMatch> matches;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
            matches << match;
        }
        return matches;
    }

    /// `polygons` are as written, with y up.
    static bool coverWhatIsHit(const Level& level, const PolygonSet& polygons, const ExportOptions& options)
    {
        return std::ranges::all_of(queriesFor(level, 1.1, exportGeometry(level.map, level.outlines, options)),
                                   [&](const PointQuery& query) {
                                       bool isInside = false;
                                       for (const Polygon polygon : polygons) {
                                           isInside =
                                               isInside || contains(polygon, {query.point.x, -query.point.y});
                                       }
                                       return isInside == (query.categories != 0);
                                   });
    }

    struct PrefabObject {
        std::string type;
        YAML::Node fields;
    };

    using FileId = std::int64_t;
    using Prefab = std::map<FileId, PrefabObject>;

    /// Unity declares its tag handle once for all documents, which YAML itself does not allow.
    static Prefab prefabOf(const Level& level)
    {
        const std::map<std::string, int> classIds{{"GameObject", 1},      {"Transform", 4},
                                                  {"Rigidbody2D", 50},    {"PolygonCollider2D", 60},
                                                  {"EdgeCollider2D", 68}, {"PlatformEffector2D", 251}};
        QStringList documents = textOf(level, {.format = "unity", .pixelsPerUnit = 16}).split("\n--- ");
        const QString directives = documents.takeFirst();
        Prefab objects;
        for (const QString& document : documents) {
            const YAML::Node root = YAML::Load((directives + "\n--- " + document).toStdString());
            const auto type = root.begin()->first.as<std::string>();
            const FileId id = document.section('\n', 0, 0).section('&', 1).toLongLong();
            if (root.Tag() != "tag:unity3d.com,2011:" + std::to_string(classIds.at(type)) ||
                !objects.emplace(id, PrefabObject{type, root[type]}).second) {
                throw std::runtime_error("a wrong class or a repeated id in " + type);
            }
        }
        return objects;
    }

    /// Of a game object and each of its components.
    static std::set<FileId> idsOf(const std::string& name, const Prefab& prefab)
    {
        std::set<FileId> ids;
        for (const auto& [id, object] : prefab) {
            if (object.fields["m_Name"].as<std::string>("") == name) {
                ids.insert(id);
                for (const YAML::Node& entry : object.fields["m_Component"]) {
                    ids.insert(entry["component"]["fileID"].as<FileId>());
                }
            }
        }
        return ids;
    }

    static std::vector<Point> unityPath(const YAML::Node& path, const YAML::Node& origin)
    {
        std::vector<Point> points;
        for (const YAML::Node& point : path) {
            points.push_back(toLattice((Vec2{point["x"].as<double>(), point["y"].as<double>()} +
                                        Vec2{origin["x"].as<double>(), origin["y"].as<double>()}) *
                                       16));
        }
        return points;
    }

    static bool lists(const YAML::Node& list, const char* key, FileId id)
    {
        return std::count_if(list.begin(), list.end(), [&](const YAML::Node& entry) {
                   return (key != nullptr ? entry[key] : entry)["fileID"].as<FileId>() == id;
               }) == 1;
    }

    /// Protobuf's adjacent strings with octal escapes.
    static QString unescaped(const QString& strings)
    {
        QByteArray bytes;
        for (const QRegularExpressionMatch& part : matchesIn(strings, "\"([^\"\n]*)\"")) {
            for (const QRegularExpressionMatch& letter :
                 matchesIn(part.captured(1), R"(\\([0-3][0-7]{2})|[ -\[\]-~])")) {
                bytes += letter.hasCaptured(1) ? static_cast<char>(letter.captured(1).toInt(nullptr, 8))
                                               : letter.captured().at(0).toLatin1();
            }
        }
        return QString::fromUtf8(bytes);
    }

    static QStringList defoldComponents(const Level& level, PieceShape shape)
    {
        QStringList components;
        for (const QRegularExpressionMatch& match :
             matchesIn(textOf(level, {.file = "level.go", .shape = shape}),
                       "embedded_components {\n  id: \"\\w+\"\n  type: \"collisionobject\"\n  data:((?:\n  "
                       "\".*\")++)\n}")) {
            components << unescaped(match.captured(1));
        }
        return components;
    }

    static void addDefoldShapes(const QString& component, PolygonSet& polygons)
    {
        std::vector<double> data;
        for (const QRegularExpressionMatch& number : matchesIn(component, R"(data: (\S+))")) {
            data.push_back(number.captured(1).toDouble());
        }
        for (const QRegularExpressionMatch& shape : matchesIn(
                 component, R"(shapes { shape_type: TYPE_(HULL|BOX) position { x: (\S+) y: (\S+) z: 0 } )"
                            R"(rotation { x: 0 y: 0 z: (\S+) w: (\S+) } index: (\d+) count: (\d+) })")) {
            const Vec2 position{shape.captured(2).toDouble(), shape.captured(3).toDouble()};
            const std::size_t first = shape.captured(6).toUInt();
            std::vector<Point> ring;
            for (std::size_t at = first; at < first + shape.captured(7).toUInt(); at += 3) {
                ring.push_back(toLattice(position + Vec2{data.at(at), data.at(at + 1)}));
            }
            if (shape.captured(1) == "BOX") {
                const double turn =
                    2 * std::atan2(shape.captured(4).toDouble(), shape.captured(5).toDouble());
                const Vec2 along = Vec2{std::cos(turn), std::sin(turn)} * data.at(first);
                const Vec2 across = Vec2{-std::sin(turn), std::cos(turn)} * data.at(first + 1);
                ring = {toLattice(position - along - across), toLattice(position + along - across),
                        toLattice(position + along + across), toLattice(position - along + across)};
            }
            polygons.addPolygon(ring);
        }
    }

private slots:
    void unityObjectsReferToEachOtherAndCoverTheLevel()
    {
        for (const Level& level : manyLevels()) {
            const Prefab prefab = prefabOf(level);
            PolygonSet polygons;
            int roots = 0;
            for (const auto& [id, object] : prefab) {
                if (object.type == "GameObject") {
                    for (const YAML::Node& entry : object.fields["m_Component"]) {
                        const YAML::Node part = prefab.at(entry["component"]["fileID"].as<FileId>()).fields;
                        QCOMPARE(part["m_GameObject"]["fileID"].as<FileId>(), id);
                    }
                    continue;
                }
                const YAML::Node owner =
                    prefab.at(object.fields["m_GameObject"]["fileID"].as<FileId>()).fields;
                QVERIFY(lists(owner["m_Component"], "component", id));
                if (object.type == "Transform") {
                    const FileId father = object.fields["m_Father"]["fileID"].as<FileId>();
                    roots += father == 0 ? 1 : 0;
                    QVERIFY(father == 0 || lists(prefab.at(father).fields["m_Children"], nullptr, id));
                } else if (object.type == "PolygonCollider2D") {
                    const YAML::Node transform =
                        prefab.at(owner["m_Component"][0]["component"]["fileID"].as<FileId>()).fields;
                    for (const YAML::Node& path : object.fields["m_Points"]["m_Paths"]) {
                        const std::vector<Point> ring = unityPath(path, transform["m_LocalPosition"]);
                        doubledArea(ring) > 0 ? polygons.addPolygon(ring) : polygons.addHole(ring);
                    }
                }
            }
            QCOMPARE(roots, 1);
            QVERIFY2(coverWhatIsHit(level, polygons, {.format = "unity"}), level.name.c_str());
        }
    }

    void unityHasTriggersLayersAndEffectors()
    {
        const Prefab prefab = prefabOf(playground());
        QStringList found;
        for (const auto& [id, object] : prefab) {
            if (object.type.ends_with("2D")) {
                const YAML::Node owner =
                    prefab.at(object.fields["m_GameObject"]["fileID"].as<FileId>()).fields;
                std::string text =
                    owner["m_Name"].Scalar() + ' ' + owner["m_Layer"].Scalar() + ' ' + object.type;
                for (const char* flag : {"m_IsTrigger", "m_UsedByEffector", "m_UseOneWay"}) {
                    text += object.fields[flag].as<int>(0) == 1 ? ' ' + std::string(flag) : "";
                }
                found << QString::fromStdString(text);
            }
        }
        found.removeDuplicates();
        found.sort();
        QCOMPARE(found, (QStringList{"solid 0 EdgeCollider2D", "solid 0 PolygonCollider2D",
                                     "solid one-way 0 EdgeCollider2D m_UsedByEffector",
                                     "solid one-way 0 PlatformEffector2D m_UseOneWay",
                                     "water_3 22 PolygonCollider2D m_IsTrigger"}));
    }

    void unityIdsSurviveAnotherPolygon()
    {
        const auto prefabCalled = [](const std::string& name) {
            return prefabOf({name, readMap(projectFile("tests/maps/faults/unity-ids/" + name)).map});
        };
        const Prefab before = prefabCalled("unity-before.tmx");
        const Prefab after = prefabCalled("unity-after.tmx");
        QVERIFY(after.size() > before.size());
        for (const auto& [id, object] : before) {
            QCOMPARE(after.at(id).type, object.type);
            QVERIFY(id == 1000 || after.at(id).fields["m_Name"].as<std::string>("") ==
                                      object.fields["m_Name"].as<std::string>(""));
        }
    }

    void unityHasObjectsWithTheirData()
    {
        const Prefab prefab = prefabOf(furnishedLevel());
        const auto typesIn = [&](const std::string& name) {
            std::set<std::string> types;
            for (const FileId id : idsOf(name, prefab)) {
                types.insert(prefab.at(id).type);
            }
            return types;
        };
        QCOMPARE(typesIn("lift"),
                 (std::set<std::string>{"GameObject", "Transform", "Rigidbody2D", "PolygonCollider2D"}));
        QCOMPARE(typesIn("doorB"), (std::set<std::string>{"GameObject", "Transform", "PolygonCollider2D"}));
        QStringList targets;
        for (const auto& [id, object] : prefab) {
            const auto data = QJsonDocument::fromJson(object.fields["m_Name"].as<std::string>("").c_str());
            targets << data["properties"]["target"].toString();
        }
        QVERIFY(targets.contains("cave") && targets.contains("town"));
    }

    void defoldsEditorGetsOnlyBoxesAndNoEmptyObject()
    {
        for (const char* file : {"level.collisionobject", "level.go", "level.collection"}) {
            for (const Level& level : {sampleLevel(), furnishedLevel()}) {
                const QString text = textOf(level, {.file = file});
                QVERIFY(text.contains("TYPE_BOX") && !text.contains("TYPE_HULL"));
            }
            const QString empty = textOf({"empty", mapWithTiles({})}, {.file = file});
            QCOMPARE(empty.count("TYPE_BOX"), empty.count("COLLISION_OBJECT_TYPE"));
        }
        const QString collection = textOf(furnishedLevel(), {.file = "level.collection"});
        QCOMPARE(collection.count("TYPE_TRIGGER"), 2);
        QCOMPARE(collection.count("TYPE_KINEMATIC"), 1);
    }

    void defoldShapesAreSmallConvexAndCoverTheLevel()
    {
        const QRegularExpression requiredFields(
            "^type: COLLISION_OBJECT_TYPE_(STATIC|TRIGGER)\nmass: 0.0\nfriction: \\S+\nrestitution: \\S+\n"
            "group: \"[^\"]+\"\nmask: \"default\"\nembedded_collision_shape {\n");
        for (const Level& level : manyLevels()) {
            for (const PieceShape shape : {PieceShape::Convex, PieceShape::Rects}) {
                PolygonSet polygons;
                for (const QString& component : defoldComponents(level, shape)) {
                    QVERIFY(component.contains(requiredFields));
                    addDefoldShapes(component, polygons);
                }
                for (const Polygon polygon : polygons) {
                    QVERIFY(polygon.outer().size() <= 8);
                    for (std::size_t index = 0; index < polygon.outer().size(); ++index) {
                        const auto [before, at, after] = cornerOf(polygon.outer(), index);
                        QVERIFY(orientation(before, at, after) > 0);
                    }
                }
                QVERIFY2(coverWhatIsHit(level, polygons, {.format = "defold", .shape = shape}),
                         level.name.c_str());
            }
        }
    }

    void aDefoldCollisionObjectHoldsWhatBlocksAndWarnsOfTheRest()
    {
        const Level level = playground();
        const ExportResult result =
            exportCollision(level.map, level.outlines, {.file = "level.collisionobject"});
        QCOMPARE(QString::fromStdString(result.bytes).section('\n', 1),
                 defoldComponents(level, PieceShape::Rects).front());
        QCOMPARE(result.warnings.size(), 3U);
        QCOMPARE(result.warnings.back().place, "group \"water\"");
    }

    void godot4IsTheGodot3SceneInItsOwnSpelling()
    {
        for (const Level& level : {sampleLevel(), playground(), hostileNames()}) {
            QString scene = textOf(level, {.format = "godot3"});
            scene.replace(" format=2]", " format=3]").replace("PoolVector2Array(", "PackedVector2Array(");
            scene.replace("Position2D", "Marker2D").remove(QRegularExpression(R"(__meta__ = (.*,\n)*.*\n)"));
            QString fourth = textOf(level, {.file = "level.tscn"});
            fourth.replace(QRegularExpression("\"[A-Z][a-z]+_(\\d+)\""), "\\1");
            QCOMPARE(fourth.remove(QRegularExpression(R"(metadata/(.*,\n)*.*\n)")), scene);
        }
    }

    void aGodot4SceneHoldsEachTileAndOccluders()
    {
        const Level level = furnishedLevel();
        const QString scene = textOf(level, {.file = level.map.path.parent_path() / "scenes/level.tscn",
                                             .name = "Cave",
                                             .tiles = true,
                                             .occluders = true});
        QVERIFY(scene.contains(R"([node name="Cave" type="Node2D"])"));
        QVERIFY(scene.contains(R"(path="../t.png")"));
        QVERIFY(scene.contains(R"(metadata/properties = {"collides": true, "target": "town"})"));
        QCOMPARE(scene.count("AnimatableBody2D"), 1);
        QCOMPARE(scene.count("Sprite2D"), 1);
        QCOMPARE(scene.count("LightOccluder2D"), 2);

        // After the version, each cell is x, y, source, column, row and alternative, of two bytes each.
        const QStringList bytes = matchesIn(scene, "PackedByteArray.(.*).").at(0).captured(1).split(", ");
        QCOMPARE(bytes.size(), 2 + 8 * 12);
        QCOMPARE(bytes.mid(2 + 2 * 12, 12).join(""), "202000100000");
        for (const QRegularExpressionMatch& use : matchesIn(scene, "Resource.(\"\\w+\")")) {
            QVERIFY(scene.left(use.capturedStart()).contains(" id=" + use.captured(1)));
        }
    }

    void namesStayText()
    {
        const Level level = hostileNames();
        const Prefab prefab = prefabOf(level);
        QCOMPARE(idsOf(level.map.path.stem().string(), prefab).size(), 2U);
        for (const GroupOutline& group : level.outlines) {
            QCOMPARE(idsOf(group.name, prefab).size(), 3U);
        }

        QString inDefold;
        for (const QString& component : defoldComponents(level, PieceShape::Convex)) {
            inDefold += unescaped(matchesIn(component, "group: .*").front().captured());
        }
        QCOMPARE(inDefold.toUtf8(), namesRunTogether(level));
    }
};

TILEWELD_TEST(DocumentedEnginesTest)
#include "DocumentedEnginesTest.moc"
