#include "cli/Command.h"
#include "tests/install/Workshop.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>
#include <QXmlStreamReader>

using namespace tileweld;
using namespace tileweld::test;

#define SKIP_WITHOUT_PROGRAM(name)                                                                           \
    if (QStandardPaths::findExecutable(name).isEmpty()) {                                                    \
        QSKIP(name " is not installed");                                                                     \
    }

class InstallTest : public QObject {
    Q_OBJECT

    Workshop m_shop;

    QString runInstalled(const QString& program, const QStringList& arguments, int status = 0) const
    {
        return m_shop.run(m_shop.path("prefix/bin/" + program), arguments, status);
    }

    /// Sorted.
    static QStringList longOptionsIn(const QString& text)
    {
        QStringList options;
        for (const auto& match : QRegularExpression("--[a-z][a-z-]*").globalMatch(text)) {
            options.append(match.captured());
        }
        options.sort();
        options.removeDuplicates();
        return options;
    }

    QString manPageOf(const QString& program) const
    {
        return m_shop.read("prefix/share/man/man1/" + program + ".1").replace("\\-", "-");
    }

    /// The offers for `line`, one to a line of the result.
    QString completeInBash(const QString& line) const
    {
        const QString script = R"(source prefix/share/bash-completion/completions/tileweld-cli
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tileweld_cli "$1" "${@: -1}" "${@: -2:1}"
            printf '%s\n' "${COMPREPLY[@]}")";
        return m_shop.run("bash", QStringList{"-c", script, "bash"} + line.split(' '));
    }

    QString completeInFish(const QString& line) const
    {
        const QString script = "source prefix/share/fish/vendor_completions.d/tileweld-cli.fish; "
                               "complete -C $argv[1] | string split -f1 \\t";
        return m_shop.run("fish", {"--no-config", "-c", script, "prefix/bin/" + line});
    }

    /// Zsh completes only in a terminal, so this types the line and a tab into one, and gives the screen.
    QString completeInZsh(const QString& line) const
    {
        const QString script = R"(zmodload zsh/zpty; zpty shell zsh -f
            zpty -w shell 'fpath+=($PWD/prefix/share/zsh/site-functions); autoload compinit; compinit -uD'
            zpty -w shell 'finish() { zle complete-word; print -r -- "<$BUFFER>"; exit }; zle -N finish; bindkey "^I" finish; print RE""ADY'
            zpty -r shell screen '*READY*'; zpty -wn shell "$1"$'\t'; zpty -r shell)";
        return m_shop.run("zsh", {"-fc", script, "zsh", line});
    }

    template <typename Check>
    void forEachCommand(const Check& check) const
    {
        for (const cli::CommandEntry& entry : cli::allCommands()) {
            const QString name = QString::fromStdString(entry.name);
            check(name, longOptionsIn(runInstalled("tileweld-cli", {name, "--help"})));
        }
    }

private slots:
    void initTestCase() { m_shop.install(); }

    void bothProgramsExplainThemselvesWithoutADisplay()
    {
        for (const QString program : {"tileweld", "tileweld-cli"}) {
            QCOMPARE(runInstalled(program, {"--version"}), program + " " TILEWELD_VERSION "\n");
            QVERIFY(runInstalled(program, {"--help"}).contains("Examples:\n  " + program + ' '));
        }
        QVERIFY(runInstalled("tileweld", {"-platform", "offscreen", "--nonsense"}, 2)
                    .contains("tileweld --help"));
#ifndef Q_OS_DARWIN
        QVERIFY(runInstalled("tileweld", {"level.tmx"}, 2).contains("there is no display"));
#endif
    }

    void everySampleLoadsWhereItIsInstalled()
    {
        const QFileInfoList maps =
            QDir(m_shop.path("prefix/share/tileweld/samples")).entryInfoList({"*.tmx"});
        QVERIFY(!maps.isEmpty());
        for (const QFileInfo& map : maps) {
            QCOMPARE(runInstalled("tileweld-cli", {"render", map.filePath(), "-o", "sample.png"}), "");
        }
    }

    void theManualAndTheNoticesAreThere()
    {
        const QString docs = "prefix/share/doc/tileweld/";
        QVERIFY(QFile::exists(m_shop.path(docs + "manual/images/editor.png")));
        const QString contents = m_shop.read(m_shop.path(docs + "manual/README.md"));
        QVERIFY(contents.contains("](editor.md)") && !contents.contains("resources/"));
        QVERIFY(m_shop.read(docs + "NOTICES.md").contains("CLI11"));
        QVERIFY(m_shop.read(docs + "licences/LGPL-3.txt").contains("LESSER GENERAL PUBLIC LICENSE"));
    }

    void theManPagesAndTheManualHaveEveryOption()
    {
        QCOMPARE(longOptionsIn(manPageOf("tileweld")), longOptionsIn(runInstalled("tileweld", {"--help"})));
        QString manual;
        for (const char* page : {"resources/manual/commands.md", "resources/manual/exporting.md",
                                 "resources/manual/baking.md"}) {
            manual += m_shop.read(QString::fromStdString(toUtf8(projectFile(page))));
        }
        forEachCommand([&](const QString& name, const QStringList& options) {
            QCOMPARE(longOptionsIn(manPageOf("tileweld-cli").section(".SS " + name, 1).section("\n.S", 0, 0)),
                     options);
            for (const QString& option : options) {
                QVERIFY2(option == "--output" || manual.contains(option), qPrintable(option));
            }
        });
    }

    void theManPagesAreWellFormed()
    {
        SKIP_WITHOUT_PROGRAM("mandoc");
        for (const QString program : {"tileweld", "tileweld-cli"}) {
            QCOMPARE(m_shop.run("mandoc", {"-Tlint", "-Werror", "prefix/share/man/man1/" + program + ".1"}),
                     "");
        }
    }

    void bashCompletes()
    {
        SKIP_WITHOUT_PROGRAM("bash");
        QCOMPARE(completeInBash("tileweld-cli exp"), "export\n");
        QCOMPARE(completeInBash("tileweld-cli export a.tmx --format godot"), "godot4\ngodot3\n");
        QCOMPARE(completeInBash("tileweld-cli info --method = p"), "per-tile\n");
        forEachCommand([&](const QString& name, const QStringList& options) {
            QCOMPARE(longOptionsIn(completeInBash("tileweld-cli " + name + " --")), options);
        });
    }

    void fishCompletes()
    {
        SKIP_WITHOUT_PROGRAM("fish");
        QCOMPARE(completeInFish("tileweld-cli exp"), "export\n");
        QCOMPARE(completeInFish("tileweld-cli export a.tmx --shape key"), "keyhole\n");
        forEachCommand([&](const QString& name, const QStringList& options) {
            QCOMPARE(longOptionsIn(completeInFish("tileweld-cli " + name + " --")), options);
        });
    }

    void zshCompletes()
    {
        SKIP_WITHOUT_PROGRAM("zsh");
        m_shop.write("level.tmx", "");
        for (const auto& [typed, completed] : {std::pair{"exp", "export "},
                                               {"export a.tmx --shape key", "export a.tmx --shape keyhole "},
                                               {"hit --bor", "hit --border "},
                                               {"info lev", "info level.tmx "}}) {
            const QString screen = completeInZsh(QString("tileweld-cli ") + typed);
            QVERIFY2(screen.contains(QString("<tileweld-cli %1>").arg(completed)), qPrintable(screen));
        }
    }

    void theDesktopEntryIsValidAndHasItsIconAndTypes()
    {
        SKIP_WITHOUT_PROGRAM("desktop-file-validate");
        const QString entry = "prefix/share/applications/tileweld.desktop";
        QCOMPARE(m_shop.run("desktop-file-validate", {entry}), "");
        const QString types = m_shop.read("prefix/share/mime/packages/tileweld.xml");
        for (const QString& type :
             m_shop.read(entry).section("MimeType=", 1).trimmed().split(';', Qt::SkipEmptyParts)) {
            QVERIFY2(types.contains("<mime-type type=\"" + type + '"'), qPrintable(type));
        }
        // Qt draws an icon in any namespace, but desktops do not.
        QXmlStreamReader icon(m_shop.read("prefix/share/icons/hicolor/scalable/apps/tileweld.svg"));
        QVERIFY(icon.readNextStartElement());
        QCOMPARE(icon.namespaceUri().toString(), "http://www.w3.org/2000/svg");
    }
};

TILEWELD_TEST(InstallTest)
#include "InstallTest.moc"
