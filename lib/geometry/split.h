/* Convex pieces that show a surface which one brush cannot hold. */
#ifndef GEOMETRY_SPLIT_H
#define GEOMETRY_SPLIT_H

#include "geometry/shell.h"

/* The least volume of a piece, in cubic units. Compilers drop a smaller one, with a warning. */
#define LEAST_PIECE 1e-3

typedef struct piece_side {
    vec3 points[3];
    size_t face; /* the block's face that the side shows, or one nearby */
    bool inner;  /* the side is not in that face's plane, so the projection does not suit it */
} piece_side;

/* Zero the pieces to start, and use them for one block after another. */
typedef struct pieces {
    ARRAY(piece_side) sides;
    ARRAY(size_t) ends; /* piece i has the sides from ends[i - 1] up to ends[i] */
    bool thin; /* the pieces are slabs behind the faces, since the surface encloses no solid */
} pieces;

/* A closed shell gives pieces with its surface and volume. Faces in one plane share a side where
 * they look the same. */
bool split_shell(const shell *s, const mapconv_face *faces, pieces *result);

void pieces_free(pieces *p);

#endif
