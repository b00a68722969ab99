#pragma once

#include "tileweld/formats/syntax/Element.h"
#include "tileweld/model/Layer.h"
#include "tileweld/model/Tileset.h"

namespace tileweld {

/// The node that a part of the model was read from. Saving starts from it and changes only what differs.
struct FileForm {
    std::shared_ptr<const io::SyntaxTree> tree;
    const io::Node* node = nullptr;
    bool isBareValue = false; ///< Of a property: the node is its JSON value alone.

    /// Fields that the file leaves out or has wrong, with the values that the reader took for them. While the
    /// model still has such a value, the field stays as it is.
    std::vector<std::pair<std::string_view, int>> assumed;

    struct Cells {
        TileLayer layer;
        CellRect area;    ///< Of a finite layer.
        CellRect mapArea; ///< Empty on an infinite map.
    };
    /// A tile layer as it was read, so that unchanged data keeps its bytes.
    std::unique_ptr<const Cells> cells;

    /// A tileset's terrains as they were read, if the file has them in a form from before Tiled 1.5.
    std::optional<std::vector<WangSet>> oldTerrains;

    /// Of a map in which ids had to be assumed: idsOf() as it was read.
    std::vector<int> ids;

    io::Element element() const { return {tree, node}; }
};

namespace io {

/// Ties a part to its element. The result may be filled in until the reader returns.
inline FileForm& remember(Preserved& preserved, const Element& element)
{
    auto form = std::make_shared<FileForm>();
    form->tree = element.tree();
    form->node = &element.node();
    preserved.form = form;
    return *form;
}

/// Gives a field another value than the file's, without that showing when the part is saved.
inline void assume(const Preserved& preserved, std::string_view name, int& field, int value)
{
    if (field != value) {
        field = value;
        // No one else has the form yet: the reader that calls this has just made it.
        std::const_pointer_cast<FileForm>(preserved.form)->assumed.emplace_back(name, value);
    }
}

} // namespace io
} // namespace tileweld
