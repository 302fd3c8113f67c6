/* Making GameStudio's things into entities and blocks, whichever of its files they come from. */
#ifndef FORMATS_GAMESTUDIO_BUILDER_H
#define FORMATS_GAMESTUDIO_BUILDER_H

#include "formats/gamestudio/records.h"
#include "geometry/polygon.h"
#include "model/builder.h"

enum {
    UV_NUMBERS = 6
};

/* Set the first, and zero the rest. */
typedef struct builder {
    map_builder base; /* entity 0 is the world */
    ARRAY(slice) path_names;
    table used_path_names;

    /* The things that are being made. */
    mapconv_source start; /* where the one at hand began in the file */
    output value;         /* of the next pair */
    struct {
        point_list vertices, polygon;
        ARRAY(uint32_t) corners, starts;
        face_list faces;
    } block;
} builder;

/* Frees. If all has gone well, it first gives the map its entities. */
bool finish_building(builder *b, bool ok);

/* These add to `pairs`. The first takes, and empties, `value`. */
bool add_value(builder *b, const char *key);
bool add_text(builder *b, const char *key, slice value);
bool add_word(builder *b, const char *key, slice word);
bool add_numbers(builder *b, const char *key, const double *numbers, size_t count);

/* Adds those that are not 0. */
bool add_skills(builder *b, const double *skills, size_t count);

/* By the angles that point towards it. */
bool add_sun(builder *b, double azimuth, double elevation);

typedef struct field_value {
    double numbers[MOST_FIELD_NUMBERS];
    slice word; /* null text for an optional one that is absent */
    uint32_t flags;
    bool lacks_flags;
} field_value;

typedef struct record {
    const record_type *type;
    field_value values[MOST_FIELDS];
} record;

/* With each field's usual value. */
record record_of(block_type type);

static inline field_value *value_named(record *r, const char *key)
{
    return &r->values[field_named(r->type, key) - r->type->fields];
}

/* Adds its class, and a key for each field that needs one. */
bool add_record(builder *b, const record *r);

/* Adds an entity with those pairs, and empties them. */
bool add_entity(builder *b, mapconv_entity entity);

/* A block is made of its vertices, and then for each face its corners and the face itself. */
bool begin_block(builder *b);
bool add_corner(builder *b, size_t vertex);
bool add_face(builder *b, mapconv_source source, const mapconv_surface *surface,
              const draft *vectors);
bool end_block(builder *b, mapconv_block block, mapconv_brush *brush);

#endif
