/* Version 1's notes of single faces, which hold only while a face is just as it was. */
#include "convert/notes/restore.h"
#include "convert/notes/restore_brush.h"

bool hash_faces_of_version_1(restorer *r, restoring *b)
{
    b->shape = hash_shape(b->visible, r->map->format);
    if (!array_resize(&r->hashes, b->visible->face_count))
        return false;
    for (size_t i = 0; i < r->hashes.count; i++)
        r->hashes.items[i] = hash_face(b->visible, i, r->map->format);
    return true;
}

static uint32_t check_with(const restoring *b, uint64_t face, const noted_surface *with)
{
    uint32_t setting = b->visible->block ? b->visible->block->flags : b->setting;
    return (uint32_t)(with ? hash_noted_face(face, setting, with->hash) : face);
}

/* The face, at or near `hint`, that has this check; or NULL. */
static mapconv_face *find_face(const restorer *r, const restoring *b, size_t hint, uint32_t check,
                               const noted_surface *with)
{
    for (size_t step = 0; step < SEARCH_STEPS && !b->has_sides; step++) {
        size_t i = face_near(hint, step);
        if (i < r->hashes.count && check == check_with(b, r->hashes.items[i], with))
            return &b->brush.faces[i];
    }
    return NULL;
}

static bool some_surface_holds(const restorer *r, const restoring *b, note_reader note)
{
    for (size_t i = 0; note_has_more(&note); i++) {
        const noted_surface *noted = note_surface(r, &note);
        if (find_face(r, b, i, note_check(&note), noted) && !note.bad)
            return true;
    }
    return false;
}

static bool is_only_retextured(const restorer *r, const restoring *b, size_t face, uint32_t check,
                               const noted_surface *noted)
{
    return face < r->hashes.count && !b->has_sides &&
           check ==
               check_with(b,
                          hash_face_named(b->visible, face, r->map->format, noted->surface.texture),
                          noted);
}

bool read_surfaces_of_version_1(restorer *r, restoring *b, note_reader *note)
{
    bool ok = true;
    bool others_hold = some_surface_holds(r, b, *note);
    for (size_t i = 0; ok && note_has_more(note); i++) {
        const noted_surface *noted = note_surface(r, note);
        uint32_t check = note_check(note);
        if (!noted || note->bad)
            break;
        mapconv_face *face = find_face(r, b, i, check, noted);
        if (face)
            ok = apply_surface(r, face, noted, noted->named);
        else if (flags_stood_for_name(r, noted, others_hold) &&
                 is_only_retextured(r, b, i, check, noted))
            ok = drop_flags_of_name(r, b, i, noted);
        else
            warn_stale(r, place_of_face(r, b, i), "face");
    }
    return ok;
}

bool read_mapping_of_version_1(restorer *r, restoring *b, note_reader *note)
{
    size_t hint = note_count(note, UINT32_MAX);
    uint32_t check = note_check(note);
    draft d = note_projection(note);
    if (!note_is_sound(note))
        return true;
    mapconv_face *face = find_face(r, b, hint, check, NULL);
    if (!face)
        warn_stale(r, place_of_face(r, b, hint), "face");
    return !face || face_set_projection(r->map, face, &d);
}

static vec3 in_other_plane(vec3 axis, base_plane from, base_plane to)
{
    return vec3_add(vec3_along(to.a, vec3_get(axis, from.a)),
                    vec3_along(to.b, vec3_get(axis, from.b)));
}

/* Version 1 projected every game's Standard as qbsp does. So axes that lie in a plane that qbsp
 * could have picked, where the home's compiler picks another, were made from numbers that are meant
 * for that other. */
static bool take_standard_back(mapconv_map *map, mapconv_face *face)
{
    const mapconv_projection *p = &face->projection;
    if (!p->axes || p->form == MAPCONV_PRIMITIVES)
        return true;
    vec3 normal = outward_normal(face->points);
    mapconv_mapping mapping = mapconv_face_mapping(face);
    base_plane meant = base_plane_of(face);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        base_plane used = base_plane_with(vec3_along(axis, 1), 0);
        bool is_tied = fabs(vec3_get(normal, axis)) >=
                       vec3_reach(normal) - Q3MAP2_MARGIN * vec3_length(normal);
        if (!is_tied || axis == meant.dropped || !lies_in_base_plane(&mapping, used))
            continue;
        draft d = {
            *p, {in_other_plane(p->axes[0], used, meant), in_other_plane(p->axes[1], used, meant)}};
        return face_set_projection(map, face, &d);
    }
    return true;
}

static bool take_projections_back(mapconv_map *map, const mapconv_entity *entity)
{
    for (size_t b = 0; b < entity->brush_count; b++)
        for (size_t i = 0; i < entity->brushes[b].face_count; i++)
            if (!take_standard_back(map, &entity->brushes[b].faces[i]))
                return false;
    return true;
}

bool correct_version_1_axes(const conversion *c)
{
    bool ok = true;
    bool planes_may_differ = text_is(c->input.notes_version, "1") && c->home != c->source &&
                             c->home->form == MAPCONV_STANDARD && projects_with_margin(c->home->game);
    for (size_t i = 0; ok && planes_may_differ && i < c->map->entity_count; i++)
        ok = take_projections_back(c->map, &c->map->entities[i]);
    return ok;
}
