#include "Witnesses.h"

#include "Settings.h"

namespace tileweld::problems {

WitnessFinder::WitnessFinder(const Map& map, const TileSnaps& snaps, Progress* progress)
    : m_index(map, progress), m_snaps(&snaps)
{
    for (const PlacedLayer& placed : m_index.map().allLayers()) {
        LayerFacts& facts = m_layers[placed.layer] = {placed};
        if (const auto* layer = placed.layer->as<ObjectLayer>()) {
            for (int index = 0; const Shared<MapObject>& object : *layer->objects) {
                facts.objects.try_emplace(&*object, ObjectFacts{index++, isOnWholePixels(*object)});
            }
        }
    }
}

void WitnessFinder::addWitnessesAt(Vec2 point, std::string_view group, std::vector<Witness>& witnesses) const
{
    // Snap rounding may have moved the outline off its shape.
    for (const PlacedShape& shape : m_index.shapesAlong({point, 2 * latticeStep})) {
        const Source& source = shape.source;
        if (source.layer == nullptr) {
            continue; // The border.
        }
        if (shape.shape->group != group &&
            (isSensor(m_index.map(), group) || isSensor(m_index.map(), shape.shape->group))) {
            continue;
        }
        const LayerFacts& layer = m_layers.at(source.layer);
        Witness& witness = witnesses.emplace_back(Witness{{}, &layer.placed, source, point});
        if (source.object != nullptr) {
            const ObjectFacts& object = layer.objects.at(source.object);
            witness.culprit = {Culprit::Type::Object, source.layer->id, object.index};
            witness.isOnWholePixels = object.isOnWholePixels;
        } else {
            witness.culprit = culpritOf(m_index.map().tileOf(source.gid));
            const auto snap = m_snaps->find(witness.culprit);
            witness.isOnWholePixels = snap == m_snaps->end() || snap->second.isOnWholePixels;
        }
    }
}

bool WitnessFinder::shapesMeetAt(Vec2 point, double reach) const
{
    std::map<std::string_view, Source> firsts;
    return std::ranges::any_of(m_index.shapesAlong({point, reach}), [&](const PlacedShape& shape) {
        const Source& own = shape.source;
        const Source& first = firsts.try_emplace(shape.shape->group, own).first->second;
        return std::tie(first.layer, first.object, first.cell) != std::tie(own.layer, own.object, own.cell);
    });
}

} // namespace tileweld::problems
