#include "editor/features/help/Manual.h"
#include "editor/features/help/MarkdownView.h"
#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"

#include <QDir>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeWidget>

using namespace tileweld;
using namespace tileweld::test;

class HelpTest : public QObject {
    Q_OBJECT

    static QStringList linksAndPictures(const QTextDocument& document)
    {
        QStringList targets;
        for (const QTextFormat& format : document.allFormats()) {
            targets << format.stringProperty(QTextFormat::AnchorHref)
                    << format.stringProperty(QTextFormat::ImageName);
        }
        targets.removeAll(QString());
        return targets;
    }

    static QWidget& openHelp(EditorFixture& fixture)
    {
        fixture.key(Qt::Key_F1);
        return *fixture.find<QWidget>("help");
    }

    static QString titleOf(const MarkdownView& view) { return view.document()->begin().text(); }

private slots:
    void theReadmeListsEveryPage()
    {
        QStringList listed = listedManualFiles();
        listed.sort();
        QCOMPARE(listed,
                 QDir(toQt(projectFile("resources/manual"))).entryList({"*.md"}, QDir::Files, QDir::Name));
    }

    void everyLinkAndPictureResolvesAndEveryPictureIsUsed()
    {
        const std::vector<ManualPage> pages = readManual();
        QStringList known;
        for (const ManualPage& page : pages) {
            for (const ManualSection& section : page.sections) {
                known.append(section.link);
            }
        }
        QStringList unused = QDir(":/manual/images").entryList();
        QStringList broken;
        for (const ManualPage& page : pages) {
            QTextDocument document;
            QVERIFY(readMarkdown(":/manual/" + page.file, document));
            QCOMPARE(document.begin().blockFormat().headingLevel(), 1);
            for (const QString& target : linksAndPictures(document)) {
                unused.removeAll(target.section('/', -1));
                if (!target.startsWith("https://") &&
                    !known.contains(target.startsWith('#') ? page.file + target : target) &&
                    QImage(":/manual/" + target).isNull()) {
                    broken.append(page.file + " → " + target);
                }
            }
        }
        QCOMPARE(broken.join('\n'), "");
        QCOMPARE(unused.join('\n'), "");
    }

    void everyPageFitsTheWindowsWidth()
    {
        EditorFixture fixture;
        const QWidget& help = openHelp(fixture);
        auto& contents = control<QTreeWidget>(help, "Contents");
        const auto& view = control<MarkdownView>(help, "Page");
        fixture.find<QWidget>("help")->resize(1000, 600);
        for (const ManualPage& page : readManual()) {
            QCOMPARE(titleOf(view), page.sections.front().title);
            QTRY_VERIFY2(view.horizontalScrollBar()->maximum() == 0, qPrintable(page.file));
            QTest::keyClick(&contents, Qt::Key_Down);
        }
    }

    void aLinkLeadsOnAndBackReturnsToThePlace()
    {
        EditorFixture fixture;
        const QWidget& help = openHelp(fixture);
        auto& view = control<MarkdownView>(help, "Page");
        QTextCursor link = view.document()->find("your engine");
        link.setPosition(link.selectionStart() + 3);
        view.setTextCursor(link);
        const int position = view.verticalScrollBar()->value();
        QVERIFY(position > 0);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(link).center());
        QCOMPARE(titleOf(view), "Loading an export in your engine");

        clickButton(help, "Back");
        QCOMPARE(titleOf(view), "Your first level");
        QCOMPARE(view.verticalScrollBar()->value(), position);
        clickButton(help, "Forward");
        QCOMPARE(titleOf(view), "Loading an export in your engine");
    }

    void resizingKeepsThePlace()
    {
        EditorFixture fixture;
        auto& view = control<MarkdownView>(openHelp(fixture), "Page");
        view.showFile(":/manual/problems.md", "kinds");
        const auto topLine = [&] { return view.cursorForPosition({30, 16}).block().text(); };
        QTRY_COMPARE(topLine(), "Kinds");
        const int before = view.verticalScrollBar()->value();
        view.window()->resize(view.window()->width() - 200, 400);
        QTRY_VERIFY(view.verticalScrollBar()->value() != before);
        QTRY_COMPARE(topLine(), "Kinds");
    }

    void theSearchShowsTheSectionAndIsOneStep()
    {
        EditorFixture fixture;
        const QWidget& help = openHelp(fixture);
        const auto& view = control<MarkdownView>(help, "Page");
        const auto& contents = control<QTreeWidget>(help, "Contents");
        auto& search = control<QLineEdit>(help, "Search the manual");
        QTest::keyClicks(&search, "recovery");
        QCOMPARE(contents.currentItem()->text(0), "Recovery");
        QVERIFY(view.viewport()->rect().contains(view.cursorRect()));
        QCOMPARE(view.textCursor().block().text(), "Recovery");
        QVERIFY(!view.extraSelections().isEmpty());

        QTest::keyClicks(&search, " xyzzy");
        QCOMPARE(contents.topLevelItemCount(), 0);
        clickButton(help, "Back");
        QCOMPARE(titleOf(view), "Your first level");
    }

    void aboutShowsTheNotices()
    {
        EditorFixture fixture;
        QString notices;
        fixture.onNextDialog([&](QWidget& dialog) {
            notices = dialog.findChild<MarkdownView*>()->toPlainText();
            clickButton(dialog, "Close");
        });
        fixture.trigger("help.about");
        QVERIFY(notices.contains("pugixml"));
    }
};

TILEWELD_TEST(HelpTest)
#include "HelpTest.moc"
