/* What the parts of the .map parser share, such as the trivia that goes with each thing. */
#ifndef FORMATS_MAP_PARSER_H
#define FORMATS_MAP_PARSER_H

#include "formats/map/doom3.h"
#include "formats/map/identify.h"
#include "formats/map/tokens.h"

/* Brushes that follow each other, and were read ahead of the parser. Their lines count from 1. */
typedef struct brush_run {
    const char *start, *end; /* of the first's lead, and of the last's trail */
    uint32_t lines;
    mapconv_brush *brushes; /* from malloc, until they are taken */
    size_t count;
} brush_run;

typedef struct runs_ahead {
    ARRAY(brush_run) runs; /* in the order of the text */
    size_t next;
} runs_ahead;

typedef struct parser {
    lexer lexer;
    mapconv_map *map;
    const char *previous_end; /* of the last thing's trail */
    evidence evidence;
    runs_ahead ahead;

    /* The things that are being read. */
    entity_list entities;
    pair_list pairs;
    brush_list brushes;
    face_list faces;
    ARRAY(double) controls;
    ARRAY(size_t) unplaced; /* those of `brushes` whose planes count from the entity's origin */
    mesher mesher;
    mapconv_surface surface;
    const mapconv_surface *latest; /* the map's, of the last face */
} parser;

/* Starts a thing at the next token. All the trivia before it is its lead. */
static inline void begin_source(parser *p, mapconv_source *source)
{
    lexer *l = &p->lexer;
    lexer_peek(l);
    *source = (mapconv_source){.start = l->at,
                               .lead = (uint32_t)(l->at - p->previous_end),
                               .line = l->line,
                               .column = (uint32_t)(l->at - l->line_start) + 1};
    l->comments.length = 0;
    l->unfit_to_copy = false;
}

/* Ends it after the last token, and takes the rest of the line if that is blank or a comment. */
bool end_source(parser *p, mapconv_source *source);

/* Reads a brush or a patch, from its opening brace, and adds it to `brushes`. */
bool parse_brush(parser *p);

/* Has threads read what brushes they can find in a large text. Whatever they cannot read without a
 * message is left to the parser, so it makes no difference but to the time. */
void read_ahead(parser *p, unsigned threads);

/* As parse_brush, but takes a whole run if one starts here. */
bool parse_brushes(parser *p);

/* All but the lexer's. */
void parser_free(parser *p);

#endif
