#include "tileweld/edit/objects/FileValues.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

using namespace tileweld;

class FileValuesTest : public QObject {
    Q_OBJECT

private slots:
    void theyLeadWhereTheyDidFromAnotherFolder()
    {
        const auto moved = [](const std::string& reference) {
            Properties properties{{"sound", FileValue{reference}}};
            rebaseFileValues(properties, "/game/levels/a.tmx", "/game/b.tmx");
            return properties.front().as<FileValue>()->reference;
        };
        QCOMPARE(moved("drip.ogg"), "levels/drip.ogg");
        QCOMPARE(moved("..\\sounds\\drip.ogg"), "sounds/drip.ogg");
        for (const char* fixed :
             {"", "/a.ogg", "C:/a.ogg", "C:\\a.ogg", "res://a.ogg", "file:/a.ogg", "ext:a.ogg"}) {
            QCOMPARE(moved(fixed), fixed);
        }
    }
};

TILEWELD_TEST(FileValuesTest)
#include "FileValuesTest.moc"
