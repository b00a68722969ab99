#include "tileweld/formats/project/RuleList.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/formats/syntax/Element.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace tileweld {
namespace {

std::u32string foldedCodePoints(std::string_view text)
{
    const std::string folded = foldedCase(text);
    std::u32string codes;
    for (std::string_view rest = folded; !rest.empty();) {
        codes += takeCodePoint(rest).code;
    }
    return codes;
}

/// The length of the `?`, `[a-c]`, `[!a]` or letter at the start of `pattern` if that fits `letter`, else 0.
std::size_t fittingToken(std::u32string_view pattern, char32_t letter)
{
    const bool isNegated = pattern.starts_with(U"[!");
    const std::size_t first = isNegated ? 2 : 1;
    const std::size_t end = pattern[0] == '[' ? pattern.find(']', first + 1) : std::u32string_view::npos;
    if (end == std::u32string_view::npos) {
        return pattern[0] == '?' || pattern[0] == letter ? 1 : 0;
    }
    bool isAmong = false;
    for (std::size_t index = first; index < end; ++index) {
        const char32_t least = pattern[index];
        index += index + 2 < end && pattern[index + 1] == '-' ? 2 : 0;
        isAmong = isAmong || (letter >= least && letter <= pattern[index]);
    }
    return isAmong != isNegated ? end + 1 : 0;
}

bool fitsWildcard(std::u32string_view pattern, std::u32string_view name)
{
    // Only the last star ever has to take more.
    std::optional<std::pair<std::u32string_view, std::u32string_view>> afterStar;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            afterStar = {pattern, name};
        } else if (const std::size_t length = pattern.empty() ? 0 : fittingToken(pattern, name[0]);
                   length > 0) {
            pattern.remove_prefix(length);
            name.remove_prefix(1);
        } else if (afterStar) {
            afterStar->second.remove_prefix(1);
            std::tie(pattern, name) = *afterStar;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::u32string_view::npos;
}

class RuleListReader {
public:
    explicit RuleListReader(const Files& files) : m_files(files) {}

    RuleList read(const std::filesystem::path& file)
    {
        try {
            if (m_files.exists(file)) {
                take({file, "*"}, {file});
            } else {
                m_list.files.push_back(file);
                m_list.errors.push_back({file, "", "there is no such file"});
            }
        } catch (const Error& error) {
            m_list.errors.push_back(error.message());
        }
        return std::move(m_list);
    }

private:
    static Message saying(Message place, std::string cause)
    {
        place.cause = std::move(cause);
        return place;
    }

    void take(const RuleList::Entry& entry, const Message& place)
    {
        const std::filesystem::path& file = entry.file;
        if (!asciiLowercase(toUtf8(file.filename())).ends_with(".txt")) {
            m_list.entries.push_back(entry);
            return;
        }
        const std::filesystem::path real = m_files.realPath(file);
        if (const auto again = std::ranges::find(m_open, real); again != m_open.end()) {
            const auto nameOf = [](const std::filesystem::path& list) {
                return inQuotes(toUtf8(list.filename()));
            };
            const std::vector<std::filesystem::path> others(again + 1, m_open.end());
            throw Error(saying(place, "the list " + nameOf(file) + " includes itself" +
                                          (others.empty() ? "" : ", through " + listed(others, nameOf))));
        }
        if (std::ssize(m_open) == limits::ruleListNesting) {
            throw Error(saying(place, "the lists are nested too deeply; the limit is " +
                                          std::to_string(limits::ruleListNesting)));
        }
        m_list.files.push_back(file);
        m_open.push_back(real);
        readLines(file, entry.filter);
        m_open.pop_back();
    }

    void readLines(const std::filesystem::path& file, std::string filter)
    {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        const std::string text = m_files.read(file);
        std::string_view rest =
            std::string_view(text).substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
        for (std::int64_t number = 1; !rest.empty(); ++number) {
            const std::size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
            const std::string_view line = trimmed(rest.substr(0, length));
            rest.remove_prefix(
                std::min(length + (rest.substr(length).starts_with("\r\n") ? 2 : 1), rest.size()));
            if (line.empty() || line.starts_with('#') || line.starts_with("//")) {
                continue;
            }
            const Message place{file, "line " + std::to_string(number)};
            if (findInvalidUtf8(line) != std::string_view::npos ||
                line.find('\0') != std::string_view::npos) {
                throw Error(saying(place, "this is not UTF-8; save the list in that encoding"));
            }
            if (line.size() > longestLine) {
                throw Error(saying(place, "the line is too long; the limit is " +
                                              std::to_string(longestLine) + " bytes"));
            }
            if (line.starts_with('[') && line.ends_with(']')) {
                filter = line.substr(1, line.size() - 2);
            } else {
                takeNamed(
                    line,
                    {{}, filter, file, static_cast<std::size_t>(line.data() - text.data()), line.size()},
                    place);
            }
        }
    }

    void takeNamed(std::string_view name, RuleList::Entry entry, const Message& place)
    {
        if (++m_namedCount > limits::ruleListEntries) {
            throw Error(saying(place, "the lists name too many files; the limit is " +
                                          std::to_string(limits::ruleListEntries)));
        }
        entry.file = io::resolveReference(name, entry.list.parent_path());
        if (!m_files.exists(entry.file)) {
            m_list.files.push_back(entry.file);
            entry.file = io::findInAnotherCase(entry.file, m_files);
            if (!entry.file.is_absolute()) {
                m_list.errors.push_back(saying(place, "there is no file " + inQuotes(name)));
                return;
            }
            m_list.warnings.push_back(saying(place, inQuotes(name) +
                                                        " is spelled in another letter case than the file " +
                                                        inQuotes(toUtf8(entry.file)) + ", which is used"));
        }
        take(entry, place);
    }

    static constexpr std::size_t longestLine = 4096;

    const Files& m_files;
    RuleList m_list;
    std::vector<std::filesystem::path> m_open; ///< The lists that are being read, outermost first.
    int m_namedCount = 0;
};

/// Or empty.
std::filesystem::path rulesFileOfProject(const std::filesystem::path& tiledProject, const Files& files)
{
    if (tiledProject.empty() || !files.exists(tiledProject)) {
        return {};
    }
    const std::shared_ptr<const io::SyntaxTree> tree =
        io::parseSyntaxTree(tiledProject, files.read(tiledProject));
    return io::resolveReference(io::Element(tree).words("automappingRulesFile"), tiledProject.parent_path());
}

} // namespace

std::vector<std::filesystem::path> RuleList::ruleMapsFor(const std::filesystem::path& mapFile) const
{
    const std::u32string name = foldedCodePoints(toUtf8(mapFile.filename()));
    std::vector<std::filesystem::path> ruleMaps;
    for (const Entry& entry : entries) {
        if (fitsWildcard(foldedCodePoints(entry.filter), name)) {
            ruleMaps.push_back(entry.file);
        }
    }
    return ruleMaps;
}

RuleList readRuleList(const std::filesystem::path& file, const Files& files)
{
    return RuleListReader(files).read(file);
}

std::vector<RuleList::Entry> ruleMapsOfProject(const ProjectPlace& project, const Files& files,
                                               Progress* progress)
{
    std::vector<RuleList::Entry> entries =
        readRuleList(rulesFileOfProject(project.tiledProject, files), files).entries;
    walkFolders(project.foldersOfMaps(files), files, [&](const std::filesystem::path& file) {
        Progress::report(progress, 0);
        if (file.filename() == ruleListName) {
            std::ranges::copy(readRuleList(file, files).entries, std::back_inserter(entries));
        }
    });
    // A text that only shares the name may have a line that names some folder.
    std::erase_if(entries, [&](const RuleList::Entry& entry) { return !files.list(entry.file).empty(); });
    return entries;
}

std::filesystem::path findRulesFile(const std::filesystem::path& mapFile,
                                    const std::filesystem::path& tiledProject, const Files& files)
{
    const std::filesystem::path beside = mapFile.parent_path() / ruleListName;
    return !mapFile.empty() && files.exists(beside) ? beside : rulesFileOfProject(tiledProject, files);
}

} // namespace tileweld
