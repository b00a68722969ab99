#pragma once

#include "tileweld/model/Map.h"

// Changes to the tree of a map's layers. An id names a layer that the map has, unless it says otherwise.
namespace tileweld {

/// A place in the tree: in a group or, with `groupId` 0, at the top level. Index 0 is the bottom.
struct LayerPlace {
    int groupId = 0;
    int index = 0;
};

LayerPlace placeOfLayer(const Map& map, int id);
const std::vector<Layer>& layersIn(const Map& map, int groupId);
/// The top of the map if there is no such layer.
LayerPlace placeAboveLayer(const Map& map, int id);

/// Itself, or through a group.
bool isLayerLocked(const Map& map, int id);
/// The tile layers among those layers and in those groups, bottom first.
std::vector<int> tileLayersAmong(const Map& map, const std::vector<int>& ids);

/// Gives the layer and all in it new ids, and returns its own.
int insertNewLayer(Map& map, Layer layer, LayerPlace place);
Layer takeLayer(Map& map, int id);

/// False for a place inside the layer itself, or one that nests groups past the limit.
bool canMoveLayer(const Map& map, int id, LayerPlace place);
/// `place` is counted with the layer still where it is.
void moveLayer(Map& map, int id, LayerPlace place);
/// One step up or down the list, into and out of groups on the way. Nothing at the very top or bottom.
std::optional<LayerPlace> neighbouringPlace(const Map& map, int id, bool upwards);

bool canGroupLayer(const Map& map, int id);
/// Returns the new group's id.
int groupLayer(Map& map, int id, const std::string& groupName);
/// Replaces a group with its members, which keep their place on screen, their look and their collision.
void dissolveGroup(Map& map, int id);

/// The layer below, if it is of the same kind and can take this one's tiles or objects where they are.
const Layer* mergeTargetOf(const Map& map, int id);
void mergeLayerDown(Map& map, int id);

} // namespace tileweld
