#pragma once

#include "tileweld/formats/syntax/SyntaxTree.h"

#include <limits>
#include <optional>
#include <span>

// How each kind of value is spelled. A kind parses text, says what is wrong with text that it cannot parse,
// and formats a value.
namespace tileweld::io {

struct Scalar {
    std::string text;
    Node::Kind kind = Node::Kind::String; ///< In JSON.
};

struct Words {
    static std::optional<std::string> parse(std::string_view text) { return std::string(text); }
    static std::string complaint(std::string_view /*text*/) { return "it must be text"; }
    static Scalar format(const std::string& value, Syntax /*syntax*/) { return {value}; }
};

/// Text for which being empty is the same as being absent.
struct WordsOr : Words {
    std::string_view ifEmpty;

    std::optional<std::string> parse(std::string_view text) const
    {
        return std::string(text.empty() ? ifEmpty : text);
    }
};

/// "#rrggbb" or "#aarrggbb", in small letters. Anything else, which Tiled ignores, stays as it is.
struct Color : Words {
    bool isColorKey = false; ///< Then the `#` is optional, and left out in XML.

    std::optional<std::string> parse(std::string_view text) const;
    Scalar format(const std::string& value, Syntax syntax) const;
};

struct Switch {
    static std::optional<bool> parse(std::string_view text);
    static std::string complaint(std::string_view /*text*/) { return "it must be true or false (1 or 0)"; }
    static Scalar format(bool value, Syntax syntax);
};

struct Decimal {
    static std::optional<double> parse(std::string_view text);
    static std::string complaint(std::string_view text);
    static Scalar format(double value, Syntax syntax);
};

/// A position or length within limits::coordinatePx.
struct Pixels : Decimal {
    static std::optional<double> parse(std::string_view text);
    static std::string complaint(std::string_view text);
};

struct Whole {
    std::int64_t least = std::numeric_limits<int>::min();
    std::int64_t most = std::numeric_limits<int>::max() - 1; ///< So that a next id exists.

    std::optional<std::int64_t> parse(std::string_view text) const;
    std::string complaint(std::string_view text) const;
    static Scalar format(std::int64_t value, Syntax syntax);
};

/// An enum or a bool, by its names in the order of its values.
struct Choice {
    std::span<const std::string_view> names;

    std::optional<int> parse(std::string_view text) const;
    std::string complaint(std::string_view text) const;
    template <typename Value>
    Scalar format(Value value, Syntax /*syntax*/) const
    {
        return {std::string(names[static_cast<size_t>(value)])};
    }
};

} // namespace tileweld::io
