#pragma once

#include "tileweld/export/ExportJob.h"

namespace tileweld {

constexpr PointSyntax godotPoints{"", ", ", "", ", "};

/// Collects a scene file of Godot 3 or 4, which differ only in spelling.
class GodotFile {
public:
    using Entries = std::vector<std::pair<std::string, std::string>>;

    GodotFile(const ExportJob& job, bool isGodot4);

    /// Starts a node, whose properties the caller then writes. `parent` is a path, and empty for the root.
    TextWriter& addNode(const std::string& name, std::string_view type, const std::string& parent,
                        const std::vector<std::string>& groups = {});
    /// For the last node.
    void addMetadata(const Entries& entries);
    TextWriter& nodes() { return m_nodes; }

    /// Each gives the value that refers to it. Equal ones are stored once.
    std::string resource(std::string_view type, std::string_view idPrefix, const std::string& properties);
    std::string texture(const std::string& path);

    /// Values in the scene's units.
    std::string vector(Vec2 pixels) const;
    std::string vectors(std::span<const Point> points) const;

    bool isGodot4() const { return m_isGodot4; }
    std::string take();

private:
    double m_pixelsPerUnit;
    bool m_isGodot4;
    TextWriter m_nodes;
    std::string m_textures;
    std::string m_resources;
    std::map<std::string, std::string> m_references; ///< By what they refer to.
};

/// With `_` for each character that Godot forbids in the name of a node.
std::string godotNodeName(std::string_view text);

} // namespace tileweld
