#include "tests/engines/EngineRun.h"
#include "tests/engines/Programs.h"
#include "tests/support/Geos.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QSvgRenderer>
#include <QTest>
#include <QXmlStreamReader>

using namespace tileweld;
using namespace tileweld::test;

/// The formats that other programs open as documents: GeoJSON, SVG and Tiled's maps.
class DocumentFormatsTest : public QObject {
    Q_OBJECT

    static QByteArray bytesOf(const Level& level, const ExportOptions& options)
    {
        return QByteArray::fromStdString(exportCollision(level.map, level.outlines, options).bytes);
    }

    static QJsonArray geoJsonFeatures(const Level& level)
    {
        return QJsonDocument::fromJson(bytesOf(level, {.format = "geojson"}))["features"].toArray();
    }

    static Level savedAndRead(const Level& level, const std::filesystem::path& file,
                              std::optional<PieceShape> shape)
    {
        writeFileAtomically(file,
                            exportCollision(level.map, level.outlines, {.file = file, .shape = shape}).bytes);
        return {level.name, readMap(file).map};
    }

    QTemporaryDir m_folder;
    std::filesystem::path scratchFile(const char* name) const
    {
        return m_folder.filePath(name).toStdString();
    }

private slots:
    void geosReadsGeoJsonAsTheSameValidPolygons()
    {
        for (const Level& level : manyLevels()) {
            std::map<std::string, std::vector<Geos>> polygons;
            std::size_t lineCount = 0;
            for (const QJsonValue feature : geoJsonFeatures(level)) {
                const Geos read =
                    Geos::fromGeoJson(QJsonDocument(feature["geometry"].toObject()).toJson().toStdString());
                QCOMPARE(read.invalidReason(), "");
                if (feature["geometry"]["type"] == "Polygon") {
                    polygons[feature["properties"]["group"].toString().toStdString()].push_back(read);
                } else {
                    ++lineCount;
                }
            }
            QCOMPARE(lineCount, totalsOf(level.outlines).lines);
            for (const GroupOutline& group : level.outlines) {
                QCOMPARE(polygons[group.name].size(), group.polygons.size());
                for (std::size_t index = 0; index < group.polygons.size(); ++index) {
                    QCOMPARE(polygons[group.name][index].areaOfDifference(Geos::of(group.polygons[index])),
                             0);
                }
            }
        }
    }

    void svgIsPaintedWhereTheHitTestHits()
    {
        for (const Level& level : manyLevels()) {
            QSvgRenderer renderer(bytesOf(level, {.format = "svg"}));
            QVERIFY2(renderer.isValid(), level.name.c_str());
            const QRectF view = renderer.viewBoxF();
            const double zoom = std::min(4.0, 2000 / std::max(view.width(), view.height()));
            QImage image((view.size() * zoom).toSize(), QImage::Format_ARGB32_Premultiplied);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            renderer.render(&painter, QRectF({}, view.size() * zoom));
            for (const auto& [point, categories] : queriesFor(level, 0.5 + 2 / zoom)) {
                const QPoint pixel = ((QPointF(point.x, point.y) - view.topLeft()) * zoom).toPoint();
                const bool isPainted = image.valid(pixel) && image.pixelColor(pixel).alpha() > 0;
                QVERIFY2(isPainted == (categories != 0), level.name.c_str());
            }
        }
    }

    void namesStayText()
    {
        const Level level = hostileNames();
        QByteArray inGeoJson;
        for (const QJsonValue feature : geoJsonFeatures(level)) {
            inGeoJson += feature["properties"]["group"].toString().toUtf8();
        }
        QCOMPARE(inGeoJson, namesRunTogether(level));

        QByteArray inSvg;
        QXmlStreamReader svg(bytesOf(level, {.format = "svg"}));
        while (!svg.atEnd()) {
            inSvg += svg.readNext() == QXmlStreamReader::StartElement
                         ? svg.attributes().value("data-group").toUtf8()
                         : "";
        }
        QVERIFY(!svg.hasError());
        QCOMPARE(inSvg, namesRunTogether(level));

        QByteArray inTiled;
        const Level copy = savedAndRead(level, scratchFile("names.tmx"), {});
        for (const Shared<MapObject>& object : *copy.map.layers.back().as<ObjectLayer>()->objects) {
            inTiled += QByteArray::fromStdString(object->className);
        }
        QCOMPARE(inTiled, namesRunTogether(level));
    }

    void aTiledCopyIsNotMergedAgainAndItsLayerIsReplaced()
    {
        for (const Level& level : manyLevels()) {
            const Level copy = savedAndRead(level, scratchFile("copy.tmx"), {});
            QVERIFY2(copy.outlines == level.outlines, level.name.c_str());
            const Level second = savedAndRead(copy, scratchFile("second.tmx"), PieceShape::Triangles);
            QCOMPARE(second.map.layers.size(), level.map.layers.size() + 1);
            QCOMPARE(bytesOf(second, {.file = scratchFile("third.tmx")}),
                     bytesOf(copy, {.file = scratchFile("third.tmx")}));
        }
    }

    void theObjectsOfATiledCopyLieWhereTheCollisionIs()
    {
        for (const Level& level : manyLevels()) {
            for (const PieceShape shape : {PieceShape::Keyhole, PieceShape::Rects}) {
                Map map = savedAndRead(level, scratchFile("objects.tmj"), shape).map;
                map.layers = {map.layers.back()};
                setCollides(map.layers.front().properties, true);
                const Collision objects = merge(map);
                for (const PointQuery& query : queriesFor(level, 0.05)) {
                    QVERIFY2(objects.groupsAt(query.point) == level.collision.groupsAt(query.point),
                             level.name.c_str());
                }
            }
        }
    }

    void tiledOpensTheCopy()
    {
        const QString tiled = installedProgram("tiled");
        if (tiled.isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        for (const char* name : {"sample.tmx", "sample.json"}) {
            const Level& level = sampleLevel();
            writeFileAtomically(scratchFile(name),
                                bytesOf(level, {.file = scratchFile(name), .format = "tiled"}).toStdString());
            EngineRun({}, {}).run(
                {tiled, "--export-map", "json", m_folder.filePath(name), m_folder.filePath("read.json")});
            QFile file(m_folder.filePath("read.json"));
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonArray layers = QJsonDocument::fromJson(file.readAll())["layers"].toArray();
            const OutlineTotals totals = totalsOf(level.outlines);
            QCOMPARE(layers.last()["objects"].toArray().size(), totals.polygons + totals.lines);
        }
    }
};

TILEWELD_TEST(DocumentFormatsTest)
#include "DocumentFormatsTest.moc"
