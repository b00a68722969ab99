/* Runs the manual's snippet in Chipmunk. levels.h defines `levels`; the test writes both files. */
#include "snippet.h"

#include "levels.h"

#include <stdio.h>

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
    if (cpShapeGetCollisionType(shape) == TILEWELD_ONE_WAY || query->point.x < box.l || query->point.x > box.r) {
        return;
    }
    if (cpShapeGetArea(shape) > 0) {
        query->categories |= cpShapePointQuery(shape, query->point, NULL) < 0 ? category : 0;
    } else if (box.t > query->point.y &&
               cpShapeSegmentQuery(shape, query->point, cpv(query->point.x, box.t + 1), 0, NULL)) {
        query->categories ^= category;
    }
}

int main(void)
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
    return 0;
}
