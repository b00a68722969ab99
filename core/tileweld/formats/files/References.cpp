#include "tileweld/formats/files/References.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/model/FileValues.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace tileweld::io {
namespace {

/// Of a `file:` URL.
std::string localPathOf(std::string_view url)
{
    url.remove_prefix(url.starts_with("file:///") ? 7 : 5);
    if (url.size() > 2 && url[2] == ':') {
        url.remove_prefix(1); // As in /C:/maps.
    }
    std::string path;
    for (std::size_t index = 0; index < url.size(); ++index) {
        const std::string_view digits = url.substr(index + 1, url[index] == '%' ? 2 : 0);
        unsigned char byte = url[index];
        if (digits.size() == 2 && std::isxdigit(static_cast<unsigned char>(digits[1])) != 0) {
            index +=
                std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data();
        }
        path += static_cast<char>(byte);
    }
    return path;
}

} // namespace

std::filesystem::path absolutePath(const std::filesystem::path& path)
{
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    if (error) {
        return path;
    }
    std::filesystem::path result;
    for (const std::filesystem::path& name : absolute) {
        const bool leavesLink = name == ".." && std::filesystem::is_symlink(result, error);
        result = ((leavesLink ? std::filesystem::weakly_canonical(result, error) : result) / name)
                     .lexically_normal();
        result = result.has_filename() ? result : result.parent_path();
    }
    return result;
}

std::filesystem::path resolveReference(std::string_view reference, const std::filesystem::path& folder)
{
    std::string text(reference);
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with("file:/")) {
        text = localPathOf(text);
    }
    if (text.empty() || startsWithScheme(text)) {
        return pathFromUtf8(text);
    }
    return (folder / pathFromUtf8(text)).lexically_normal();
}

bool leadsThereOnDisk(const std::string& reference, const std::filesystem::path& folder)
{
    const Files& disk = diskFiles();
    return !reference.starts_with("..") ||
           disk.realPath(resolveReference(reference, folder)) ==
               disk.realPath(resolveReference(reference, disk.realPath(folder)));
}

std::string makeReference(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    const std::filesystem::path relative = path.lexically_relative(folder);
    if (!path.is_absolute() || relative.empty()) {
        return toUtf8(path);
    }
    if (leadsThereOnDisk(toUtf8(relative), folder)) {
        return toUtf8(relative);
    }
    return toUtf8((diskFiles().realPath(path.parent_path()) / path.filename())
                      .lexically_proximate(diskFiles().realPath(folder)));
}

std::string rebaseReference(const std::string& reference, const std::filesystem::path& from,
                            const std::filesystem::path& to)
{
    if (from.empty() || from == to ||
        (resolveReference(reference, from) == resolveReference(reference, to) &&
         leadsThereOnDisk(reference, to))) {
        return reference;
    }
    return makeReference(resolveReference(reference, from), to);
}

std::filesystem::path findInAnotherCase(const std::filesystem::path& path, const Files& files)
{
    std::filesystem::path found = path.root_path();
    for (const std::filesystem::path& name : path.relative_path()) {
        if (files.exists(found / name)) {
            found /= name;
            continue;
        }
        const auto foldedName = [](const std::filesystem::path& entry) {
            return foldedCase(toUtf8(entry.filename()));
        };
        const std::vector<std::filesystem::path> entries = files.list(found);
        const auto match = std::ranges::find(entries, foldedName(name), foldedName);
        if (match == entries.end()) {
            return {};
        }
        found = *match;
    }
    return files.exists(found) ? found : std::filesystem::path();
}

} // namespace tileweld::io
