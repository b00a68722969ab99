#include "editor/features/tileshapes/AlphaTrace.h"

#include "render/QtTypes.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/geometry/Predicates.h"

#include <QImage>
#include <QRandomGenerator>
#include <QTest>

#include <set>

using namespace tileweld;

class AlphaTraceTest : public QObject {
    Q_OBJECT

    using Polygons = std::vector<std::vector<Vec2>>;

    static QImage picture(int side, const std::function<int(int x, int y)>& alphaAt)
    {
        QImage image(side, side, QImage::Format_ARGB32);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                image.setPixel(x, y, qRgba(0, 0, 0, alphaAt(x, y)));
            }
        }
        return image;
    }

    static QImage disc(double outer, double inner)
    {
        return picture(32, [&](int x, int y) {
            const double distance = std::hypot(x - 15.5, y - 15.5);
            return distance < outer && distance >= inner ? 255 : 0;
        });
    }

    static std::ptrdiff_t coverCount(const Polygons& polygons, QPointF point)
    {
        return std::ranges::count_if(polygons, [&](const auto& polygon) {
            return toQt(polygon).containsPoint(point, Qt::OddEvenFill);
        });
    }

    static std::size_t vertexCount(const Polygons& polygons)
    {
        std::set<Point> points;
        for (const auto& polygon : polygons) {
            for (const Vec2 point : polygon) {
                points.insert(toLattice(point));
            }
        }
        return points.size();
    }

    static bool isSimple(const std::vector<Vec2>& polygon)
    {
        const auto at = [&](std::size_t i) { return toLattice(polygon[i % polygon.size()]); };
        const auto straddles = [&](std::size_t i, std::size_t j) {
            return orientation(at(i), at(i + 1), at(j)) * orientation(at(i), at(i + 1), at(j + 1)) < 0;
        };
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (straddles(i, j) && straddles(j, i)) {
                    return false;
                }
            }
        }
        return polygon.size() >= 3 && vertexCount({polygon}) == polygon.size();
    }

private slots:
    void slopesBecomeTheirLines()
    {
        QVERIFY(traceAlpha(picture(16, [](int x, int y) { return x + y >= 15 ? 255 : 0; }), {}) ==
                (Polygons{{{16, 0}, {16, 16}, {0, 16}}}));
        QVERIFY(traceAlpha(picture(16, [](int x, int y) { return x + 2 * y >= 15 ? 255 : 0; }), {}) ==
                (Polygons{{{16, 0}, {16, 16}, {0, 16}, {0, 8}}}));
        QVERIFY(traceAlpha(picture(16, [](int x, int y) { return x + 2 * y >= 31 ? 255 : 0; }), {}) ==
                (Polygons{{{16, 8}, {16, 16}, {0, 16}}}));
    }

    void thresholdDecidesWhatIsOpaque()
    {
        const QImage fade = picture(16, [](int, int y) { return y * 16; });
        QCOMPARE(traceAlpha(fade, {.threshold = 128}).at(0).at(0).y, 8);
        QCOMPARE(traceAlpha(fade, {.threshold = 17}).at(0).at(0).y, 2);
        QVERIFY(traceAlpha(fade, {.threshold = 255}).empty());
    }

    void budgetLimitsTheVertices()
    {
        for (const int budget : {3, 5, 8}) {
            QCOMPARE(vertexCount(traceAlpha(disc(14, 0), {.vertexBudget = budget})),
                     static_cast<std::size_t>(budget));
        }
    }

    void holesStayOpenOrAreFilled()
    {
        const Polygons ring = traceAlpha(disc(14, 7), {.vertexBudget = 20});
        QCOMPARE(ring.size(), 2U);
        QCOMPARE(coverCount(ring, {16, 16}), 0);
        QCOMPARE(coverCount(ring, {5.3, 16.1}), 1);
        QCOMPARE(coverCount(traceAlpha(disc(14, 7), {.keepHoles = false}), {16, 16}), 1);
    }

    void randomTilesGiveSimplePiecesThatCoverTheirSides()
    {
        QRandomGenerator random(4);
        for (int round = 0; round < 150; ++round) {
            // Blocks of 3 px are neither specks nor the last step of a slope.
            std::array<bool, 64> blocks{};
            std::ranges::generate(blocks, [&] { return random.bounded(100) < 65; });
            const QImage image =
                picture(24, [&](int x, int y) { return blocks[y / 3 * 8 + x / 3] ? 255 : 0; });
            const Polygons polygons =
                traceAlpha(image, {.vertexBudget = random.bounded(3, 100), .keepHoles = round % 4 != 0});
            QVERIFY2(std::ranges::all_of(polygons, isSimple), qPrintable(QString::number(round)));
            for (int i = 0; i < 24; ++i) {
                const double along = i + 0.37;
                for (const QPointF point :
                     {QPointF(along, 1e-3), {along, 24 - 1e-3}, {1e-3, along}, {24 - 1e-3, along}}) {
                    if (qAlpha(image.pixel(qFloor(point.x()), qFloor(point.y()))) != 0) {
                        QCOMPARE(coverCount(polygons, point), 1);
                    }
                }
                QVERIFY(coverCount(polygons, {random.bounded(24.0), random.bounded(24.0)}) <= 1);
            }
        }
    }

    void noiseGivesSimplePieces()
    {
        QRandomGenerator random(9);
        for (int round = 0; round < 100; ++round) {
            const QImage noise = picture(20, [&](int, int) { return random.bounded(256); });
            const Polygons polygons =
                traceAlpha(noise, {random.bounded(60, 200), random.bounded(3, 128), true});
            QVERIFY2(std::ranges::all_of(polygons, isSimple), qPrintable(QString::number(round)));
        }
    }
};

TILEWELD_TEST(AlphaTraceTest)
#include "AlphaTraceTest.moc"
