#include "tileweld/base/Text.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/model/FileValues.h"

#include <QTest>

#include <random>

using namespace tileweld;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersArePlainWhereThatIsShort()
    {
        for (const std::string text :
             {"0", "7", "-2.5", "100000", "0.1", "0.000001", "-0.00390625", "123456.789", "999999999999999",
              "1e+15", "-9.5e-07", "0.30000000000000004"}) {
            QCOMPARE(formatNumber(parseNumber(text).value()), text);
        }
        QCOMPARE(formatNumber(-0.0), "0");
    }

    void onlyRelativeFileValuesFollowAMove()
    {
        for (const auto& [before, after] : {std::pair{"a.ogg", "levels/a.ogg"},
                                            {R"(..\art\a.png)", "art/a.png"},
                                            {"C:/a", "C:/a"},
                                            {"file:/a", "file:/a"},
                                            {"ext:a", "ext:a"},
                                            {"/a", "/a"},
                                            {"", ""}}) {
            Properties properties{{"sound", FileValue{before}}};
            rebaseFileValues(properties, "/game/levels/one.tmx", "/game/two.tmx");
            QCOMPARE(properties[0].text(), after);
        }
    }

    void anyNumberReadsBack()
    {
        std::mt19937_64 random(1);
        for (int attempt = 0; attempt < 2000; ++attempt) {
            const double number =
                std::ldexp(static_cast<double>(random() >> (attempt % 60)), attempt % 90 - 80);
            QVERIFY(parseNumber(formatNumber(number)) == number);
        }
    }
};

TILEWELD_TEST(TextTest)
#include "TextTest.moc"
