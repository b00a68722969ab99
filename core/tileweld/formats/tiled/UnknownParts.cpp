#include "tileweld/formats/tiled/UnknownParts.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/syntax/Xml.h"
#include "tileweld/formats/tiled/Format.h"

namespace tileweld::io {
namespace {

/// Names that give a file its structure in one syntax, and so must not arrive by chance from the other.
bool isStructuralName(std::string_view name)
{
    constexpr auto structural = nameList(
        "animation", "capsule", "chunk", "chunks", "colors", "compression", "cornercolors", "data",
        "edgecolors", "ellipse", "encoding", "frame", "group", "image", "imagelayer", "item", "layer",
        "layers", "object", "objectgroup", "objects", "point", "points", "polygon", "polyline", "properties",
        "property", "propertytypes", "source", "terrain", "terrains", "terraintypes", "text", "tile",
        "tileproperties", "tilepropertytypes", "tiles", "tileset", "tilesets", "type", "wangcolor",
        "wangcornercolor", "wangedgecolor", "wangset", "wangsets", "wangtile", "wangtiles");
    return std::ranges::find(structural, name) != structural.end();
}

/// JSON has one set of keys where XML has attributes and elements, so an unknown element of such a name
/// would be taken for the value.
bool isNameOfValue(std::string_view name)
{
    constexpr auto values = nameList(
        "backgroundcolor", "bold", "class", "color", "columns", "compressionlevel", "draworder", "duration",
        "fillmode", "firstgid", "fontfamily", "gid", "halign", "height", "hexsidelength", "hflip", "id",
        "imageheight", "imagewidth", "infinite", "italic", "kerning", "locked", "margin", "mode", "name",
        "nextlayerid", "nextobjectid", "objectalignment", "offsetx", "offsety", "opacity", "orientation",
        "parallaxoriginx", "parallaxoriginy", "parallaxx", "parallaxy", "pixelsize", "preferuntransformed",
        "probability", "propertytype", "renderorder", "repeatx", "repeaty", "rotate", "rotation", "skewx",
        "skewy", "spacing", "staggeraxis", "staggerindex", "startx", "starty", "strikeout", "template",
        "tilecount", "tiledversion", "tileheight", "tileid", "tilerendersize", "tilewidth", "tintcolor",
        "transparentcolor", "underline", "valign", "value", "version", "vflip", "visible", "wangid", "width",
        "wrap", "x", "y");
    return std::ranges::find(values, name) != values.end();
}

/// Narrower than XML's own rule: a prefix, for one, would need its namespace.
bool isPlainName(std::string_view name)
{
    const auto isLetter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
    };
    return !name.empty() && isLetter(name[0]) && std::ranges::all_of(name, [&](char letter) {
        return isLetter(letter) || (letter >= '0' && letter <= '9') || letter == '-' || letter == '.';
    });
}

bool looksLikeJsonLiteral(const Node& attribute)
{
    constexpr auto alwaysText = nameList("version", "tiledversion", "class", "target", "format");
    const std::optional<double> number = parseNumber(attribute.value);
    return std::ranges::find(alwaysText, attribute.name) == alwaysText.end() &&
           (attribute.value == "true" || attribute.value == "false" ||
            (number && formatNumber(*number) == attribute.value));
}

/// Null if anything in it has no counterpart.
const Node* translateUnknown(const Node& source, Output& output)
{
    const bool toJson = output.isJson();
    if (!toJson && (!isPlainName(source.name) || std::ranges::any_of(source.value, isForbiddenInXml))) {
        return nullptr;
    }
    if (source.isScalar()) {
        const Node::Kind kind =
            toJson && looksLikeJsonLiteral(source) ? Node::Kind::Literal : Node::Kind::String;
        return &output.tree.add({.kind = kind, .name = source.name, .value = source.value});
    }
    if (source.kind != Node::Kind::Object) {
        return nullptr;
    }
    Node result{.name = source.name};
    std::set<std::string_view> taken;
    for (const Node* child : source.children) {
        result.children.push_back(translateUnknown(*child, output));
        if (result.children.back() == nullptr || !taken.insert(child->name).second) {
            return nullptr;
        }
    }
    std::ranges::stable_partition(result.children, &Node::isScalar);
    return &output.tree.add(std::move(result));
}

void warnOfLostChildren(const Node& node, Output& output)
{
    const std::string start = output.isJson() ? "JSON cannot hold " : "XML cannot hold ";
    for (const Node* child : node.children) {
        if (child->understood) {
            warnOfLostChildren(*child, output);
        } else if (child->kind == Node::Kind::Remark) {
            output.warn(start + "comments, so they are left out");
        } else if (!output.carried.contains(child)) {
            output.warn(start +
                        (child->name.empty() ? "an unknown part of " + excerpt(node.name)
                                             : "the unknown part " + excerpt(child->name)) +
                        ", so it is left out");
        }
    }
}

} // namespace

std::vector<const Node*> carryUnknownParts(const Node& origin, Output& output)
{
    std::vector<const Node*> result;
    std::set<std::string_view> taken;
    for (const Node* child : origin.children) {
        const bool wouldClash = isStructuralName(child->name) ||
                                (output.isJson() && !child->isScalar() && isNameOfValue(child->name));
        if (child->understood || wouldClash || !taken.insert(child->name).second) {
            continue;
        }
        if (const Node* translated = translateUnknown(*child, output)) {
            output.carried.insert(child);
            result.push_back(translated);
        }
    }
    return result;
}

void warnOfLostParts(const Element& origin, Output& output)
{
    if (!origin || origin.isJson() == output.isJson()) {
        return;
    }
    warnOfLostChildren(origin.node(), output);
    const SyntaxTree& source = *origin.tree();
    if (&origin.node() == source.root && (source.prolog.find("<!--") != std::string_view::npos ||
                                          source.epilog.find("<!--") != std::string_view::npos)) {
        output.warn("JSON cannot hold comments, so they are left out");
    }
}

} // namespace tileweld::io
