#include "tileweld/edit/terrain/TerrainRules.h"

#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <set>

namespace tileweld {
namespace {

/// The flip flags that the tileset allows, no flip first.
std::vector<Gid> allowedFlips(const AllowedTransformations& allowed)
{
    std::vector<Gid> flips;
    for (Gid bits = 0; bits < 8; ++bits) {
        const Gid flags = bits * flipDiagonal;
        const bool horizontal = (flags & flipHorizontal) != 0;
        const bool vertical = (flags & flipVertical) != 0;
        const bool diagonal = (flags & flipDiagonal) != 0;
        const bool mirrors = (horizontal != vertical) != diagonal;
        if (allowed.rotate ? !mirrors || allowed.flipHorizontally || allowed.flipVertically
                           : !diagonal && (!horizontal || allowed.flipHorizontally) &&
                                 (!vertical || allowed.flipVertically)) {
            flips.push_back(flags);
        }
    }
    return flips;
}

/// The labels of a tile as it looks under the flip flags of `gid`.
WangId flippedLabels(WangId labels, Gid gid)
{
    // Each flip mirrors the ring of eight places: place i and place (sum - i) swap.
    for (const auto& [flag, sum] :
         {std::pair{flipDiagonal, 14U}, {flipHorizontal, 8U}, {flipVertical, 12U}}) {
        if ((gid & flag) != 0) {
            const WangId before = labels;
            for (std::size_t i = 0; i < labels.size(); ++i) {
                labels[i] = before[(sum - i) % labels.size()];
            }
        }
    }
    return labels;
}

} // namespace

TerrainRules::TerrainRules(const MapTileset& entry, const WangSet& set)
    : m_firstGid(entry.firstGid), m_labels(set.tiles), m_onCorners(set.colors.size() + 1),
      m_onEdges(set.colors.size() + 1)
{
    std::erase_if(m_labels, [&](const auto& tile) { return !entry.tileset->hasTile(tile.first); });
    for (auto& [id, labels] : m_labels) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (!labelsPlace(set.type, i) || labels[i] > set.colors.size()) {
                labels[i] = 0;
            }
            if (labels[i] != 0) {
                std::vector<bool>& isOn = i % 2 == 1 ? m_onCorners : m_onEdges;
                isOn[0] = isOn[labels[i]] = true;
            }
        }
    }
    addPatterns(*entry.tileset, set);
    measureDistances();
}

void TerrainRules::addPatterns(const Tileset& tileset, const WangSet& set)
{
    for (const Gid flags : allowedFlips(tileset.transformations)) {
        for (const auto& [id, labels] : m_labels) {
            const Tile* tile = tileset.findTile(id);
            double weight = tile != nullptr ? tile->probability : 1;
            for (const std::uint8_t color : labels) {
                weight *= color != 0 ? set.colors[color - 1U].probability : 1;
            }
            if (weight <= 0 || labels == WangId{}) {
                continue;
            }
            std::vector<Choice>& choices = m_patterns[flippedLabels(labels, flags)];
            const bool hasUnflipped = !choices.empty() && (choices.front().gid & gidFlags) == 0;
            if (flags == 0 || !hasUnflipped || !tileset.transformations.preferUntransformed) {
                choices.push_back({(m_firstGid + static_cast<Gid>(id)) | flags, weight});
            }
        }
    }
    m_patterns[WangId{}] = {{0, 1}};
}

void TerrainRules::measureDistances()
{
    const std::size_t colors = m_onCorners.size();
    std::vector<std::set<std::size_t>> neighbours(colors);
    for (const auto& [labels, choices] : m_patterns) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            for (std::size_t j = 0; j < labels.size(); ++j) {
                if (usesPlace(i) && usesPlace(j)) {
                    neighbours[labels[i]].insert(labels[j]);
                }
            }
        }
    }
    for (std::size_t from = 0; from < colors; ++from) {
        std::vector<int>& distances = m_distances.emplace_back(colors, -1);
        distances[from] = 0;
        std::vector<std::size_t> reached{from};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const std::size_t next : neighbours[reached[i]]) {
                if (distances[next] < 0) {
                    distances[next] = distances[reached[i]] + 1;
                    reached.push_back(next);
                }
            }
        }
    }
}

WangId TerrainRules::labelsOf(Gid gid) const
{
    const auto found = m_labels.find(static_cast<int>(withoutFlags(gid)) - static_cast<int>(m_firstGid));
    return found != m_labels.end() ? flippedLabels(found->second, gid) : WangId{};
}

std::optional<int> TerrainRules::distance(int from, int to) const
{
    const int steps = m_distances[static_cast<std::size_t>(from)][static_cast<std::size_t>(to)];
    return steps >= 0 ? std::optional(steps) : std::nullopt;
}

} // namespace tileweld
