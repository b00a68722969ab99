#include "editor/features/project/Moving.h"

#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/OpenTabs.h"
#include "editor/features/files/Saving.h"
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

/// Whether it was done. Throws Error.
bool moveClosedFile(Editor& editor, const std::filesystem::path& member, const std::filesystem::path& from,
                    const std::filesystem::path& to)
{
    const QString label = Editor::tr("Moving %1…").arg(toQt(from.filename()));
    FileMove move;
    const auto plan = [&, options = editor.project().readOptions()](Progress& progress) mutable {
        options.progress = &progress;
        move = planFileMove(from, to, listProject(member, options), &progress);
    };
    if (!runWithProgress(editor.window(), label, plan) || !acceptsWarningsOfMove(editor, move.warnings)) {
        return false;
    }
    // The old file goes last, so a kill leaves at worst one file too many.
    std::error_code error;
    runWithProgress(editor.window(), label, [&](Progress&) {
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
    return true;
}

} // namespace

void moveProjectFile(Editor& editor, const std::filesystem::path& from)
{
    const QString suffix = toQt(from.extension()).mid(1);
    const std::filesystem::path to =
        askForNewFile(editor, Editor::tr("Rename or Move"), "*." + suffix, suffix, toQt(from));
    const std::filesystem::path member = memberOfCurrentProject(editor);
    QVariantMap tabs = openTabsOf(editor);
    if (to.empty() || !closeAllDocuments(editor)) {
        return;
    }
    try {
        if (moveClosedFile(editor, member, from, to)) {
            renameInTabs(tabs, toQt(from), toQt(to));
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("%1 could not be moved. No file was changed.").arg(toQt(from.filename())),
                         toQt(error.message().text()));
    }
    reopenTabs(editor, tabs);
}

} // namespace tileweld
