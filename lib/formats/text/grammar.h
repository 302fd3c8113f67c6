/* A format's text as a tree of elements, each with named words and a layout. This is what an
 * archive holds, so it needs to know no format. doc/archive.md lists these tables, and archives
 * that users have stored depend on them: they can grow, but never change.
 *
 * A layout is an element's text, from the end of whatever came before, with _ for each word and |
 * for the file's line end. Other bytes are as they stand, or %XX. */
#ifndef FORMATS_TEXT_GRAMMAR_H
#define FORMATS_TEXT_GRAMMAR_H

#include "base/output.h"

enum {
    MOST_ATTRIBUTES = 18
};

typedef enum word_fit {
    WORD_UNFIT,
    WORD_FITS,
    WORD_NEEDS_QUOTES,
} word_fit;

/* What may stand for a word, so that an edited one cannot turn into syntax. */
typedef struct word_class {
    const char *what; /* for a message */
    bool in_lists;    /* an attribute holds several, with blanks between */
    word_fit (*fit)(slice word, bool quoted);
} word_class;

extern const word_class number_words, comment_words;

typedef struct attribute {
    const char *name;
    const word_class *words;
    const char *layout;  /* its part of the element's usual one */
    const char *closing; /* what it adds to the usual layout of the element's end */
    const char *needs;   /* another attribute, which must be there if this is */
    struct {
        const char *child;
        size_t times;
    } counts[2]; /* the children that it counts, if it does */
    bool optional;
    bool repeats;  /* `layout` is for each of any number of words */
    bool numbered; /* the number of those stands before them, and a blank after it */
} attribute;

typedef struct element {
    const char *name;
    const char *parents[2];
    const char *opening, *ending; /* the usual layout before and after the attributes' */
    const char *closing;          /* the usual layout after its children; NULL if it has none */
    size_t to_a_line; /* if not 0, all but the first of so many open with three blanks */
    attribute attributes[MOST_ATTRIBUTES + 1]; /* ends in one with no name */
} element;

/* Every format has these. A comment may stand in anything that has children. */
extern const element map_element, comment_element;

typedef struct outline outline;

typedef struct grammar {
    const element *const *elements; /* ends in NULL */
    void (*outline)(outline *o);    /* walks text that the format's reader has accepted */

    /* The same from the end of a brush in an entity, whose element this is. Both may be NULL. */
    void (*outline_rest)(outline *o);
    const element *entity;
} grammar;

/* How many words each attribute has; 0 where it is absent. */
typedef size_t word_counts[MOST_ATTRIBUTES];

/* `index` counts the elements of its name that come just before it. */
void put_usual_layout(output *out, const element *e, const word_counts counts, size_t index);
void put_usual_closing(output *out, const element *e, const word_counts counts);

size_t count_words_in_layout(slice layout);

/* With %XX for what XML cannot hold or would change, for %, and for any byte in `also`. */
void put_archive_escaped(output *out, slice text, const char *also);

#endif
