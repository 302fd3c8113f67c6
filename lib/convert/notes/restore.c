#include "convert/notes/restore.h"

#include "convert/notes/restore_textures.h"
#include "convert/notes/restorer.h"
#include "formats/map/dialects.h"
#include "formats/table.h"
#include "games/surfaces.h"
#include "model/trivia.h"
#include "model/walk.h"

const mapconv_format *home_of(const mapconv_map *map, const mapconv_format *target,
                              const mapconv_options *options)
{
    if (is_imported(map->format))
        return dialect_for(map->format);
    slice name = note_header_of(map).home;
    const mapconv_format *home = format_named(name);
    if (!home && target)
        home = text_is(name, target->name) ? target : own_format_named(options, name);
    return home && format_holds(home, HOLDS_LEVEL) ? home : map->format;
}

static bool read_noted_surface(restorer *r, note_reader *note)
{
    note->bad = note_count(note, UINT32_MAX) != r->surfaces.count + 1;
    noted_surface l = {.hash = hash_text(0, text_trimmed(note->rest))};
    mapconv_surface *s = &l.surface;
    s->game = note_game(note);
    l.named = !note_accept(note, "=");
    s->texture = l.named ? note_string(note) : text_of("");
    while (note_has_more(note) && !note_at_string(note) &&
           s->number_count < MAPCONV_MAX_SURFACE_NUMBERS)
        s->numbers[s->number_count++] = note_number(note);
    s->material = note_at_string(note) ? note_string(note) : text_of("");
    note->bad |= !game_has_numbers(s->game, s->number_count) ||
                 (l.named && !game_has_texture_name(s->game, s->texture));
    return !note_is_sound(note) || array_push(&r->surfaces, l);
}

static bool read_size(restorer *r, note_reader *note)
{
    slice name = note_string(note);
    unsigned width = (unsigned)note_count(note, UINT32_MAX);
    unsigned height = (unsigned)note_count(note, UINT32_MAX);
    note->bad |= !width || !height;
    if (!note_is_sound(note))
        return true;
    texture *t = textures_add(r->sizes, name, NOWHERE);
    if (t)
        *t = (texture){t->name, t->key, .found = true, .width = width, .height = height};
    return t != NULL;
}

/* A game that the user has chosen since stays. */
static bool read_title(restorer *r, note_reader *note)
{
    slice title = note_string(note);
    note->bad |= !game_akin_to(title, &(mapconv_game){0});
    if (!note_is_sound(note) || !game_titled(header_value(r->map, GAME_LINE), &(mapconv_game){0}))
        return true;
    bool ok = set_header_value(r->map, GAME_LINE, title);
    find_variant(r->map);
    return ok;
}

static bool read_map_notes(restorer *r, const conversion *c)
{
    const comment_slots slots = {&r->map->head, &r->map->tail};
    slice notes;
    bool ok = open_notes(r, r->map->notes, &notes);
    for (note_reader note; ok && next_note(r, &notes, &note);) {
        if (note_accept(&note, r->is_version_1 ? "1" : NOTES_VERSION))
            continue;
        if (note_accept(&note, "look"))
            ok = read_noted_surface(r, &note);
        else if (note_accept(&note, "size"))
            ok = read_size(r, &note);
        else if (note_accept(&note, "titled"))
            ok = read_title(r, &note);
        else if (note_accept(&note, "lf"))
            r->map->store->newline = "\n";
        else if (note_accept(&note, "comment"))
            ok = restore_comment(r, &note, slots);
        else if (note_accept(&note, "trivia"))
            ok = restore_trivia(r, &note, slots);
        else
            ok = read_texture_note(c, &note);
        ok = ok && finish_note(r, &note);
    }
    return ok;
}

static int compare_placings(const void *left, const void *right)
{
    const placing *a = left;
    const placing *b = right;
    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

/* Walks one sorted group in its final order. */
typedef struct merger {
    const placing *placed, *placed_end, *rest, *end;
    size_t taken;
} merger;

static merger merger_of(const placing *first, const placing *limit, size_t group)
{
    merger m = {first, first, first, first, 0};
    for (; m.end < limit && m.end->group == group; m.end++)
        m.placed_end += m.end->position != NO_POSITION;
    m.rest = m.placed_end;
    return m;
}

static size_t merger_next(merger *m)
{
    bool due = m->placed < m->placed_end && (m->placed->position <= m->taken || m->rest == m->end);
    m->taken++;
    return (due ? m->placed++ : m->rest++)->item;
}

static bool hand_out_brushes(restorer *r)
{
    if (!array_reserve(&r->placings, 0))
        return false;
    qsort(r->placings.items, r->placings.count, sizeof(placing), compare_placings);
    const placing *next = r->placings.items;
    for (size_t i = 0; i < r->entities.count; i++) {
        mapconv_entity *entity = &r->entities.items[i].entity;
        merger m = merger_of(next, r->placings.items + r->placings.count, i);
        entity->brush_count = (size_t)(m.end - next);
        entity->brushes = arena_take(map_arena(r->map), entity->brush_count, sizeof(mapconv_brush));
        if (!entity->brushes)
            return false;
        for (size_t b = 0; b < entity->brush_count; b++)
            entity->brushes[b] = r->brushes.items[merger_next(&m)];
        next = m.end;
    }
    return true;
}

static shown_entity shown_entity_of(const restorer *r, size_t index)
{
    return (shown_entity){index < r->map->entity_count ? &r->map->entities[index] : NULL,
                     r->entities.items[index].added};
}

static bool order_entities(restorer *r, entity_plan *plan)
{
    r->placings.count = 0;
    for (size_t i = 0; i < r->entities.count; i++) {
        restored_entity *e = &r->entities.items[i];
        bool ok = true;
        if (e->entity.brush_count || !e->needs_brushes)
            ok = array_push(&r->placings, (placing){0, e->position, i});
        else if (e->split_from != NO_POSITION)
            ok = source_inherit_comments(r->map, &r->entities.items[e->split_from].entity.close,
                                         &e->entity.open);
        else if (i < r->map->entity_count)
            ok = array_push(&plan->made, shown_entity_of(r, i));
        if (!ok)
            return false;
    }
    if (!r->placings.count && !array_push(&r->placings, (placing){0, NO_POSITION, 0}))
        return false; /* a map has at least one entity */
    size_t count = r->placings.count;
    qsort(r->placings.items, count, sizeof(placing), compare_placings);
    merger m = merger_of(r->placings.items, r->placings.items + count, 0);
    mapconv_entity *entities = arena_take(map_arena(r->map), count, sizeof *entities);
    if (!entities || !array_resize(&plan->shown, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t next = merger_next(&m);
        entities[i] = r->entities.items[next].entity;
        plan->shown.items[i] = shown_entity_of(r, next);
    }
    r->map->entities = entities;
    r->map->entity_count = count;
    return true;
}

static bool has_noted_thing(const mapconv_map *map)
{
    for (const mapconv_entity *e = map->entities; e < END_OF(map->entities, map->entity_count); e++)
        for (size_t b = 0; b <= e->brush_count; b++)
            if (b < e->brush_count ? e->brushes[b].notes : e->notes)
                return true;
    return false;
}

static bool restore_all(restorer *r, const conversion *c)
{
    const mapconv_map *map = r->map;
    call_count(r->report, map_brush_count(map));
    bool ok = read_map_notes(r, c);
    /* One surface may have gone with the only brush that had it. */
    if (r->surfaces.count > 1 && !has_noted_thing(map))
        warn_ignored(r->report, NOWHERE, "bad-note",
                     "only the first of its //mapconv notes are left; if the others were lost, "
                     "name its original with --original FILE");
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok =
            array_push(&r->entities, (restored_entity){map->entities[i], NO_POSITION, NO_POSITION});
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = restore_entity(r, i);
    for (size_t i = 0; ok && i < map->entity_count; i++)
        for (size_t b = 0; ok && b < map->entities[i].brush_count; b++)
            ok = restore_brush(r, i, &map->entities[i].brushes[b]) && call_step(r->report);
    return ok && (!format_holds(map->format, HOLDS_GROUPS) || restore_groups(r)) &&
           follow_visible_brushes(r) && follow_slabs(r) && hand_out_brushes(r) &&
           order_entities(r, c->entities);
}

static void warn_of_header(mapconv_report *report)
{
    warn_ignored(report, NOWHERE, "bad-note",
                 "the first //mapconv note, which gives their version, is missing, so the others "
                 "were ignored");
}

bool check_notes_header(mapconv_map *map, mapconv_report *report)
{
    slice version = note_header_of(map).version;
    restorer r = {.map = map, .report = report};
    if (!version.length && map->store->has_notes && !map->store->history.converted)
        warn_of_header(report);
    return !text_is(version, NOTES_VERSION) || open_notes(&r, map->notes, &(slice){0});
}

bool restore_notes(const conversion *c)
{
    mapconv_map *map = c->map;
    mapconv_report *report = c->report;
    slice version = note_header_of(map).version;
    if (!version.length) {
        if (!map->store->has_notes)
            return true;
        drop_notes(map);
        warn_of_header(report);
        return true;
    }
    bool is_version_1 = text_is(version, "1");
    if (!is_version_1 && !text_is(version, NOTES_VERSION))
        return report_fail(report, NOWHERE, "newer-version",
                           "its //mapconv notes are of version %s, and this mapconv knows version "
                           "%s; use a newer one",
                           SHOWN(version), NOTES_VERSION);
    restorer r = {map, c->home, c->target, report, is_version_1, &c->textures->sizes};
    bool ok = restore_all(&r, c);
    drop_notes(map);
    void *scratch[] = {
        r.surfaces.items,    r.entities.items,   r.brushes.items,  r.placings.items,
        r.faces.items,       r.hashes.items,     r.pairs.items,    r.numbers.items,
        r.corners.items,     r.starts.items,     r.vertices.items, r.noted_faces.items,
        r.shown_pairs.items, r.alignments.items, r.slabbed.items,  r.slabs.items};
    for (size_t i = 0; i < COUNT_OF(scratch); i++)
        free(scratch[i]);
    table_free(&r.slabbed_numbers);
    table_free(&r.owners);
    table_free(&r.identities);
    return output_close(&r.text) && ok;
}
