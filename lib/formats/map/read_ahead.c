/* Reads a large .map's brushes on several threads. Each thread guesses where a brush starts in its
 * part of the text, and parses a run of brushes from there. The parser takes a run only if it
 * arrives exactly at the run's start, so a wrong guess costs nothing but time. */
#include "base/parallel.h"
#include "formats/map/parser.h"

enum {
    PART_BYTES = 1 << 20,
    FEWEST_OF_A_RUN = 4,
};

/* Each slot of the parallel loop reads into a map of its own, whose memory then goes to the real
 * map. */
typedef struct part_reader {
    mapconv_map *map;
    ARRAY(brush_run) runs; /* the runs of the current part */
    bool has_failed;
} part_reader;

typedef struct read_ahead_job {
    parser *parser;
    slice text;
    size_t parts_taken;
    part_reader readers[MOST_THREADS * SLOTS_OF_A_THREAD];
} read_ahead_job;

/* Moves to the start of the next line that follows a lone brace, where a brush may well have ended.
 */
static bool skip_to_likely_brush(parser *p, const char *from, const char *limit)
{
    const char *at = from;
    while (at < limit && (at = memchr(at, '}', (size_t)(limit - at))) &&
           !(at[1] == '\n' || (at[1] == '\r' && at[2] == '\n')))
        at++;
    if (!at || at >= limit)
        return false;
    p->previous_end = p->lexer.at = p->lexer.line_start = at + (at[1] == '\n' ? 2 : 3);
    p->lexer.line = 1;
    return true;
}

/* Notes, messages and Doom 3's planes all need to know what came before. */
static bool read_plain_brush(parser *p)
{
    const mapconv_report *report = p->lexer.report;
    slice ahead = lexer_peek_past(&p->lexer, p->lexer.at);
    return text_starts(ahead, "{") &&
           text_starts(lexer_peek_past(&p->lexer, ahead.bytes + 1), "(") && parse_brush(p) &&
           !report->message_count && !p->lexer.has_notes && p->lexer.at == p->lexer.line_start;
}

static bool read_run(parser *p, part_reader *r, const char *limit)
{
    brush_run run = {p->lexer.at, p->lexer.at};
    p->brushes.count = 0;
    while (run.end <= limit && read_plain_brush(p))
        run = (brush_run){run.start, p->lexer.at, p->lexer.line - 1, NULL, run.count + 1};
    if (run.count < FEWEST_OF_A_RUN)
        return true;
    run.brushes = p->brushes.items;
    if (!array_push(&r->runs, run))
        return false;
    p->brushes = (brush_list){0};
    return true;
}

/* Reads the runs of one part of the text, and gives up at the first note or message. */
static void read_part(void *context, size_t part, size_t slot)
{
    read_ahead_job *all = context;
    part_reader *r = &all->readers[slot];
    mapconv_report report = {0};
    slice own = text_head(text_after(all->text, part * PART_BYTES), PART_BYTES);
    r->map = r->map ? r->map : map_create((blob){calloc(1, 1)});
    if (!r->map)
        return;
    parser p = {.lexer = lexer_start(all->text, &map_tokens, &report), .map = r->map};
    r->map->store->newline = all->parser->map->store->newline;
    for (const char *from = own.bytes;
         !report.error && !report.message_count && !p.lexer.has_notes &&
         skip_to_likely_brush(&p, from, text_end(own)) && read_run(&p, r, text_end(own));)
        from = p.lexer.at;
    r->has_failed = !lexer_finish(&p.lexer);
    parser_free(&p);
    mapconv_report_free(&report);
}

/* Hands a part's runs to the parser. A text in which few parts have any run, such as a text with
 * notes, is left to the parser. */
static bool take_part(void *context, size_t part, size_t slot)
{
    read_ahead_job *all = context;
    part_reader *r = &all->readers[slot];
    runs_ahead *ahead = &all->parser->ahead;
    if (r->has_failed || !array_reserve(&ahead->runs, ahead->runs.count + r->runs.count))
        return false;
    for (size_t i = 0; i < r->runs.count; i++)
        ahead->runs.items[ahead->runs.count++] = r->runs.items[i];
    all->parts_taken += r->runs.count > 0;
    r->runs.count = 0;
    return call_reach(all->parser->lexer.report, all->parts_taken * PART_BYTES) &&
           part < 2 * all->parts_taken + 2;
}

void read_ahead(parser *p, unsigned threads)
{
    read_ahead_job all = {p, text_between(p->lexer.at, p->lexer.end)};
    if (threads < 2 || all.text.length < (size_t)2 * PART_BYTES)
        return;
    parallel_for(threads,
                 &(loop){(all.text.length - 1) / PART_BYTES + 1, &all, read_part, take_part});
    for (part_reader *r = all.readers; r < all.readers + parallel_slots(threads); r++) {
        if (r->map)
            arena_absorb(map_arena(p->map), map_arena(r->map));
        mapconv_free(r->map);
        while (r->runs.count)
            free(r->runs.items[--r->runs.count].brushes);
        free(r->runs.items);
    }
}

/* Takes a brush that was read ahead. Each surface of a thread's map remembers the real map's copy
 * in `counted_as`. */
static bool take_brush(parser *p, mapconv_brush brush)
{
    uint32_t lines_before = p->lexer.line - 1;
    brush.open.line += lines_before;
    brush.close.line += lines_before;
    for (mapconv_face *face = brush.faces; face < END_OF(brush.faces, brush.face_count); face++) {
        known_surface *own = known(face->surface);
        own->counted_as = own->counted_as ? own->counted_as : map_surface(p->map, face->surface);
        face->source.line += lines_before;
        face->surface = own->counted_as;
        if (!face->surface)
            return false;
    }
    evidence_add(&p->evidence, &brush);
    return array_push(&p->brushes, brush);
}

bool parse_brushes(parser *p)
{
    runs_ahead *a = &p->ahead;
    while (a->next < a->runs.count && a->runs.items[a->next].start < p->previous_end)
        a->next++;
    if (a->next == a->runs.count || a->runs.items[a->next].start != p->previous_end)
        return parse_brush(p);
    brush_run *run = &a->runs.items[a->next++];
    p->lexer.line -= run->brushes->open.line - 1; /* the lexer has passed the first brush's lead */
    for (size_t i = 0; i < run->count; i++)
        if (!take_brush(p, run->brushes[i]))
            return false;
    p->previous_end = p->lexer.at = p->lexer.line_start = run->end;
    p->lexer.line += run->lines;
    free(run->brushes);
    run->brushes = NULL;
    return lexer_report_progress(&p->lexer, p->map);
}
