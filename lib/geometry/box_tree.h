/* Boxes among which those that meet another can be found quickly: a tree in an array. */
#ifndef GEOMETRY_BOX_TREE_H
#define GEOMETRY_BOX_TREE_H

#include "geometry/vector.h"

/* The middle one of any part of the array is the root of that part. */
typedef struct boxed {
    box bounds;
    size_t item;
    box around; /* all of its part */
} boxed;

/* Makes a tree of those that have their bounds and item. */
void boxes_plant(boxed *boxes, size_t count);

typedef struct box_search {
    box within;
    bool (*visit)(void *context, size_t item); /* false ends the search */
    void *context;
} box_search;

/* Visits each that meets the box. False if a visit has ended it. */
bool boxes_search(const boxed *boxes, size_t count, const box_search *search);

enum {
    BOX_FACES = 6
};

/* The plane points of its faces, which face -X, +X, -Y, +Y, -Z and +Z. */
void box_face_points(box b, size_t face, vec3 points[3]);

#endif
