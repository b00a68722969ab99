#include "tileweld/export/TextWriter.h"

#include "tileweld/base/Text.h"

#include <array>
#include <charconv>

namespace tileweld {
namespace {

constexpr std::size_t longestCoordinate = 40;

/// A plain loop: these texts are a few characters long, and there are millions of them.
char* copyShortText(char* at, std::string_view text)
{
    for (const char letter : text) {
        *at++ = letter;
    }
    return at;
}

char* writeExactPixels(char* at, std::int64_t units)
{
    if (units < 0) {
        *at++ = '-';
    }
    const auto size = static_cast<std::uint32_t>(std::abs(units));
    at = std::to_chars(at, at + longestCoordinate, size / unitsPerPixel).ptr;
    std::uint32_t rest = size % unitsPerPixel;
    if (rest != 0) {
        *at++ = '.';
    }
    for (; rest != 0; rest %= unitsPerPixel) {
        rest *= 10;
        *at++ = static_cast<char>('0' + rest / unitsPerPixel);
    }
    return at;
}

} // namespace

TextWriter::TextWriter(TargetAxes axes, std::size_t pointCount)
    : m_axes(axes), m_decimals(std::max(1, 6 + static_cast<int>(std::ceil(std::log10(axes.pixelsPerUnit)))))
{
    constexpr std::size_t usualPointBytes = 24;
    m_text.reserve(pointCount * usualPointBytes);
}

TextWriter& TextWriter::operator<<(std::string_view text)
{
    m_text += text;
    return *this;
}

TextWriter& TextWriter::operator<<(std::size_t count)
{
    return *this << std::to_string(count);
}

TextWriter& TextWriter::points(std::span<const Point> points, const PointSyntax& syntax)
{
    const std::size_t longestPoint = 2 * longestCoordinate + syntax.beforeX.size() + syntax.beforeY.size() +
                                     syntax.afterY.size() + syntax.separator.size();
    std::array<char, 4096> batch{};
    char* at = batch.data();
    std::string_view separator;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point point = points[m_axes.yUp ? points.size() - 1 - index : index];
        if (at + longestPoint > batch.data() + batch.size()) {
            m_text.append(batch.data(), at - batch.data());
            at = batch.data();
        }
        at = writeCoordinate(copyShortText(copyShortText(at, separator), syntax.beforeX), point.x,
                             syntax.keepsFraction);
        at = writeCoordinate(copyShortText(at, syntax.beforeY), m_axes.yUp ? -point.y : point.y,
                             syntax.keepsFraction);
        at = copyShortText(at, syntax.afterY);
        separator = syntax.separator;
    }
    m_text.append(batch.data(), at - batch.data());
    return *this;
}

TextWriter& TextWriter::length(double pixels)
{
    constexpr double millionths = 1e6;
    return *this << formatNumber(std::round(pixels / m_axes.pixelsPerUnit * millionths) / millionths);
}

TextWriter& TextWriter::units(std::int64_t count)
{
    std::array<char, longestCoordinate + 1> text{};
    return *this << std::string_view(text.data(), writeCoordinate(text.data(), count, false));
}

char* TextWriter::writeCoordinate(char* at, std::int64_t units, bool keepsFraction) const
{
    if (m_axes.pixelsPerUnit == 1 && !keepsFraction) {
        return writeExactPixels(at, units);
    }
    const double value = toPixels(units) / m_axes.pixelsPerUnit;
    char* end = std::to_chars(at, at + longestCoordinate, value, std::chars_format::fixed, m_decimals).ptr;
    while (end[-1] == '0') {
        --end;
    }
    if (end[-1] == '.') {
        return keepsFraction ? end + 1 : end - 1;
    }
    return end;
}

} // namespace tileweld
