#pragma once

#include "tileweld/model/Preserved.h"

#include <filesystem>
#include <optional>
#include <string>

namespace tileweld {

/// What one owner (a shape, tile, object, layer or group of layers) says. Unset leaves it to the next.
struct OwnSettings {
    std::optional<bool> collides;
    std::optional<bool> oneWay;
    std::optional<std::string> group;
    std::optional<bool> sensor;
    std::optional<std::string> body; ///< "static", "kinematic" or "dynamic".

    bool operator==(const OwnSettings&) const = default;
};

/// What a surface feels like. An empty name or an unset figure leaves that to the next owner, or the engine.
struct Material {
    std::string name;
    std::optional<double> friction;
    std::optional<double> restitution;

    /// This, with what is unset taken from `farther`.
    Material over(const Material& farther) const
    {
        return {name.empty() ? farther.name : name, friction ? friction : farther.friction,
                restitution ? restitution : farther.restitution};
    }
    auto operator<=>(const Material&) const = default;
};

/// Picks owners by something that a game has marked them with.
struct Selector {
    enum class Kind { Layer, Value, Class, Tag, Property, Bare };

    Kind kind = Kind::Bare;
    std::string name;
    std::optional<std::string> value; ///< Of a property.

    /// Such as `tag:Ice` or `property:kind=lava`. Anything else is a bare name.
    static Selector parse(std::string_view text);
    std::string text() const;
    auto operator<=>(const Selector&) const = default;
};

/// A rule of `tileweld.json`, or a command's flag.
struct Rule {
    Selector selector;
    OwnSettings settings;
    std::string maps; ///< A pattern of files or level names; empty for all.
    Material material;
    Preserved preserved;

    bool operator==(const Rule&) const = default;
};

constexpr double mostCoefficient = 1e6;
/// A friction or restitution; nothing unless it is a number from 0 to that.
std::optional<double> parseCoefficient(std::string_view text);

/// From any spelling of a kind of body, such as "KinematicBody"; nothing for other text.
std::optional<std::string> parseBody(std::string_view text);

/// `*` and `?` stay within a folder, `**` does not, and `[*]` is a star.
bool matchesPattern(std::string_view pattern, std::string_view text);
/// For a rule's `maps`: by the level's file from the folder of `tileweld.json`, with or without its
/// extension, or by its name.
bool matchesLevel(std::string_view pattern, std::filesystem::path file, std::string_view ldtkLevel = {});
/// The pattern that matches only this.
std::string literalPattern(std::string_view text);

} // namespace tileweld
