/* The hashes that tie a note to the thing that it describes, as the file shows that thing. A check
 * is the low 32 bits of a hash. doc/notes.md defines them, so their results must never change. */
#ifndef CONVERT_NOTES_CHECKS_H
#define CONVERT_NOTES_CHECKS_H

#include "base/hash.h"
#include "model/entity.h"

uint64_t hash_point(uint64_t hash, vec3 p);
uint64_t hash_pair(const mapconv_pair *pair);
uint64_t hash_pairs(const mapconv_entity *entity);
uint64_t hash_game_keys(const mapconv_entity *entity); /* leaves out an editor's own keys */
uint64_t hash_identity(const mapconv_entity *entity);  /* takes only the class and a group's id */
uint64_t hash_comments(const mapconv_source *source);

/* A face's check has three parts, so that it tells what has been edited. */
#define FACE_NAME_BITS UINT64_C(0xffff00000000)
#define FACE_FLAG_BITS UINT64_C(0xffff0000)
#define FACE_DIRECTION_BITS UINT64_C(0xffff)
uint64_t face_check(const mapconv_brush *brush, size_t face, const mapconv_format *format);

/* Hashes a face's direction, and all of its projection but the offsets. */
uint64_t hash_alignment(const mapconv_brush *brush, size_t face, const mapconv_format *format);

/* The points by which a file gives a brush, face after face: the corners of each polygon, or else
 * the three points of each plane. */
typedef struct brush_points {
    const mapconv_face *faces;
    const mapconv_mesh *mesh; /* NULL if the file gives planes */
} brush_points;

brush_points points_in_file(const mapconv_brush *brush, const mapconv_format *format);
size_t points_before_face(brush_points points, size_t face);
vec3 point_at(brush_points points, size_t index);

typedef struct located_shape {
    uint64_t shape; /* a hash that stays the same when the shape is moved */
    vec3 corner;    /* the lowest of each coordinate */
} located_shape;

located_shape locate_brush(const mapconv_brush *brush, const mapconv_format *format);

/* Hashes a brush's shape so that neither its place nor the order of its faces matters. */
uint64_t hash_unordered_shape(const mapconv_brush *brush, const mapconv_format *format);

/* Several brushes, in any order, taken as one shape. Zero the struct to start. */
typedef struct brush_set {
    uint64_t shapes;  /* the sum of the brushes' hashes */
    vec3 sum, corner; /* the sum of the brushes' corners, and the lowest */
    size_t count;
} brush_set;

void brush_set_add(brush_set *set, located_shape brush);
located_shape locate_brush_set(const brush_set *set);

/* Whether a shape still has the noted `check`. Sets `shift` to how far the shape has moved from the
 * noted `corner`, or to zero if the shape is another. */
bool has_only_moved(located_shape now, uint32_t check, vec3 corner, vec3 *shift);

#endif
