#pragma once

#include "tileweld/export/ExportOptions.h"

#include <span>
#include <string_view>
#include <vector>

namespace tileweld {

struct ExportJob;

constexpr std::string_view exportMarker = "Exported by Tileweld";

/// How a body is kept from catching where a floor passes onto a one-way platform or another group.
enum class FloorJoining {
    None,
    Ghosts, ///< The writer cuts outlines into chains, as Box2dShapes does.
    Ramps,  ///< Convex pieces go through rampFloorJoints().
};

/// What an engine can take. Lengths are in its own units, and 0 means that there is no limit.
struct EngineLimits {
    int polygonVertices = 0;          ///< Of a convex piece.
    int ringVertices = 0;             ///< Of an outline or keyhole.
    double polygonSpacing = 0;        ///< It welds points of a convex piece that are nearer than this.
    double cornerHeight = 0;          ///< It drops a corner that is nearer than this to being straight.
    double chainEdge = 0;             ///< Edges of outlines and lines must be longer.
    double worldSize = 0;             ///< It loses precision farther than this from the origin.
    int categories = 0;               ///< How many bits its layers or categories have; 0 if it has none.
    bool hasHollowOutlines = false;   ///< Then a sensor needs convex pieces, or it would sense only its rim.
    bool turnsRectsIntoBoxes = false; ///< The writer covers those pieces with boxes, so it wants them exact.
    FloorJoining joinsFloors = FloorJoining::None;
};

struct ExportFormat {
    std::string_view name;
    std::string_view title;
    /// The first is the usual one. Where formats share one, it picks the earlier in the table.
    std::vector<std::string_view> extensions;
    std::vector<PieceShape> shapes{allPieceShapes.begin(), allPieceShapes.end()}; ///< The default first.
    double pixelsPerUnit = 1;
    bool canScale = true;
    bool holdsSources = false;
    bool holdsChains = false;  ///< Those of a level that is cut out of its world.
    bool holdsScenery = false; ///< Tiles and light occluders.
    bool isForEngine = true;   ///< Then a sensor object is a trigger of its own, and no part of its group.
    bool holdsObjects = true;  ///< And materials.
    bool canSimplify = true;
    bool isMesh = false; ///< It writes the room between the shapes, for an agent's radius.
    EngineLimits limits;
    /// In every file that it writes, so that a saved export replaces only what an export has made.
    std::string_view marker = exportMarker;
    std::string (*write)(const ExportJob& job) = nullptr;

    bool hasExtensionOf(const std::filesystem::path& file) const;
};

/// The default comes first.
std::span<const ExportFormat> exportFormats();

/// Null if no format has the file's extension.
const ExportFormat* formatOfExtension(const std::filesystem::path& file);

/// By name, else by extension, else the default. Throws Error, listing the names, for an unknown name.
const ExportFormat& formatOf(const ExportOptions& options);

} // namespace tileweld
