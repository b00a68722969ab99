#pragma once

#include "tileweld/edit/cells/Stamp.h"
#include "tileweld/grid/Grid.h"

#include <QString>
#include <QStringList>

namespace tileweld::test {

/// One character for each cell: its gid without flags, or a dot. Slashes part the rows.
inline QString pictureOf(const TileGrid& cells, const CellRect& area)
{
    QString picture;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Gid gid = withoutFlags(cells.at({x, y}));
            picture += gid == 0 ? QString('.') : QString::number(gid);
        }
        picture += y + 1 < area.bottom ? "/" : "";
    }
    return picture;
}

/// Of the used cells.
inline QString pictureOf(const TileGrid& cells)
{
    return pictureOf(cells, cells.usedCells());
}

inline Stamp stampOf(const QString& picture, std::vector<MapTileset> tilesets = {})
{
    const QStringList rows = picture.split('/');
    Stamp stamp{
        static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), {}, std::move(tilesets)};
    for (int y = 0; y < stamp.height; ++y) {
        for (int x = 0; x < stamp.width; ++x) {
            stamp.cells.set({x, y}, std::max(rows[y][x].digitValue(), 0));
        }
    }
    return stamp;
}

/// Each orientation, and each way to stagger. The hexagons are all but regular.
inline std::vector<std::pair<QByteArray, Grid>> gridsOfEveryKind()
{
    std::vector<std::pair<QByteArray, Grid>> grids{{"orthogonal", {Orientation::Orthogonal, 20, 15, 16, 16}},
                                                   {"isometric", {Orientation::Isometric, 20, 15, 32, 16}},
                                                   {"oblique",
                                                    {.orientation = Orientation::Oblique,
                                                     .width = 20,
                                                     .height = 15,
                                                     .tileWidth = 16,
                                                     .tileHeight = 16,
                                                     .skewX = 6}}};
    for (const bool columns : {false, true}) {
        for (const bool even : {false, true}) {
            const QByteArray suffix = QByteArray(columns ? " columns" : " rows") + (even ? " even" : " odd");
            grids.emplace_back("staggered" + suffix,
                               Grid{Orientation::Staggered, 20, 15, 32, 16, false, columns, even});
            grids.emplace_back("hexagonal" + suffix, Grid{Orientation::Hexagonal, 20, 15, columns ? 60 : 52,
                                                          columns ? 52 : 60, false, columns, even, 30});
        }
    }
    return grids;
}

} // namespace tileweld::test
