#include "tileweld/formats/Loader.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/References.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QtEndian>

namespace tileweld::io {
namespace {

/// From the folder that the file really is in, which differs where a symlink led to it.
std::filesystem::path findBesideLinkTarget(std::string_view reference, const std::filesystem::path& referrer)
{
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(referrer, error);
    const std::filesystem::path path = resolveReference(reference, real.parent_path());
    return !error && std::filesystem::exists(path, error) ? path : std::filesystem::path();
}

Message missingFileMessage(const Element& reference, const std::string& noun)
{
    return reference.message("the " + noun + ' ' + inQuotes(reference.node().value) + " is missing");
}

std::pair<int, int> measurePicture(QIODevice&& device)
{
    if (!device.open(QIODevice::ReadOnly)) {
        return {};
    }
    // Qt would read on past a PNG's size, and print each complaint that libpng has about the colour profile.
    constexpr qint64 widthAt = 16;
    constexpr qint64 heightAt = 20;
    const QByteArray header = device.peek(heightAt + 4);
    const bool isPng =
        header.size() == heightAt + 4 && header.startsWith("\x89PNG") && header.mid(12, 4) == "IHDR";
    const QSize size = isPng ? QSize(qFromBigEndian<int>(header.data() + widthAt),
                                     qFromBigEndian<int>(header.data() + heightAt))
                             : QImageReader(&device).size();
    const bool usable = !size.isEmpty() && std::max(size.width(), size.height()) <= limits::coordinatePx;
    return usable ? std::pair(size.width(), size.height()) : std::pair(0, 0);
}

} // namespace

std::shared_ptr<const SyntaxTree> Loader::read(const std::filesystem::path& file) const
{
    const auto substitute = m_options.substitutes.find(file);
    return readSyntaxTree(file, substitute != m_options.substitutes.end() ? substitute->second : file);
}

Loader::Located Loader::search(const Element& reference, const std::string& noun)
{
    const std::string spelled = reference.as(Words{});
    // Even in a level's own file, LDtk's paths start from the project.
    const std::filesystem::path& base = result.imported ? result.map.path : reference.tree()->path;
    const std::filesystem::path named = resolveReference(spelled, base.parent_path());
    const auto [entry, isNew] = m_located.try_emplace(named, Located{named, true});
    Located& located = entry->second;
    std::error_code error;
    if (isNew && !m_options.substitutes.contains(named) &&
        !(named.is_absolute() && std::filesystem::exists(named, error))) {
        if (auto linked = findBesideLinkTarget(spelled, base); linked.is_absolute()) {
            located.path = std::move(linked);
        } else if (auto other = findInAnotherCase(named); other.is_absolute()) {
            located.path = std::move(other);
            warn(reference, "the " + noun + ' ' + inQuotes(spelled) +
                                " is spelled in another letter case than the file " +
                                inQuotes(toUtf8(located.path)) + ", which is used");
        } else {
            located.exists = false;
        }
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
    std::pair<int, int> size;
    std::error_code error;
    if (!image.embeddedData.empty()) {
        QByteArray bytes = QByteArray::fromStdString(image.embeddedData);
        size = measurePicture(QBuffer(&bytes));
    } else if (const auto known = m_imageSizes.find(image.path); known != m_imageSizes.end()) {
        size = known->second;
    } else if (image.path.is_absolute() && std::filesystem::file_size(image.path, error) > 0 && !error) {
        size = m_imageSizes[image.path] = measurePicture(QFile(QString::fromStdString(toUtf8(image.path))));
    }
    if (size.first > 0) {
        std::tie(image.width, image.height) = size;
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
    // Neighbouring cells lie at least half a pixel apart, so this much is needed, and keeps the sums in
    // range.
    constexpr std::int64_t farthestCell = std::int64_t{4} * limits::coordinatePx;
    const auto isNear = [](std::int64_t start, int length) {
        return start >= -farthestCell && start + length <= farthestCell;
    };
    if (isNear(first.x, width) && isNear(first.y, height)) {
        const Bounds bounds = grid.boundsOf({first.x, first.y, first.x + width, first.y + height});
        if (bounds.isEmpty() ||
            std::max({-bounds.left, -bounds.top, bounds.right, bounds.bottom}) <= limits::coordinatePx) {
            return;
        }
    }
    place.fail("the cells reach too far from the origin; " + coordinateLimitText());
}

} // namespace tileweld::io
