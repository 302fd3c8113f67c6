/* What becomes of a map's textures in another game. Notes give what an earlier conversion did,
 * port/ decides what this one does, and each face is given its name as it is translated. */
#ifndef CONVERT_TEXTURE_PLAN_H
#define CONVERT_TEXTURE_PLAN_H

#include "textures/textures.h"
#include "textures/write/resize.h"

typedef enum texture_mode {
    TEXTURES_STAY,      /* names are only translated */
    TEXTURES_TRAVEL,    /* and are written beside the output */
    TEXTURES_ARE_THERE, /* since an earlier conversion, whose names are kept */
} texture_mode;

/* Of one of the home's textures. */
typedef struct texture_outcome {
    file_meaning file_meaning;
    bool is_cutout;
    bool is_seen;         /* on a wall or a liquid */
    dimensions texels[2]; /* in a repeat, at home and in the target; zeros if they are the same */
} texture_outcome;

/* A name in the target. One texture has several if it means several things. */
typedef struct ported_name {
    slice home, translated, shown;
    unsigned meaning;  /* of the first face that had it */
    uint32_t flags[2]; /* the contents and surface flags that all its faces have */
    bool is_tool;      /* any texture that does that job shares the name */
    bool is_cutout, is_animated;
} ported_name;

/* Zero it to start. */
typedef struct texture_plan {
    texture_mode mode;
    texture_set sources;
    ARRAY(texture_outcome) outcomes; /* one for each of those */
    ARRAY(ported_name) names;
    table name_numbers;              /* from 1, by the first two names */
    table taken, suffixes, families; /* for choosing names */
    slice container;  /* what worldspawn names as its file of textures; null text to leave that */
    bool were_ported; /* by an earlier conversion */
    const char *palette; /* the target's */
    uint32_t check; /* for the recipe, which see */
 texture_set sizes; /* by which repeats become texels; notes and the search add to them */
    output key;
} texture_plan;

/* Both move when another is added, and are NULL when memory has run out. The names must last. */
texture_outcome *add_texture_outcome(texture_plan *p, slice name);
ported_name *ported_name_of(texture_plan *p, slice home, slice translated);

/* NULL if the plan has no such texture. */
const texture *source_named(texture_plan *p, slice name, const texture_outcome **outcome);

/* Makes the target's worldspawn name the plan's container, and no other. */
bool point_at_container(const texture_plan *p, mapconv_map *map, mapconv_entity *world,
                        const mapconv_format *target);

void forget_names(texture_plan *p);
bool texture_plan_close(texture_plan *p);

#endif
