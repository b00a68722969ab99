#pragma once

#include "tileweld/formats/tiled/FileForm.h"

#include <nlohmann/json.hpp>

// Project files are written whole, starting from what was read.
namespace tileweld::io {

using Json = nlohmann::ordered_json;

inline Json jsonOf(const Node& node)
{
    if (node.kind == Node::Kind::String) {
        return node.value;
    }
    if (node.kind != Node::Kind::Object && node.kind != Node::Kind::Array) {
        return Json::parse(node.kind == Node::Kind::Cells ? '[' + std::string(node.value) + ']'
                                                          : std::string(node.value),
                           nullptr, false);
    }
    Json json = node.kind == Node::Kind::Object ? Json::object() : Json::array();
    for (const Node* child : node.children) {
        (node.kind == Node::Kind::Object ? json[std::string(child->name)] : json.emplace_back()) =
            jsonOf(*child);
    }
    return json;
}

inline Json asRead(const Preserved& part, const Json& ifNew = Json::object())
{
    return part.form && part.form->tree->syntax == Syntax::Json ? jsonOf(*part.form->node) : ifNew;
}

} // namespace tileweld::io
