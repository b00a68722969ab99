#include "editor/features/layers/LayerCommands.h"

#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/edit/layers/LayerCollision.h"
#include "tileweld/grid/CellRegion.h"

namespace tileweld {

LayerCommands::LayerCommands(Document& document) : m_document(document), m_id(document.selection().layerId)
{
    const auto isSelected = [&](const Layer* each) {
        return std::ranges::count(document.selection().layerIds, each->id) > 0;
    };
    for (const PlacedLayer& placed : document.map().allLayers()) {
        if (isSelected(placed.layer) && std::ranges::none_of(placed.groups, isSelected)) {
            m_ids.push_back(placed.layer->id);
        }
    }
}

const Layer& LayerCommands::layer() const
{
    return *m_document.map().findLayer(m_id);
}

std::string LayerCommands::unusedName(const QString& baseName) const
{
    const std::vector<PlacedLayer> layers = m_document.map().allLayers();
    for (int number = 1;; ++number) {
        std::string name = (baseName + ' ' + QString::number(number)).toStdString();
        if (std::ranges::none_of(layers,
                                 [&](const PlacedLayer& placed) { return placed.layer->name == name; })) {
            return name;
        }
    }
}

void LayerCommands::editAndSelect(const QString& text, const std::function<int(Map&)>& change) const
{
    int id = 0;
    m_document.edit(text, [&](Map& map) { id = change(map); });
    LayerCommands(m_document, id).makeCurrent();
}

void LayerCommands::add(Layer layer, const QString& baseName) const
{
    layer.name = unusedName(baseName);
    for (const PlacedLayer& placed : m_document.map().allLayers()) {
        if (layer.as<TileLayer>() != nullptr && placed.layer->as<TileLayer>() != nullptr) {
            layer.as<TileLayer>()->encoding = placed.layer->as<TileLayer>()->encoding;
        }
    }
    editAndSelect(tr("Add Layer"),
                  [&](Map& map) { return insertNewLayer(map, layer, placeAboveLayer(map, m_id)); });
}

void LayerCommands::addFromSelection(bool cuts) const
{
    const CellRegion region = CellRegion::usedIn(m_document.selection().cells);
    Layer part = layer();
    part.name = unusedName(toQt(part.name));
    TileGrid& cells = part.as<TileLayer>()->cells;
    region.copy(std::exchange(cells, {}), cells);
    editAndSelect(cuts ? tr("Layer via Cut") : tr("Layer via Copy"), [&](Map& map) {
        if (cuts) {
            region.fill(map.findLayer(m_id)->as<TileLayer>()->cells, 0);
        }
        return insertNewLayer(map, part, placeAboveLayer(map, m_id));
    });
}

void LayerCommands::duplicate() const
{
    std::vector<int> copies;
    m_document.edit(tr("Duplicate Layer"), [&](Map& map) {
        for (const int id : m_ids) {
            Layer copy = *map.findLayer(id);
            copy.name = tr("Copy of %1").arg(toQt(copy.name)).toStdString();
            copies.push_back(insertNewLayer(map, std::move(copy), placeAboveLayer(map, id)));
        }
    });
    m_document.select([&](Selection& selection) {
        selection.layerId = copies.back();
        selection.layerIds = copies;
        selection.subject = Subject::Layer;
    });
}

void LayerCommands::remove() const
{
    editAndSelect(tr("Remove Layer"), [&](Map& map) {
        const LayerPlace place = placeOfLayer(map, m_ids.front());
        for (const int id : m_ids) {
            takeLayer(map, id);
        }
        const std::vector<Layer>& siblings = layersIn(map, place.groupId);
        return siblings.empty() ? place.groupId : siblings[std::max(place.index - 1, 0)].id;
    });
}

void LayerCommands::rename(const QString& name) const
{
    m_document.edit(tr("Rename Layer"), [&](Map& map) { map.findLayer(m_id)->name = name.toStdString(); });
}

bool LayerCommands::canMoveTo(LayerPlace place) const
{
    return std::ranges::all_of(m_ids, [&](int id) { return canMoveLayer(m_document.map(), id, place); });
}

void LayerCommands::moveTo(LayerPlace place) const
{
    m_document.edit(tr("Move Layer"), [&](Map& map) {
        for (const int id : m_ids) {
            moveLayer(map, id, place);
            place = placeAboveLayer(map, id);
        }
    });
}

bool LayerCommands::canStep(bool upwards) const
{
    return neighbouringPlace(m_document.map(), upwards ? m_ids.back() : m_ids.front(), upwards).has_value();
}

void LayerCommands::step(bool upwards) const
{
    std::vector<int> ids = m_ids; // The one in front goes first, and makes way for the next.
    if (upwards) {
        std::ranges::reverse(ids);
    }
    m_document.edit(tr("Move Layer"), [&](Map& map) {
        for (const int id : ids) {
            if (const std::optional<LayerPlace> place = neighbouringPlace(map, id, upwards)) {
                moveLayer(map, id, *place);
            }
        }
    });
}

void LayerCommands::group() const
{
    editAndSelect(tr("Group Layer"), [&](Map& map) {
        const int topmost = m_ids.back();
        const int groupId = groupLayer(map, topmost, unusedName(tr("Group")));
        for (const int id : m_ids) {
            if (const LayerPlace place = placeOfLayer(map, topmost);
                id != topmost && canMoveLayer(map, id, place)) {
                moveLayer(map, id, place);
            }
        }
        return groupId;
    });
}

void LayerCommands::ungroup() const
{
    editAndSelect(tr("Ungroup Layer"), [&](Map& map) {
        if (const auto* group = layer().as<GroupLayer>()) {
            dissolveGroup(map, m_id);
            return group->layers.empty() ? 0 : group->layers.back().id;
        }
        moveLayer(map, m_id, placeAboveLayer(map, placeOfLayer(map, m_id).groupId));
        return m_id;
    });
}

void LayerCommands::mergeDown() const
{
    editAndSelect(tr("Merge Layer Down"), [&](Map& map) {
        const int lowerId = mergeTargetOf(map, m_id)->id;
        mergeLayerDown(map, m_id);
        return lowerId;
    });
}

void LayerCommands::toggle(bool Layer::* flag, const QString& text) const
{
    m_document.edit(text, [&](Map& map) {
        const bool next = !(map.findLayer(m_ids.back())->*flag);
        for (const int id : m_ids) {
            map.findLayer(id)->*flag = next;
        }
    });
}

void LayerCommands::toggleVisible() const
{
    toggle(&Layer::visible,
           m_document.map().findLayer(m_ids.back())->visible ? tr("Hide Layer") : tr("Show Layer"));
}

void LayerCommands::toggleLocked() const
{
    toggle(&Layer::locked,
           m_document.map().findLayer(m_ids.back())->locked ? tr("Unlock Layer") : tr("Lock Layer"));
}

void LayerCommands::toggleOthersVisible() const
{
    toggleOthers(&Layer::visible, true, tr("Show or Hide Other Layers"));
}

void LayerCommands::toggleOthersLocked() const
{
    toggleOthers(&Layer::locked, false, tr("Lock or Unlock Other Layers"));
}

void LayerCommands::toggleOthers(bool Layer::* flag, bool usual, const QString& text) const
{
    m_document.edit(text, [&](Map& map) {
        // Its siblings, and those of each group around it.
        std::vector<Layer*> others;
        for (int id = m_id; id != 0; id = placeOfLayer(map, id).groupId) {
            for (const Layer& sibling : layersIn(map, placeOfLayer(map, id).groupId)) {
                if (sibling.id != id) {
                    others.push_back(map.findLayer(sibling.id));
                }
            }
        }
        const bool anyUsual =
            std::ranges::any_of(others, [&](const Layer* other) { return other->*flag == usual; });
        for (Layer* other : others) {
            other->*flag = anyUsual != usual;
        }
    });
}

void LayerCommands::cycleCollision() const
{
    m_document.edit(tr("Switch Layer Collision"), [&](Map& map) {
        const std::vector<PlacedLayer> layers = map.allLayers();
        const CollisionMode mode =
            collisionModeOf(map, *std::ranges::find(layers, map.findLayer(m_id), &PlacedLayer::layer));
        if (mode == CollisionMode::Solid) {
            setCollisionMode(map, m_id, CollisionMode::Off);
        } else if (mode == CollisionMode::Shapes || !setCollisionMode(map, m_id, CollisionMode::Shapes)) {
            setCollisionMode(map, m_id, CollisionMode::Solid);
        }
    });
}

void LayerCommands::setOpacity(double opacity) const
{
    m_document.edit(
        tr("Change Opacity"),
        [&](Map& map) {
            for (const int id : m_ids) {
                map.findLayer(id)->opacity = opacity;
            }
        },
        QString("opacity of layer %1").arg(m_id));
}

void LayerCommands::makeCurrent() const
{
    m_document.select([&](Selection& selection) {
        selection.layerId = m_id;
        selection.layerIds.clear();
        selection.subject = Subject::Layer;
    });
}

void LayerCommands::selectNeighbour(bool upwards) const
{
    std::vector<int> listed; // From the top, each group before its members.
    const std::function<void(const std::vector<Layer>&)> list = [&](const std::vector<Layer>& layers) {
        for (std::size_t index = layers.size(); index > 0; --index) {
            const Layer& each = layers[index - 1];
            listed.push_back(each.id);
            if (const auto* group = each.as<GroupLayer>()) {
                list(group->layers);
            }
        }
    };
    list(m_document.map().layers);
    const std::size_t row = std::ranges::find(listed, m_id) - listed.begin();
    LayerCommands(m_document, listed[(row + (upwards ? listed.size() - 1 : 1)) % listed.size()])
        .makeCurrent();
}

} // namespace tileweld
