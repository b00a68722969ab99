#include "tileweld/export/godot/GodotFile.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/godot/GodotValues.h"
#include "tileweld/formats/files/Unicode.h"

namespace tileweld {

GodotFile::GodotFile(const ExportJob& job, bool isGodot4)
    : m_pixelsPerUnit(job.pixelsPerUnit), m_isGodot4(isGodot4), m_nodes(job.writer())
{
}

TextWriter& GodotFile::addNode(const std::string& name, std::string_view type, const std::string& parent,
                               const std::vector<std::string>& groups)
{
    m_nodes << "\n[node name=" << godotString(name) << " type=\"" << type << "\"";
    if (!parent.empty()) {
        m_nodes << " parent=" << godotString(parent);
    }
    for (const std::string& group : groups) {
        m_nodes << (&group == &groups.front() ? " groups=[" : ", ") << godotString(group);
    }
    return m_nodes << (groups.empty() ? "]\n" : "]]\n");
}

void GodotFile::addMetadata(const Entries& entries)
{
    if (m_isGodot4) {
        for (const auto& [key, value] : entries) {
            m_nodes << "metadata/" << key << " = " << value << "\n";
        }
    } else if (!entries.empty()) {
        m_nodes << "__meta__ = " << godotDictionary(entries) << "\n";
    }
}

std::string GodotFile::resource(std::string_view type, std::string_view idPrefix,
                                const std::string& properties)
{
    std::string& reference = m_references[std::string(type) + '\n' + properties];
    if (reference.empty()) {
        const std::string number = std::to_string(m_references.size());
        const std::string id = m_isGodot4 ? '"' + std::string(idPrefix) + '_' + number + '"' : number;
        m_resources += "\n[sub_resource type=\"" + std::string(type) + "\" id=" + id + "]\n" + properties;
        reference = "SubResource(" + id + ')';
    }
    return reference;
}

std::string GodotFile::texture(const std::string& path)
{
    std::string& reference = m_references['\n' + path];
    if (reference.empty()) {
        const std::string id = "\"Picture_" + std::to_string(m_references.size()) + '"';
        m_textures += "\n[ext_resource type=\"Texture2D\" path=" + godotString(path) + " id=" + id + "]\n";
        reference = "ExtResource(" + id + ')';
    }
    return reference;
}

std::string GodotFile::vector(Vec2 pixels) const
{
    TextWriter out({m_pixelsPerUnit});
    ((out << "Vector2(").length(pixels.x) << ", ").length(pixels.y) << ")";
    return out.take();
}

std::string GodotFile::vectors(std::span<const Point> points) const
{
    TextWriter out({m_pixelsPerUnit});
    (out << (m_isGodot4 ? "Packed" : "Pool") << "Vector2Array(").points(points, godotPoints) << ")";
    return out.take();
}

std::string GodotFile::take()
{
    return "[gd_scene load_steps=" + std::to_string(m_references.size() + 1) +
           (m_isGodot4 ? " format=3]\n" : " format=2]\n") + "; " + std::string(exportMarker) + ".\n" +
           m_textures + m_resources + m_nodes.take();
}

std::string godotNodeName(std::string_view text)
{
    constexpr std::u32string_view forbidden = U".:@/\"%";
    std::string name;
    while (!text.empty()) {
        const auto [code, bytes] = takeCodePoint(text);
        name += code < ' ' || forbidden.find(code) != std::u32string_view::npos ? "_" : bytes;
    }
    return name.empty() ? "unnamed" : name;
}

} // namespace tileweld
