#pragma once

#include <cstdint>

/// Input past one of these is refused before anything is allocated for it, with "the limit is ...".
namespace tileweld::limits {

constexpr std::int64_t storedCells = std::int64_t{1} << 28; ///< Over all layers.
constexpr int coordinatePx = 1 << 22;                       ///< On either side of zero.
constexpr int shapePoints = 65536;
constexpr std::int64_t resultVertices = std::int64_t{1} << 27;
constexpr int crossingsInCell = 65536; ///< Of the edges of one group.
constexpr int nesting = 256;           ///< Of groups, properties, XML or JSON.
constexpr int classMembers = 65536;    ///< Of one class, with those of its members.
constexpr std::int64_t picturePixels = std::int64_t{1} << 26;
constexpr int rules = 4096;
constexpr int ldtkLayers = 4096;
constexpr int intGridValues = 2000;                       ///< Of one LDtk layer.
constexpr std::int64_t autoTiles = std::int64_t{1} << 25; ///< That rules draw on one layer.
constexpr int worldLevels = 65536;
constexpr int ruleListNesting = 64;
constexpr int ruleListEntries = 4096; ///< Rule maps and lists, over all the lists that one includes.
constexpr int ruleInputSide = 256;    ///< Cells, of one automapping rule.
constexpr std::int64_t ruleMapTiles = std::int64_t{1} << 24; ///< That its rules compare and place.
constexpr int automapRadius = 16384;
constexpr int automapObjects = 1 << 20;                      ///< Added by one run.
constexpr std::int64_t meshVertices = std::int64_t{1} << 25; ///< Of a navigation mesh.
constexpr std::int64_t footholds = std::int64_t{1} << 24;    ///< The places that jumps are tried from.
constexpr std::int64_t fileBytes = std::int64_t{1} << 31;

} // namespace tileweld::limits
