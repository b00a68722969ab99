#pragma once

#include <cstdint>

/// Input past one of these is refused before anything is allocated for it, with "the limit is ...".
namespace tileweld::limits {

constexpr std::int64_t storedCells = std::int64_t{1} << 28; ///< Over all layers.
constexpr int coordinatePx = 1 << 22;                       ///< On either side of zero.
constexpr int shapePoints = 65536;
constexpr std::int64_t resultVertices = std::int64_t{1} << 27;
constexpr int nesting = 256;        ///< Of groups, properties, XML or JSON.
constexpr int classMembers = 65536; ///< Of one class, with those of its members.
constexpr std::int64_t picturePixels = std::int64_t{1} << 26;
constexpr int rules = 4096;
constexpr int worldLevels = 65536;
constexpr std::int64_t meshVertices = std::int64_t{1} << 25; ///< Of a navigation mesh.
constexpr std::int64_t footholds = std::int64_t{1} << 24;    ///< The places that jumps are tried from.
constexpr std::int64_t fileBytes = std::int64_t{1} << 31;

} // namespace tileweld::limits
