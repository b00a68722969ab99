#include "tileweld/formats/cells/CellEncoder.h"

#include "tileweld/formats/cells/Compression.h"

#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>

namespace tileweld::io {
namespace {

void forEachRowOf(const CellSource& source, const std::function<void(std::span<const Gid>)>& visit)
{
    std::vector<Gid> row(static_cast<size_t>(source.area.width()));
    for (int y = source.area.top; y < source.area.bottom; ++y) {
        Progress::report(source.progress, static_cast<double>(y - source.area.top) / source.area.height());
        source.cells.readRow({source.area.left, y}, row);
        visit(row);
    }
}

void appendGid(std::string& text, Gid gid)
{
    std::array<char, std::numeric_limits<Gid>::digits10 + 1> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), gid).ptr;
    text.append(digits.data(), static_cast<size_t>(end - digits.data()));
}

} // namespace

std::string encodeCommaSeparated(const CellSource& source, std::string_view inRow,
                                 std::string_view betweenRows)
{
    std::string text;
    std::string_view separator;
    forEachRowOf(source, [&](std::span<const Gid> row) {
        for (const Gid gid : row) {
            appendGid(text += separator, gid);
            separator = inRow;
        }
        separator = betweenRows;
    });
    return text;
}

std::string replaceNumbers(const CellSource& source, std::string_view layout)
{
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::string text;
    text.reserve(layout.size() + layout.size() / 16);
    const char* next = layout.data();
    const char* const end = next + layout.size();
    forEachRowOf(source, [&](std::span<const Gid> row) {
        for (const Gid gid : row) {
            for (; next != end && !isDigit(*next); ++next) {
                text += *next;
            }
            appendGid(text, gid);
            next = std::find_if_not(next, end, isDigit);
        }
    });
    text.append(next, end);
    return text;
}

std::string encodeTileElements(const CellSource& source, std::string_view separator, bool spellsZero)
{
    std::string text;
    forEachRowOf(source, [&](std::span<const Gid> row) {
        for (const Gid gid : row) {
            text += text.empty() ? "" : separator;
            text += gid != 0 || spellsZero ? "<tile gid=\"" + std::to_string(gid) + "\"/>" : "<tile/>";
        }
    });
    return text;
}

std::string encodePacked(const CellSource& source, CellEncoding encoding, int compressionLevel)
{
    const std::unique_ptr<Packer> packer =
        Packer::create(encoding, compressionLevel,
                       static_cast<size_t>(source.area.width()) * source.area.height() * sizeof(Gid));
    std::string bytes(static_cast<size_t>(source.area.width()) * sizeof(Gid), '\0');
    forEachRowOf(source, [&](std::span<const Gid> row) {
        for (std::size_t index = 0; index < row.size(); ++index) {
            boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(&bytes[index * sizeof(Gid)]),
                                            row[index]);
        }
        packer->write(bytes, false);
    });
    packer->write({}, true);
    return encodeBase64(packer->packed);
}

std::string encodeBase64(std::string_view bytes)
{
    std::string letters(boost::beast::detail::base64::encoded_size(bytes.size()), '\0');
    boost::beast::detail::base64::encode(letters.data(), bytes.data(), bytes.size());
    return letters;
}

} // namespace tileweld::io
