// Prints all that the library says of a level while that is dug, so that builds can be held against each
// other. probe.mjs prints the same. Lengths are in 1/256 px.
#include "tests/library/ports/program.h"

#include <math.h>
#include <tileweld/tileweld.h>

static long long units(double pixels)
{
    return (long long)floor(pixels * 256 + 0.5);
}

static void printPoint(twVec2 point)
{
    printf(" %lld,%lld", units(point.x), units(point.y));
}

static void printProperties(const twProperty* properties, int32_t count)
{
    for (const twProperty* each = properties; each != properties + count; ++each) {
        if (each->kind == tw_number || each->kind == tw_object) {
            printf(" %s=%lld", each->name, units(fmod(each->number, 1e6)));
        } else {
            printf(" %s=%s", each->name, each->text);
        }
    }
    printf("\n");
}

static void printContents(twWorldId world)
{
    const twLevel* levels = NULL;
    for (int32_t index = 0, count = twWorld_GetLevels(world, &levels); index < count; ++index) {
        printf("level %s", levels[index].name);
        printPoint(levels[index].bounds.topLeft);
        printPoint(levels[index].bounds.bottomRight);
        printf("\n");
    }
    const twLayer* layers = NULL;
    for (int32_t index = 0, count = twWorld_GetLayers(world, &layers); index < count; ++index) {
        const twLayer* layer = &layers[index];
        printf("layer %s %d %dx%d %d\n", layer->name, layer->level, layer->width, layer->height,
               layer->isValue);
    }
    const twObject* objects = NULL;
    for (int32_t index = 0, count = twWorld_GetObjects(world, &objects); index < count; ++index) {
        const twObject* object = &objects[index];
        printf("object %d %s %s %s %s", object->id, object->name, object->className, object->layer,
               object->body);
        printPoint(object->position);
        printPoint(object->size);
        printProperties(object->properties, object->propertyCount);
    }
}

static void printUpdate(twWorldId world)
{
    const twChanges* changes = twWorld_Update(world);
    for (int32_t index = 0; index < changes->removedCount; ++index) {
        printf("- %llu\n", (unsigned long long)changes->removed[index]);
    }
    for (const twOutline* outline = changes->added; outline != changes->added + changes->addedCount;
         ++outline) {
        printf("+ %llu", (unsigned long long)outline->id);
        for (int32_t index = 0; index < outline->pointCount; ++index) {
            printPoint(outline->points[index]);
        }
        printf("\nof %s %d %d", outline->group, outline->kind == tw_oneWay, outline->isSensor);
        printPoint(outline->before);
        printPoint(outline->after);
        printf("\n");
    }
    for (int32_t index = 0; index < changes->redrawnCount; ++index) {
        const twDrawnTile* tiles = NULL;
        for (int32_t at = 0, count = twWorld_GetTilesIn(world, changes->redrawn[index], &tiles); at < count;
             ++at) {
            printf("drawn %lu", (unsigned long)tiles[at].tile);
            printPoint(tiles[at].topLeft);
            printf("\n");
        }
    }
}

static void printContact(const char* name, twContact contact)
{
    if (contact.hit) {
        printf("%s %s %lld", name, contact.group, units(contact.distance));
        printPoint(contact.point);
        printPoint(contact.normal);
        printf("\n");
    }
}

static void dig(twWorldId world, double x)
{
    const twVec2 from = {x, -4096};
    const twVec2 to = {x, 65536};
    const twFilter any = {0};
    const twContact contact = twWorld_CastRay(world, from, to, any);
    printContact("ray", contact);
    printContact("box", twWorld_CastBox(world, (twVec2){10, 14}, from, to, any));
    printContact("circle", twWorld_CastCircle(world, 6, from, to, (twFilter){NULL, tw_oneWaysIgnored}));
    const twSource source = twWorld_GetSource(world, &contact);
    if (source.layer >= 0) {
        const twTile* tile = twWorld_GetTileInfo(world, source.layer, source.tile);
        printf("cell %d %d,%d %s", source.layer, source.cell.x, source.cell.y, source.material);
        printProperties(tile != NULL ? tile->properties : NULL, tile != NULL ? tile->propertyCount : 0);
        twWorld_SetTile(world, source.layer, source.cell, 0);
        printUpdate(world);
    }
}

int run(const char* file)
{
    const twWorldId world = tw_LoadWorld(file, NULL);
    if (world == 0) {
        printf("%s\n", tw_GetError());
        return 1;
    }
    printContents(world);
    printUpdate(world);
    for (int blow = 0; blow < 24; ++blow) {
        dig(world, 24 + 41 * blow);
    }
    const twVec2* points = NULL;
    for (int32_t at = 0, count = twWorld_FindPath(world, (twVec2){40, 40}, (twVec2){200, 90}, 3, &points);
         at < count; ++at) {
        printf("path");
        printPoint(points[at]);
        printf("\n");
    }
    tw_DestroyWorld(world);
    return 0;
}
