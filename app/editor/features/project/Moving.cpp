#include "editor/features/project/Moving.h"

#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/OpenTabs.h"
#include "editor/features/files/RecentFiles.h"
#include "editor/features/files/Saving.h"
#include "editor/features/stamps/StampFiles.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include "tileweld/formats/FileMove.h"

#include <QMainWindow>

#include <ranges>

namespace tileweld {
namespace {

bool acceptsWarningsOfMove(Editor& editor, const std::vector<Message>& warnings)
{
    constexpr int mostShown = 8;
    QStringList texts;
    for (const Message& warning : warnings | std::views::take(mostShown)) {
        texts << toQt(warning.text());
    }
    return warnings.empty() ||
           confirm(editor.window(), Editor::tr("Not everything can follow the file. Move it anyway?"),
                   texts.join("\n\n"), Editor::tr("&Move"));
}

QString labelOfMove(const std::filesystem::path& from)
{
    return Editor::tr("Moving %1…").arg(toQt(from.filename()));
}

/// Nothing if it is cancelled. Throws Error.
std::optional<FileMove> planMove(Editor& editor, const std::filesystem::path& member,
                                 const std::filesystem::path& from, const std::filesystem::path& to)
{
    std::optional<FileMove> move;
    const StampFiles stamps(editor.project());
    runWithProgress(editor.window(), labelOfMove(from),
                    [&, options = editor.project().readOptions()](Progress& progress) mutable {
                        options.progress = &progress;
                        ProjectListing listing = listProject(member, options);
                        for (const QString& id : stamps.ids()) {
                            listing.entries.push_back({FileRole::Map, stamps.folder() / toPath(id)});
                        }
                        move = planFileMove(from, to, listing, &progress);
                    });
    return move;
}

/// Throws Error.
void carryOutMove(Editor& editor, const FileMove& move, const std::filesystem::path& from,
                  const std::filesystem::path& to)
{
    // The old file goes last, so a kill leaves at worst one file too many.
    std::error_code error;
    runWithProgress(editor.window(), labelOfMove(from), [&](Progress&) {
        writeTogether(move.contents);
        std::filesystem::remove(from, error);
    });
    if (error) {
        editor.showError(Editor::tr("%1 has its new name, but the old file could not be removed.")
                             .arg(toQt(from.filename())),
                         toQt(error.message()));
    }
    editor.showStatus(Editor::tr("Moved to %1. Other files mended: %2")
                          .arg(toQt(to.filename()))
                          .arg(move.contents.size() - 1));
    forgetRecentFile(toQt(from));
}

} // namespace

void moveProjectFile(Editor& editor, const std::filesystem::path& from)
{

    const std::filesystem::path to =
        askForNewFile(editor, Editor::tr("Rename or Move"), {'*' + toQt(from.extension())}, toQt(from));
    const std::filesystem::path member = memberOfCurrentProject(editor);
    QVariantMap tabs = openTabsOf(editor);
    bool areTabsClosed = false;
    try {
        std::optional<FileMove> move = to.empty() ? std::nullopt : planMove(editor, member, from, to);
        areTabsClosed = move && acceptsWarningsOfMove(editor, move->warnings) && closeAllDocuments(editor);
        // Closing may have saved files.
        move = areTabsClosed ? planMove(editor, member, from, to) : std::nullopt;
        if (move) {
            carryOutMove(editor, *move, from, to);
            renameInTabs(tabs, toQt(from), toQt(to));
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("%1 could not be moved. No file was changed.").arg(toQt(from.filename())),
                         toQt(error));
    }
    if (areTabsClosed) {
        reopenTabs(editor, tabs);
    }
}

} // namespace tileweld
