/* What is being converted, and between which formats. It is the same for all the steps. */
#ifndef CONVERT_CONVERSION_H
#define CONVERT_CONVERSION_H

#include "base/call.h"
#include "convert/entity_plan.h"
#include "convert/rules/rulings.h"
#include "formats/map/dialects.h"
#include "formats/syntax.h"
#include "model/entity.h"

typedef struct conversion {
    mapconv_map *map;
    const mapconv_format *source; /* what the map was read as */
    const mapconv_format *home;   /* where it first came from */
    const mapconv_format *target;
    const mapconv_options *options;
    mapconv_report *report;
    struct texture_plan *textures;
    entity_plan *entities;
    rulings *rulings;
} conversion;

/* Whether the map is a port that stays in its game, and so must go on showing what it did. */
static inline bool repeats_port(const conversion *c)
{
    return c->source->game == c->target->game && c->home->game != c->target->game;
}

static inline bool wants_whole_numbers(const conversion *c)
{
    return c->options->integer_planes && syntax_of(c->target)->takes_whole_numbers;
}

/* Brings what names the format inside the file into line. */
static inline bool fit_header(const conversion *c)
{
    const struct mapconv_syntax *syntax =
        syntax_of(syntax_of(c->target)->fit_header ? c->target : c->source);
    return !syntax->fit_header || syntax->fit_header(c->map, c->source, c->home, c->target);
}

#endif
