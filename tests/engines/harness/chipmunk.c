/* Runs the manual's snippet in Chipmunk. levels.h defines `levels`; the test writes both files. */
#include "snippet.h"

#include "levels.h"

#include <stdio.h>
#include <string.h>

typedef struct Query {
    cpVect point;
    cpBitmask categories;
} Query;

/* Segments have no inside, so each one that passes over the point toggles its category. A line is two
   chains, which cancel. */
static void visitShape(cpShape* shape, void* data)
{
    Query* query = data;
    const cpBitmask category = cpShapeGetFilter(shape).categories;
    const cpBB box = cpShapeGetBB(shape);
    if (cpShapeGetCollisionType(shape) == TILEWELD_ONE_WAY || query->point.x < box.l ||
        query->point.x > box.r) {
        return;
    }
    if (cpShapeGetArea(shape) > 0) {
        query->categories |= cpShapePointQuery(shape, query->point, NULL) < 0 ? category : 0;
    } else if (box.t > query->point.y &&
               cpShapeSegmentQuery(shape, query->point, cpv(query->point.x, box.t + 1), 0, NULL)) {
        query->categories ^= category;
    }
}

static void answerQueries(void)
{
    for (size_t index = 0; index < sizeof levels / sizeof *levels; ++index) {
        cpSpace* space = cpSpaceNew();
        addCollision(space, levels[index]);
        char name[40];
        snprintf(name, sizeof name, "level%zu.txt", index);
        FILE* queries = fopen(name, "r");
        for (double x, y; fscanf(queries, "%lf %lf", &x, &y) == 2;) {
            Query query = {cpv(x, -y), 0};
            cpSpaceEachShape(space, visitShape, &query);
            printf("answer %u\n", query.categories);
        }
        fclose(queries);
    }
}

static void slideBoxes(void)
{
    FILE* slides = fopen("slides.txt", "r");
    int index, steps;
    for (double x, y, speed; fscanf(slides, "%d %lf %lf %lf %d", &index, &x, &y, &speed, &steps) == 5;) {
        cpSpace* space = cpSpaceNew();
        cpSpaceSetGravity(space, cpv(0, -640));
        addCollision(space, levels[index]);
        cpBody* body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(x, -y));
        cpSpaceAddShape(space, cpBoxShapeNew(body, 22.4, 28.8, 0));
        double slowest = fabs(speed);
        for (int step = 0; step < steps; ++step) {
            cpBodySetVelocity(body, cpv(speed, cpBodyGetVelocity(body).y));
            cpSpaceStep(space, 1 / 60.0);
            slowest = fmin(slowest, cpBodyGetVelocity(body).x * copysign(1, speed));
        }
        printf("answer %ld\nanswer %ld\n", lround(slowest), lround(-cpBodyGetPosition(body).y));
    }
    fclose(slides);
}

int main(int argc, char** argv)
{
    strcmp(argv[argc - 1], "slides") == 0 ? slideBoxes() : answerQueries();
    return 0;
}
