/* How one side looks and acts in two maps: its texture, where that lies, and its flags. */
#ifndef INSPECT_LOOKS_H
#define INSPECT_LOOKS_H

#include "inspect/level.h"

typedef struct viewer {
    bool same_rules;              /* names and flags mean the same in both maps */
    const unsigned *texture_size; /* zeros if it is not known */
    bool guessed_size;            /* set once an answer has rested on a guess at it */
} viewer;

typedef struct look {
    const solid *solid;
    const side *side;
} look;

typedef struct look_change {
    bool texture, flags;
    double texels; /* 0 if the texture is in place */
} look_change;

/* `shift` is how far the solid has moved. Its texture may have gone with it, or stayed. */
look_change compare_looks(viewer *v, const look looks[2], vec3 shift);

/* The flags that compare_looks has compared, in words. `out` must be empty. */
void put_look_flags(output *out, const viewer *v, look l);

#endif
