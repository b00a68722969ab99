#include "tileweld/export/LevelObjects.h"

#include "tileweld/base/Limits.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/model/Placement.h"
#include "tileweld/weld/merge/ShapeMerge.h"

#include <set>

namespace tileweld {
namespace {

/// Welds the shapes of each object and group apart, in one merge in which each pair is a group.
class ObjectWeld {
public:
    explicit ObjectWeld(const Map& map) : m_map(&map) {}

    void add(std::size_t object, Shape shape)
    {
        const auto [entry, isNew] = m_numbers.try_emplace({object, shape.group}, m_owners.size());
        if (isNew) {
            m_owners.push_back(entry->first);
        }
        shape.group = std::to_string(entry->second);
        m_shapes.push_back(std::move(shape));
    }

    void handOut(std::vector<LevelObject>& objects, Progress* progress) const
    {
        for (GroupOutline& outline :
             m_shapes.empty() ? Outlines() : traceOutlines(merged(1, progress), progress)) {
            const auto& [object, group] = m_owners[std::stoul(outline.name)];
            outline.name = group;
            outline.sensor = isSensor(*m_map, group);
            Outlines& own = objects[object].outlines;
            own.push_back(std::move(outline));
            std::ranges::sort(own, {},
                              [](const GroupOutline& one) { return std::tie(one.sensor, one.name); });
        }
    }

private:
    Collision merged(int scale, Progress* progress) const
    {
        ShapeMerge merge(m_map->grid, Method::Exact, scale);
        merge.addShapes(
            m_shapes.size(), [this](std::size_t index) { return std::vector{m_shapes[index]}; }, 1, progress);
        if (scale == 1 && merge.wantedScale() != scale) {
            return merged(merge.wantedScale(), progress);
        }
        merge.apply(progress);
        Collision collision{.file = m_map->path};
        for (const MergedGroup& group : merge.groups()) {
            collision.groups.emplace_back(group.name, false, group.field, false);
        }
        return collision;
    }

    const Map* m_map;
    std::map<std::pair<std::size_t, std::string>, std::size_t> m_numbers;
    std::vector<std::pair<std::size_t, std::string>> m_owners;
    std::vector<Shape> m_shapes;
};

/// Whether a cell of some layer has a shape in one of those groups.
bool tilesReach(const std::set<std::string>& groups, const Map& map)
{
    for (const LayerShapes& layer : collidingLayers(map)) {
        std::set<Gid> gids;
        if (const auto* tiles = layer.layer().as<TileLayer>()) {
            tiles->cells.forEachTile([&](Cell, Gid gid) { gids.insert(gid); });
        }
        for (const Gid gid : gids) {
            if (std::ranges::any_of(layer.ofTile(gid),
                                    [&](const Shape& shape) { return groups.contains(shape.group); })) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

bool isExportedCopy(const Map& map)
{
    return std::ranges::any_of(map.allLayers(), [](const PlacedLayer& placed) {
        return findSetting(placed.layer->properties, exportedLayerMark) != nullptr;
    });
}

std::vector<LevelObject> objectsOf(const Map& map, MaterialFinder& materials, Progress* progress)
{
    std::vector<LevelObject> objects;
    ObjectWeld weld(map);
    for (const Map* level : map.withLevels()) {
        const Rebase rebase = [level](Properties& properties, const std::filesystem::path& holder) {
            forEachValue<FileValue>(properties, [&](FileValue& value) {
                value.reference =
                    io::rebaseReference(value.reference, holder.parent_path(), level->path.parent_path());
            });
        };
        forEachPlacedObject(*level, [&](const LayerShapes& layer, const MapObject& object) {
            Progress::report(progress, 0);
            ObjectFacts facts = factsOf(layer, object, rebase);
            facts.level = map.isWorld() ? level->name() : "";
            for (Shape& shape : layer.ofObjectAtRest(object)) {
                if (!facts.body.empty() && !facts.material) {
                    facts.material = materials.numberOf({.layer = &layer.layer(),
                                                         .object = &object,
                                                         .gid = object.gid,
                                                         .tileShape = shape.tileShape,
                                                         .map = level});
                }
                if (!facts.body.empty() || isSensor(map, shape.group)) {
                    weld.add(objects.size(), std::move(shape));
                }
            }
            objects.push_back({std::move(facts)});
        });
    }
    weld.handOut(objects, progress);
    return objects;
}

Outlines sensorsWithout(const std::vector<LevelObject>& objects, const Map& map, Progress* progress)
{
    std::set<std::string> groups;
    for (const LevelObject& object : objects) {
        for (const GroupOutline& outline : object.outlines) {
            if (object.body.empty()) {
                groups.insert(outline.name);
            }
        }
    }
    Outlines ofTiles;
    if (!groups.empty() && tilesReach(groups, map)) {
        const auto dropShapesOfObjects = [](Map& level) {
            level.changeObjectsIf(
                [](const MapObject&) { return true; },
                [](MapObject& object) { object = {.id = object.id, .shape = ObjectShape::Point}; });
        };
        Map tilesOnly = map;
        dropShapesOfObjects(tilesOnly);
        for (Shared<Map>& level : tilesOnly.levels) {
            dropShapesOfObjects(level.edit());
        }
        ofTiles = traceOutlines(merge(tilesOnly, progress), progress);
    }
    Outlines rest;
    for (const std::string& group : groups) {
        const auto found = std::ranges::find(ofTiles, group, &GroupOutline::name);
        rest.push_back(found != ofTiles.end() ? std::move(*found) : GroupOutline{group, true});
    }
    return rest;
}

} // namespace tileweld
