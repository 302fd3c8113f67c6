/* Mending .map text whose meaning is clear, though other tools stop at it or misread it. The parser
 * knows nothing of these flaws: when it fails or has doubts, the text is mended and parsed again.
 * Every line keeps its number. */
#ifndef FORMATS_MAP_MEND_H
#define FORMATS_MAP_MEND_H

#include "base/array.h"
#include "base/call.h"
#include "model/map.h"

typedef enum flaw {
    FLAW_NO_BREAK_SPACE,
    FLAW_BARE_QUOTE,
    FLAW_QUEST_BRUSH,
    FLAW_COLORED_PATCH,
    FLAW_SPACED_NAME,
    FLAW_NO_NAME,
    FLAW_STRAY_NUMBER,
    FLAW_NAN_OFFSET,
    FLAWS
} flaw;

typedef struct flawed_line {
    flaw kind;
    uint32_t line;
} flawed_line;

typedef struct mending {
    output text; /* the mended text, with a NUL after it */
    ARRAY(flawed_line) flaws;
    /* The game that the text belongs to, if mapconv does not read its maps. */
    const char *other_game;
} mending;

/* `declared` is the dialect that the text is said to be in, and `found` is the dialect that it has
 * been parsed as. Each may be NULL. */
bool mend(slice text, const mapconv_format *declared, const mapconv_format *found, mending *result);

void mending_free(mending *m);

/* Gives one warning for each kind of flaw. */
void report_mending(const mending *m, mapconv_map *map, mapconv_report *report);

#endif
