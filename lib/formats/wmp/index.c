/* Makes one pass over a text .wmp to find where each record starts, and which notes are whose. */
#include "formats/wmp/index.h"

/* A file's name may hold two slashes, so a comment needs a blank before it. */
bool read_line(lexer *l, slice *text, const char *what)
{
    if (lexer_at_end(l))
        return lexer_expected(l, "syntax", what);
    const char *end = l->at + 1;
    while (end < l->end && !is_line_end(*end) &&
           !(is_blank(end[-1]) && end[0] == '/' && end[1] == '/'))
        end++;
    *text = text_trimmed(text_between(l->at, end));
    l->at = end;
    return true;
}

static bool list_if_named(lexer *l, output *list, slice line)
{
    const char *end = list && text_starts(line, "<") ? text_find(line, '>') : NULL;
    if (!end)
        return true;
    slice name = text_between(line.bytes + 1, end);
    list_file(list, name);
    return lexer_check_length(l, name);
}

/* Skips to the end of a record or of the header's section, from after its opening brace. A name may
 * be any text, so a brace counts only on a line that has nothing else, or just a section's name.
 * With `settings`, the WADs and folders are listed on the way. */
static bool skip_braces(lexer *l, level *settings)
{
    output *list = NULL;
    slice line = {0};
    for (size_t depth = 1; depth;) {
        if (!read_line(l, &line, "'}' to end the record"))
            return false;
        slice rest = line;
        slice first = text_take_word(&rest);
        bool opens = text_is(line, "{") || (settings && text_is(text_trimmed(rest), "{"));
        depth = depth + opens - text_is(line, "}");
        if (settings && (opens || text_is(line, "}")))
            list = text_is(first, "wad")      ? &settings->wads
                   : text_is(first, "folder") ? &settings->folders
                                              : NULL;
        if (!list_if_named(l, list, line))
            return false;
    }
    return true;
}

static bool read_header(record_index *index, lexer *l, level *settings)
{
    size_t number = 0;
    if (lexer_accept_word(l, "version") && !lexer_count(l, &number, 1, UINT16_MAX, "the version"))
        return false;
    index->version = (unsigned)number;
    while (lexer_accept_word(l, "blocks") || lexer_accept_word(l, "entities") ||
           lexer_accept_word(l, "objects"))
        if (!lexer_count(l, &number, 0, UINT32_MAX, "a count of records"))
            return false;
    return !lexer_accept_word(l, "wed") ||
           (lexer_expect(l, '{', "'{' after 'wed'") && skip_braces(l, settings));
}

static bool index_record(record_index *index, lexer *l)
{
    text_record r = {.source = source_here(l)};
    slice keyword;
    size_t number;
    if (!lexer_word(l, &keyword, "a record") ||
        !lexer_count(l, &number, 0, UINT32_MAX, "the record's number") ||
        !lexer_expect(l, '{', "'{' to begin the record"))
        return false;
    lexer_peek_in_line(l);
    r.body = l->at;
    r.line_start = l->line_start;
    r.source.line = l->line;
    if (lexer_at_comment(l))
        r.comment = text_trimmed(text_after(comment_at(text_between(l->at, l->end)), strlen("//")));
    table_entry *entry = table_add(&index->numbers, text_of(record_key_of(keyword, number).text));
    if (entry && entry->value)
        return report_fail(l->report, place_of(&r.source), "bad-record",
                           "expected a new record, found '%s' again", SHOWN(entry->key));
    if (!entry || !array_push(&index->records, r))
        return false;
    entry->value = index->records.count;
    return lexer_check_length(l, r.comment) && skip_braces(l, NULL);
}

bool index_records(record_index *index, lexer *l, mapconv_map *map, level *settings)
{
    if (!read_header(index, l, settings))
        return false;
    while (!lexer_at_end(l)) {
        if (!index_record(index, l) ||
            !call_reach(l->report, (size_t)(l->at - map->source.bytes) / 2))
            return false;
        l->comments.length = 0;
    }
    map->store->has_notes = l->has_notes;
    return sort_notes(&index->notes, map, output_text(&l->notes));
}

const text_record *enter_record(record_index *index, lexer *l, slice keyword, size_t number)
{
    record_key key = record_key_of(keyword, number);
    size_t found = table_get(&index->numbers, text_of(key.text));
    text_record *r = found ? &index->records.items[found - 1] : NULL;
    if (!r || r->is_used) {
        report_fail(l->report, lexer_place(l), r ? "bad-record" : "cut-short",
                    r ? "expected each record to be held once, found '%s' held again"
                      : "expected a record '%s', found none before the end of the file; it may "
                        "have been cut short",
                    SHOWN(text_of(key.text)));
        return NULL;
    }
    r->is_used = true;
    r->notes = notes_of(&index->notes, keyword, number);
    l->at = r->body;
    l->line_start = r->line_start;
    l->line = r->source.line;
    l->comments.length = l->notes.length = 0;
    return r;
}

void record_index_free(record_index *index)
{
    table_free(&index->numbers);
    free(index->records.items);
    owned_notes_free(&index->notes);
}
