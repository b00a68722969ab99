#include "tileweld/grid/TileGrid.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

#include <random>

using namespace tileweld;

class TileGridTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAPlainMapAndLeavesCopiesAlone()
    {
        std::mt19937 random(1);
        // Around the borders of chunks, pages and books, on both sides of zero.
        const auto coordinate = [&] {
            return std::array{0, 32, -256, 2048, -2048, 1 << 20}[random() % 6] +
                   static_cast<int>(random() % 5) - 2;
        };
        TileGrid grid;
        std::map<Cell, Gid> plain;
        for (int step = 0; step < 300; ++step) {
            const TileGrid before = grid;
            const Cell cell{coordinate(), coordinate()};
            const Gid old = plain[cell];
            plain[cell] = static_cast<Gid>(random() % 3);
            grid.set(cell, plain[cell]);

            QCOMPARE(before.at(cell), old);
            const std::vector<CellRect> expected(old != plain[cell] ? 1 : 0, CellRect::of(cell));
            QVERIFY(grid.differences(before) == expected);
            QVERIFY(before.differences(grid) == expected);
            QCOMPARE(grid.unsharedChunks(before).size(), expected.size());
        }

        std::erase_if(plain, [](const auto& entry) { return entry.second == 0; });
        std::map<Cell, Gid> visited;
        CellRect used;
        grid.forEachTile([&](Cell cell, Gid gid) {
            visited[cell] = gid;
            used = used.united(CellRect::of(cell));
        });
        QVERIFY(visited == plain);
        QVERIFY(grid.usedCells() == used);
        QCOMPARE(grid.tileCount(), std::ssize(plain));
    }

    void rowsCrossChunks()
    {
        std::vector<Gid> row(100);
        std::iota(row.begin(), row.end(), 1);
        TileGrid grid;
        grid.setRow({-40, -1}, row);
        QCOMPARE(grid.at({59, -1}), 100U);

        std::vector<Gid> read(102, 7);
        grid.readRow({-41, -1}, read);
        row.insert(row.begin(), 0);
        row.push_back(0);
        QCOMPARE(read, row);
    }

    void emptyCellsAreNotStored()
    {
        TileGrid grid;
        grid.setRow({0, 0}, std::vector<Gid>(1000));
        QVERIFY(grid.chunks().empty());
    }
};

TILEWELD_TEST(TileGridTest)
#include "TileGridTest.moc"
