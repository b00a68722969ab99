#include "tileweld/collision/query/Materials.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/query/EdgeRuler.h"

namespace tileweld {

namespace {

Material materialUnder(const Rules& rules, const Material& ofLayer, const Source& source)
{
    const Map& map = *source.map;
    const TileRef placed = map.tileOf(source.gid);
    const Tile* tile = placed.tileset != nullptr ? placed.tileset->findTile(placed.id) : nullptr;
    const Material ofShape = tile != nullptr && source.tileShape >= 0
                                 ? rules.materialOf(Owner::ofShape(map, tile->shapes[source.tileShape]))
                                 : Material();
    const Owner owner =
        source.object != nullptr ? Owner::ofObject(map, *source.object) : Owner::ofTile(map, tile);
    return ofShape.over(rules.materialOf(owner))
        .over(ofLayer)
        .over({tile != nullptr ? std::string(trimmed(tile->className)) : ""});
}

} // namespace

Material materialOfSource(const Source& source)
{
    if (source.layer == nullptr) {
        return {};
    }
    const Rules rules(*source.map);
    const std::vector<PlacedLayer> layers = source.map->flatLayers();
    return materialUnder(
        rules, rules.materialOfLayer(*std::ranges::find(layers, source.layer, &PlacedLayer::layer)), source);
}

MaterialFinder::MaterialFinder(const Map& map, Progress* progress) : m_progress(progress)
{
    if (std::ranges::any_of(map.withLevels(),
                            [this](const Map* level) { return mayHaveMaterials(*level); })) {
        m_index.emplace(map, progress);
    }
}

const MaterialFinder::LevelRules& MaterialFinder::rulesOf(const Map& map)
{
    auto known = m_rules.find(&map);
    if (known == m_rules.end()) {
        known = m_rules.emplace(&map, LevelRules{Rules(map)}).first;
        for (const PlacedLayer& placed : map.flatLayers()) {
            known->second.ofLayers[placed.layer->id] = known->second.rules.materialOfLayer(placed);
        }
    }
    return known->second;
}

bool MaterialFinder::mayHaveMaterials(const Map& map)
{
    const LevelRules& level = rulesOf(map);
    bool isFound =
        std::ranges::any_of(level.ofLayers, [](const auto& layer) { return layer.second != Material(); });
    const auto ask = [&](const Owner& owner) {
        isFound = isFound || level.rules.materialOf(owner) != Material();
    };
    for (const MapTileset& entry : map.tilesets) {
        for (const auto& [id, tile] : entry.tileset->tiles) {
            if (isFound || !trimmed(tile.className).empty()) {
                return true;
            }
            ask(Owner::ofTile(map, &tile));
            for (const MapObject& shape : tile.shapes) {
                ask(Owner::ofShape(map, shape));
            }
        }
    }
    map.forEachObject([&](const MapObject& object) { ask(Owner::ofObject(map, object)); });
    return isFound;
}

Material MaterialFinder::materialOf(const Source& source)
{
    const LevelRules& level = rulesOf(*source.map);
    return materialUnder(level.rules, level.ofLayers.at(source.layer->id), source);
}

std::optional<std::size_t> MaterialFinder::numberOf(const Source& source)
{
    const auto [known, isNew] =
        m_ofSources.try_emplace({source.layer, source.object, withoutFlags(source.gid), source.tileShape});
    if (const Material material = isNew && source.layer != nullptr ? materialOf(source) : Material();
        material != Material()) {
        const auto [numbered, isNewMaterial] = m_numbers.try_emplace(material, m_table.size());
        if (isNewMaterial) {
            m_table.push_back(material);
        }
        known->second = numbered->second;
    }
    return known->second;
}

std::vector<MaterialStretch> MaterialFinder::stretchesOf(const GroupOutline& group)
{
    std::vector<MaterialStretch> stretches;
    if (!m_index) {
        return stretches;
    }
    for (const Polygon polygon : group.polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            const Ring ring = polygon.ring(index);
            for (std::size_t at = 0; at < ring.size(); ++at) {
                addStretches(group.name, {ring[at], ring[(at + 1) % ring.size()]}, Surface::Outline,
                             stretches);
            }
        }
    }
    for (const Line& chain : group.chains) {
        for (std::size_t at = 2; at + 1 < chain.size(); ++at) {
            addStretches(group.name, {chain[at - 1], chain[at]}, Surface::Outline, stretches);
        }
    }
    for (const Surface surface : {Surface::OpenLine, Surface::OneWayLine}) {
        for (const Line& line : surface == Surface::OpenLine ? group.lines : group.oneWayLines) {
            for (std::size_t at = 1; at < line.size(); ++at) {
                addStretches(group.name, {line[at - 1], line[at]}, surface, stretches);
            }
        }
    }
    return stretches;
}

void MaterialFinder::addStretches(const std::string& group, const Segment& edge, Surface surface,
                                  std::vector<MaterialStretch>& stretches)
{
    Progress::report(m_progress, 0);
    const EdgeRuler ruler(edge);
    const std::size_t first = stretches.size();
    for (const Stretch& part : topmostStretches(m_index->stretchesOf(group, edge, surface))) {
        const std::optional<std::size_t> material = numberOf(part.source);
        const Segment along{ruler.latticePointAt(part.from), ruler.latticePointAt(part.to)};
        if (!material || along.from == along.to) {
            continue;
        }
        if (stretches.size() > first && stretches.back().material == material &&
            stretches.back().edge.to == along.from) {
            stretches.back().edge.to = along.to;
        } else {
            stretches.push_back({along, surface, *material});
        }
    }
}

} // namespace tileweld
