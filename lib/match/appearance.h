/* How one side looks and acts in two maps: its texture, where that lies, and its flags. */
#ifndef MATCH_APPEARANCE_H
#define MATCH_APPEARANCE_H

#include "match/level.h"
#include "textures/textures.h"

typedef struct appearance_context {
    bool same_rules;      /* names and flags mean the same in both maps */
    texture_set textures; /* of the sides that count in repeats */
    bool size_given;      /* for those that are not found */
    slice guessed;        /* a texture whose size an answer had to guess, or null text */
} appearance_context;

typedef struct appearance {
    const solid *solid;
    const side *side;
} appearance;

typedef struct appearance_change {
    bool texture, flags;
    bool meaning;   /* the flags differ only in what a compiler makes of the face */
    double texels;  /* 0 if the texture is in place */
    bool estimated; /* that rests on a guess at its size */
} appearance_change;

/* Brush primitives and patches do, and all else counts in texels. */
static inline bool counts_repeats(const side *part)
{
    return !part->face || part->face->projection.form == MAPCONV_PRIMITIVES;
}

/* Whether it has flags or values that compare_appearances cannot compare with another game's. */
bool has_own_flags(appearance view);

/* `shift` is how far the solid has moved. Its texture may have gone with it, or stayed. */
appearance_change compare_appearances(appearance_context *c, const appearance views[2], vec3 shift);

/* The flags that compare_appearances has compared, in words. `out` must be empty. */
void put_appearance_flags(output *out, appearance_change change, appearance view);

#endif
