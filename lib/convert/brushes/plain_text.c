/* Rewrites the comments around a thing, if any is in a form that some game's tools misread. */
#include "convert/brushes/plain_text.h"

#include "games/game.h"
#include "model/trivia.h"

typedef struct slot {
    const char *name; /* NULL for a numbered slot */
    size_t number;
    bool clears_trail; /* no comment may follow the thing on its line */
} slot;

/* Puts the comments with a line end after the last, since the text may come to stand before
 * something. */
static void put_whole(output *out, slice trivia, const char *newline)
{
    put_without_notes(out, trivia, true);
    put(out, is_whole_trivia(output_text(out)) ? "" : newline);
}

static bool rewrite(note_writer *n, output *notes, slot s, mapconv_source *source)
{
    mapconv_map *map = n->conversion->map;
    const char *newline = map->store->newline;
    output old[2] = {{0}};
    output new[2] = {{0}};
    put_whole(&old[0], source_lead(source), newline);
    put_whole(&old[1], source_trail(source), newline);
    put_with_plain_comments(&new[0], output_text(&old[0]), newline);
    slice trail = output_text(&old[1]);
    if (s.clears_trail)
        trail = text_between(text_trimmed(trail).bytes, text_end(trail));
    put_with_plain_comments(&new[!s.clears_trail], trail, newline);
    put(&new[1], s.clears_trail ? newline : "");
    bool ok = source_rewrite(map, source, output_text(&new[0]), source_body(source),
                             output_text(&new[1]));
    carry_trivia_as_it_was(notes, s.name, s.number, source, output_text(&old[0]),
                           output_text(&old[1]));
    for (int i = 0; i < 2; i++)
        ok = output_close(&old[i]) && ok;
    for (int i = 0; i < 2; i++)
        ok = output_close(&new[i]) && ok;
    return ok;
}

static bool make_plain(note_writer *n, output *notes, slot s, mapconv_source *source)
{
    if (!source->lead && source->trail <= 1)
        return true;
    slice after = text_trimmed(source_trail(source));
    s.clears_trail = s.clears_trail && after.length && !comment_is_quark(after);
    return !(s.clears_trail || has_odd_comment(source_lead(source)) || has_odd_comment(after)) ||
           rewrite(n, notes, s, source);
}

/* A texture's name may seem to have an exponent too; the face is then merely written afresh. */
static bool has_exponent(slice text)
{
    for (size_t i = 1; i + 1 < text.length; i++) {
        const char *at = &text.bytes[i];
        if (lower_case(*at) == 'e' && (is_digit(at[-1]) || at[-1] == '.') &&
            (is_digit(at[1]) || at[1] == '-' || at[1] == '+'))
            return true;
    }
    return false;
}

bool make_brush_text_plain(note_writer *n, mapconv_brush *brush)
{
    bool stops = rules_of(n->conversion->target->game)->quirks.compiler.stops_at_face_comments;
    bool ok = make_plain(n, &n->brush, (slot){SLOT_OPEN}, &brush->open);
    for (size_t i = 0; ok && i < brush->face_count; i++) {
        mapconv_face *face = &brush->faces[i];
        if (has_exponent(source_body(&face->source)))
            face->source.changed |= CHANGED_ALL;
        ok = make_plain(n, &n->brush, (slot){NULL, i, stops && !face->surface->number_count},
                        &face->source);
    }
    return ok && make_plain(n, &n->brush, (slot){SLOT_CLOSE}, &brush->close);
}

bool make_entity_text_plain(note_writer *n, output *notes, mapconv_entity *entity)
{
    bool ok = make_plain(n, notes, (slot){SLOT_OPEN}, &entity->open);
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        entity->pairs[i].brushes_before = 0;
        ok = make_plain(n, notes, (slot){NULL, i}, &entity->pairs[i].source);
    }
    return ok && make_plain(n, notes, (slot){SLOT_CLOSE}, &entity->close);
}

bool make_map_text_plain(note_writer *n)
{
    mapconv_map *map = n->conversion->map;
    return make_plain(n, &n->map, (slot){SLOT_OPEN}, &map->head) &&
           make_plain(n, &n->map, (slot){SLOT_CLOSE}, &map->tail);
}
