/* A thing gets no note if translating it back gives what it was. This does that translation, so
 * that every later conversion starts from the map as it first was, however many came between.
 *
 * What has been added or edited on the way may say more than the home format can. So each thing is
 * translated out again, and stays as it is unless that gives what the file shows. */
#include "convert/notes/restore.h"
#include "convert/translate/surface.h"
#include "convert/translate/translate.h"
#include "games/meaning.h"

typedef struct back_translation {
    mapconv_map *map;
    const mapconv_format *home;
    face_list faces; /* of the brush at hand, as they would be at home */
} back_translation;

static bool translate_entity_back(back_translation *h, mapconv_entity *entity)
{
    if (entity->game != h->map->format->game)
        return true;
    mapconv_entity at_home = *entity;
    if (!translate_entity(h->map, &at_home, h->home->game))
        return false;
    mapconv_entity back = at_home;
    if (!translate_entity(h->map, &back, entity->game))
        return false;
    if (same_pairs(&back, entity))
        *entity = at_home;
    return true;
}

static bool is_as_shown(const back_translation *h, const mapconv_surface *surface)
{
    const mapconv_format *shown = h->map->format;
    return surface->game == shown->game && surface->number_count <= shown->surface_numbers;
}

/* Gives a face the surface that it would have in that format. */
static bool translate_face(back_translation *h, mapconv_face *face, const mapconv_format *format,
                           surface_request how, unsigned meaning)
{
    how.face = face_meaning(face, meaning);
    face->surface = translate_for(h->map, face->surface, how, format);
    return face->surface != NULL;
}

/* Contents belong to the whole brush, so a face that has lost its note takes them from one that has
 * not, unless it has been made into something else. */
static bool share_contents(back_translation *h, const mapconv_brush *brush, mapconv_face *face)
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
static unsigned class_meaning_shown(const back_translation *h, unsigned class_meaning)
{
    const mapconv_format *shown = h->map->format;
    bool by_class = rules_of(shown->game)->detail_class || class_meaning == MEANS_TRIGGER;
    return shown->kind == MAPCONV_BRUSHES && by_class ? class_meaning : 0;
}

/* Fills `faces`, and sets `returns` if they give the brush's own again. */
static bool try_faces(back_translation *h, const mapconv_brush *brush, intent meant, bool *returns)
{
    surface_request out =
        request_for(brush, (intent){meant.meaning, class_meaning_shown(h, meant.class_meaning)});
    surface_request in = request_for(brush, meant);
    *returns = true;
    if (!array_resize(&h->faces, brush->face_count))
        return false;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        mapconv_face *face = &h->faces.items[i];
        *face = brush->faces[i];
        if (!is_as_shown(h, face->surface))
            continue;
        if (!translate_face(h, face, h->home, in, meant.meaning))
            return false;
        mapconv_face back = *face;
        if (!translate_face(h, &back, h->map->format, out, meant.meaning) ||
            !share_contents(h, brush, face))
            return false;
        *returns = back.surface == brush->faces[i].surface;
    }
    return true;
}

static bool translate_brush_back(back_translation *h, const mapconv_entity *entity,
                                 unsigned class_meaning, mapconv_brush *brush)
{
    intent meant = {brush_meaning(brush, class_meaning), class_meaning};
    bool returns;
    if (!try_faces(h, brush, meant, &returns))
        return false;
    mapconv_brush at_home = {.faces = h->faces.items, .face_count = brush->face_count};
    if (h->home->kind == MAPCONV_BLOCKS) {
        at_home.block =
            brush->block ? brush->block : keep_block_shown(h->map, entity, brush, class_meaning);
        if (!at_home.block)
            return false;
    }
    if (!returns || brush_meaning(&at_home, class_meaning) != meant.meaning)
        return true;
    for (size_t i = 0; i < brush->face_count; i++)
        face_set_surface(&brush->faces[i], at_home.faces[i].surface);
    if (at_home.block ||
        (brush->block && block_is_shown(brush->block, entity, brush, class_meaning)))
        brush->block = at_home.block;
    return true;
}

bool translate_back(mapconv_map *map, const mapconv_format *home)
{
    back_translation h = {.map = map, .home = home};
    bool ok = true;
    if (home->game == map->format->game && home->surface_numbers == map->format->surface_numbers)
        return true;
    for (size_t i = 0; ok && i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        ok = translate_entity_back(&h, entity);
        unsigned class_meaning = entity_meaning(entity);
        for (size_t b = 0; ok && entity->game == home->game && b < entity->brush_count; b++)
            ok = translate_brush_back(&h, entity, class_meaning, &entity->brushes[b]);
    }
    free(h.faces.items);
    return ok;
}
