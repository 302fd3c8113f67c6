/* Comparing how one side looks and acts in two maps: its texture, where that lies, and its
 * flags. */
#ifndef MATCH_APPEARANCE_H
#define MATCH_APPEARANCE_H

#include "match/level.h"
#include "textures/textures.h"

/* What all comparisons between two maps share. */
typedef struct appearance_context {
    bool same_rules;      /* names and flags mean the same in both maps */
    texture_set textures; /* the textures of the sides that count in repeats */
    bool size_given;      /* the options give a size for textures that are not found */
    slice guessed;        /* a texture whose size had to be guessed, or null text */
} appearance_context;

typedef struct appearance {
    const solid *solid;
    const side *side;
} appearance;

typedef struct appearance_change {
    bool texture, flags;
    bool meaning;   /* the flags differ only in what a compiler makes of the face */
    double texels;  /* how far the texture has slid; 0 if it is in place */
    bool estimated; /* `texels` rests on a guess at the texture's size */
} appearance_change;

/* Whether the side's texture coordinates are in repeats, as those of brush primitives and patches
 * are. All others are in texels. */
static inline bool counts_repeats(const side *part)
{
    return !part->face || part->face->projection.form == MAPCONV_PRIMITIVES;
}

/* Whether the side has flags or values that compare_appearances cannot compare with another
 * game's. */
bool has_own_flags(appearance view);

/* Compares a side of the first map with one of the second. `shift` is how far the solid has moved.
 * The texture may have gone with it, or stayed. */
appearance_change compare_appearances(appearance_context *c, const appearance views[2], vec3 shift);

/* Puts the flags that compare_appearances has compared, in words. `out` must be empty. */
void put_appearance_flags(output *out, appearance_change change, appearance view);

#endif
