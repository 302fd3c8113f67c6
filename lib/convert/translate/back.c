/* What has been added or edited on the way may say more than the home format can. So each thing is
 * translated out again, and stays as it is unless that gives what the file shows. */
#include "convert/translate/back.h"

#include "convert/translate/brush.h"
#include "convert/translate/entity.h"
#include "games/blocks.h"
#include "games/meaning.h"

typedef struct back_translation {
    mapconv_map *map;
    const mapconv_format *home;
    face_list faces; /* of the brush at hand, as they would be at home */
} back_translation;

static bool translate_entity_back(back_translation *t, mapconv_entity *entity)
{
    if (entity->game != t->map->format->game)
        return true;
    mapconv_entity at_home = *entity;
    if (!translate_entity(t->map, &at_home, t->home->game))
        return false;
    mapconv_entity back = at_home;
    if (!translate_entity(t->map, &back, entity->game))
        return false;
    if (same_pairs(&back, entity))
        *entity = at_home;
    return true;
}

static bool is_as_shown(const back_translation *t, const mapconv_surface *surface)
{
    const mapconv_format *shown = t->map->format;
    return surface->game == shown->game && surface->number_count <= shown->surface_numbers;
}

/* Gives a face the surface that it would have in that format. */
static bool translate_face(back_translation *t, mapconv_face *face, const mapconv_format *format,
                           surface_request how, unsigned meaning)
{
    how.face = face_meaning_by(face, meaning, BASE_RULES);
    face->surface = translate_for(t->map, face->surface, how, format);
    return face->surface != NULL;
}

/* Contents belong to the whole brush, so a face that has lost its note takes them from one that has
 * not, unless it has been made into something else. */
static bool share_contents(back_translation *t, const mapconv_brush *brush, mapconv_face *face)
{
    if (rules_of(t->home->game)->speech != SPEAKS_BY_FLAGS ||
        surface_bits(face->surface, NUMBER_CONTENTS))
        return true;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *noted = brush->faces[i].surface;
        bool was_left_out =
            brush->faces[i].source.changed & FROM_A_NOTE; /* so it had a note in any case */
        if (was_left_out || is_as_shown(t, noted) || noted->game != t->home->game)
            continue;
        if (!surface_bits(noted, NUMBER_CONTENTS))
            return true;
        mapconv_surface shared = *face->surface;
        shared.number_count = shared.number_count ? shared.number_count : USUAL_NUMBERS;
        shared.numbers[NUMBER_CONTENTS] = noted->numbers[NUMBER_CONTENTS];
        face->surface = map_surface(t->map, &shared);
        return face->surface != NULL;
    }
    return true;
}

/* What the brush's entity says for it in the file. */
static unsigned class_meaning_shown(const back_translation *t, unsigned class_meaning)
{
    const mapconv_format *shown = t->map->format;
    bool by_class = rules_of(shown->game)->detail_class || class_meaning == MEANS_TRIGGER;
    return format_holds(shown, HOLDS_PLANES) && by_class ? class_meaning : 0;
}

/* Fills `faces`, and sets `returns` if they give the brush's own again. */
static bool try_faces(back_translation *t, const mapconv_brush *brush, intent meant, bool *returns)
{
    surface_request out = request_for(
        brush, (intent){meant.meaning, class_meaning_shown(t, meant.class_meaning)}, BASE_RULES);
    surface_request in = request_for(brush, meant, BASE_RULES);
    *returns = true;
    if (!array_resize(&t->faces, brush->face_count))
        return false;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        mapconv_face *face = &t->faces.items[i];
        *face = brush->faces[i];
        if (!is_as_shown(t, face->surface))
            continue;
        if (!translate_face(t, face, t->home, in, meant.meaning))
            return false;
        mapconv_face back = *face;
        if (!translate_face(t, &back, t->map->format, out, meant.meaning) ||
            !share_contents(t, brush, face))
            return false;
        *returns = back.surface == brush->faces[i].surface;
    }
    return true;
}

static bool translate_brush_back(back_translation *t, const mapconv_entity *entity,
                                 unsigned class_meaning, mapconv_brush *brush)
{
    intent meant = {brush_meaning_by(brush, class_meaning, BASE_RULES), class_meaning};
    bool returns;
    if (!try_faces(t, brush, meant, &returns))
        return false;
    mapconv_brush at_home = {.faces = t->faces.items, .face_count = brush->face_count};
    if (format_holds(t->home, HOLDS_POLYGONS)) {
        at_home.block =
            brush->block ? brush->block : keep_block_shown(t->map, entity, meant.meaning);
        if (!at_home.block)
            return false;
    }
    if (!returns || brush_meaning_by(&at_home, class_meaning, BASE_RULES) != meant.meaning)
        return true;
    for (size_t i = 0; i < brush->face_count; i++)
        face_set_surface(&brush->faces[i], at_home.faces[i].surface);
    if (at_home.block ||
        (brush->block &&
         block_is_shown(brush->block, entity, meaning_of_faces(brush, class_meaning, BASE_RULES))))
        brush->block = at_home.block;
    return true;
}

bool translate_back(mapconv_map *map, const mapconv_format *home)
{
    back_translation t = {.map = map, .home = home};
    bool ok = true;
    if (home->game == map->format->game && home->surface_numbers == map->format->surface_numbers)
        return true;
    for (size_t i = 0; ok && i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        ok = translate_entity_back(&t, entity);
        unsigned class_meaning = entity_meaning(entity);
        for (size_t b = 0; ok && entity->game == home->game && b < entity->brush_count; b++)
            ok = translate_brush_back(&t, entity, class_meaning, &entity->brushes[b]);
    }
    free(t.faces.items);
    return ok;
}

/* Other games would each treat the new name in their own way, so a name is always carried. */
static bool is_renamed(const mapconv_surface *from, const mapconv_surface *to)
{
    return !text_equal(from->texture, to->texture) &&
           !text_is(to->texture, rules_of(to->game)->no_texture);
}

bool faces_would_return(const conversion *c, const mapconv_brush *brush, const mapconv_face *old,
                        unsigned meaning, unsigned class_meaning, bool *returns)
{
    *returns = brush_meaning_by(brush, class_meaning, BASE_RULES) == meaning;
    surface_request how = request_for(brush, (intent){meaning, class_meaning}, BASE_RULES);
    /* Flags that stand for a name must be known as such, in case the name is edited. */
    bool flags_are_new =
        rules_of(c->target->game)->speech != SPEAKS_BY_NAME && c->home->game != c->target->game;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        if (brush->faces[i].surface == old[i].surface)
            continue;
        how.game = old[i].surface->game;
        how.most_numbers =
            how.game == c->home->game ? c->home->surface_numbers : rules_of(how.game)->most_numbers;
        how.face = face_meaning_by(&brush->faces[i], meaning, BASE_RULES);
        const mapconv_surface *back = translate_surface(c->map, brush->faces[i].surface, how);
        if (!back)
            return false;
        *returns = back == old[i].surface && !(flags_are_new && speaks_by_its_name(back)) &&
                   !is_renamed(back, brush->faces[i].surface) && !has_later_meaning(back) &&
                   !has_later_meaning(brush->faces[i].surface);
    }
    return true;
}
