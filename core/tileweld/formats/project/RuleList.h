#pragma once

#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld {

constexpr std::string_view ruleListName = "rules.txt";

/// The rule maps of Tiled's automapping, as a list and those that it includes name them.
struct RuleList {
    struct Entry {
        std::filesystem::path file;
        std::string filter; ///< A wildcard for the file names of the maps that it is for.
        /// Where it is named, in bytes. The list is empty for a rule map that stands in place of one.
        std::filesystem::path list;
        std::size_t offset = 0;
        std::size_t length = 0;
    };

    std::vector<Entry> entries;
    std::vector<std::filesystem::path> files; ///< The lists, and whatever they name that is not there.
    std::vector<Message> errors;              ///< With any, nothing may run.
    std::vector<Message> warnings;

    /// The rule maps for that map, in order.
    std::vector<std::filesystem::path> ruleMapsFor(const std::filesystem::path& mapFile) const;
};

/// `file` is absolute, and may also be a rule map. It does not throw for what the files hold.
RuleList readRuleList(const std::filesystem::path& file, const Files& files);

/// Those of the project's own list, and of each `rules.txt` in its folders. Throws Error or Cancelled.
std::vector<RuleList::Entry> ruleMapsOfProject(const ProjectPlace& project, const Files& files,
                                               Progress* progress = nullptr);

/// `rules.txt` beside the map if that is there, else the project's, else empty. Either argument may be empty.
/// Throws Error.
std::filesystem::path findRulesFile(const std::filesystem::path& mapFile,
                                    const std::filesystem::path& tiledProject, const Files& files);

} // namespace tileweld
