// The C header's own tests. They are plain C, so that they also run where there is no Qt, as under Wine.
// The argument is the sample Moss Caves, exported in the format runtime.
#include "tests/library/ports/program.h"

#include <string.h>
#include <tileweld/tileweld.h>

static int failures = 0;

static void check(bool holds, const char* text, int line)
{
    if (!holds) {
        printf("line %d: %s; the error is: %s\n", line, text, tw_GetError() != NULL ? tw_GetError() : "none");
        ++failures;
    }
}

static bool errorHas(const char* part)
{
    return tw_GetError() != NULL && strstr(tw_GetError(), part) != NULL;
}

#define CHECK(condition) check(condition, #condition, __LINE__)

static const twFilter any = {0};

static void aWorldMadeInCode(void)
{
    const twVec2 square[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
    const twShapeDef shapes[] = {{1, square, 4, tw_boundary, NULL, "ice"},
                                 {2, square, 2, tw_oneWay, NULL, NULL}};
    const twTileId cells[] = {2, 0, 3, 0, 0, 0, 1, 1, 1};
    const twLayerDef layer = {"Ground", cells};
    const twWorldDef def = {3, 3, 0, 0, 3, shapes, 2, &layer, 1};
    const twWorldId world = tw_CreateWorld(&def);
    CHECK(world != 0 && tw_GetError() == NULL);
    CHECK(twWorld_Update(world)->addedCount == 2);
    CHECK(twWorld_GetBounds(world).bottomRight.x == 48);
    CHECK(twWorld_GetCellAt(world, 0, (twVec2){20, 40}).y == 2 &&
          twWorld_GetCellCentre(world, 0, (twCell){1, 2}).x == 24);
    CHECK(twWorld_HitsPoint(world, (twVec2){20, 40}, any) &&
          !twWorld_HitsCircle(world, (twVec2){8, 0}, 2, any));
    CHECK(twWorld_HitsRectangle(world, (twVec2){4, -1}, (twVec2){8, 1}, (twFilter){NULL, tw_oneWaysHit}));
    CHECK(twWorld_CastRay(world, (twVec2){8, -8}, (twVec2){8, 99}, any).kind == tw_oneWay);
    CHECK(!twWorld_CastRay(world, (twVec2){8, 8}, (twVec2){8, -8}, any).hit);

    const twContact contact = twWorld_CastBox(world, (twVec2){4, 8}, (twVec2){24, 0}, (twVec2){24, 99}, any);
    const twSource source = twWorld_GetSource(world, &contact);
    CHECK(contact.distance == 28 && strcmp(contact.group, "solid") == 0);
    CHECK(source.cell.x == 1 && source.cell.y == 2 && strcmp(source.material, "ice") == 0 &&
          source.friction == -1);
    CHECK(twWorld_SetTile(world, source.layer, source.cell, 0) &&
          twWorld_GetTile(world, 0, source.cell) == 0);
    const twChanges* changes = twWorld_Update(world);
    CHECK(changes->removedCount == 1 && changes->addedCount == 2 && changes->added[1].points[0].x == 32);

    CHECK(!twWorld_SetTile(world, 0, (twCell){0, 0}, 4) && errorHas("no tileset has the tile 4"));
    CHECK(twWorld_FindLayer(world, "Sky", NULL) == -1 && errorHas("\"Ground\""));
    CHECK(twWorld_GetLevels(world, NULL) == 0 && errorHas("NULL"));
    tw_DestroyWorld(world);
    CHECK(tw_GetError() == NULL);
    CHECK(twWorld_Update(world) == NULL && errorHas("destroyed"));
    tw_DestroyWorld(world);
    CHECK(errorHas("destroyed"));
}

static void badInputIsAnError(void)
{
    const char cut[] = "{\"format\": \"tileweld-runtime\", \"levels\": [";
    CHECK(tw_LoadWorldFromMemory(cut, sizeof cut - 1, NULL) == 0 && errorHas("cut short"));
    CHECK(tw_LoadWorld("洞窟/пещера.tileweld", NULL) == 0 &&
          errorHas("洞窟/пещера.tileweld: there is no such file"));
    CHECK(tw_LoadWorld(NULL, NULL) == 0 && errorHas("path is NULL"));
    CHECK(tw_CreateWorld(&(twWorldDef){.shapeCount = 1}) == 0 && errorHas("shapes is NULL"));
    CHECK(tw_CreateWorld(&(twWorldDef){.width = -1}) == 0 && errorHas("positive"));
}

static const void* readFile(const char* path, size_t* size, void* context)
{
    *size = strlen(context);
    return strcmp(path, "levels/one") == 0 ? context : NULL;
}

static const char* listFolder(const char* path, int32_t index, void* context)
{
    (void)context;
    return strcmp(path, "levels") == 0 && index == 0 ? "one" : NULL;
}

static void theGameReadsTheFile(void)
{
    char level[] =
        "{\"format\": \"tileweld-runtime\", \"version\": 1, \"levels\": [{\"grid\": {\"orientation\": "
        "\"orthogonal\", \"width\": 5, \"height\": 1, \"tileWidth\": 8, \"tileHeight\": 8}}]}";
    const twLoadDef def = {.readFile = readFile, .listFolder = listFolder, .context = level};
    const twWorldId world = tw_LoadWorld("levels/one", &def);
    CHECK(twWorld_GetBounds(world).bottomRight.x == 40);
    CHECK(tw_LoadWorld("levels/two", &def) == 0 && errorHas("no such file"));
    tw_DestroyWorld(world);
}

static void levelsComeAndGo(const char* file)
{
    const twWorldId world = tw_LoadWorld(file, &(twLoadDef){.startsEmpty = true});
    CHECK(world != 0);
    if (world != 0) {
        const char* const* warnings = NULL;
        CHECK(twWorld_GetWarnings(world, &warnings) == 0 && twWorld_Update(world)->addedCount == 0);
        CHECK(twWorld_AddLevel(world, "Grotto"));
        const int32_t count = twWorld_Update(world)->addedCount;
        CHECK(count > 0 && twWorld_DropLevel(world, "Grotto") &&
              twWorld_Update(world)->removedCount == count);
        CHECK(!twWorld_AddLevel(world, "Moon") && errorHas("\"Entrance\", \"Grotto\""));
        tw_DestroyWorld(world);
    }
}

int run(const char* file)
{
    aWorldMadeInCode();
    badInputIsAnError();
    theGameReadsTheFile();
    levelsComeAndGo(file);
    return failures > 0;
}
