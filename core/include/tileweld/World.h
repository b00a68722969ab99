// Tileweld for games: load a Tiled or LDtk map, get its welded collision, and keep that current while
// cells change. It needs C++17. <tileweld/tileweld.h> offers nearly the same to C and to other languages.
//
// Units    Map pixels, with y pointing down and the origin where Tiled puts it. Every point of an outline
//          or region is a multiple of 1/256 px, within 4,194,304 px of the origin.
// Winding  Solid lies on the right hand as seen on screen: outer rings run clockwise, holes the other way,
//          and a floor from left to right. Box2D's chains take this as it is, as long as y is not flipped.
// Text     UTF-8. The paths that a world gives lead from the folder of the file that it was loaded from.
// Errors   Bad files and bad arguments throw WorldError. Nothing is printed.
// Threads  Any number of threads may call a world's const functions at once; the others need it to
//          themselves. Different worlds are independent. Large merges use threads of the library's own.
// Growth   Later versions add functions, and fields at the end of structs, but change none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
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

/// A game's own way to its files, such as an archive. Both functions are needed. They are called only while a
/// world loads, on that thread. A path has `/` between its names, and starts as the map's does: with a scheme
/// such as `res://`, at the root, or neither. Project files are looked for in the folders above it too.
struct FileSystem {
    /// Nothing if there is no such file.
    std::function<std::optional<std::string>(const std::string& path)> read;
    /// The names in a folder; none if there is no such folder. This is how a `.tiled-project` is found.
    std::function<std::vector<std::string>(const std::string& folder)> list;
};

/// The flags of tileweld-cli. What is left unset follows the map's properties. A name that matches nothing
/// is an error that lists the names. In place of a layer's name any selector will do, as in "tag:Ice".
/// A `runtime` export has its project and its world chosen already, so it ignores those options.
struct LoadOptions {
    std::string level; ///< That level of a world alone, in its own pixels.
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
    std::string world;                  ///< Needed where an LDtk project has several.
    std::optional<int> depth;           ///< Needed where its levels lie at several.
    bool startsEmpty = false;           ///< No level collides until addLevel().
    FileSystem files;                   ///< In place of the disk.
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
/// short outlines near it. They are also divided where a floor passes onto a platform or another group: the
/// floor's ghost vertex leads on, and the side that lies hidden there stops 1.6 px short of the corner.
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

/// The cells of a layer from one corner to the other, both included.
struct CellArea {
    int layer = 0;
    CellPosition first;
    CellPosition last;
};

struct OutlineChanges {
    std::vector<OutlineId> removed;
    std::vector<Outline> added;
    std::vector<CellArea> redrawn; ///< Where LDtk's rules have drawn other tiles.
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
    OutlineKind kind = OutlineKind::Boundary; ///< Of what was hit.
    /// How far rounding has left a swept body in the surface. Move it out by this much along the normal.
    double depth = 0;
};

/// Which queries one-way lines stop.
enum class OneWayMode {
    Hit,
    Ignore,
    FromAbove, ///< Rays and sweeps that move against their open side, and do not start in them.
};

struct Area {
    Vector topLeft;
    Vector bottomRight;
};

enum class PropertyKind { Text, Switch, Number, Color, File, Object };

/// A custom property, own or inherited. The members of a class or a list are named as in `loot[0].count`.
struct PropertyInfo {
    std::string name;
    PropertyKind kind = PropertyKind::Text;
    std::string text;  ///< Of any kind. An enum has its names.
    double number = 0; ///< Of a number, a switch (0 or 1), or an object (its id).
};

struct LevelInfo {
    std::string name;
    Area bounds;
    bool isAdded = true;
    std::vector<PropertyInfo> properties;
};

struct LayerInfo {
    std::string name;
    int level = 0; ///< Into levels().
    int width = 0; ///< Cells. 0 on an infinite map.
    int height = 0;
    Vector cellSize;
    bool isValue = false; ///< Of an LDtk IntGrid.
};

struct TileInfo {
    std::string tileset;
    int id = 0; ///< In its tileset.
    std::string className;
    std::string image; ///< Empty if it has no file of its own.
    Area imagePart;
    std::vector<PropertyInfo> properties;
};

struct DrawnTile {
    CellPosition cell;
    TileId tile = 0;
    Vector topLeft; ///< Of its picture on the map.
    double opacity = 1;
};

/// An object or an entity.
struct ObjectInfo {
    int id = 0; ///< Unique in its level.
    int level = 0;
    std::string name;
    std::string className;
    std::string layer;
    Vector position; ///< Of a tile object, where it is aligned.
    Vector size;
    double rotation = 0; ///< Degrees clockwise about `position`.
    std::string body;    ///< "kinematic" or "dynamic" if it moves, and so is no part of the collision.
    std::vector<PropertyInfo> properties;
};

/// The cell or object that was hit, and what it is made of.
struct ContactSource {
    int level = 0;
    int layer = -1; ///< -1 for an object or the border.
    CellPosition cell;
    TileId tile = 0;
    int object = 0; ///< Its id, or 0.
    std::string material;
    std::optional<double> friction;
    std::optional<double> restitution;
};

/// A Boundary is a polygon, in either winding. A OneWay line is open above.
struct TileShape {
    std::vector<Vector> points; ///< From the top-left corner of the tile.
    OutlineKind kind = OutlineKind::Boundary;
    std::string group; ///< Empty for "solid".
    std::string material;
};

struct LayerPlan {
    std::string name;
    std::vector<TileId> cells; ///< Row by row, or none for an empty layer.
};

/// An orthogonal map that is made in code.
struct WorldPlan {
    int width = 0; ///< Cells. With 0 for both, the map is infinite.
    int height = 0;
    int tileWidth = 16;
    int tileHeight = 16;
    std::vector<std::vector<TileShape>> tiles; ///< The first has the id 1.
    std::vector<LayerPlan> layers;
};

/// A map and its collision. A world that has been moved from may only be assigned to or destroyed.
class World {
public:
    /// Reads a Tiled map or world, an LDtk project, or an export in the format `runtime`, and merges it. A
    /// slim build reads only the last. Throws WorldError, also for a missing file that could change the
    /// collision.
    TILEWELD_API explicit World(const std::filesystem::path& file, const LoadOptions& options = {});
    /// The same for a file's content. What it refers to comes from `options.files`, beside `name`, and never
    /// from the disk.
    TILEWELD_API static World fromMemory(std::string_view bytes, const LoadOptions& options = {},
                                         const std::string& name = "memory");
    TILEWELD_API static World fromPlan(const WorldPlan& plan, const LoadOptions& options = {});
    TILEWELD_API ~World();
    TILEWELD_API World(World&& other) noexcept;
    TILEWELD_API World& operator=(World&& other) noexcept;

    /// What was wrong with the files, but did not stop them loading.
    TILEWELD_API std::vector<std::string> warnings() const;

    /// Around the cells of all levels.
    TILEWELD_API Area bounds() const;

    // Levels. A lone map is one. All are read at loading, and those that are added collide.

    TILEWELD_API std::vector<LevelInfo> levels() const;
    /// They change the collision at the next update(), at the cost of that level. A dropped level keeps its
    /// cells, and counts as empty space. Both throw WorldError, listing the names, if there is no such level.
    TILEWELD_API void addLevel(std::string_view name);
    TILEWELD_API void dropLevel(std::string_view name);
    /// Of all levels, in the order of drawing.
    TILEWELD_API std::vector<ObjectInfo> objects() const;

    // Cells. A `layer` is an index into layerNames(); any other number throws WorldError.

    /// The tile layers, level by level and bottom first, with those inside groups. Each LDtk IntGrid value is
    /// one, in which any tile but 0 sets that value.
    TILEWELD_API std::vector<std::string> layerNames() const;
    /// The lowest tile layer of that name. Throws WorldError, listing the names, if there is none.
    TILEWELD_API int findLayer(std::string_view name) const;
    TILEWELD_API int findLayer(std::string_view name, std::string_view level) const;
    TILEWELD_API LayerInfo layerInfo(int layer) const;
    /// The cell of that layer under a point, on a map of any orientation. It may lie outside the map.
    /// Throws WorldError for a point past the coordinate limit.
    TILEWELD_API CellPosition cellAt(int layer, Vector point) const;
    /// The reverse of cellAt(). Throws WorldError for a cell past the coordinate limit.
    TILEWELD_API Vector cellCentre(int layer, CellPosition cell) const;
    /// 0 outside the map. Of a stack of LDtk tiles, the top.
    TILEWELD_API TileId tile(int layer, CellPosition cell) const;
    /// Changes the cell at once, and the collision at the next update(). Throws WorldError, and changes
    /// nothing, for a tile that the map's tilesets lack or one outside the map. Emptying a cell outside the
    /// map is harmless.
    TILEWELD_API void setTile(int layer, CellPosition cell, TileId tile);
    /// Each level numbers its own tiles, so this takes a layer. Throws WorldError if there is no such tile.
    TILEWELD_API TileInfo tileInfo(int layer, TileId tile) const;
    /// What to draw for those cells, in order. LDtk's rules may stack tiles, and shift them off their cells.
    TILEWELD_API std::vector<DrawnTile> tilesIn(const CellArea& area) const;

    /// Runs LDtk's rules round the changed cells, merges those, and tells which outlines have gone and come
    /// since the last call. The first call adds them all. After that the cost follows the blocks that
    /// changed, and not the size of the map. Throws WorldError if the result would pass a limit; the
    /// collision then stays as it was.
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

    /// Those three hit one-way lines from both sides. These have the choice.
    TILEWELD_API bool hitsCircle(Vector centre, double radius, std::string_view group,
                                 OneWayMode oneWays) const;
    TILEWELD_API bool hitsRectangle(Vector corner, Vector opposite, std::string_view group,
                                    OneWayMode oneWays) const;
    TILEWELD_API std::optional<RayContact> castRay(Vector from, Vector to, std::string_view group,
                                                   OneWayMode oneWays) const;

    /// Moves the centre of an upright box, or of a circle, until the body meets something. The contact has
    /// the point that it touches, and the distance that it went. To slide along a surface or leave it, from
    /// up to 1/8 px deep, is no hit. A body that starts deeper hits at once, with the normal (0, 0).
    TILEWELD_API std::optional<RayContact> castBox(Vector size, Vector from, Vector to,
                                                   std::string_view group = {},
                                                   OneWayMode oneWays = OneWayMode::FromAbove) const;
    TILEWELD_API std::optional<RayContact> castCircle(double radius, Vector from, Vector to,
                                                      std::string_view group = {},
                                                      OneWayMode oneWays = OneWayMode::FromAbove) const;

    /// Where several shapes meet, the one that faces as the contact does, and then the topmost. Nothing if
    /// the group has no shape there. The first call, and the first after a level has come or gone, reads the
    /// whole map.
    TILEWELD_API std::optional<ContactSource> sourceOf(const RayContact& contact) const;

    /// The shortest way for a disc that stays inside bounds() and off all that blocks; empty if there is
    /// none. After a change, the first call for each radius meshes the whole map. Throws WorldError for a
    /// radius that does not fit the map.
    TILEWELD_API std::vector<Vector> findPath(Vector from, Vector to, double radius);

private:
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

} // namespace v1
} // namespace tileweld
