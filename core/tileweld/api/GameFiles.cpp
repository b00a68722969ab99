#include "tileweld/api/GameFiles.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

#include <algorithm>
#include <sstream>

namespace tileweld {

std::size_t schemeLengthOf(std::string_view path)
{
    const std::size_t end = path.find("://");
    // One letter is a drive.
    return end != std::string_view::npos && end > 1 && path.find('/') > end ? end + 3 : 0;
}

std::string GameFiles::nameOf(const std::filesystem::path& path) const
{
    const std::string name = toUtf8(m_base.empty() ? path : path.lexically_proximate(m_base));
    return m_scheme + (!m_scheme.empty() && name == "." ? "" : name);
}

const std::optional<std::string>& GameFiles::contentOf(const std::filesystem::path& file) const
{
    const auto known = m_contents.find(file);
    return known != m_contents.end() ? known->second : m_contents[file] = m_game->read(nameOf(file));
}

std::unique_ptr<std::istream> GameFiles::open(const std::filesystem::path& file) const
{
    if (const std::optional<std::string>& content = contentOf(file)) {
        return std::make_unique<std::istringstream>(*content);
    }
    throw Error({file, "", "there is no such file"});
}

bool GameFiles::exists(const std::filesystem::path& path) const
{
    return path.is_absolute() && (contentOf(path) || !list(path).empty());
}

std::vector<std::filesystem::path> GameFiles::list(const std::filesystem::path& folder) const
{
    std::vector<std::filesystem::path> entries;
    for (const std::string& name : m_game->list(nameOf(folder))) {
        entries.push_back(folder / pathFromUtf8(name));
    }
    std::ranges::sort(entries);
    return entries;
}

} // namespace tileweld
