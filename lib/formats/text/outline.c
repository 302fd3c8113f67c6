/* Collects each element's words and the text between them, and hands the element on with its layout
 * if that differs from the usual one. */
#include "formats/text/outline.h"

#include "formats/syntax.h"

static void take_unusual_gap(outline *o, slice gap)
{
    while (gap.length) {
        size_t plain = 0;
        while (plain < gap.length &&
               !text_equal(text_head(text_after(gap, plain), o->newline.length), o->newline))
            plain++;
        put_archive_escaped(&o->layout, text_head(gap, plain), "_|");
        put(&o->layout, plain < gap.length ? "|" : "");
        gap = text_after(gap, plain < gap.length ? plain + o->newline.length : plain);
    }
}

static inline void take_gap(outline *o, const char *to)
{
    const char *at = o->taken;
    if (at < to && *at == '\n' && o->newline.bytes[0] == '\n') {
        put_char(&o->layout, '|');
        at++;
    }
    for (; at < to && (*at == ' ' || *at == '(' || *at == ')'); at++)
        put_char(&o->layout, *at);
    if (at < to)
        take_unusual_gap(o, text_between(at, to));
    o->taken = to;
}

static inline void start_word(outline *o, size_t number, const char *start)
{
    take_gap(o, start);
    put_char(&o->layout, '_');
    if (o->current.counts[number]++) {
        put_char(&o->values, ' ');
    } else {
        put_char(&o->values, '\0');
        o->value_starts[number] = o->values.length;
    }
}

void outline_word(outline *o, size_t number, slice word)
{
    start_word(o, number, word.bytes);
    if (o->handler.wants_values)
        put_archive_escaped(&o->values, word, "");
    o->taken = text_end(word);
}

static inline bool is_in_number(char c)
{
    return (c >= '+' && c <= '9' && c != '/') || c == 'e' || c == 'E';
}

static inline const char *end_of_number(const char *at)
{
    while (is_in_number(*at))
        at++;
    return at;
}

/* Numbers with one blank between each two are already as an attribute has them. */
void outline_numbers(outline *o, size_t number, size_t count)
{
    lexer *l = &o->lexer;
    while (count) {
        while (!starts_number(lexer_peek(l)) && l->at < l->end)
            l->at++; /* skip a bracket or a colon */
        start_word(o, number, l->at);
        const char *end = end_of_number(l->at);
        for (; --count && end[0] == ' ' && starts_number(end[1]); o->current.counts[number]++) {
            put(&o->layout, " _");
            end = end_of_number(end + 1);
        }
        if (o->handler.wants_values)
            put_text(&o->values, text_between(l->at, end));
        o->taken = l->at = end;
    }
}

static void start(outline *o, const element *e)
{
    o->current = (open_element){.element = e};
    o->layout.length = o->values.length = 0;
    o->lexer.comments.length = o->lexer.notes.length = 0;
}

static void emit(outline *o, piece_kind kind, bool first)
{
    slice usual = output_text(&o->usual);
    piece p = {.kind = kind, .element = o->current.element};
    take_gap(o, o->lexer.at);
    if (!text_equal(output_text(&o->layout), text_after(usual, first && text_starts(usual, "|"))))
        p.layout = output_text(&o->layout);
    put_char(&o->values, '\0');
    o->has_failed |= o->layout.failed || o->values.failed || o->usual.failed;
    o->stopped |= o->has_failed;
    p.length = o->values.length + o->layout.length;
    for (size_t i = 0; o->handler.wants_values && !o->stopped && p.element->attributes[i].name; i++)
        p.values[i] = o->current.counts[i] ? o->values.bytes + o->value_starts[i] : NULL;
    o->has_failed |= !o->stopped && !o->handler.take(o->handler.context, &p);
    o->stopped |= o->has_failed;
}

static void emit_child(outline *o, piece_kind kind)
{
    open_element *parent = &o->parents[o->depth - 1];
    const element *e = o->current.element;
    bool first = o->depth == 1 && !parent->latest_child;
    parent->run = !first && parent->latest_child == e ? parent->run + 1 : 0;
    parent->latest_child = e;
    /* Most elements are faces like the one before, so they have the same usual layout. */
    if (!parent->run || e->to_a_line || e->closing ||
        memcmp(o->usual_counts, o->current.counts, sizeof o->usual_counts) != 0) {
        o->usual.length = 0;
        put_usual_layout(&o->usual, e, o->current.counts, parent->run);
        memcpy(o->usual_counts, o->current.counts, sizeof o->usual_counts);
    }
    emit(o, kind, first);
}

static void take_comments(outline *o)
{
    lexer *l = &o->lexer;
    while (!o->stopped) {
        while (l->at < l->end && is_blank(*l->at))
            l->at++;
        if (!lexer_at_comment(l))
            return;
        slice comment = comment_at(text_between(l->at, l->end));
        start(o, &comment_element);
        outline_word(o, 0, comment);
        l->at = text_end(comment);
        emit_child(o, PIECE_LEAF);
    }
}

bool outline_has_more(outline *o, char closer)
{
    o->stopped |= o->taken == o->limit;
    take_comments(o);
    return !o->stopped && lexer_peek(&o->lexer) != closer && o->lexer.at < o->lexer.end;
}

void outline_begin(outline *o, const element *e)
{
    take_comments(o);
    start(o, e);
}

void outline_leaf(outline *o)
{
    emit_child(o, PIECE_LEAF);
}

void outline_open(outline *o)
{
    emit_child(o, PIECE_OPEN);
    o->parents[o->depth++] = o->current;
}

void outline_close(outline *o, const char *marks)
{
    take_comments(o);
    const open_element *closed = &o->parents[--o->depth];
    if (o->stopped)
        return;
    start(o, closed->element);
    o->usual.length = 0;
    put_usual_closing(&o->usual, closed->element, closed->counts);
    for (; *marks; marks++)
        lexer_accept(&o->lexer, *marks);
    emit(o, PIECE_CLOSE, false);
}

bool outline_parts(const mapconv_map *map, size_t bytes, part_list *parts)
{
    slice rest = map->source;
    for (const mapconv_entity *e = map->entities; syntax_of(map->format)->grammar->outline_rest &&
                                                  e < END_OF(map->entities, map->entity_count);
         e++) {
        for (size_t i = 0; e->open.body && i < e->brush_count; i++) {
            const mapconv_source *close = &e->brushes[i].close;
            size_t length = (uintptr_t)close->start + close->body - (uintptr_t)rest.bytes;
            if (!close->body || length < bytes || length >= rest.length)
                continue;
            if (!array_push(parts, text_head(rest, length)))
                return false;
            rest = text_after(rest, length);
        }
    }
    return array_push(parts, rest);
}

bool outline_walk(const mapconv_map *map, slice part, piece_handler handler)
{
    const struct mapconv_syntax *syntax = syntax_of(map->format);
    mapconv_report ignored = {0};
    outline o = {.lexer = lexer_start(map->source, syntax->lexicon, &ignored),
                 .handler = handler,
                 .newline = text_of(map->store->newline),
                 .taken = part.bytes,
                 .limit = text_end(part) < text_end(map->source) ? text_end(part) : NULL,
                 .parents = {{.element = &map_element}},
                 .depth = 1};
    if (part.bytes == map->source.bytes) {
        syntax->grammar->outline(&o);
    } else {
        o.lexer.at = part.bytes;
        o.parents[0].latest_child = o.parents[o.depth++].element = syntax->grammar->entity;
        syntax->grammar->outline_rest(&o);
    }
    outline_close(&o, "");
    mapconv_report_free(&ignored);
    lexer_finish(&o.lexer);
    output_close(&o.layout);
    output_close(&o.values);
    output_close(&o.usual);
    return !o.has_failed && (!o.limit || o.taken == o.limit);
}
