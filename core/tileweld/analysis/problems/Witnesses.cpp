#include "tileweld/analysis/problems/Witnesses.h"

#include "tileweld/collision/rules/Settings.h"

namespace tileweld::problems {
namespace {

bool isBorder(const PlacedShape& shape)
{
    return shape.source.layer == nullptr;
}

bool actTogether(const Map& map, std::string_view group, std::string_view other)
{
    return group == other || (!isSensor(map, group) && !isSensor(map, other));
}

} // namespace

WitnessFinder::WitnessFinder(const Map& map, const TileSnaps& snaps, Progress* progress)
    : m_index(map, progress), m_snaps(&snaps)
{
    for (const PlacedLayer& placed : m_index.map().flatLayers()) {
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
        if (isBorder(shape) || !actTogether(m_index.map(), group, shape.shape->group)) {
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
    std::vector<PlacedShape> shapes = m_index.shapesAlong({point, reach});
    std::erase_if(shapes, isBorder);
    return std::ranges::any_of(shapes, [&](const PlacedShape& one) {
        return std::ranges::any_of(shapes, [&](const PlacedShape& other) {
            return !isSamePlacement(one.source, other.source) &&
                   actTogether(m_index.map(), one.shape->group, other.shape->group);
        });
    });
}

} // namespace tileweld::problems
