#include "editor/features/files/CurrentProject.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"

#include <QMainWindow>

namespace tileweld {

std::filesystem::path memberOfCurrentProject(const Workbench& workbench)
{
    const Document* document = workbench.document();
    if (document != nullptr && !document->fileState().source.empty()) {
        return document->fileState().source;
    }
    return document != nullptr && !document->map().projectFiles.empty() ? document->map().place() : "";
}

std::optional<ProjectListing> listProjectOf(Workbench& workbench, const std::filesystem::path& member)
{
    std::optional<ProjectListing> listing;
    const auto list = [&, options = workbench.project().readOptions()](Progress& progress) mutable {
        options.progress = &progress;
        listing = listProject(member, options);
    };
    try {
        if (!member.empty()) {
            runWithProgress(workbench.window(), Workbench::tr("Listing the project…"), list);
        }
    } catch (const Error& error) {
        workbench.showError(Workbench::tr("The project could not be read."), toQt(error));
    }
    return listing;
}

std::optional<ProjectListing> listCurrentProject(Workbench& workbench)
{
    std::optional<ProjectListing> listing = listProjectOf(workbench, memberOfCurrentProject(workbench));
    if (listing) {
        addWhatIsOpen(workbench, *listing);
    }
    return listing;
}

void addWhatIsOpen(const Workbench& workbench, ProjectListing& listing)
{
    for (const auto& [path, file] : workbench.project().current().projectFiles) {
        const auto first =
            std::ranges::find(listing.entries, path, &ProjectEntry::file) - listing.entries.begin();
        if (file->ldtk && std::erase_if(listing.entries, [&, &own = path](const ProjectEntry& entry) {
                              return entry.file == own;
                          }) > 0) {
            std::ranges::transform(file->levels,
                                   std::inserter(listing.entries, listing.entries.begin() + first),
                                   [](const WorldLevel& level) {
                                       return ProjectEntry{FileRole::LdtkProject, level.file, level.level};
                                   });
        }
    }
    for (const MapTileset& used : workbench.document()->map().tilesets) {
        if (const ProjectEntry entry{FileRole::Tileset, used.tileset->path};
            entry.file.is_absolute() && std::ranges::count(listing.entries, entry) == 0) {
            listing.entries.push_back(entry);
        }
    }
}

void openEntry(Editor& editor, const ProjectEntry& entry)
{
    if (entry.level.empty()) {
        openFile(editor, entry.file);
    } else {
        openLevel(editor, entry.file, entry.level);
    }
}

QString iconNameOf(FileRole role)
{
    return role == FileRole::World      ? "world"
           : role == FileRole::Tileset  ? "tileset"
           : role == FileRole::Template ? "template"
                                        : "map";
}

} // namespace tileweld
