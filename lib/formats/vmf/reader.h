/* What the parts of the VMF reader share. */
#ifndef FORMATS_VMF_READER_H
#define FORMATS_VMF_READER_H

#include "formats/hammer/document.h"
#include "formats/vmf/items.h"
#include "geometry/mesher.h"
#include "geometry/polygon.h"

enum {
    LONGEST_ROW = 17,         /* points of a displacement, at a power of 4 */
    MOST_TRIANGLES = 1 << 21, /* of all displacements; vbsp stops at half as many */
};

/* A side that stands for a grid of triangles. Its rows are read once its solid is whole. */
typedef struct displacement {
    size_t face;
    size_t size; /* points along each edge */
    vec3 start;
    item normals[LONGEST_ROW], distances[LONGEST_ROW], offsets[LONGEST_ROW]; /* zeros if absent */
    mapconv_source source;
} displacement;

typedef struct vmf_reader {
    lexer lexer;
    document document;
    pair_list connections;             /* of the entity at hand */
    ARRAY(displacement) displacements; /* of the solid at hand */
    size_t triangles;
    mesher mesher;
    point_list corners;
    face_list sides;
} vmf_reader;

/* These three read the rest of the block that has been opened. */
bool read_editor_block(vmf_reader *r, membership *m);
bool read_displacement(vmf_reader *r, const item *opened);
bool read_solid(vmf_reader *r, const item *opened, membership m, bool is_of_world);

/* Ends the solid whose sides have been added, as a thin brush behind each triangle. */
bool end_displaced_solid(vmf_reader *r, mapconv_brush solid, membership m, bool is_of_world);

#endif
