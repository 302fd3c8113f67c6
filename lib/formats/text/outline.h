/* Taking text apart into a grammar's elements, so that no byte is left over.
 *
 * A format walks its text with the lexer and names the words. Whatever it passes over on the way
 * becomes layout. */
#ifndef FORMATS_TEXT_OUTLINE_H
#define FORMATS_TEXT_OUTLINE_H

#include "base/array.h"
#include "formats/text/grammar.h"
#include "formats/text/lexer.h"

enum {
    DEEPEST_ELEMENT = 6
};

typedef enum piece_kind {
    PIECE_LEAF,
    PIECE_OPEN,
    PIECE_CLOSE,
} piece_kind;

typedef struct piece {
    piece_kind kind;
    const element *element;
    const char *values[MOST_ATTRIBUTES]; /* each attribute's escaped value, or NULL */
    slice layout;                        /* null text if the layout is the usual one */
    size_t length;                       /* the bytes of the values and the layout together */
} piece;

/* `take` is called with each piece in order, and returns false to stop the walk. */
typedef struct piece_handler {
    bool (*take)(void *context, const piece *p);
    void *context;
    bool wants_values;
} piece_handler;

typedef struct open_element {
    const element *element;
    word_counts counts;
    const element *latest_child;
    size_t run; /* how many children like the latest came just before it */
} open_element;

struct outline {
    lexer lexer;
    piece_handler handler;
    slice newline;
    const char *taken; /* the text up to here is in a layout or a word */
    const char *limit; /* where the walk is to stop, or NULL */
    bool stopped, has_failed;

    open_element parents[DEEPEST_ELEMENT];
    size_t depth;

    /* The element that is being taken apart. */
    open_element current;
    size_t value_starts[MOST_ATTRIBUTES];
    output layout, values;
    output usual;
    word_counts usual_counts;
};

typedef ARRAY(slice) part_list;

/* Cuts the source at the ends of brushes into parts of at least `bytes` bytes, which can each be
 * walked alone. There is only one part if the grammar has no `outline_rest`. */
bool outline_parts(const mapconv_map *map, size_t bytes, part_list *parts);

/* Hands over the pieces of one part. The pieces of all the parts make up what is inside the map
 * element, and its end. */
bool outline_walk(const mapconv_map *map, slice part, piece_handler handler);

/* Whether another child comes before `closer`, or before the end of the text if that is 0. */
bool outline_has_more(outline *o, char closer);

void outline_begin(outline *o, const element *e);

/* outline_word and outline_numbers add to attribute `number` of the current element. Attributes
 * must be added in order. */
void outline_word(outline *o, size_t number, slice word);
void outline_numbers(outline *o, size_t number, size_t count);

/* outline_leaf and outline_open end the element's own text where the lexer stands. After
 * outline_open, children follow. */
void outline_leaf(outline *o);
void outline_open(outline *o);

/* Passes over the closing `marks`, and ends the innermost open element. */
void outline_close(outline *o, const char *marks);

#endif
