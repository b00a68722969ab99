#include "tileweld/rules/automap/Placer.h"

#include "tileweld/base/Limits.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/model/FileValues.h"
#include "tileweld/rules/automap/Areas.h"

namespace tileweld::automap {

Placer::Placer(WorkingMap& map) : m_map(map), m_writable(paintableArea(map.grid())) {}

void Placer::eraseUnderInput(const CellRegion& area)
{
    const std::vector<Target>& targets = m_map.ruleMap().layers.targets;
    const CellRegion inside = area.clipped(m_writable);
    CellRegion erased;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (targets[index].isRead) {
            erased = unionOf(erased, inside.masked(m_map.target(index).cells()));
        }
    }
    for (std::size_t index = 0; index < targets.size() && !erased.isEmpty(); ++index) {
        WorkingLayer& target = m_map.target(index);
        if (auto* objects = target.layer.as<ObjectLayer>()) {
            const auto isErased = [&](const Shared<MapObject>& object) {
                return overlaps(erased, cellsOfObject(m_map.map(), object));
            };
            if (std::ranges::any_of(*objects->objects, isErased)) {
                std::erase_if(objects->objects.edit(), isErased);
            }
        } else if (targets[index].isWritten) {
            erased.fill(target.cells(), 0);
            m_written.insert(&target);
        }
    }
}

bool Placer::place(const Rule& rule, const Output* chosen, Cell position)
{
    m_parts.clear();
    for (const Output* output : {&rule.always, chosen}) {
        for (std::size_t index = 0; output != nullptr && index < output->size(); ++index) {
            m_parts.push_back(&(*output)[index]);
        }
    }
    if (rule.options.avoidsOverlap && !claimCells(position)) {
        return false;
    }
    for (const LayerOutput* part : m_parts) {
        WorkingLayer& target = m_map.target(targetOf(*part));
        if (target.isLocked && !rule.options.ignoresLock) {
            continue;
        }
        if (part->objects.empty()) {
            placeTiles(*part, target, position);
        } else {
            placeObjects(*part, target,
                         storedCornerOf(m_map.grid(), position) -
                             storedCornerOf(m_map.ruleMap().map->grid, rule.origin()));
        }
        copyProperties(*part, target.layer);
    }
    if (!m_newObjects.empty()) {
        numberNewObjects();
    }
    return true;
}

std::set<std::string> Placer::takeWrittenLayers()
{
    std::set<std::string> names;
    for (const WorkingLayer* target : std::exchange(m_written, {})) {
        names.insert(target->layer.name);
    }
    return names;
}

std::size_t Placer::targetOf(const LayerOutput& part) const
{
    return m_map.ruleMap().layers.outputs[part.layer].target;
}

bool Placer::claimCells(Cell position)
{
    const auto allCells = [&](const auto& passes) {
        for (const LayerOutput* part : m_parts) {
            TileGrid& mask = m_covered[targetOf(*part)];
            for (const CellRect& area : part->covered) {
                for (int y = area.top; y < area.bottom; ++y) {
                    for (int x = area.left; x < area.right; ++x) {
                        if (!passes(mask, m_map.wrapped(position + Cell{x, y}))) {
                            return false;
                        }
                    }
                }
            }
        }
        return true;
    };
    return allCells([](const TileGrid& mask, Cell cell) { return mask.at(cell) == 0; }) &&
           allCells([](TileGrid& mask, Cell cell) {
               mask.set(cell, 1);
               return true;
           });
}

void Placer::placeTiles(const LayerOutput& part, WorkingLayer& target, Cell position)
{
    m_written.insert(&target);
    TileGrid& cells = target.cells();
    for (const auto& [offset, ruleGid] : part.tiles) {
        const Cell cell = m_map.wrapped(position + offset);
        const std::optional<Gid> gid = m_writable.contains(cell) ? m_map.imported(ruleGid) : std::nullopt;
        if (gid && cells.at(cell) != *gid) {
            cells.set(cell, *gid);
            ++target.changes;
        }
    }
}

void Placer::placeObjects(const LayerOutput& part, WorkingLayer& target, Vec2 shift)
{
    m_objectCount += std::ssize(part.objects);
    if (m_objectCount > limits::automapObjects) {
        throw Error(
            {m_map.ruleMap().map->place(), "",
             "the rules add too many objects; the limit is " + std::to_string(limits::automapObjects)});
    }
    for (const Shared<MapObject>& original : part.objects) {
        if (const std::optional<Gid> gid = m_map.imported(original->gid)) {
            MapObject& copy = target.layer.as<ObjectLayer>()->objects.edit().emplace_back(*original).edit();
            copy.gid = *gid;
            copy.position = withoutNoise(copy.position + shift);
            rebaseFileValues(copy.properties, m_map.ruleMap().map->path, m_map.map().path);
            m_newObjects.push_back(&copy);
        }
    }
}

void Placer::numberNewObjects()
{
    // In the working map, the id of an object that stayed behind would name a stranger.
    for (MapObject* object : m_newObjects) {
        forEachValue<ObjectValue>(object->properties, [this](ObjectValue& reference) {
            reference.id =
                std::ranges::count(m_newObjects, reference.id, &MapObject::id) > 0 ? reference.id : 0;
        });
    }
    renumberObjects(m_map.map(), std::exchange(m_newObjects, {}));
}

void Placer::copyProperties(const LayerOutput& part, Layer& target)
{
    Properties copied = m_map.ruleMap().layers.outputs[part.layer].output.copied;
    if (copied.empty()) {
        return;
    }
    rebaseFileValues(copied, m_map.ruleMap().map->path, m_map.map().path);
    forEachValue<ObjectValue>(copied, [](ObjectValue& reference) { reference.id = 0; });
    for (Property& property : copied) {
        const auto own = std::ranges::find(target.properties, property.name, &Property::name);
        if (own == target.properties.end()) {
            target.properties.push_back(std::move(property));
        } else if (*own != property) {
            *own = std::move(property);
        }
    }
}

} // namespace tileweld::automap
