#include "render/HighlightPainter.h"
#include "render/MapPicture.h"
#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Error.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include <QBuffer>
#include <random>

using namespace tileweld;
using namespace tileweld::test;

class RenderTest : public QObject {
    Q_OBJECT

    /// The share of pixels that are within that many levels in each channel.
    static double likeness(QImage first, QImage second, int levels)
    {
        first.convertTo(QImage::Format_ARGB32_Premultiplied);
        second.convertTo(QImage::Format_ARGB32_Premultiplied);
        qsizetype alike = 0;
        const uchar* a = first.constBits();
        const uchar* b = second.constBits();
        for (qsizetype at = 0; at < first.sizeInBytes(); at += 4) {
            alike += std::abs(a[at] - b[at]) <= levels && std::abs(a[at + 1] - b[at + 1]) <= levels &&
                             std::abs(a[at + 2] - b[at + 2]) <= levels &&
                             std::abs(a[at + 3] - b[at + 3]) <= levels
                         ? 4
                         : 0;
        }
        return static_cast<double>(alike) / static_cast<double>(first.sizeInBytes());
    }

    static QString contentOf(const QString& path)
    {
        QFile file(path);
        return QString::fromUtf8(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    }

    static void addMapRows(const std::filesystem::path& folder)
    {
        for (QDirIterator files(toQt(folder), {"*.tmx", "*.tmj", "*.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            const QString content = contentOf(file);
            // Debian's Tiled 1.8 knows no oblique maps, capsules or tiles that are part of an image.
            const QStringList unlike{"forest.tmx", "tiled_oblique.tmx", "tiled_object_capsule.tmx"};
            // Its chunks lie too far apart for one picture.
            const bool isTooLarge = toPath(file) == projectFile("tests/maps/cases/infinite.tmx");
            if (content.contains("orientation") && content.contains("layer") &&
                !unlike.contains(files.fileName()) && !isTooLarge) {
                QTest::newRow(qPrintable(QDir(toQt(folder)).relativeFilePath(file))) << file;
            }
        }
    }

    static void runQuietly(const QString& program, const QStringList& arguments)
    {
        QProcess process;
        process.start(program, arguments);
        QVERIFY(process.waitForFinished(120000));
    }

    /// Tiled's rasterizer loads no templates, so Tiled itself writes their objects out for it.
    static QImage drawnByTiled(const QString& file)
    {
        const QTemporaryDir scratch;
        QString drawn = file;
        if (contentOf(file).contains("template")) {
            drawn = scratch.filePath("detached.tmx");
            runQuietly("tiled", {"--export-map", "--detach-templates", file, drawn});
        }
        runQuietly("tmxrasterizer", {drawn, scratch.filePath("tiled.png")});
        return QImage(scratch.filePath("tiled.png"));
    }

    static void compareWithTiled(const QString& file)
    {
        if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        const QImage ours = MapPicture(readMap(toPath(file)).map, 1).draw({});
        const QImage theirs = drawnByTiled(file);
        QCOMPARE(ours.size(), theirs.size());
        // The rasterizer multiplies a letter's colour by its opacity twice, so of text alone only the
        // opacity can be compared.
        const QString content = contentOf(file);
        const QImage::Format compared = content.contains("<text") && !content.contains("<tileset")
                                            ? QImage::Format_Alpha8
                                            : QImage::Format_ARGB32_Premultiplied;
        const double share = likeness(ours.convertedTo(compared), theirs.convertedTo(compared), 8);
        QVERIFY2(share >= 0.99, qPrintable(QString::number(share)));
    }

private slots:
    void mapsLookAsInTiled_data()
    {
        QTest::addColumn<QString>("file");
        addMapRows(projectFile("tests/maps/cases"));
        addMapRows(projectFile("resources/samples"));
        addMapRows(sharedMapFile("real"));
    }

    void mapsLookAsInTiled()
    {
        QFETCH(const QString, file);
        compareWithTiled(file);
    }

    void textIsPlacedAsInTiled()
    {
        QString objects;
        double x = 2.3;
        for (const char* alignment : {"halign='left' valign='top'", "halign='center' valign='center'",
                                      "halign='right' valign='bottom'"}) {
            objects += QString("<object x='%1' y='3.4' width='60' height='55'>"
                               "<text wrap='1' %2>Mind the gap</text></object>")
                           .arg(x)
                           .arg(alignment);
            x += 62;
        }
        const QTemporaryDir scratch;
        writeFileAtomically(toPath(scratch.filePath("text.tmx")),
                            "<map orientation='orthogonal' width='12' height='4' tilewidth='16' "
                            "tileheight='16'><objectgroup>" +
                                objects.toStdString() + "</objectgroup></map>");
        compareWithTiled(scratch.filePath("text.tmx"));
    }

    void noZoomLeavesALineBetweenTiles()
    {
        const QTemporaryDir scratch;
        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::red);
        QVERIFY(tile.save(scratch.filePath("red.png")));
        const std::filesystem::path file = toPath(scratch.filePath("red.tmx"));
        writeFileAtomically(
            file, "<map orientation='orthogonal' width='12' height='12' tilewidth='16' tileheight='16'>"
                  "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"
                  "<image source='red.png' width='16' height='16'/></tileset>"
                  "<layer name='a' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
        Map map = readMap(file).map;
        for (const Gid flips : {1, 8}) {
            for (int index = 0; index < 144; ++index) {
                map.layers[0].as<TileLayer>()->cells.set({index % 12, index / 12},
                                                         1 | (static_cast<Gid>(index) % flips) << 29U);
            }
            for (int percent = 101; percent < 200; ++percent) {
                const QImage picture = MapPicture(map, percent / 100.0).draw({});
                // The last row and column may be only partly within the map.
                const QImage inner = picture.copy(picture.rect().adjusted(0, 0, -1, -1));
                QVERIFY2(likeness(inner, tile.scaled(inner.size()), 0) == 1,
                         qPrintable(QString::number(percent)));
            }
        }
    }

    void aSmallerPictureIsTheFullOneShrunk()
    {
        for (const char* name : {"resources/samples/platformer.tmx", "tests/maps/cases/eight-flips.tmx"}) {
            const Map map = readMap(projectFile(name)).map;
            const QImage full = MapPicture(map, 1).draw({});
            for (const double scale : {0.5, 0.125}) {
                const QImage small = MapPicture(map, scale).draw({});
                const double share = likeness(
                    small, full.scaled(small.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation), 24);
                QVERIFY2(share > 0.97, qPrintable(QString::number(share)));
            }
        }
    }

    void whatTiledGainedLaterIsDrawnByItsReference()
    {
        const EditorFixture fixture;
        Map map = smallMap(fixture, 4, 1);
        const Image sheet = map.tilesets[0].tileset->image;
        Tileset parts{.tileWidth = 8,
                      .tileHeight = 4,
                      .tileCount = 1,
                      .rendersAtGridSize = true,
                      .preservesAspect = true};
        parts.tiles[0] = {.image = sheet, .imageRect = ImageRect{48, 0, 8, 4}};
        map.tilesets.push_back({.firstGid = 5, .tileset = parts});
        map.layers[0].as<TileLayer>()->cells.setRow({0, 0}, std::vector<Gid>{5, 1});
        map.layers.push_back({.id = 2, .blendMode = "add"});
        map.layers[1].as<TileLayer>()->cells.set({1, 0}, 4);
        map.layers.push_back(
            {.id = 3, .offset = {0, 12}, .content = ImageLayer{.image = sheet, .repeatX = true}});
        map.layers[2].offset.x = -16;

        const QImage picture = MapPicture(map, 1).draw({});
        QCOMPARE(picture.pixelColor(16 + 14, 8), QColor(40, 200, 40));
        QCOMPARE(picture.pixelColor(16 + 14, 2).alpha(), 0);
        QCOMPARE(picture.pixelColor(16 + 24, 8), QColor(168, 255, 168));
        QCOMPARE(picture.pixelColor(64 + 8, 20), QColor(128, 128, 128));
    }

    void aMissingImageOrTilesetGetsAPlaceholder()
    {
        const EditorFixture fixture;
        Map map = smallMap(fixture, 3, 1);
        std::filesystem::remove(fixture.scratchFile("small.png"));
        map.tilesets.push_back({.firstGid = 5, .tileset = Tileset{.path = "/gone.tsx", .missing = true}});
        map.layers[0].as<TileLayer>()->cells.setRow({0, 0}, std::vector<Gid>{1, 9});
        const QImage picture = MapPicture(map, 1).draw({});
        QVERIFY(picture.pixelColor(8, 3).alpha() > 0 && picture.pixelColor(24, 3).alpha() > 0);
        QCOMPARE(picture.pixelColor(40, 3).alpha(), 0);
    }

    void sheetsOfOtherFormatsAreDrawn_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        constexpr int side = 16;
        QImage green(side, side, QImage::Format_RGB32);
        green.fill(Qt::green);
        green.setPixelColor(0, 0,
                            Qt::red); // Some versions of Qt cannot read so short a file as one colour gives.
        green.setPixelColor(1, 9, Qt::blue);
        QBuffer webp;
        green.save(&webp, "webp", 100);
        QTest::newRow("WebP") << "sheet.webp" << webp.data();
        const QByteArray pixels = QByteArray::fromHex("00ff00ff").repeated(side * side);
        QTest::newRow("TGA") << "sheet.tga"
                             << QByteArray::fromHex("0000 02 0000000000 00000000 1000 1000 20 28") + pixels;
        // One frame, with a visible layer and its uncompressed cel.
        QTest::newRow("Aseprite")
            << "sheet.aseprite"
            << QByteArray::fromHex("c2040000 e0a5 0100 1000 1000 2000 01000000").leftJustified(128, '\0') +
                   QByteArray::fromHex("42040000 faf1 0200 6400 0000 02000000"
                                       "18000000 0420 0100 0000 0000 0000 0000 0000 ff 000000 0000"
                                       "1a040000 0520 0000 0000 0000 ff 0000 00000000000000 1000 1000") +
                   pixels;
    }

    void sheetsOfOtherFormatsAreDrawn()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, bytes);
        const EditorFixture fixture;
        writeFileAtomically(fixture.scratchFile(name.toStdString()), bytes.toStdString());
        writeFileAtomically(
            fixture.scratchFile("map.tmx"),
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source=")" +
                name.toStdString() + R"("/></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer></map>)");
        QCOMPARE(MapPicture(readMap(fixture.scratchFile("map.tmx")).map, 1).draw({}).pixelColor(8, 3),
                 QColor(Qt::green));
    }

    void anAbsurdSizeIsRefused()
    {
        Map map;
        map.grid = {.width = 4096, .height = 4096, .tileWidth = 16, .tileHeight = 16};
        QVERIFY_THROWS_EXCEPTION(Error, MapPicture(map, 1));
        QVERIFY_THROWS_EXCEPTION(Error, MapPicture(map, 1e308));
        QCOMPARE(MapPicture(map, 1.0 / 64).draw({}).size(), QSize(1024, 1024));
    }

    void theIndexAndTheHighlightAgreeWithTheCrossingTest()
    {
        const EditorFixture fixture;
        std::mt19937 random(3);
        Map map = smallMap(fixture, 48, 48);
        for (int cell = 0; cell < 48 * 48; ++cell) {
            map.layers[0].as<TileLayer>()->cells.set({cell % 48, cell / 48},
                                                     std::array<Gid, 7>{0, 0, 1, 1, 1, 2, 3}[random() % 7]);
        }
        const OutlineIndex index(traceOutlines(merge(map)));
        const PolygonSet& polygons = index.outlines()[0].polygons;
        PolygonId largest;
        for (std::uint32_t number = 0; number < polygons.size(); ++number) {
            largest.polygon =
                area(polygons[number]) > area(index.polygon(largest)) ? number : largest.polygon;
        }
        QVERIFY(index.polygon(largest).holeCount() > 5 && index.polygon(largest).outer().size() > 100);

        for (int trial = 0; trial < 1000; ++trial) {
            const Vec2 point{static_cast<double>(random() % 200) * 4,
                             static_cast<double>(random() % 200) * 4};
            std::vector<PolygonId> expected;
            for (std::uint32_t number = 0; number < polygons.size(); ++number) {
                if (contains(polygons[number], point)) {
                    expected.push_back({0, number});
                }
            }
            QVERIFY(index.polygonsAt(point) == expected);
        }

        // With no bucket size there is no outline, only the fill.
        Raster raster({300, 200, 60, 50}, 0.7);
        paintHighlight(raster, index, {largest}, {});
        int filled = 0;
        for (int pixel = 0; pixel < 60 * 50; ++pixel) {
            const Vec2 middle = raster.pixelAt(pixel % 60, pixel / 60);
            const bool isInside = contains(index.polygon(largest), middle + Vec2{0.01, 0.003});
            if (isInside == contains(index.polygon(largest), middle - Vec2{0.01, 0.003})) {
                QCOMPARE(raster.row(pixel / 60)[pixel % 60] != 0, isInside);
                filled += isInside ? 1 : 0;
            }
        }
        QVERIFY(filled > 100);
    }
};

TILEWELD_TEST(RenderTest)
#include "RenderTest.moc"
