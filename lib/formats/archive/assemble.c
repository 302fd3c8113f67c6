/* Restores a file's text from an archive's tags. Each element's layout is copied with the element's
 * words in place of its underscores, and each word is checked first so that no edit can turn into
 * syntax. */
#include "formats/archive/assemble.h"

#include "formats/archive/xml.h"
#include "formats/table.h"

/* The words of one element, in order. */
typedef struct words {
    const tag *tag;
    const element *element;
    slice values[MOST_ATTRIBUTES];
    size_t *counts;
    size_t total;
    /* The attribute that is being written, and how many of its words are done. */
    size_t next, taken;
} words;

slice tag_value(const tag *t, const char *name)
{
    for (size_t i = 0; i < t->attribute_count; i++)
        if (strcmp(t->attributes[i].name, name) == 0)
            return t->attributes[i].value;
    return (slice){0};
}

static bool fail_value(assembler *a, const tag *t, const char *name, const char *expected,
                       slice found)
{
    if (!found.bytes)
        return report_fail(a->report, t->place, "bad-archive", "expected the attribute %s on <%s>",
                           name, t->name);
    return report_fail(a->report, t->place, "bad-archive",
                       "expected %s in the attribute %s of <%s>, found '%s'", expected, name,
                       t->name, SHOWN(found));
}

static bool read_checksum(slice text, uint32_t *checksum)
{
    for (size_t i = 0; i < text.length; i++) {
        if (hex_value(text.bytes[i]) < 0)
            return false;
        *checksum = *checksum << 4 | (uint32_t)hex_value(text.bytes[i]);
    }
    return text.length == 8;
}

static bool start_map(assembler *a, const tag *t)
{
    slice version = tag_value(t, "version");
    slice newline = tag_value(t, "newline");
    if (strcmp(t->name, map_element.name) != 0 || !version.bytes || !tag_value(t, "format").bytes)
        return report_fail(a->report, t->place, "bad-archive",
                           "this XML is no mapconv archive: expected <map> with a version and a "
                           "format, found <%s>",
                           SHOWN(text_of(t->name)));
    if (text_is(tag_value(t, "format"), "portable"))
        return report_fail(a->report, t->place, "other-format",
                           "this is DarkRadiant's portable .mapx, which mapconv does not read; "
                           "save it there as a Doom 3 .map");
    if (!text_is(version, ARCHIVE_VERSION))
        return report_fail(a->report, t->place, "newer-version",
                           "the archive is of version %s, and this mapconv knows version %s; use a "
                           "newer one",
                           SHOWN(version), ARCHIVE_VERSION);
    a->format = format_named(tag_value(t, "format"));
    a->newline = newline.bytes ? newline_named(newline) : "\n";
    a->stack[a->depth++].open.element = &map_element;
    if (!a->format || !can_be_archived(a->format))
        return fail_value(a, t, "format", "the name of a format that holds a level",
                          tag_value(t, "format"));
    if (!number_parse(tag_value(t, "size"), &a->size))
        return fail_value(a, t, "size", "a number", tag_value(t, "size"));
    if (!read_checksum(tag_value(t, "crc32"), &a->checksum))
        return fail_value(a, t, "crc32", "8 hexadecimal digits", tag_value(t, "crc32"));
    return a->newline || fail_value(a, t, "newline", "lf, crlf or cr", newline);
}

static bool add_layout(assembler *a, const tag *t)
{
    slice id = tag_value(t, "id");
    slice text = tag_value(t, "text");
    if (!id.bytes || !text.bytes)
        return fail_value(a, t, id.bytes ? "text" : "id", "", (slice){0});
    table_entry *entry = table_add(&a->layout_numbers, id);
    text = arena_text(&a->memory, text);
    if (!entry || !text.bytes || !array_push(&a->layouts, text))
        return false;
    entry->value = a->layouts.count;
    return true;
}

/* Chooses the layout that the tag names if that layout has `word_count` words, and otherwise the
 * element's usual layout. */
static bool choose_layout(assembler *a, const tag *t, size_t word_count, slice *layout)
{
    slice id = t ? tag_value(t, "layout") : (slice){0};
    size_t number = id.bytes ? table_get(&a->layout_numbers, id) : 0;
    if (id.bytes && !number)
        return fail_value(a, t, "layout", "the id of an earlier <layout>", id);
    *layout = output_text(&a->usual);
    *layout = text_after(*layout, !a->text.length && text_starts(*layout, "|"));
    if (number && count_words_in_layout(a->layouts.items[number - 1]) == word_count)
        *layout = a->layouts.items[number - 1];
    return !a->usual.failed;
}

/* What an edit has put after a comment must not become part of it. */
static void add_text(assembler *a, slice text)
{
    if (a->in_comment && text.length && !is_line_end(text.bytes[0]))
        put(&a->text, a->newline);
    a->in_comment &= !text.length;
    put_text(&a->text, text);
}

static slice unescaped(assembler *a, slice text)
{
    if (!text_has_any(text, "%"))
        return text;
    a->word.length = 0;
    put_unescaped(&a->word, text);
    return output_text(&a->word);
}

static bool add_word(assembler *a, words *w, bool quoted)
{
    while (w->taken == w->counts[w->next]) {
        w->next++;
        w->taken = 0;
    }
    const attribute *of = &w->element->attributes[w->next];
    slice word = unescaped(a, of->words->in_lists ? text_take_word(&w->values[w->next])
                                                  : w->values[w->next]);
    word_fit fit = of->words->fit(word, quoted);
    if (of->words == &comment_words && syntax_of(a->format)->lexicon->slashes_only &&
        !text_starts(word, "//"))
        fit = WORD_UNFIT;
    if (fit == WORD_UNFIT)
        return !a->word.failed && fail_value(a, w->tag, of->name, of->words->what, word);
    add_text(a, text_of(fit == WORD_NEEDS_QUOTES ? "\"" : ""));
    add_text(a, word);
    a->stack[a->depth].counters[w->next] = (counter){a->text.length - word.length, word.length, 0};
    add_text(a, text_of(fit == WORD_NEEDS_QUOTES ? "\"" : ""));
    a->in_comment = of->words == &comment_words && !text_starts(word, "/*");
    w->taken++;
    return true;
}

/* `w` is NULL for a layout that has no words. */
static bool add_layout_text(assembler *a, slice layout, words *w)
{
    const char *plain = layout.bytes;
    for (const char *at = plain; at < text_end(layout); at++) {
        if (*at != '_' && *at != '|')
            continue;
        add_text(a, unescaped(a, text_between(plain, at)));
        if (*at == '|')
            add_text(a, text_of(a->newline));
        else if (w && !add_word(a, w, at > layout.bytes && at[-1] == '"'))
            return false;
        plain = at + 1;
    }
    add_text(a, unescaped(a, text_between(plain, text_end(layout))));
    if (a->text.length > MAPCONV_MAX_INPUT_BYTES)
        return fail_too_large(a->report);
    return !a->text.failed && !a->word.failed;
}

static bool count_words(assembler *a, words *w, size_t number)
{
    const attribute *of = &w->element->attributes[number];
    slice value = w->values[number];
    size_t count = value.bytes && !of->words->in_lists;
    for (slice rest = value; of->words->in_lists && text_take_word(&rest).length;)
        count++;
    w->counts[number] = count;
    w->total += count;
    if (value.bytes && of->needs && !tag_value(w->tag, of->needs).bytes)
        return fail_value(a, w->tag, of->needs, "", (slice){0});
    size_t wanted = count_words_in_layout(text_of(of->layout));
    if (value.bytes ? of->repeats || count == wanted : of->optional)
        return true;
    char expected[64];
    snprintf(expected, sizeof expected, "%zu word%s", wanted, wanted == 1 ? "" : "s");
    return fail_value(a, w->tag, of->name, expected, value);
}

/* A misspelt attribute is an edit that would have no effect, so it is an error. */
static bool find_words(assembler *a, words *w)
{
    const attribute *known_ones = w->element->attributes;
    for (size_t i = 0; i < w->tag->attribute_count; i++) {
        const tag_attribute *given = &w->tag->attributes[i];
        size_t number = 0;
        while (known_ones[number].name && strcmp(known_ones[number].name, given->name) != 0)
            number++;
        if (known_ones[number].name)
            w->values[number] = given->value;
        else if (strcmp(given->name, "layout") != 0)
            return report_fail(a->report, w->tag->place, "bad-archive", "<%s> has no attribute %s",
                               w->tag->name, SHOWN(text_of(given->name)));
    }
    for (size_t number = 0; known_ones[number].name; number++)
        if (!count_words(a, w, number))
            return false;
    return true;
}

static const element *child_named(const assembler *a, const element *parent, const char *name)
{
    for (const element *const *e = syntax_of(a->format)->grammar->elements; *e; e++)
        for (size_t i = 0; i < COUNT_OF((*e)->parents) && strcmp((*e)->name, name) == 0; i++)
            if ((*e)->parents[i] && strcmp((*e)->parents[i], parent->name) == 0)
                return *e;
    return strcmp(name, comment_element.name) == 0 ? &comment_element : NULL;
}

static void count_child(assembled_element *parent, const element *child)
{
    const attribute *attributes = parent->open.element->attributes;
    parent->open.run = parent->open.latest_child == child ? parent->open.run + 1 : 0;
    parent->open.latest_child = child;
    for (size_t i = 0; attributes[i].name; i++)
        for (size_t k = 0; k < COUNT_OF(attributes[i].counts); k++)
            if (attributes[i].counts[k].child &&
                strcmp(attributes[i].counts[k].child, child->name) == 0)
                parent->counters[i].children += attributes[i].counts[k].times;
}

static bool start_element(assembler *a, const tag *t, const element *e)
{
    assembled_element *parent = &a->stack[a->depth - 1];
    assembled_element *self = &a->stack[a->depth];
    words w = {.tag = t, .element = e, .counts = self->open.counts};
    slice layout = text_of("");
    self->open.element = e;
    count_child(parent, e);
    if (!find_words(a, &w))
        return false;
    a->usual.length = 0;
    put_usual_layout(&a->usual, e, w.counts, parent->open.run);
    return choose_layout(a, t, w.total, &layout) && add_layout_text(a, layout, &w);
}

/* Writes the text that closes an element. `t` is the element's <end> tag, or NULL if it has
 * none. */
static bool close_element(assembler *a, assembled_element *self, const tag *t)
{
    slice layout = text_of("");
    self->ended = true;
    a->usual.length = 0;
    put_usual_closing(&a->usual, self->open.element, self->open.counts);
    return choose_layout(a, t, 0, &layout) && add_layout_text(a, layout, NULL);
}

bool assembler_start(assembler *a, const tag *t)
{
    if (!a->depth)
        return start_map(a, t);
    assembled_element *parent = &a->stack[a->depth - 1];
    const element *around = parent->open.element;
    bool may_follow = around && around->closing && !parent->ended;
    const element *e = may_follow ? child_named(a, around, t->name) : NULL;
    bool is_end = may_follow && strcmp(t->name, "end") == 0;
    if (!e && !is_end && !(a->depth == 1 && strcmp(t->name, "layout") == 0))
        return report_fail(a->report, t->place, "bad-archive", "<%s> cannot stand here in %s",
                           SHOWN(text_of(t->name)), a->format->name);
    a->stack[a->depth] = (assembled_element){0};
    bool ok = e ? start_element(a, t, e) : is_end ? close_element(a, parent, t) : add_layout(a, t);
    a->depth++;
    return ok;
}

/* Rewrites a count to match the children that are there, so that a user can simply delete a
 * child. */
static void correct_count(assembler *a, const counter *c)
{
    char digits[NUMBER_SIZE];
    double written;
    slice word = {a->text.bytes + c->start, c->length};
    size_t length = (size_t)(number_print((double)c->children, digits) - digits);
    if (!number_scan(word.bytes, text_has_any(word, ",") ? ',' : '.', &written) ||
        written == (double)c->children || !output_reserve(&a->text, length))
        return;
    char *at = a->text.bytes + c->start;
    memmove(at + length, at + c->length, a->text.length - c->start - c->length);
    memcpy(at, digits, length);
    a->text.length = a->text.length + length - c->length;
}

bool assembler_end(assembler *a)
{
    assembled_element *self = &a->stack[--a->depth];
    const element *e = self->open.element;
    if (!e || !e->closing)
        return true;
    if (!self->ended && !close_element(a, self, NULL))
        return false;
    if (!output_reserve(&a->text, 1))
        return false;
    a->text.bytes[a->text.length] = '\0';
    for (size_t i = MOST_ATTRIBUTES; i--;)
        if (e->attributes[i].counts[0].child)
            correct_count(a, &self->counters[i]);
    return !a->text.failed;
}

void assembler_free(assembler *a)
{
    table_free(&a->layout_numbers);
    free(a->layouts.items);
    arena_free(&a->memory);
    output_close(&a->usual);
    output_close(&a->word);
}
