#include "tileweld/formats/ProjectListing.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"

#include <algorithm>

namespace tileweld {
namespace {

std::vector<std::string> ldtkLevelNamesOf(const std::filesystem::path& file, const ReadOptions& options)
{
    try {
        return MapSource(file, options).levelNames();
    } catch (const Error&) {
        return {""}; // Opening it says why.
    }
}

} // namespace

std::string ProjectEntry::name() const
{
    return level.empty() ? toUtf8(file.stem()) : level;
}

ProjectListing listProject(const std::filesystem::path& member, const ReadOptions& options)
{
    ProjectListing listing{findProject(member, options)};
    const bool isLdtk = member.extension() == ".ldtk" && options.opened != member.parent_path();
    walkFolders(listing.place.foldersOfMaps(*options.files), *options.files,
                [&](const std::filesystem::path& file) {
                    Progress::report(options.progress, 0);
                    const FileRole role = roleOf(file, *options.files);
                    if (isLdtk && role == FileRole::LdtkProject && file != member) {
                        return; // An LDtk file is a project of its own.
                    }
                    if (role == FileRole::LdtkProject) {
                        for (const std::string& level : ldtkLevelNamesOf(file, options)) {
                            listing.entries.push_back({role, file, level});
                        }
                    } else if (role != FileRole::Other) {
                        listing.entries.push_back({role, file});
                    }
                });
    std::ranges::stable_sort(listing.entries, {},
                             [](const ProjectEntry& entry) { return std::tie(entry.role, entry.file); });
    return listing;
}

} // namespace tileweld
