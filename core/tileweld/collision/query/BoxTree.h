#pragma once

#include "tileweld/geometry/Point.h"

#include <span>
#include <vector>

namespace tileweld {

/// Finds boxes by place. It never changes.
class BoxTree {
public:
    explicit BoxTree(std::span<const Bounds> boxes = {});

    /// Calls `visit(index)` for each box that `isWanted`. That must hold for any box around a wanted one too.
    template <typename IsWanted, typename Visit>
    void forEach(const IsWanted& isWanted, const Visit& visit) const
    {
        for (std::size_t place = 0; place < m_nodes.size();) {
            const Node& node = m_nodes[place];
            if (!isWanted(node.bounds)) {
                place += node.size;
                continue;
            }
            if (node.size == 1) {
                visit(node.index);
            }
            ++place;
        }
    }

private:
    struct Node {
        Bounds bounds;
        std::uint32_t size;  ///< With the nodes below it, which follow it.
        std::uint32_t index; ///< Of a leaf's box.
    };

    void addBranch(std::span<Node> leaves);

    std::vector<Node> m_nodes;
};

} // namespace tileweld
