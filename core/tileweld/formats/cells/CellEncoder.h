#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Layer.h"

namespace tileweld::io {

/// A rectangle of cells to encode.
struct CellSource {
    const TileGrid& cells;
    CellRect area;
    Progress* progress = nullptr;
};

std::string encodeCommaSeparated(const CellSource& source, std::string_view inRow,
                                 std::string_view betweenRows);
/// `layout`, which has one number for each cell, with the cells in place of its numbers.
std::string replaceNumbers(const CellSource& source, std::string_view layout);
/// A `<tile>` for each cell.
std::string encodeTileElements(const CellSource& source, std::string_view separator, bool spellsZero);
/// As Base64.
std::string encodePacked(const CellSource& source, CellEncoding encoding, int compressionLevel);

std::string encodeBase64(std::string_view bytes);

} // namespace tileweld::io
