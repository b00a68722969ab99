// Tileweld for games: load a Tiled or LDtk map, get its welded collision, and keep that current while
// cells change. This is the only public header. It needs C++17.
//
// Units    Map pixels, with y pointing down and the origin where Tiled puts it. Every point of an outline
//          or region is a multiple of 1/256 px, within 4,194,304 px of the origin.
// Winding  Solid lies on the right hand as seen on screen: outer rings run clockwise, holes the other way,
//          and a floor from left to right. Box2D's chains take this as it is, as long as y is not flipped.
// Text     UTF-8.
// Errors   Bad files and bad arguments throw WorldError. Nothing is printed.
// Threads  Any number of threads may call a world's const functions at once; the others need it to
//          themselves. Different worlds are independent. Large merges use threads of the library's own.
// Growth   Later versions add functions, and fields at the end of structs, but change none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#if defined(_WIN32) && defined(TILEWELD_EXPORTS)
#define TILEWELD_API __declspec(dllexport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define TILEWELD_API __attribute__((visibility("default")))
#else
#define TILEWELD_API
#endif

namespace tileweld {
inline namespace v1 {

/// `what()` names the file, the place and the cause, as far as there are any.
class TILEWELD_API WorldError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A position in pixels, or a direction.
struct Vector {
    double x = 0;
    double y = 0;
};

/// A column and a row. They may be negative on an infinite map.
struct CellPosition {
    int x = 0;
    int y = 0;
};

/// Tiled's global tile id, with its flip flags in the four highest bits. 0 is an empty cell.
using TileId = std::uint32_t;

enum class MergeMethod {
    Exact,
    Dots,
    PerTile, ///< Unwelded, for comparison. Its outlines overlap, need not close, and catch bodies.
};

/// The flags of tileweld-cli. What is left unset follows the map's properties. A name that matches nothing
/// is an error that lists the names. In place of a layer's name any selector will do, as in "tag:Ice".
struct LoadOptions {
    std::string level; ///< Needed where an LDtk project has several.
    std::optional<MergeMethod> method;
    std::optional<bool> border; ///< A solid ring round the map.
    std::optional<double> weld; ///< Points this near to their tile's edge move onto it. Pixels, from 0 up.
    std::vector<std::string> solidLayers;
    std::vector<std::string> ignoredLayers;
    std::vector<std::pair<std::string, std::string>> layerGroups; ///< A layer, and the group that it joins.
    std::vector<std::string> sensorGroups; ///< If there are any, every other group blocks, "water" too.
    std::vector<std::string> oneWayLayers;
    std::filesystem::path tiledProject; ///< In place of the nearest `.tiled-project`.
    bool usesProject = true;            ///< False reads neither that nor `tileweld.json`.
};

/// From 1 up. A world never uses one twice.
using OutlineId = std::uint64_t;

enum class OutlineKind {
    Boundary, ///< Of a solid area, or of a hole in one.
    Polyline, ///< It blocks on both sides.
    OneWay,   ///< The top of a platform, which blocks only what comes from its left hand.
};

/// A chain of edges, for one physics body. One ring can run round a whole map, so rings and lines are
/// divided where they pass from one block of about 32 by 32 cells to the next. An edit then replaces only
/// short outlines near it.
struct Outline {
    OutlineId id = 0;
    std::string group;
    bool isSensor = false; ///< The group only senses, and blocks nothing.
    OutlineKind kind = OutlineKind::Boundary;
    /// At least two. A loop repeats its first point at the end. Neighbours may be as near as 1/256 px:
    /// Box2D's edge shapes take that, but its chain shapes do not.
    std::vector<Vector> points;
    /// Ghost vertices: points on the edges that lead to the first point and on from the last. With them a
    /// body slides from one outline to the next without catching. At a line's free end they lie straight on.
    Vector before;
    Vector after;
};

struct OutlineChanges {
    std::vector<OutlineId> removed;
    std::vector<Outline> added;
};

/// One whole polygon, valid by the OGC rules, as in an export. A ring does not repeat its first point.
struct Region {
    std::string group;
    bool isSensor = false;
    std::vector<Vector> outer;
    std::vector<std::vector<Vector>> holes;
};

struct RayContact {
    Vector point;
    /// Of length 1: out of the solid, or to the ray's side of a line. (0, 0) if the ray starts inside.
    Vector normal;
    double distance = 0; ///< From the ray's start.
    std::string group;
    OutlineKind kind = OutlineKind::Boundary; ///< Of what was hit. Rays hit a one-way line from both sides.
};

/// A map and its collision. A world that has been moved from may only be assigned to or destroyed.
class World {
public:
    /// Reads a Tiled map or an LDtk project, and merges it. Throws WorldError, also for a missing file that
    /// could change the collision.
    TILEWELD_API explicit World(const std::filesystem::path& file, const LoadOptions& options = {});
    TILEWELD_API ~World();
    TILEWELD_API World(World&& other) noexcept;
    TILEWELD_API World& operator=(World&& other) noexcept;

    /// What was wrong with the files, but did not stop them loading.
    TILEWELD_API std::vector<std::string> warnings() const;

    // Cells. A `layer` is an index into layerNames(); any other number throws WorldError.

    /// The tile layers, bottom first, with those inside groups. Each LDtk IntGrid value is one.
    TILEWELD_API std::vector<std::string> layerNames() const;
    /// The lowest tile layer of that name. Throws WorldError, listing the names, if there is none.
    TILEWELD_API int findLayer(std::string_view name) const;
    /// The cell of that layer under a point, on a map of any orientation. It may lie outside the map.
    /// Throws WorldError for a point past the coordinate limit.
    TILEWELD_API CellPosition cellAt(int layer, Vector point) const;
    /// The reverse of cellAt(). Throws WorldError for a cell past the coordinate limit.
    TILEWELD_API Vector cellCentre(int layer, CellPosition cell) const;
    /// 0 outside the map.
    TILEWELD_API TileId tile(int layer, CellPosition cell) const;
    /// Changes the cell at once, and the collision at the next update(). Throws WorldError, and changes
    /// nothing, for a tile that the map's tilesets lack or one outside the map. Emptying a cell outside the
    /// map is harmless.
    TILEWELD_API void setTile(int layer, CellPosition cell, TileId tile);

    /// Merges the changed cells, and tells which outlines have gone and come since the last call. The first
    /// call adds them all. After that the cost follows the blocks that changed, and not the size of the map.
    /// Throws WorldError if the result would pass a limit; the collision then stays as it was.
    TILEWELD_API OutlineChanges update();

    // The rest is about the collision as of the last update(), or before that as it was loaded.

    /// Traces every polygon, in the order of an export. Lines are left out. The cost follows the whole map.
    /// Throws WorldError past 2^27 vertices.
    TILEWELD_API std::vector<Region> regions() const;

    // Queries look at one `group`, or without one at all that block. A group that has no shapes hits nothing.
    // Their cost follows what lies near them. A NaN hits nothing, nor does a ray with an infinite end.

    /// Left and top borders are inside, and right and bottom ones are not. Lines never hit a point.
    TILEWELD_API bool hitsPoint(Vector point, std::string_view group = {}) const;
    /// For these three, touching counts, on every border and on either side of a line.
    TILEWELD_API bool hitsCircle(Vector centre, double radius, std::string_view group = {}) const;
    TILEWELD_API bool hitsRectangle(Vector corner, Vector opposite, std::string_view group = {}) const;
    /// The first contact on the way from one point to the other. A ray that starts on an outline hits it at
    /// distance 0, even as it leaves.
    TILEWELD_API std::optional<RayContact> castRay(Vector from, Vector to, std::string_view group = {}) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace v1
} // namespace tileweld
