#include "tileweld/formats/References.h"

#include "tileweld/base/Text.h"

#include <QUrl>
#include <algorithm>

namespace tileweld::io {
namespace {

/// Such as `https://host/a`, `C:/a`, `ext:a`, or Qt's `:/a`.
bool startsWithScheme(std::string_view reference)
{
    const size_t colon = reference.find(':');
    return colon != std::string_view::npos && colon < reference.find('/') &&
           (reference.substr(colon).starts_with(":/") || reference.starts_with("ext:"));
}

QString foldedName(const std::filesystem::path& name)
{
    return QString::fromStdString(toUtf8(name)).normalized(QString::NormalizationForm_C).toCaseFolded();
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
        text = QUrl(QString::fromStdString(text)).toLocalFile().toStdString();
    }
    if (text.empty() || startsWithScheme(text)) {
        return pathFromUtf8(text);
    }
    return (folder / pathFromUtf8(text)).lexically_normal();
}

std::string makeReference(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    const std::filesystem::path relative = path.lexically_relative(folder);
    return toUtf8(path.is_absolute() && !relative.empty() ? relative : path);
}

std::string rebaseReference(const std::string& reference, const std::filesystem::path& from,
                            const std::filesystem::path& to)
{
    if (from.empty() || resolveReference(reference, from) == resolveReference(reference, to)) {
        return reference;
    }
    return makeReference(resolveReference(reference, from), to);
}

std::filesystem::path findInAnotherCase(const std::filesystem::path& path)
{
    std::error_code error;
    std::filesystem::path found = path.root_path();
    for (const std::filesystem::path& name : path.relative_path()) {
        if (std::filesystem::exists(found / name, error)) {
            found /= name;
            continue;
        }
        const QString wanted = foldedName(name);
        std::filesystem::path match;
        for (std::filesystem::directory_iterator entry(found, error), end; entry != end;
             entry.increment(error)) {
            // The least, so that the choice does not depend on the order of the listing.
            if (foldedName(entry->path().filename()) == wanted && (match.empty() || entry->path() < match)) {
                match = entry->path();
            }
        }
        if (match.empty()) {
            return {};
        }
        found = match;
    }
    return std::filesystem::exists(found, error) ? found : std::filesystem::path();
}

} // namespace tileweld::io
