/* The surfaces of a brush's faces. An edit to a face changes only what was edited. */
#include "convert/notes/restore_brush.h"
#include "games/names.h"
#include "games/surface_meaning.h"

/* Among a face's checks, once a noted face has been found to be that one. */
#define TAKEN (UINT64_C(1) << 63)

bool hash_faces(restorer *r, const restoring *b)
{
    if (!array_resize(&r->hashes, b->visible->face_count))
        return false;
    for (size_t i = 0; i < r->hashes.count; i++)
        r->hashes.items[i] = face_check(b->visible, i, r->map->format);
    return true;
}

const noted_surface *note_surface(const restorer *r, note_reader *note)
{
    size_t number = note_count(note, r->surfaces.count);
    note->bad |= !number;
    return note->bad ? NULL : &r->surfaces.items[number - 1];
}

mapconv_place place_of_face(const restorer *r, const restoring *b, size_t face)
{
    mapconv_place place = r->place;
    if (face < b->visible->face_count && b->visible->faces[face].source.line) {
        place.line = b->visible->faces[face].source.line;
        place.column = b->visible->faces[face].source.column;
    }
    return place;
}

bool apply_surface(restorer *r, mapconv_face *face, const noted_surface *noted, bool named)
{
    mapconv_surface surface = noted->surface;
    const char *was_bare = rules_of(face->surface->game)->no_texture;
    if (!named && !(noted->named && text_is(face->surface->texture, was_bare)))
        surface.texture = face->surface->texture;
    else if (!named)
        surface.texture = text_of(rules_of(surface.game)->no_texture);
    const mapconv_surface *kept = map_surface(r->map, &surface);
    if (kept)
        face_set_surface(face, kept);
    return kept != NULL;
}

/* They give way to a new name, in the game where names say such things. But the flags of a brush
 * that has been retextured all over still say what it is made of. */
bool flags_stood_for_name(const restorer *r, const noted_surface *noted, bool others_hold)
{
    const game_rules *game = rules_of(noted->surface.game);
    return noted->surface.game == r->target->game && game->contents_source == CONTENTS_FROM_NAME &&
           noted->named &&
           (others_hold ||
            !(name_meaning(game, noted->surface.texture, BASE_RULES) & MEANS_SUBSTANCE));
}

bool drop_flags_of_name(restorer *r, restoring *b, size_t face, const noted_surface *noted)
{
    report_case(r->report, MAPCONV_WARNING, place_of_face(r, b, face), "retextured",
                "this face is no longer '%s', so the flags that stood for that name were dropped",
                SHOWN(noted->surface.texture));
    return apply_surface(r, &b->visible->faces[face], noted, false);
}

/* Finds a face, among those not yet taken, whose check agrees in these bits. Returns for how many.
 */
static size_t find_faces(restorer *r, uint64_t bits, size_t steps)
{
    size_t found = 0;
    for (size_t k = 0; k < r->noted_faces.count; k++) {
        noted_face *noted = &r->noted_faces.items[k];
        for (size_t step = 0; noted->face == NO_POSITION && step < steps; step++) {
            size_t i = face_near(k, step);
            if (i >= r->hashes.count || (r->hashes.items[i] ^ noted->check) & (bits | TAKEN))
                continue;
            r->hashes.items[i] |= TAKEN;
            noted->face = i;
            found++;
        }
    }
    return found;
}

/* Whether each face has the surface that was noted in its place. A brush that has been turned then
 * has its faces where they were. */
static bool are_in_order(const restorer *r)
{
    for (size_t i = 0; i < r->noted_faces.count; i++)
        if ((r->hashes.items[i] ^ r->noted_faces.items[i].check) &
            (FACE_NAME_BITS | FACE_FLAG_BITS))
            return false;
    return true;
}

/* Whether the noted flags would do what they did under the face's new name, and as the file shows.
 */
static bool suits_new_name(const noted_surface *noted, const mapconv_surface *visible)
{
    const unsigned seen = MEANS_SUBSTANCE | MEANS_SKY | MEANS_NODRAW | MEANS_HINT | MEANS_SKIP;
    mapconv_surface renamed = noted->surface;
    renamed.texture = visible->texture;
    unsigned meaning = learn_surface_meaning(&noted->surface, ALL_RULES);
    return learn_surface_meaning(&renamed, ALL_RULES) == meaning &&
           (rules_of(visible->game)->contents_source != CONTENTS_FROM_NAME ||
            !((surface_meaning(visible) ^ meaning) & seen));
}

/* `lost` is what the brush's class or block no longer says. False if the surface would still say
 * it. */
static bool take_setting_out(noted_surface *noted, unsigned lost)
{
    if (!lost)
        return true;
    if (noted->surface.number_count >= USUAL_NUMBERS)
        remove_flags(&noted->surface, rules_of(noted->surface.game), lost);
    return lost == MEANS_DETAIL || !(learn_surface_meaning(&noted->surface, ALL_RULES) &
                                     ~(unsigned)(MEANS_MORE | MEANS_DETAIL));
}

static bool restore_face(restorer *r, restoring *b, const noted_face *found, unsigned lost,
                         bool others_hold)
{
    mapconv_face *face = &b->brush.faces[found->face];
    uint64_t edited = r->hashes.items[found->face] ^ found->check;
    noted_surface noted = *found->surface;
    face->source.changed |= edited & FACE_NAME_BITS ? RETEXTURED : 0;
    if (take_setting_out(&noted, lost) && !(edited & FACE_FLAG_BITS)) {
        if (!(edited & FACE_NAME_BITS))
            return apply_surface(r, face, &noted, noted.named);
        if (suits_new_name(&noted, face->surface))
            return apply_surface(r, face, &noted, false);
        if (rules_of(face->surface->game)->contents_source != CONTENTS_FROM_NAME &&
            flags_stood_for_name(r, &noted, others_hold))
            return drop_flags_of_name(r, b, found->face, &noted);
    }
    warn_stale(r, place_of_face(r, b, found->face), "face");
    return true;
}

/* Sets `hash` to that of all their surfaces, or to 0 if the file lacks one. */
static bool read_noted_faces(restorer *r, note_reader *note, uint64_t *hash)
{
    bool all_known = true;
    r->noted_faces.count = 0;
    while (!note->bad && !note_accept(note, "in")) {
        size_t number = note_count(note, UINT32_MAX) - 1;
        noted_face noted = {number < r->surfaces.count ? &r->surfaces.items[number] : NULL,
                            note_face_check(note), NO_POSITION};
        all_known = all_known && noted.surface;
        *hash = all_known ? hash_word(*hash, noted.surface->hash) : 0;
        if (!array_push(&r->noted_faces, noted))
            return false;
    }
    return true;
}

/* A face that has gone needs no note. One that is left over may be the same face, edited beyond
 * recognition. */
bool read_surfaces(restorer *r, restoring *b, note_reader *note)
{
    uint64_t hash = 0;
    if (!read_noted_faces(r, note, &hash))
        return false;
    unsigned setting = (unsigned)note_count(note, UINT32_MAX);
    bool are_the_maps = note_check(note) == (uint32_t)hash && hash;
    bool is_reshaped = note_has_more(note) && note_check(note) != (uint32_t)hash_unordered_shape(
                                                                      b->visible, r->map->format);
    bool in_order = (is_reshaped || b->visible->open.changed & FACES_IN_ORDER) &&
                    r->noted_faces.count == r->hashes.count && are_in_order(r);
    note->bad |= b->has_sides;
    b->needs_its_entity = true;
    if (!note_is_sound(note))
        return true;
    if (!are_the_maps) {
        warn_ignored(
            r->report, r->place, "stale-note",
            "this brush's //mapconv note is about the surfaces of another file, and was ignored");
        return true;
    }
    size_t unedited = in_order ? find_faces(r, 0, 1) : 0;
    unedited += find_faces(r, FACE_NAME_BITS | FACE_FLAG_BITS | FACE_DIRECTION_BITS, SEARCH_STEPS);
    unedited += find_faces(r, FACE_NAME_BITS | FACE_FLAG_BITS, SEARCH_STEPS);
    size_t found = unedited + find_faces(r, FACE_DIRECTION_BITS, SEARCH_STEPS);
    b->needs_its_entity = !unedited || setting != b->setting;
    if (found < r->noted_faces.count && found < r->hashes.count)
        warn_stale(r, r->place, "brush");
    for (size_t i = 0; i < r->noted_faces.count; i++) {
        const noted_face *noted = &r->noted_faces.items[i];
        if (noted->face != NO_POSITION &&
            !restore_face(r, b, noted, setting & ~b->setting, unedited > 0))
            return false;
    }
    return true;
}
