#include "tileweld/formats/syntax/Values.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/Properties.h"

#include "tileweld/geometry/CoordinateLimit.h"
#include <algorithm>
#include <cmath>

namespace tileweld::io {

std::optional<std::string> Color::parse(std::string_view text) const
{
    const std::string digits = asciiLowercase(text.substr(text.starts_with('#') ? 1 : 0));
    const bool isHex = !digits.empty() && digits.find_first_not_of("0123456789abcdef") == std::string::npos;
    return isHex && (isColorKey || text.starts_with('#')) ? '#' + digits : std::string(text);
}

Scalar Color::format(const std::string& value, Syntax syntax) const
{
    return {value.substr(isColorKey && syntax == Syntax::Xml && value.starts_with('#') ? 1 : 0)};
}

std::optional<bool> Switch::parse(std::string_view text)
{
    return parseSwitch(text);
}

Scalar Switch::format(bool value, Syntax syntax)
{
    if (syntax == Syntax::Xml) {
        return {value ? "1" : "0"};
    }
    return {value ? "true" : "false", Node::Kind::Literal};
}

std::optional<double> Decimal::parse(std::string_view text)
{
    return parseNumber(text);
}

std::string Decimal::complaint(std::string_view text)
{
    return text.find(',') == std::string_view::npos ? "it must be a finite number"
                                                    : "it must be a number, with a point before its decimals";
}

Scalar Decimal::format(double value, Syntax /*syntax*/)
{
    return {formatNumber(value), Node::Kind::Literal};
}

std::optional<double> Pixels::parse(std::string_view text)
{
    const std::optional<double> value = parseNumber(text);
    return value && std::abs(*value) <= limits::coordinatePx ? value : std::nullopt;
}

std::string Pixels::complaint(std::string_view text)
{
    return parseNumber(text) ? coordinateLimitText() : Decimal::complaint(text);
}

std::optional<std::int64_t> Whole::parse(std::string_view text) const
{
    const std::optional<double> value = parseNumber(text);
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
        *value > static_cast<double>(most)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*value);
}

std::string Whole::complaint(std::string_view text) const
{
    const std::optional<double> value = parseNumber(text);
    if (!value || *value != std::floor(*value)) {
        return "it must be a whole number";
    }
    if (*value > 0 || least < 0) {
        return "the limit is " + std::to_string(*value > 0 ? most : least);
    }
    return "it must be at least " + std::to_string(least);
}

Scalar Whole::format(std::int64_t value, Syntax /*syntax*/)
{
    return {std::to_string(value), Node::Kind::Literal};
}

std::optional<int> Choice::parse(std::string_view text) const
{
    const auto found = std::ranges::find(names, asciiLowercase(trimmed(text)));
    return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

std::string Choice::complaint(std::string_view /*text*/) const
{
    std::string list;
    for (const std::string_view name : names) {
        if (!name.empty()) {
            list.append(list.empty() ? "" : ", ").append(name);
        }
    }
    return "it must be one of: " + list;
}

} // namespace tileweld::io
