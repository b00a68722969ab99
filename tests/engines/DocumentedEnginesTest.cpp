#include "tests/engines/EngineRun.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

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

    /// By file id. Unity declares its tag handle once for all documents, which YAML itself does not allow.
    static std::map<int, PrefabObject> prefabOf(const Level& level)
    {
        const std::map<std::string, int> classIds{{"GameObject", 1},
                                                  {"Transform", 4},
                                                  {"PolygonCollider2D", 60},
                                                  {"EdgeCollider2D", 68},
                                                  {"PlatformEffector2D", 251}};
        QStringList documents = textOf(level, {.format = "unity", .pixelsPerUnit = 16}).split("\n--- ");
        const QString directives = documents.takeFirst();
        std::map<int, PrefabObject> objects;
        for (const QString& document : documents) {
            const YAML::Node root = YAML::Load((directives + "\n--- " + document).toStdString());
            const auto type = root.begin()->first.as<std::string>();
            const int id = document.section('\n', 0, 0).section('&', 1).toInt();
            if (root.Tag() != "tag:unity3d.com,2011:" + std::to_string(classIds.at(type)) ||
                !objects.emplace(id, PrefabObject{type, root[type]}).second) {
                throw std::runtime_error("a wrong class or a repeated id in " + type);
            }
        }
        return objects;
    }

    static std::vector<Point> unityPath(const YAML::Node& path)
    {
        std::vector<Point> points;
        for (const YAML::Node& point : path) {
            points.push_back(toLattice(Vec2{point["x"].as<double>(), point["y"].as<double>()} * 16));
        }
        return points;
    }

    static bool lists(const YAML::Node& list, const char* key, int id)
    {
        return std::count_if(list.begin(), list.end(), [&](const YAML::Node& entry) {
                   return (key != nullptr ? entry[key] : entry)["fileID"].as<int>() == id;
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
                            R"(rotation { x: 0 y: 0 z: 0 w: 1 } index: (\d+) count: (\d+) })")) {
            const Vec2 position{shape.captured(2).toDouble(), shape.captured(3).toDouble()};
            const std::size_t first = shape.captured(4).toUInt();
            std::vector<Point> ring;
            for (std::size_t at = first; at < first + shape.captured(5).toUInt(); at += 3) {
                ring.push_back(toLattice(position + Vec2{data.at(at), data.at(at + 1)}));
            }
            if (shape.captured(1) == "BOX") {
                const Point low = toLattice(position - Vec2{data.at(first), data.at(first + 1)});
                ring = {low, {ring[0].x, low.y}, ring[0], {low.x, ring[0].y}};
            }
            polygons.addPolygon(ring);
        }
    }

private slots:
    void unityObjectsReferToEachOtherAndCoverTheLevel()
    {
        for (const Level& level : manyLevels()) {
            const std::map<int, PrefabObject> prefab = prefabOf(level);
            PolygonSet polygons;
            int roots = 0;
            for (const auto& [id, object] : prefab) {
                if (object.type == "GameObject") {
                    for (const YAML::Node& entry : object.fields["m_Component"]) {
                        const YAML::Node part = prefab.at(entry["component"]["fileID"].as<int>()).fields;
                        QCOMPARE(part["m_GameObject"]["fileID"].as<int>(), id);
                    }
                    continue;
                }
                const YAML::Node owner = prefab.at(object.fields["m_GameObject"]["fileID"].as<int>()).fields;
                QVERIFY(lists(owner["m_Component"], "component", id));
                if (object.type == "Transform") {
                    const int father = object.fields["m_Father"]["fileID"].as<int>();
                    roots += father == 0 ? 1 : 0;
                    QVERIFY(father == 0 || lists(prefab.at(father).fields["m_Children"], nullptr, id));
                } else if (object.type == "PolygonCollider2D") {
                    for (const YAML::Node& path : object.fields["m_Points"]["m_Paths"]) {
                        const std::vector<Point> ring = unityPath(path);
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
        const std::map<int, PrefabObject> prefab = prefabOf(playground());
        QStringList found;
        for (const auto& [id, object] : prefab) {
            if (object.type.ends_with("2D")) {
                const YAML::Node owner = prefab.at(object.fields["m_GameObject"]["fileID"].as<int>()).fields;
                std::string text =
                    owner["m_Name"].Scalar() + ' ' + owner["m_Layer"].Scalar() + ' ' + object.type;
                for (const char* flag : {"m_IsTrigger", "m_UsedByEffector", "m_UseOneWay"}) {
                    text += object.fields[flag].as<int>(0) == 1 ? ' ' + std::string(flag) : "";
                }
                found << QString::fromStdString(text);
            }
        }
        found.removeDuplicates();
        QCOMPARE(found, (QStringList{"solid 0 PolygonCollider2D", "solid 0 EdgeCollider2D",
                                     "solid one-way 0 EdgeCollider2D m_UsedByEffector",
                                     "solid one-way 0 PlatformEffector2D m_UseOneWay",
                                     "water 8 PolygonCollider2D m_IsTrigger"}));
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
        QCOMPARE(QString::fromStdString(result.bytes), defoldComponents(level, PieceShape::Convex).front());
        QCOMPARE(result.warnings.size(), 3U);
        QCOMPARE(result.warnings.back().place, "group \"water\"");
    }

    void godot4IsTheGodot3SceneInItsOwnSpelling()
    {
        for (const Level& level : {sampleLevel(), playground(), hostileNames()}) {
            QString scene = textOf(level, {.format = "godot3"});
            scene.replace(" format=2]", " format=3]").replace("PoolVector2Array(", "PackedVector2Array(");
            scene.replace(QRegularExpression(R"(( id=|SubResource\()(\d+))"), R"(\1"Segment_\2")");
            QCOMPARE(textOf(level, {.file = "level.tscn"}), scene);
        }
    }

    void namesStayText()
    {
        const Level level = hostileNames();
        QByteArray inUnity;
        for (const auto& [id, object] : prefabOf(level)) {
            inUnity += object.type == "GameObject" ? object.fields["m_Name"].Scalar().c_str() : "";
        }
        QCOMPARE(inUnity, level.map.path.stem().c_str() + namesRunTogether(level));

        QString inDefold;
        for (const QString& component : defoldComponents(level, PieceShape::Convex)) {
            inDefold += unescaped(matchesIn(component, "group: .*").front().captured());
        }
        QCOMPARE(inDefold.toUtf8(), namesRunTogether(level));
    }
};

TILEWELD_TEST(DocumentedEnginesTest)
#include "DocumentedEnginesTest.moc"
