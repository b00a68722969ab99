#pragma once

#include "tileweld/model/Map.h"

// Short ways to make a map in a test.
namespace tileweld::test {

Properties oneProperty(const std::string& name, const std::string& value);

MapObject rectangleShape(double x, double y, double width, double height);
MapObject polygonShape(std::vector<Vec2> points);
MapObject polylineShape(std::vector<Vec2> points);

/// An orthogonal map without layers, with one sheet of tiles as large as its cells. Gid n has `tiles[n - 1]`.
Map mapWithTiles(const std::vector<std::vector<MapObject>>& tiles, int width = 8, int height = 8,
                 int tileSize = 16);

/// A digit is that gid; anything else is empty.
Layer& addTileLayer(Map& map, const std::vector<std::string>& rows = {}, const std::string& name = "ground");
Layer& addObjectLayer(Map& map, std::vector<MapObject> objects, const std::string& name = "collision");

} // namespace tileweld::test
