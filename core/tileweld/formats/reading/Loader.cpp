#include "tileweld/formats/reading/Loader.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"

#include "tileweld/geometry/CoordinateLimit.h"
#include <sstream>

namespace tileweld::io {
namespace {

/// From the folder that the file really is in, which differs where a symlink led to it.
std::filesystem::path findBesideLinkTarget(std::string_view reference, const std::filesystem::path& referrer,
                                           const Files& files)
{
    const std::filesystem::path path = resolveReference(reference, files.realPath(referrer).parent_path());
    return files.exists(path) ? path : std::filesystem::path();
}

Message missingFileMessage(const Element& reference, const std::string& noun)
{
    return reference.message("the " + noun + ' ' + inQuotes(reference.node().value) + " is missing");
}

} // namespace

Loader::Loader(ReadOptions options) : m_options(std::move(options))
{
    for (const std::filesystem::path& file : m_options.knownFiles) {
        m_knownFiles[files().realPath(file)] = file;
    }
}

std::shared_ptr<const SyntaxTree> Loader::read(const std::filesystem::path& file) const
{
    return parseSyntaxTree(file, files().read(file));
}

Loader::Located Loader::search(const Element& reference, const std::string& noun)
{
    const std::string spelled = reference.as(Words{});
    const std::filesystem::path& base = referenceBase.empty() ? reference.tree()->path : referenceBase;
    const std::filesystem::path named = resolveReference(spelled, base.parent_path());
    const auto [entry, isNew] = m_located.try_emplace(named, Located{named, true});
    Located& located = entry->second;
    if (isNew && !files().exists(named)) {
        if (auto linked = findBesideLinkTarget(spelled, base, files()); linked.is_absolute()) {
            located.path = std::move(linked);
        } else if (auto other = findInAnotherCase(named, files()); other.is_absolute()) {
            located.path = std::move(other);
            warn(reference, "the " + noun + ' ' + inQuotes(spelled) +
                                " is spelled in another letter case than the file " +
                                inQuotes(toUtf8(located.path)) + ", which is used");
        } else {
            located.exists = false;
        }
    }
    if (isNew && !m_knownFiles.empty()) {
        const auto known = m_knownFiles.find(files().realPath(located.path));
        located.path = known != m_knownFiles.end() ? known->second : located.path;
    }
    if (located.path != named) {
        reference.tree()->foundElsewhere[&reference.node()] = located.path;
    }
    return located;
}

Loader::Located Loader::locate(const Element& reference, FileKind kind)
{
    const std::string noun = std::array{"tileset", "template", "image"}[static_cast<size_t>(kind)];
    const size_t known = m_located.size();
    Located located = search(reference, noun);
    if (m_located.size() > known && !located.exists) {
        result.missing.push_back({kind, located.path, missingFileMessage(reference, noun)});
    }
    if (m_located.size() > known && kind != FileKind::Image) {
        result.sourceFiles.push_back(located.path);
    }
    return located;
}

std::filesystem::path Loader::locateNeeded(const Element& reference, const std::string& noun)
{
    const Located located = search(reference, noun);
    if (!located.exists) {
        throw Error(missingFileMessage(reference, noun));
    }
    return result.sourceFiles.emplace_back(located.path);
}

void Loader::measure(Image& image)
{
    PictureSize size;
    if (!image.embeddedData.empty()) {
        std::istringstream bytes(image.embeddedData);
        size = measurePicture(bytes);
    } else if (const auto known = m_imageSizes.find(image.path); known != m_imageSizes.end()) {
        size = known->second;
    } else if (files().exists(image.path)) {
        try {
            size = m_imageSizes[image.path] = measurePicture(*files().open(image.path));
        } catch (const Error&) {
            return; // The size that the map states must do.
        }
    }
    if (size.width > 0) {
        image.width = size.width;
        image.height = size.height;
    }
}

void Loader::reserveCells(const Element& place, const Grid& grid, Cell first, int width, int height)
{
    m_cells += std::int64_t{width} * height;
    if (m_cells > limits::storedCells) {
        place.fail("the map has " + std::to_string(m_cells) + " cells or more; the limit is " +
                   std::to_string(limits::storedCells) + " over all layers");
    }
    checkCellsInRange(place, grid, first, width, height);
}

void Loader::report(const Element& node, double share) const
{
    const double position =
        static_cast<double>(node.node().offset) + share * static_cast<double>(node.node().value.size());
    Progress::report(m_options.progress, position / static_cast<double>(node.tree()->text.size()));
}

void checkCellsInRange(const Element& place, const Grid& grid, Cell first, int width, int height)
{
    if (!grid.isWithinLimit(first, width, height)) {
        place.fail("the cells reach too far from the origin; " + coordinateLimitText());
    }
}

} // namespace tileweld::io
