/* A format's text as a tree of elements, each with named words and a layout. An archive holds such
 * a tree, so the archive's code needs to know no format. doc/archive.md lists the grammars, and
 * archives that users have stored depend on them: a grammar can grow, but never change.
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

/* What may stand for a word, so that an edited word cannot turn into syntax. */
typedef struct word_class {
    const char *what; /* how a message describes such a word */
    bool in_lists;    /* an attribute holds several such words, with blanks between */
    word_fit (*fit)(slice word, bool quoted);
} word_class;

extern const word_class number_words, comment_words;

typedef struct attribute {
    const char *name;
    const word_class *words;
    const char *layout;  /* the attribute's part of the element's usual layout */
    const char *closing; /* what the attribute adds to the usual layout of the element's end */
    const char *needs;   /* another attribute that must be present whenever this one is */
    struct {
        const char *child;
        size_t times;
    } counts[2]; /* the children that the attribute counts, if any */
    bool optional;
    bool repeats;  /* `layout` is repeated for each of any number of words */
    bool numbered; /* the count of the words and a blank stand before the words */
} attribute;

typedef struct element {
    const char *name;
    const char *parents[2];
    const char *opening, *ending; /* the usual layout before and after the attributes' */
    const char *closing; /* the usual layout after the children; NULL if there can be none */
    size_t to_a_line;    /* how many of these elements share a line, three blanks apart; or 0 */
    attribute attributes[MOST_ATTRIBUTES + 1]; /* the last attribute has no name */
} element;

/* Every grammar has the map element and the comment element. A comment may stand in anything that
 * has children. */
extern const element map_element, comment_element;

typedef struct outline outline;

typedef struct grammar {
    const element *const *elements; /* the list ends in NULL */
    void (*outline)(outline *o);    /* walks text that the format's reader has accepted */

    /* `outline_rest` walks the text from the end of a brush inside an `entity` element, so that
     * threads can walk parts of the text. Both may be NULL. */
    void (*outline_rest)(outline *o);
    const element *entity;
} grammar;

/* How many words each attribute has; 0 where it is absent. */
typedef size_t word_counts[MOST_ATTRIBUTES];

/* `index` counts the elements of the same name that come just before this element. */
void put_usual_layout(output *out, const element *e, const word_counts counts, size_t index);
void put_usual_closing(output *out, const element *e, const word_counts counts);

size_t count_words_in_layout(slice layout);

/* Puts the text with %XX for what XML cannot hold or would change, for %, and for any byte in
 * `also`. */
void put_archive_escaped(output *out, slice text, const char *also);

#endif
