#include "editor/canvas/PageCache.h"
#include "tests/support/TestRegistry.h"

#include <QPainter>
#include <QTest>
#include <QThreadPool>

using namespace tileweld;

class PageCacheTest : public QObject {
    Q_OBJECT

    static constexpr QRect view{0, 0, 300, 100};

    static PageCache::Painter filling(QColor color)
    {
        return [color](Raster& raster) {
            raster.image().fill(color);
            return Bounds();
        };
    }

    static QColor shownAt(const PageCache& pages, QPoint point)
    {
        QImage screen(view.size(), QImage::Format_RGB32);
        screen.fill(Qt::black);
        QPainter painter(&screen);
        pages.draw(painter, view, Qt::black);
        return screen.pixelColor(point);
    }

private slots:
    void aPageThatChangesWhileItIsDrawnIsDrawnAgain()
    {
        QThreadPool pool;
        PageCache pages(pool, [] {});
        const auto finishJobs = [&] {
            pool.waitForDone();
            pages.collect({});
        };
        pages.setPainter(filling(Qt::red));
        pages.request(view, 1, 1);
        pages.setPainter(filling(Qt::green));
        pages.invalidate({40, 40, 60, 60});
        finishJobs();
        QCOMPARE(shownAt(pages, {50, 50}), QColor(Qt::red));
        QVERIFY(!pages.isComplete());

        finishJobs();
        QVERIFY(pages.isComplete());
        QCOMPARE(shownAt(pages, {50, 50}), QColor(Qt::green));
        QCOMPARE(shownAt(pages, {200, 50}), QColor(Qt::red));

        pages.invalidate({40, 200, 60, 220});
        QVERIFY2(pages.isComplete(), "That is on a page in view, but below the view");
    }

    void whatIsDrawnOnAnEmptyPageShowsAndStandsInAfterAZoom()
    {
        QThreadPool pool;
        PageCache pages(pool, [] {});
        for (const QColor color : {QColor(Qt::transparent), QColor(Qt::green)}) {
            pages.setPainter(filling(color));
            pages.invalidate({40, 30, 60, 35});
            pages.request(view, 1, 1);
            pool.waitForDone();
            pages.collect({});
        }
        QCOMPARE(shownAt(pages, {50, 32}), QColor(Qt::green));
        QCOMPARE(shownAt(pages, {100, 64}), QColor(Qt::black));
        pages.request(view, 2, 1);
        QCOMPARE(shownAt(pages, {100, 64}), QColor(Qt::green));
        QCOMPARE(shownAt(pages, {50, 32}), QColor(Qt::black));
    }
};

TILEWELD_TEST(PageCacheTest)
#include "PageCacheTest.moc"
