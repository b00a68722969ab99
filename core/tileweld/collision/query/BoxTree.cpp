#include "tileweld/collision/query/BoxTree.h"

namespace tileweld {

BoxTree::BoxTree(std::span<const Bounds> boxes)
{
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const Bounds& box : boxes) {
        leaves.push_back({box, 1, static_cast<std::uint32_t>(leaves.size())});
    }
    if (!leaves.empty()) {
        m_nodes.reserve(2 * leaves.size() - 1);
        addBranch(leaves);
    }
}

void BoxTree::addBranch(std::span<Node> leaves)
{
    if (leaves.size() == 1) {
        m_nodes.push_back(leaves[0]);
        return;
    }
    const auto middleOf = [](const Node& leaf) {
        return Vec2{leaf.bounds.left + leaf.bounds.right, leaf.bounds.top + leaf.bounds.bottom} * 0.5;
    };
    Bounds bounds;
    Bounds middles;
    for (const Node& leaf : leaves) {
        bounds.include(leaf.bounds);
        middles.include(middleOf(leaf));
    }
    m_nodes.push_back({bounds, static_cast<std::uint32_t>(2 * leaves.size() - 1), 0});
    const bool isWide = middles.width() > middles.height();
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Node& leaf) { return isWide ? middleOf(leaf).x : middleOf(leaf).y; });
    addBranch(leaves.first(half));
    addBranch(leaves.subspan(half));
}

} // namespace tileweld
