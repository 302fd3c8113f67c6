/* What the rules of mending share. A pass copies the text token by token, and offers each to its
 * rules. */
#ifndef FORMATS_MAP_MENDER_H
#define FORMATS_MAP_MENDER_H

#include "formats/map/mend.h"

enum {
    MOST_NUMBERS = 11 /* after a name: Standard's five, three flags and a colour */
};

typedef struct mender {
    slice rest; /* from the token at hand */
    uint32_t line;
    output out;
    mending *result;
    const mapconv_format *declared;

    /* The faces that have so many numbers after a name; Standard's and brush primitives'. */
    size_t faces_with[2][MOST_NUMBERS + 1];
    ARRAY(slice) vertices; /* of the Quest brush at hand */
    enum {
        NO_COLORED_PATCH,
        BEFORE_ITS_HEADER,
        AMONG_ITS_POINTS
    } patch;
} mender;

/* If it applies to the token at hand, it writes what is meant, moves on, and returns true. */
typedef bool mending_rule(mender *m);

/* What is left of the line at hand, up to a length past which no rule applies. */
slice line_ahead(const mender *m);

/* Passes over the text up to there, which is within the line, and counts a flaw. Returns true. */
bool mended_up_to(mender *m, const char *end, flaw kind);

/* The first only counts, for the second. */
mending_rule survey_face, mend_face;

#endif
