#include "tileweld/grid/BitPlane.h"

#include "tests/support/TestRegistry.h"

#include <QTest>

#include <random>

using namespace tileweld;

class BitPlaneTest : public QObject {
    Q_OBJECT

private slots:
    void aWordHoldsTheCellsFromAnyColumnOn()
    {
        const CellRect area{-70, -1, 130, 2};
        BitPlane plane(area);
        std::mt19937 random(1);
        std::vector<bool> row;
        for (int x = area.left; x < area.right; ++x) {
            row.push_back(random() % 2 == 0);
            if (row.back()) {
                plane.set({x, 0});
            }
            plane.set({x, 1});
        }
        for (int first = 0; first < area.width(); ++first) {
            std::vector<bool> read(BitPlane::wordCells);
            BitPlane::forEachBit(plane.wordAt({area.left + first, 0}), [&](int bit) { read[bit] = true; });
            for (int bit = 0; bit < BitPlane::wordCells; ++bit) {
                QCOMPARE(read[bit], first + bit < area.width() && row[first + bit]);
            }
        }
    }
};

TILEWELD_TEST(BitPlaneTest)
#include "BitPlaneTest.moc"
