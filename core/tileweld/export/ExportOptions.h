#pragma once

#include "tileweld/geometry/pieces/Pieces.h"

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tileweld {

/// What becomes of a group that needs a bit and has no pin.
enum class Unpinned {
    ByName,  ///< It takes the lowest free bit, with a warning.
    Refused, ///< An error gives the line to add.
    Ignored, ///< It takes bit 0, for a caller that filters nothing.
};

struct ExportOptions {
    static constexpr int mostMaxVertices = 65536;
    static constexpr double leastPixelsPerUnit = 0.001;
    static constexpr double mostPixelsPerUnit = 100000;

    /// Where the bytes will go, if to a file. A copy of the map makes its paths relative to it.
    std::filesystem::path file;
    /// The level's name, for formats that name the whole. If empty, that of the map's file.
    std::string title;
    std::string format;              ///< A name from exportFormats(). If empty, the file's extension decides.
    std::optional<PieceShape> shape; ///< The format's own, if unset.
    int maxVertices = 8;             ///< Of a convex piece.
    double simplifyPx = 0;
    std::optional<double> pixelsPerUnit; ///< The format's own, if unset.
    bool sources = false;                ///< Records what lies behind each stretch of each edge.
    std::string name;             ///< The user's choice for the symbols or the root node. It beats `title`.
    bool tiles = false;           ///< Adds the tile layers and their tileset to a scene.
    bool occluders = false;       ///< Adds light occluders to a scene.
    std::optional<double> radius; ///< Of the agent, in pixels, for a navigation mesh.
    std::map<std::string, int> bits; ///< By group. They beat those of `tileweld.json`.
    Unpinned unpinned = Unpinned::ByName;

    bool operator==(const ExportOptions&) const = default;
};

inline constexpr std::array allPieceShapes{PieceShape::Outline, PieceShape::Keyhole, PieceShape::Convex,
                                           PieceShape::Triangles, PieceShape::Rects};

std::string_view nameOf(PieceShape shape);
/// Throws Error, listing the names, for an unknown one.
PieceShape pieceShapeNamed(std::string_view name);

/// Throws Error unless the number can serve as ExportOptions::maxVertices.
int checkedMaxVertices(double count);

/// Why those options cannot record sources, or empty.
std::string obstacleToSources(const ExportOptions& options);

/// Throws Error unless they can write the chains of a level that is cut out of its world.
void checkSeamless(const ExportOptions& options);

/// Throws Error for a number out of range, or a choice that the format cannot take.
void checkOptions(const ExportOptions& options);

} // namespace tileweld
