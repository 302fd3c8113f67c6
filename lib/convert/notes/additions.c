/* What the user has added to a port. A thing without a note is taken to be as it was at home, so a
 * port says which things those are, in one note of the map:
 *
 *     complete CHECK...    every entity has a note, unless it is scenery; and faces without a note
 *                          have only the texture names with these checks
 *
 * Anything else is new. After an editor's save, convert/original/ marks the new things itself. A
 * new entity stays in the port's game until today's rules translate it. A new face that shows a
 * texture of the port's becomes what the other faces with that texture were. */
#include "convert/entities/entities.h"
#include "convert/notes/families.h"
#include "convert/notes/seal.h"
#include "games/meaning.h"

bool notes_are_complete(const conversion *c)
{
    return can_translate_entities(c);
}

static uint32_t name_check(const mapconv_surface *surface)
{
    return (uint32_t)hash_text(0, surface->texture);
}

bool count_unnoted_faces(note_writer *n, const mapconv_brush *brush)
{
    size_t count = notes_are_complete(n->conversion) ? brush->face_count : 0;
    for (size_t i = 0; i < count; i++) {
        const mapconv_surface *surface = brush->faces[i].surface;
        if (surface == n->latest_unnoted)
            continue;
        n->latest_unnoted = surface;
        table_entry *entry = table_add(&n->unnoted_names, surface->texture);
        if (!entry)
            return false;
        if (!entry->value++)
            note_put_check(&n->unnoted_checks, name_check(surface));
    }
    return true;
}

void carry_complete(note_writer *n)
{
    if (!notes_are_complete(n->conversion))
        return;
    put(&n->map, "complete");
    put_text(&n->map, output_text(&n->unnoted_checks));
    end_note(&n->map);
}

bool read_complete(restorer *r, note_reader *note)
{
    while (note_has_more(note)) {
        uint32_t check = note_check(note);
        table_entry *entry = table_add(&r->unnoted_names, BYTES_OF(check));
        if (!entry)
            return false;
        entry->value = 1;
    }
    r->is_complete = note_is_valid(note);
    return true;
}

/* An entity that was added before the port changed its dialect has a note, of the port's own game.
 */
void mark_if_added(restorer *r)
{
    restored_entity *e = &r->entities.items[r->subject.visible];
    if (r->is_complete && e->entity.game == r->map->format->game && !e->needs_brushes)
        e->entity.open.changed |= IS_ADDED;
    if (entity_is_scenery(&r->map->entities[r->subject.visible]))
        e->entity.open.changed &= ~(unsigned)IS_ADDED;
}

static bool is_unrestored(const restorer *r, const mapconv_face *face)
{
    return face->surface->game == r->map->format->game && !(face->source.changed & FROM_A_NOTE);
}

/* Returns whether the brush has any face whose texture the user has chosen. */
static bool mark_new_faces(const restorer *r, mapconv_brush *brush)
{
    const mapconv_surface *latest = NULL;
    bool is_new = false;
    bool has_any = false;
    for (mapconv_face *face = brush->faces; face < END_OF(brush->faces, brush->face_count);
         face++) {
        if (!is_unrestored(r, face))
            continue;
        if (r->is_complete && face->surface != latest) {
            uint32_t check = name_check(latest = face->surface);
            is_new = !table_get(&r->unnoted_names, BYTES_OF(check));
        }
        face->source.changed |= is_new ? RETEXTURED : 0;
        has_any |= (face->source.changed & RETEXTURED) != 0;
    }
    return has_any;
}

/* For each surface that the file shows in place of another, `homes` gets the number of the `look`
 * note that most faces had. A surface that some old face has kept needs no other. */
static bool find_home_surfaces(const restorer *r, table *homes)
{
    const noted_surface *list = r->surfaces->list.items;
    for (size_t i = 0; i < r->surfaces->list.count; i++) {
        table_entry *entry = list[i].uses ? table_add(homes, BYTES_OF(list[i].shown)) : NULL;
        if (list[i].uses && !entry)
            return false;
        if (entry && (!entry->value || list[entry->value - 1].uses < list[i].uses))
            entry->value = i + 1;
    }
    const brush_list *all = &r->builder.brushes;
    for (const mapconv_brush *b = all->items; b < END_OF(all->items, all->count); b++) {
        for (const mapconv_face *face = b->faces; face < END_OF(b->faces, b->face_count); face++) {
            if (!is_unrestored(r, face) || face->source.changed & RETEXTURED ||
                !table_get(homes, BYTES_OF(face->surface)))
                continue;
            table_entry *entry = table_add(homes, BYTES_OF(face->surface));
            if (!entry)
                return false;
            entry->value = 0;
        }
    }
    return true;
}

static bool has_one_surface(const mapconv_brush *brush)
{
    for (size_t i = 1; i < brush->face_count; i++)
        if (brush->faces[i].surface != brush->faces->surface)
            return false;
    return true;
}

/* One side may not change what fills a brush: a hidden side of a pool has the pool's contents at
 * home, but the same texture also hides the back of a wall. */
static bool restore_new_faces(restorer *r, const table *homes, mapconv_brush *brush)
{
    const unsigned filling = MEANS_SUBSTANCE | MEANS_PASSABLE;
    bool may_fill = has_one_surface(brush);
    for (mapconv_face *face = brush->faces; face < END_OF(brush->faces, brush->face_count);
         face++) {
        size_t number = is_unrestored(r, face) && face->source.changed & RETEXTURED
                            ? table_get(homes, BYTES_OF(face->surface))
                            : 0;
        if (!number)
            continue;
        noted_surface home = r->surfaces->list.items[number - 1];
        unsigned changed = surface_meaning(&home.surface) ^ surface_meaning(face->surface);
        if ((may_fill || !(changed & filling)) && take_setting_out(&home, home.setting) &&
            !apply_surface(r, face, &home, true))
            return false;
    }
    return true;
}

bool restore_additions(restorer *r)
{
    brush_list *all = &r->builder.brushes;
    bool has_new_faces = false;
    if (r->map->format->game == r->conversion->home->game)
        return true;
    for (size_t i = 0; i < all->count; i++)
        has_new_faces |= mark_new_faces(r, &all->items[i]);
    table homes = {0};
    bool ok = !has_new_faces || find_home_surfaces(r, &homes);
    for (size_t i = 0; ok && homes.count && i < all->count; i++)
        ok = restore_new_faces(r, &homes, &all->items[i]);
    table_free(&homes);
    return ok;
}

/* The other notes of a brush are about its place among the others, or its exact shape. */
bool notes_for_copy(mapconv_map *map, const char *notes, const char **of_copy)
{
    output kept = {0};
    for (slice rest = text_of(notes ? notes : ""); rest.length;) {
        slice note = text_take_line(&rest);
        if (!text_starts_among(note, "looks block plain"))
            continue;
        put_text(&kept, note);
        end_note(&kept);
    }
    bool has_any = kept.length > 0;
    put_seal(&kept);
    *of_copy = has_any ? arena_text(map_arena(map), output_text(&kept)).bytes : NULL;
    return output_close(&kept) && (*of_copy || !has_any);
}
