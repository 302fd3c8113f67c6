/* The tree of a text file, which is walked from object 0. */
#include "formats/wmp/index.h"
#include "formats/wmp/text_things.h"
#include "formats/wmp/wmp.h"

enum {
    FIRST_WITH_VECTORS = 600 /* of versions: 510 has none, and 710 has */
};

typedef struct text_reader {
    lexer lexer;
    builder *builder;
    record_index index;
    level level;
} text_reader;

typedef struct bookmark {
    const char *at, *line_start;
    uint32_t line;
} bookmark;

static bookmark bookmark_of(const lexer *l)
{
    return (bookmark){l->at, l->line_start, l->line};
}

static void return_to(lexer *l, bookmark b)
{
    l->at = b.at;
    l->line_start = b.line_start;
    l->line = b.line;
}

static bool read_triple(lexer *l, vec3 *v, const char *what)
{
    return lexer_expect(l, '(', "'(' before an object's three numbers") && lexer_vec3(l, v, what) &&
           lexer_expect(l, ')', "')' after an object's three numbers");
}

/* Of a list such as "1, 2, 3". */
static bool read_listed(lexer *l, size_t *number)
{
    lexer_peek(l);
    const char *start = l->at;
    for (*number = 0; is_digit(*l->at) && *number < UINT32_MAX / 10; l->at++)
        *number = *number * 10 + (size_t)(*l->at - '0');
    bool ok = l->at > start && !is_digit(*l->at);
    l->at = ok ? l->at + (lexer_peek_in_line(l) == ',') : start;
    return ok || lexer_expected(l, "bad-count", "the number of a record");
}

/* Sets `keyword` to that of the one thing that the object holds, if it has any. */
static bool find_thing(lexer *l, slice *keyword, size_t *number)
{
    for (slice word; !at_closing_brace(l);) {
        size_t listed;
        if (!lexer_word(l, &word, "'}' to end the object"))
            return false;
        if (keyword->bytes && !text_is(word, "object"))
            return report_fail(l->report, lexer_place(l), "bad-record",
                               "expected one thing in an object, found a second");
        do {
            if (!read_listed(l, &listed))
                return false;
        } while (text_is(word, "object") && is_digit(lexer_peek(l)));
        *keyword = text_is(word, "object") ? *keyword : word;
        *number = text_is(word, "object") ? *number : listed;
    }
    return true;
}

static bool read_thing(text_reader *r, const object *o, slice keyword, size_t number)
{
    lexer *l = &r->lexer;
    const text_record *held = enter_record(&r->index, l, keyword, number);
    if (!held)
        return false;
    if (text_is(keyword, "block"))
        return read_text_block(l, r->builder, o,
                               (mapconv_brush){.notes = held->notes, .open = held->source});
    return text_is(keyword, "level") ? read_text_level(l, &r->level)
                                     : read_text_thing(l, r->builder, o, keyword);
}

static bool read_object(text_reader *r, const object *parent, size_t number);

/* The lines have been checked. */
static bool read_children(text_reader *r,
                          const object *o) /* NOLINT(misc-no-recursion): to a stated depth */
{
    lexer *l = &r->lexer;
    for (slice word; !at_closing_brace(l) && lexer_word(l, &word, "");) {
        for (size_t number; is_digit(lexer_peek(l)) && read_listed(l, &number);) {
            bookmark next = bookmark_of(l);
            if (text_is(word, "object") && !read_object(r, o, number))
                return false;
            return_to(l, next);
        }
    }
    return true;
}

static bool read_object(text_reader *r, const object *parent,
                        size_t number) /* NOLINT(misc-no-recursion) */
{
    lexer *l = &r->lexer;
    if (parent->depth == DEEPEST_OBJECT)
        return report_fail(l->report, lexer_place(l), "too-large",
                           "objects are nested over the limit of %d", DEEPEST_OBJECT);
    const text_record *own = enter_record(&r->index, l, text_of("object"), number);
    if (!own)
        return false;
    object o = {.name = own->comment,
                .source = own->source,
                .notes = own->notes,
                .is_old = r->index.version < FIRST_WITH_VECTORS};
    if (!read_triple(l, &o.position, "a position") || !read_triple(l, &o.radians, "a rotation") ||
        !read_triple(l, &o.scale, "a scale") || !call_step(l->report))
        return false;
    place_object(&o, parent);
    if (!parent->depth)
        r->level.entity = (mapconv_entity){.notes = o.notes, .open = o.source};
    bookmark lines = bookmark_of(l);
    slice keyword = {0};
    size_t held = 0;
    if (!find_thing(l, &keyword, &held) || (keyword.bytes && !read_thing(r, &o, keyword, held)))
        return false;
    return_to(l, lines);
    if (keyword.bytes || !parent->depth)
        return read_children(r, &o);
    group g;
    if (!begin_group(r->builder, &o, &g) || !read_children(r, &o))
        return false;
    end_group(r->builder, &o);
    return true;
}

bool wmp_read_text(builder *b, mapconv_report *report)
{
    text_reader r = {lexer_start(b->base.map->source, &gamestudio_tokens, report), b,
                     .level = usual_level()};
    group world = {.count = &(size_t){0}};
    bool ok = index_records(&r.index, &r.lexer, b->base.map, &r.level);
    call_count(report, 2 * r.index.records.count);
    ok = ok && call_reach(report, r.index.records.count) &&
         read_object(&r, &(object){.group = &world}, 0);
    b->base.map->reason = !r.index.version
                              ? "it starts with '// WMP2', and has no version, as in A4"
                          : r.index.version < FIRST_WITH_VECTORS
                              ? "it starts with '// WMP2', and is text of version 510"
                              : "it starts with '// WMP2', and is text of version 710";
    ok = level_finish(b, &r.level, ok);
    record_index_free(&r.index);
    return lexer_finish(&r.lexer) && ok;
}
