// Tileweld for C99, and for any language that can call C. <tileweld/World.h> has the units, the winding, and
// the finer points of each function.
//
// Errors   A call that fails returns 0, false or NULL (-1 for a layer), and tw_GetError() then says why.
//          Nothing is printed, and nothing is thrown.
// Memory   The library copies what it is given, and owns what it returns. A returned string lasts as long as
//          its world. A returned struct or list lasts until that function is next called for that world.
// Lists    A function that takes `const T**` points it at the items, and returns their number.
// Defs     Zero is the default of every field. Later versions add functions, and change no struct.
// Threads  Any number of threads may query one world at once. All else needs the world to itself.
#ifndef TILEWELD_TILEWELD_H
#define TILEWELD_TILEWELD_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TILEWELD_EXPORTS)
#define TW_API __declspec(dllexport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define TW_API __attribute__((visibility("default")))
#else
#define TW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// 0 is no world. An id is never used twice, so one whose world was destroyed is an error, not a crash.
typedef uint32_t twWorldId;
/// Tiled's global tile id, with its flip flags. 0 is an empty cell.
typedef uint32_t twTileId;

/// Pixels, with y down.
typedef struct twVec2 {
    double x, y;
} twVec2;

typedef struct twCell {
    int32_t x, y;
} twCell;

typedef struct twArea {
    twVec2 topLeft, bottomRight;
} twArea;

/// The cells of a layer from one corner to the other, both included.
typedef struct twCellArea {
    int32_t layer;
    twCell first, last;
} twCellArea;

typedef enum twOutlineKind { tw_boundary, tw_polyline, tw_oneWay } twOutlineKind;

/// Why this thread's last call failed, in UTF-8, or NULL if it did not. It lasts until the next call.
TW_API const char* tw_GetError(void);

// Making a world

typedef struct twLoadDef {
    const char* level;    ///< That level of a world alone.
    const char* world;    ///< Needed where an LDtk project has several.
    const int32_t* depth; ///< Needed where its levels lie at several.
    bool startsEmpty;     ///< No level collides until twWorld_AddLevel.
    /// With both of these, the disk is not used. They are called only during the load, on its thread, and
    /// what they return must last until the next call of either. The first gives NULL if there is no such
    /// file.
    const void* (*readFile)(const char* path, size_t* size, void* context);
    /// The name of the folder's entry with that index, from 0, or NULL past the last.
    const char* (*listFolder)(const char* path, int32_t index, void* context);
    void* context;
} twLoadDef;

typedef struct twShapeDef {
    twTileId tile;        ///< From 1. A tile may have several shapes.
    const twVec2* points; ///< From the top-left corner of the tile.
    int32_t pointCount;
    twOutlineKind kind;
    const char* group; ///< NULL for "solid".
    const char* material;
} twShapeDef;

typedef struct twLayerDef {
    const char* name;
    const twTileId* cells; ///< Width times height of them, row by row, or NULL for none.
} twLayerDef;

/// An orthogonal map.
typedef struct twWorldDef {
    int32_t width, height;         ///< Cells. With 0 for both, the map is infinite.
    int32_t tileWidth, tileHeight; ///< Pixels; 16 by default.
    int32_t tileCount;             ///< By default, up to the highest that a shape names.
    const twShapeDef* shapes;
    int32_t shapeCount;
    const twLayerDef* layers;
    int32_t layerCount;
} twWorldDef;

/// `path` is UTF-8 on every system. `def` may be NULL.
TW_API twWorldId tw_LoadWorld(const char* path, const twLoadDef* def);
TW_API twWorldId tw_LoadWorldFromMemory(const void* bytes, size_t size, const twLoadDef* def);
TW_API twWorldId tw_CreateWorld(const twWorldDef* def);
TW_API void tw_DestroyWorld(twWorldId world);
TW_API int32_t twWorld_GetWarnings(twWorldId world, const char* const** warnings);

// What is in it

typedef enum twPropertyKind { tw_text, tw_switch, tw_number, tw_color, tw_file, tw_object } twPropertyKind;

typedef struct twProperty {
    const char* name; ///< Of a member, as in "loot[0].count".
    twPropertyKind kind;
    const char* text;
    double number;
} twProperty;

typedef struct twLevel {
    const char* name;
    twArea bounds;
    bool isAdded;
    const twProperty* properties;
    int32_t propertyCount;
} twLevel;

typedef struct twLayer {
    const char* name;
    int32_t level;
    int32_t width, height; ///< Cells. 0 on an infinite map.
    twVec2 cellSize;
    bool isValue; ///< Of an LDtk IntGrid. Any tile but 0 sets it.
} twLayer;

typedef struct twObject {
    int32_t id, level;
    const char* name;
    const char* className;
    const char* layer;
    twVec2 position, size;
    double rotation;  ///< Degrees clockwise.
    const char* body; ///< "kinematic", "dynamic" or "".
    const twProperty* properties;
    int32_t propertyCount;
} twObject;

typedef struct twTile {
    const char* tileset;
    int32_t id; ///< In its tileset.
    const char* className;
    const char* image;
    twArea imagePart;
    const twProperty* properties;
    int32_t propertyCount;
} twTile;

typedef struct twDrawnTile {
    twCell cell;
    twTileId tile;
    twVec2 topLeft;
    double opacity;
} twDrawnTile;

TW_API twArea twWorld_GetBounds(twWorldId world);
TW_API int32_t twWorld_GetLevels(twWorldId world, const twLevel** levels);
TW_API int32_t twWorld_GetLayers(twWorldId world, const twLayer** layers);
TW_API int32_t twWorld_GetObjects(twWorldId world, const twObject** objects);
/// The index of the lowest layer of that name. `level` may be NULL.
TW_API int32_t twWorld_FindLayer(twWorldId world, const char* name, const char* level);
TW_API twCell twWorld_GetCellAt(twWorldId world, int32_t layer, twVec2 point);
TW_API twVec2 twWorld_GetCellCentre(twWorldId world, int32_t layer, twCell cell);
TW_API twTileId twWorld_GetTile(twWorldId world, int32_t layer, twCell cell);
TW_API const twTile* twWorld_GetTileInfo(twWorldId world, int32_t layer, twTileId tile);
/// What to draw for those cells, in order.
TW_API int32_t twWorld_GetTilesIn(twWorldId world, twCellArea area, const twDrawnTile** tiles);

// Changing it

/// A chain of edges, for one physics body. Solid lies on its right hand.
typedef struct twOutline {
    uint64_t id;
    const char* group;
    const twVec2* points; ///< A loop repeats its first point.
    int32_t pointCount;
    twOutlineKind kind;
    twVec2 before, after; ///< Ghost vertices.
    bool isSensor;
} twOutline;

typedef struct twChanges {
    const uint64_t* removed;
    const twOutline* added;
    const twCellArea* redrawn; ///< Where LDtk's rules have drawn other tiles.
    int32_t removedCount, addedCount, redrawnCount;
} twChanges;

/// These three change the collision at the next update.
TW_API bool twWorld_SetTile(twWorldId world, int32_t layer, twCell cell, twTileId tile);
TW_API bool twWorld_AddLevel(twWorldId world, const char* name);
TW_API bool twWorld_DropLevel(twWorldId world, const char* name);
/// Which outlines have gone and come. The first call adds them all.
TW_API const twChanges* twWorld_Update(twWorldId world);
/// The shortest way for a disc; no points if there is none.
TW_API int32_t twWorld_FindPath(twWorldId world, twVec2 from, twVec2 to, double radius,
                                const twVec2** points);

// Queries, about the collision as of the last update

typedef enum twOneWayMode { tw_oneWaysFromAbove, tw_oneWaysHit, tw_oneWaysIgnored } twOneWayMode;

typedef struct twFilter {
    const char* group;    ///< NULL for all that block.
    twOneWayMode oneWays; ///< By default they stop only casts that come from above.
} twFilter;

typedef struct twContact {
    twVec2 point;
    twVec2 normal; ///< (0, 0) if the cast starts inside.
    double distance;
    double depth; ///< Move a swept body out by this much, along the normal.
    const char* group;
    twOutlineKind kind;
    bool hit;
} twContact;

typedef struct twSource {
    int32_t level;
    int32_t layer; ///< -1 for an object or the border.
    twCell cell;
    twTileId tile;
    int32_t object; ///< Its id, or 0.
    const char* material;
    double friction, restitution; ///< -1 if unset.
    bool found;
} twSource;

TW_API bool twWorld_HitsPoint(twWorldId world, twVec2 point, twFilter filter);
TW_API bool twWorld_HitsCircle(twWorldId world, twVec2 centre, double radius, twFilter filter);
TW_API bool twWorld_HitsRectangle(twWorldId world, twVec2 corner, twVec2 opposite, twFilter filter);
TW_API twContact twWorld_CastRay(twWorldId world, twVec2 from, twVec2 to, twFilter filter);
/// They move the body's centre. To slide along a surface, or leave it, is no hit.
TW_API twContact twWorld_CastBox(twWorldId world, twVec2 size, twVec2 from, twVec2 to, twFilter filter);
TW_API twContact twWorld_CastCircle(twWorldId world, double radius, twVec2 from, twVec2 to, twFilter filter);
/// The cell or object that was hit, and its material.
TW_API twSource twWorld_GetSource(twWorldId world, const twContact* contact);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
