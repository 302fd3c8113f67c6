/* The hashes that tie a note to what it describes, as that stands in the file. A check is the low
 * 32 bits of one. doc/notes.md defines them, so their results must never change. */
#ifndef CONVERT_NOTES_CHECKS_H
#define CONVERT_NOTES_CHECKS_H

#include "base/hash.h"
#include "model/entity.h"

uint64_t hash_pair(const mapconv_pair *pair);
uint64_t hash_pairs(const mapconv_entity *entity);
uint64_t hash_game_keys(const mapconv_entity *entity); /* without an editor's own */
uint64_t hash_identity(const mapconv_entity *entity);  /* only its class and its layer's number */
uint64_t hash_comments(const mapconv_source *source);

/* A face's check has three parts, so that it tells what has been edited. */
#define FACE_NAME_BITS UINT64_C(0xffff00000000)
#define FACE_FLAG_BITS UINT64_C(0xffff0000)
#define FACE_DIRECTION_BITS UINT64_C(0xffff)
uint64_t face_check(const mapconv_brush *brush, size_t face, const mapconv_format *format);

/* Its direction, and its projection but for the offsets. */
uint64_t hash_alignment(const mapconv_brush *brush, size_t face, const mapconv_format *format);

/* A shape, and where it is. */
typedef struct anchor {
    uint64_t shape; /* the same wherever it is moved */
    vec3 corner;    /* the lowest of each coordinate */
} anchor;

anchor anchor_of(const mapconv_brush *brush, const mapconv_format *format);

/* The same shape, whatever the order of its faces. */
uint64_t hash_unordered_shape(const mapconv_brush *brush, const mapconv_format *format);

/* Brushes that move as one, in any order. Zero it to start. */
typedef struct footprint {
    uint64_t shapes;
    vec3 sum, corner; /* of their corners */
    size_t count;
} footprint;

void footprint_add(footprint *f, anchor brush);
anchor anchor_of_footprint(const footprint *f);

/* How far a thing has moved, if its shape still has that check. */
bool has_only_moved(anchor now, uint32_t check, vec3 corner, vec3 *shift);

/* Those of version 1, which any edit changes. */
uint64_t hash_shape(const mapconv_brush *brush, const mapconv_format *format);
uint64_t hash_face_named(const mapconv_brush *brush, size_t face, const mapconv_format *format,
                         slice texture);

static inline uint64_t hash_face(const mapconv_brush *brush, size_t face,
                                 const mapconv_format *format)
{
    return hash_face_named(brush, face, format, brush->faces[face].surface->texture);
}

/* `setting` is what else gives the face its meaning: its entity's class, or its block's flags. */
static inline uint64_t hash_noted_face(uint64_t face, uint32_t setting, uint64_t noted)
{
    return hash_word(hash_word(face, setting), noted);
}

#endif
