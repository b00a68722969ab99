#include "render/MapPicture.h"
#include "render/QtTypes.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QMessageBox>

using namespace tileweld;
using namespace tileweld::test;

class PictureExportTest : public QObject {
    Q_OBJECT

private slots:
    void writesWhatTheCommandWould()
    {
        PaintingFixture window;
        window.open(window.mapWith("12/34"));
        window.onNextDialog([](QWidget& dialog) {
            typeOver(*dialog.findChild<QDoubleSpinBox*>(), "200");
            clickButton(dialog, "Draw the collision on top");
            clickButton(dialog, "Export…");
        });
        window.chooseInNextFileDialog(window.scratchFile("level"));
        window.trigger("file.exportPicture");
        const QImage written(toQt(window.scratchFile("level.png")));
        QCOMPARE(written.size(), QSize(640, 480));
        QCOMPARE(written,
                 MapPicture(window.map(), 2).draw(merge(window.map())).convertToFormat(written.format()));
    }

    void refusesWhatIsTooLarge()
    {
        PaintingFixture window;
        window.open(smallMap(window, 4000, 10));
        window.onNextDialog([](QWidget& dialog) {
            const bool isOffered = control<QAbstractButton>(dialog, "Export…").isEnabled();
            clickButton(dialog, "Cancel");
            QVERIFY(!isOffered && dialog.findChild<QLabel*>("pictureSize")->text().contains("Too large"));
        });
        window.trigger("file.exportPicture");
    }

    void neverReplacesATilesetsPicture()
    {
        PaintingFixture window;
        window.open(window.mapWith("1"));
        window.clickInNextDialog("Export…");
        window.chooseInNextFileDialog(window.scratchFile("small.png"));
        window.clickInNextDialog("Yes");
        window.trigger("file.exportPicture");
        QVERIFY(window.find<QMessageBox>("error") != nullptr);
        QCOMPARE(QImage(toQt(window.scratchFile("small.png"))).size(), QSize(64, 16));
    }
};

TILEWELD_TEST(PictureExportTest)
#include "PictureExportTest.moc"
