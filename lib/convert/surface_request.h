/* A request to translate one face's surface: what the face must say, and in which game's terms. */
#ifndef CONVERT_SURFACE_REQUEST_H
#define CONVERT_SURFACE_REQUEST_H

#include "games/game.h"

typedef struct surface_request {
    mapconv_game game;
    size_t most_numbers;
    unsigned face;  /* the face's meaning */
    unsigned brush; /* what the faces must say for their brush: DETAIL, PASSABLE, INVISIBLE and
                       MONSTER_CLIP; and HINT if one of them is a hint */
    bool gains;     /* the faces must say more than they did, even in their own game */
    bool unseen;    /* the entity is a trigger, so the face need say nothing */
} surface_request;

static inline surface_request request_in(const mapconv_format *format, surface_request how)
{
    how.game = format->game;
    how.most_numbers = format->surface_numbers;
    return how;
}

typedef const mapconv_surface *surface_translator(mapconv_map *map, const mapconv_surface *from,
                                                  surface_request how);

/* Most faces of a surface make the same request, so a surface remembers its latest translation by
 * each set of rules. */
static inline const mapconv_surface *translate_once(surface_translator *translate, rule_set rules,
                                                    mapconv_map *map, const mapconv_surface *from,
                                                    surface_request how)
{
    struct surface_translation *latest = &known(from)->translations[rules];
    uint64_t request = (uint64_t)how.face << 40 | (uint64_t)how.brush << 16 |
                       how.most_numbers << 12 | (uint64_t)how.game << 2 | (uint64_t)how.gains << 1 |
                       how.unseen;
    if (!latest->result || latest->request != request)
        *latest = (struct surface_translation){translate(map, from, how), request};
    return latest->result;
}

#endif
