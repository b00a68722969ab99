#include "tileweld/formats/files/Replacing.h"
#include "tests/formats/IoFixture.h"
#include "tests/support/TestRegistry.h"

#include <QScopeGuard>
#include <QTest>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace tileweld;
using namespace tileweld::test;

class ReplacingTest : public QObject {
    Q_OBJECT

private slots:
    void symlinksAndPermissionsSurvive()
    {
        using std::filesystem::perms;
        const FormatsFolder folder;
        const auto real = folder.write("real/a.tmx", "old");
        const perms mode = perms::owner_read | perms::owner_write | perms::group_read;
        permissions(real, mode);
        std::filesystem::create_symlink("real/a.tmx", folder.path("link.tmx"));
        writeFileAtomically(folder.path("link.tmx"), "new");
        QVERIFY(is_symlink(folder.path("link.tmx")));
        QCOMPARE(readBytes(real), "new");
        QCOMPARE(status(real).permissions(), mode);
    }

    void aFullDiskLeavesTheOldFileAndNothingElse()
    {
#ifdef Q_OS_UNIX
        const FormatsFolder folder;
        const auto file = folder.write("alone/a.tmx", "old");
        // A limit on file sizes makes writing fail as a full disk does. It would stop the test's own output
        // too.
        const auto failsWithoutRoom = [&](size_t size) {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
            const rlimit small{.rlim_cur = 10, .rlim_max = usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            try {
                writeFileAtomically(file, std::string(size, 'x'));
                return false;
            } catch (const Error& error) {
                return error.message().file == file;
            }
        };
        QVERIFY(failsWithoutRoom(100));
        QVERIFY(failsWithoutRoom(100000));
        QCOMPARE(readBytes(file), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1);
#else
        QSKIP("This needs a limit on file sizes");
#endif
    }

    void aSaveThatIsKilledAtAnyMomentIsWholeOrTakenBack()
    {
#ifdef Q_OS_UNIX
        const FormatsFolder folder;
        const auto journal = folder.write("journal/lock", "").parent_path();
        const auto filesSaying = [&](const std::string& text) {
            std::vector<FileContent> files(40);
            for (std::size_t index = 0; index < files.size(); ++index) {
                files[index] = {folder.path("set/" + std::to_string(index)), text};
            }
            return files;
        };
        const auto first = folder.write("set/0", "");
        replaceFiles(filesSaying("start"), journal);
        int takenBack = 0;
        for (int round = 0; round < 400 && takenBack < 3; ++round) {
            const std::string old = readBytes(first);
            const pid_t saver = fork();
            if (saver == 0) {
                replaceFiles(filesSaying("round " + std::to_string(round)), journal);
                _exit(0);
            }
            // Every other kill comes just as the first file has been replaced.
            while (round % 2 == 0 ? readBytes(first) == old
                                  : !exists(journal / "tidying.json") && readBytes(first) == old) {
            }
            kill(saver, SIGKILL);
            waitpid(saver, nullptr, 0);
            takenBack += takeBackInterruptedSave(journal).empty() ? 0 : 1;
            const std::vector<std::filesystem::path> left = diskFiles().list(first.parent_path());
            QCOMPARE(left.size(), 40U);
            QVERIFY(std::ranges::all_of(
                left, [&](const auto& file) { return readBytes(file) == readBytes(first); }));
        }
        QVERIFY(takenBack > 0);
#else
        QSKIP("This needs fork");
#endif
    }

    void aPlaceThatCannotBeWrittenIsAnError()
    {
        const FormatsFolder folder;
        const auto file = folder.write("locked/a.tmx", "old");
        QVERIFY_THROWS_EXCEPTION(Error, writeFileAtomically(folder.path("nowhere/a.tmx"), "new"));
        QVERIFY_THROWS_EXCEPTION(Error, writeFileAtomically(folder.path("locked"), "new"));
#ifdef Q_OS_UNIX
        if (geteuid() != 0) {
            using std::filesystem::perms;
            permissions(file.parent_path(), perms::owner_read | perms::owner_exec);
            const auto restore = qScopeGuard([&] { permissions(file.parent_path(), perms::owner_all); });
            QVERIFY_THROWS_EXCEPTION(Error, writeFileAtomically(file, "new"));
        }
#endif
        QCOMPARE(readBytes(file), "old");
    }
};

TILEWELD_TEST(ReplacingTest)
#include "ReplacingTest.moc"
