#pragma once

#include "tests/support/MapBuilding.h"
#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/collision/rules/Settings.h"

#include <QStringList>

// What the tests of problems and of their fixes share.
namespace tileweld::test {

inline Map tiledMap(const std::vector<std::vector<MapObject>>& tiles, const std::vector<std::string>& rows,
                    int tileSize = 16)
{
    Map map =
        mapWithTiles(tiles, static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), tileSize);
    addTileLayer(map, rows);
    return map;
}

inline Map objectMap(std::vector<MapObject> objects)
{
    Map map = mapWithTiles({});
    addObjectLayer(map, std::move(objects));
    return map;
}

inline MapObject withSetting(MapObject shape, const std::string& name, const std::string& value)
{
    shape.properties = oneProperty(name, value);
    return shape;
}

inline MapObject wholeBlock()
{
    return rectangleShape(0, 0, 16, 16);
}

/// A line for each, as "kind: message".
inline QString problemLines(const Map& map, std::span<const EdgeLimit> limits = {})
{
    QStringList lines;
    for (const Problem& problem : findProblems(map, limits)) {
        lines.append(QString::fromStdString(std::string(nameOf(problem.kind)) + ": " + problem.message));
    }
    return lines.join('\n');
}

} // namespace tileweld::test
