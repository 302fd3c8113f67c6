/* A thing gets no note if translating it back gives what it was. This does that translation, so
 * that every later conversion starts from the map as it first was, however many came between.
 *
 * What has been added or edited on the way may say more than the home format can. So each thing is
 * translated out again, and stays as it is unless that gives what the file shows. */
#include "convert/restore.h"
#include "convert/spell.h"
#include "convert/translate.h"
#include "model/meaning.h"

typedef struct homing {
    mapconv_map *map;
    const mapconv_format *home;
    face_list faces; /* of the brush at hand, as they would be at home */
} homing;

static bool home_entity(homing *h, mapconv_entity *entity)
{
    if (entity->game != h->map->format->game)
        return true;
    mapconv_entity homed = *entity;
    if (!translate_entity(h->map, &homed, h->home->game))
        return false;
    mapconv_entity back = homed;
    if (!translate_entity(h->map, &back, entity->game))
        return false;
    if (same_pairs(&back, entity))
        *entity = homed;
    return true;
}

static bool is_as_shown(const homing *h, const mapconv_surface *surface)
{
    const mapconv_format *shown = h->map->format;
    return surface->game == shown->game && surface->number_count <= shown->surface_numbers;
}

/* Gives a face the surface that it would have in that format. */
static bool respell(homing *h, mapconv_face *face, const mapconv_format *format, spelling how,
                    unsigned meaning)
{
    how.face = face_meaning(face, meaning);
    face->surface = spell_for(h->map, face->surface, how, format);
    return face->surface != NULL;
}

/* Contents belong to the whole brush, so a face that has lost its note takes them from one that has
 * not, unless it has been made into something else. */
static bool share_contents(homing *h, const mapconv_brush *brush, mapconv_face *face)
{
    if (rules_of(h->home->game)->speech != SPEAKS_BY_FLAGS ||
        surface_bits(face->surface, NUMBER_CONTENTS))
        return true;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *noted = brush->faces[i].surface;
        bool was_left_out = !brush->faces[i].source.line; /* so it had a note in any case */
        if (was_left_out || is_as_shown(h, noted) || noted->game != h->home->game)
            continue;
        if (!surface_bits(noted, NUMBER_CONTENTS))
            return true;
        mapconv_surface shared = *face->surface;
        shared.number_count = shared.number_count ? shared.number_count : USUAL_NUMBERS;
        shared.numbers[NUMBER_CONTENTS] = noted->numbers[NUMBER_CONTENTS];
        face->surface = map_surface(h->map, &shared);
        return face->surface != NULL;
    }
    return true;
}

/* What the brush's entity says for it in the file. */
static unsigned holder_as_shown(const homing *h, unsigned holder)
{
    const mapconv_format *shown = h->map->format;
    bool by_class = rules_of(shown->game)->detail_class || holder == MEANS_TRIGGER;
    return shown->kind == MAPCONV_BRUSHES && by_class ? holder : 0;
}

/* Fills `faces`, and sets `returns` if they give the brush's own again. */
static bool try_faces(homing *h, const mapconv_brush *brush, intent meant, bool *returns)
{
    spelling out = spelling_of(brush, (intent){meant.meaning, holder_as_shown(h, meant.holder)});
    spelling in = spelling_of(brush, meant);
    *returns = true;
    if (!array_resize(&h->faces, brush->face_count))
        return false;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        mapconv_face *face = &h->faces.items[i];
        *face = brush->faces[i];
        if (!is_as_shown(h, face->surface))
            continue;
        if (!respell(h, face, h->home, in, meant.meaning))
            return false;
        mapconv_face back = *face;
        if (!respell(h, &back, h->map->format, out, meant.meaning) ||
            !share_contents(h, brush, face))
            return false;
        *returns = back.surface == brush->faces[i].surface;
    }
    return true;
}

static bool home_brush(homing *h, const mapconv_entity *entity, unsigned holder,
                       mapconv_brush *brush)
{
    intent meant = {brush_meaning(brush, holder), holder};
    bool returns;
    if (!try_faces(h, brush, meant, &returns))
        return false;
    mapconv_brush homed = {.faces = h->faces.items, .face_count = brush->face_count};
    if (h->home->kind == MAPCONV_BLOCKS) {
        homed.block = brush->block ? brush->block : keep_block_shown(h->map, entity, brush, holder);
        if (!homed.block)
            return false;
    }
    if (!returns || brush_meaning(&homed, holder) != meant.meaning)
        return true;
    for (size_t i = 0; i < brush->face_count; i++)
        face_set_surface(&brush->faces[i], homed.faces[i].surface);
    if (homed.block || (brush->block && block_is_shown(brush->block, entity, brush, holder)))
        brush->block = homed.block;
    return true;
}

bool take_home(mapconv_map *map, const mapconv_format *home)
{
    homing h = {.map = map, .home = home};
    bool ok = true;
    if (home->game == map->format->game && home->surface_numbers == map->format->surface_numbers)
        return true;
    for (size_t i = 0; ok && i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        ok = home_entity(&h, entity);
        unsigned holder = entity_meaning(entity);
        for (size_t b = 0; ok && entity->game == home->game && b < entity->brush_count; b++)
            ok = home_brush(&h, entity, holder, &entity->brushes[b]);
    }
    free(h.faces.items);
    return ok;
}
