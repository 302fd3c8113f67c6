/* The notes of single faces: their surfaces and their mappings. */
#include "convert/notes/restore_brush.h"
#include "games/names.h"

enum {
    SEARCHED_FACES = 64 /* on each side of where a face was, in case the faces have been sorted */
};

const noted_surface *note_surface(const restorer *r, note_reader *note)
{
    size_t number = note_count(note, r->surfaces.count);
    note->bad |= !number;
    return note->bad ? NULL : &r->surfaces.items[number - 1];
}

/* The face, at or near `hint`, that has this check; or NULL. */
static mapconv_face *find_face(const restorer *r, const restoring *b, size_t hint, uint32_t check,
                               const noted_surface *with)
{
    for (size_t step = 0; step <= 2 * (size_t)SEARCHED_FACES && !b->has_sides; step++) {
        size_t i = step % 2 ? hint + (step + 1) / 2 : hint - step / 2;
        if (i >= r->hashes.count)
            continue;
        uint64_t hash = r->hashes.items[i];
        if (check == (uint32_t)(with ? hash_noted_face(hash, b->setting, with->hash) : hash))
            return &b->brush.faces[i];
    }
    return NULL;
}

static mapconv_place place_of_face(const restorer *r, const restoring *b, size_t face)
{
    mapconv_place place = r->place;
    if (face < b->visible->face_count && b->visible->faces[face].source.line) {
        place.line = b->visible->faces[face].source.line;
        place.column = b->visible->faces[face].source.column;
    }
    return place;
}

static bool some_surface_holds(const restorer *r, const restoring *b, note_reader note)
{
    for (size_t i = 0; note_has_more(&note); i++) {
        const noted_surface *l = note_surface(r, &note);
        if (find_face(r, b, i, note_check(&note), l) && !note.bad)
            return true;
    }
    return false;
}

/* Flags that only stood for a name give way to a new name, in the game where names say such things.
 * But the flags of a brush that has been retextured all over still say what it is made of. */
static bool is_only_retextured(const restorer *r, const restoring *b, size_t face, uint32_t check,
                               const noted_surface *l, bool others_hold)
{
    const game_rules *game = rules_of(l->surface.game);
    if (face >= r->hashes.count || b->has_sides || l->surface.game != r->target->game ||
        game->speech != SPEAKS_BY_NAME || !l->named ||
        (!others_hold && name_meaning(game, l->surface.texture, BASE_RULES) & MEANS_SUBSTANCE))
        return false;
    uint64_t hash = hash_face_named(b->visible, face, r->map->format, l->surface.texture);
    return check == (uint32_t)hash_noted_face(hash, b->setting, l->hash);
}

static bool apply_surface(restorer *r, mapconv_face *face, const noted_surface *l, bool named)
{
    mapconv_surface surface = l->surface;
    const char *was_bare = rules_of(face->surface->game)->no_texture;
    if (!named && !(l->named && text_is(face->surface->texture, was_bare)))
        surface.texture = face->surface->texture;
    else if (!named)
        surface.texture = text_of(rules_of(surface.game)->no_texture);
    const mapconv_surface *kept = map_surface(r->map, &surface);
    if (kept)
        face_set_surface(face, kept);
    return kept != NULL;
}

bool read_surfaces(restorer *r, restoring *b, note_reader *note)
{
    bool others_hold = some_surface_holds(r, b, *note);
    bool ok = true;
    for (size_t i = 0; ok && note_has_more(note); i++) {
        const noted_surface *l = note_surface(r, note);
        uint32_t check = note_check(note);
        if (!l || note->bad)
            break;
        mapconv_face *face = find_face(r, b, i, check, l);
        if (face) {
            ok = apply_surface(r, face, l, l->named);
        } else if (is_only_retextured(r, b, i, check, l, others_hold)) {
            report_case(r->report, MAPCONV_WARNING, place_of_face(r, b, i), "retextured",
                        "this face is no longer '%s', so the flags that stood for that name were "
                        "dropped",
                        SHOWN(l->surface.texture));
            ok = apply_surface(r, &b->visible->faces[i], l, false);
        } else {
            warn_stale(r, place_of_face(r, b, i), "face");
        }
    }
    return ok;
}

bool read_mapping(restorer *r, restoring *b, note_reader *note)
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
