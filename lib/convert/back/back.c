/* What has been added or edited on the way may say more than the home format can. So each thing is
 * translated home and out again, and stays as it is unless that gives what the file shows.
 *
 * The second half of the file runs the same translations for the fitters, which ask what would
 * return. */
#include "convert/back/back.h"

#include "convert/back/base_entity.h"
#include "convert/back/base_surface.h"
#include "games/base/base_meaning.h"
#include "games/blocks.h"

typedef struct back_translation {
    mapconv_map *map;
    const mapconv_format *home;
    face_list faces; /* of the brush at hand, as they would be at home */
} back_translation;

bool drop_added_pivot(mapconv_map *map, mapconv_entity *shown, mapconv_game home)
{
    return !rules_of(shown->game)->quirks.entities.get_origins ||
           rules_of(home)->quirks.entities.subtract_origin || entity_remove(map, shown, "origin");
}

static bool translate_entity_back(back_translation *t, mapconv_entity *entity)
{
    if (entity->game != t->map->format->game)
        return true;
    if (entity->brush_count && !drop_added_pivot(t->map, entity, t->home->game))
        return false;
    if (entity->open.changed & IS_ADDED)
        return true; /* today's rules translate its class and keys, in a later step */
    mapconv_entity at_home = *entity;
    if (!translate_entity_by_base_rules(t->map, &at_home, t->home->game))
        return false;
    mapconv_entity back = at_home;
    if (!translate_entity_by_base_rules(t->map, &back, entity->game))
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

/* The part of a request that all the faces of the brush share. */
static surface_request request_for(const mapconv_brush *brush, unsigned meaning,
                                   unsigned class_meaning)
{
    surface_request how = {.unseen = class_meaning == MEANS_TRIGGER && meaning == MEANS_TRIGGER};
    how.brush = meaning & ~class_meaning & (MEANS_DETAIL | MEANS_TRIGGER);
    for (size_t i = 0; meaning & MEANS_HINT && i < brush->face_count; i++)
        how.brush |= base_face_meaning(&brush->faces[i], meaning) & MEANS_HINT;
    return how;
}

/* Gives a face the surface that it would have in that format. */
static bool translate_face(back_translation *t, mapconv_face *face, const mapconv_format *format,
                           surface_request how, unsigned meaning)
{
    how.face = base_face_meaning(face, meaning);
    face->surface = base_surface(t->map, face->surface, request_in(format, how));
    return face->surface != NULL;
}

/* Contents belong to the whole brush, so a face that has lost its note takes them from one that has
 * not, unless it has been made into something else. */
static bool share_contents(back_translation *t, const mapconv_brush *brush, mapconv_face *face)
{
    if (rules_of(t->home->game)->contents_source != CONTENTS_FROM_FLAGS ||
        surface_bits(face->surface, NUMBER_CONTENTS))
        return true;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *noted = brush->faces[i].surface;
        bool was_left_out = brush->faces[i].source.changed &
                            FROM_A_NOTE; /* such a face has a note whatever it means */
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

/* The part of an entity's meaning that its class can say in the shown format. */
static unsigned class_meaning_shown(const mapconv_format *shown, unsigned class_meaning)
{
    bool by_class = rules_of(shown->game)->detail_class || class_meaning == MEANS_TRIGGER;
    return format_holds(shown, HOLDS_PLANES) && by_class ? class_meaning : 0;
}

/* Fills `faces` with the brush's faces as they would be at home. Sets `returns` if translating
 * those out again gives the brush's own. */
static bool try_faces(back_translation *t, const mapconv_brush *brush, unsigned meaning,
                      unsigned class_meaning, bool *returns)
{
    surface_request out =
        request_for(brush, meaning, class_meaning_shown(t->map->format, class_meaning));
    surface_request in = request_for(brush, meaning, class_meaning);
    *returns = true;
    if (!array_resize(&t->faces, brush->face_count))
        return false;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        mapconv_face *face = &t->faces.items[i];
        *face = brush->faces[i];
        if (!is_as_shown(t, face->surface))
            continue;
        if (!translate_face(t, face, t->home, in, meaning))
            return false;
        mapconv_face back = *face;
        if (!translate_face(t, &back, t->map->format, out, meaning) ||
            !share_contents(t, brush, face))
            return false;
        *returns = back.surface == brush->faces[i].surface;
    }
    return true;
}

static bool has_retextured_face(const mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++)
        if (brush->faces[i].source.changed & RETEXTURED)
            return true;
    return false;
}

/* Where names say what a brush is, making its faces agree would undo the user's new texture, or
 * change the others. */
static bool translate_each_face_back(back_translation *t, mapconv_brush *brush,
                                     unsigned class_meaning)
{
    if (rules_of(t->home->game)->contents_source != CONTENTS_FROM_NAME ||
        rules_of(t->map->format->game)->contents_source != CONTENTS_FROM_NAME ||
        !has_retextured_face(brush))
        return true;
    for (size_t i = 0; i < brush->face_count; i++) {
        mapconv_face face = brush->faces[i];
        const mapconv_brush alone = {&face, 1};
        unsigned meaning = base_brush_meaning(&alone, class_meaning);
        if (is_as_shown(t, face.surface) &&
            !translate_face(t, &face, t->home, request_for(&alone, meaning, class_meaning),
                            meaning))
            return false;
        face_set_surface(&brush->faces[i], face.surface);
    }
    return true;
}

static bool translate_brush_back(back_translation *t, const mapconv_entity *entity,
                                 unsigned class_meaning, mapconv_brush *brush)
{
    unsigned meaning = base_brush_meaning(brush, class_meaning);
    bool returns;
    if (!try_faces(t, brush, meaning, class_meaning, &returns))
        return false;
    mapconv_brush at_home = {.faces = t->faces.items, .face_count = brush->face_count};
    if (format_holds(t->home, HOLDS_POLYGONS)) {
        at_home.block = brush->block ? brush->block : keep_block_shown(t->map, entity, meaning);
        if (!at_home.block)
            return false;
    }
    if (!returns || base_brush_meaning(&at_home, class_meaning) != meaning)
        return translate_each_face_back(t, brush, class_meaning);
    for (size_t i = 0; i < brush->face_count; i++)
        face_set_surface(&brush->faces[i], at_home.faces[i].surface);
    if (at_home.block ||
        (brush->block &&
         block_is_shown(brush->block, entity, base_meaning_of_faces(brush, class_meaning))))
        brush->block = at_home.block;
    return true;
}

bool translate_back(const conversion *c)
{
    mapconv_map *map = c->map;
    const mapconv_format *home = c->home;
    back_translation t = {.map = map, .home = home};
    bool ok = true;
    bool is_at_home =
        home->game == map->format->game && home->surface_numbers == map->format->surface_numbers;
    for (size_t i = 0; ok && !is_at_home && i < map->entity_count; i++) {
        mapconv_entity *entity = &map->entities[i];
        ok = translate_entity_back(&t, entity);
        unsigned class_meaning = base_entity_meaning(entity);
        bool goes_home = entity->game == home->game || entity->open.changed & IS_ADDED;
        for (size_t b = 0; ok && goes_home && b < entity->brush_count; b++)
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

/* A face that a later row matches is always carried, so that such rows are free to change. */
static bool needs_note(const conversion *c, const mapconv_surface *old, const mapconv_surface *new)
{
    /* Flags that stand for a name must be known as such, in case the name is edited. */
    bool flags_are_new =
        rules_of(new->game)->contents_source != CONTENTS_FROM_NAME && c->home->game != new->game;
    return (flags_are_new && has_special_name(old)) || is_renamed(old, new) ||
           has_later_meaning(old) || has_later_meaning(new);
}

way_back way_back_of_entity(const conversion *c, const mapconv_entity *old,
                            const mapconv_entity *shown)
{
    return (way_back){c, base_entity_meaning(old), base_entity_meaning(shown)};
}

way_back way_back_of_brush(way_back of_entity, const mapconv_brush *old, const char *class)
{
    way_back w = of_entity;
    w.brush_at_home = base_brush_meaning(old, w.class_at_home);
    if (class) {
        mapconv_pair pair = {text_of("classname"), text_of(class)};
        w.class_shown =
            base_entity_meaning(&(mapconv_entity){&pair, 1, .game = w.conversion->target->game});
    }
    return w;
}

unsigned said_by_shown_class(const way_back *w)
{
    return class_says(w->class_shown);
}

bool block_would_return(const way_back *w, const mapconv_entity *entity, const mapconv_brush *brush)
{
    return block_is_shown(brush->block, entity, base_meaning_of_faces(brush, w->class_shown));
}

bool block_flags_would_return(const way_back *w, const mapconv_brush *brush)
{
    return block_shown(NULL, base_meaning_of_faces(brush, w->class_shown)).flags ==
           brush->block->flags;
}

bool block_would_be_dropped(const way_back *w, const mapconv_entity *keyed,
                            const mapconv_block *block)
{
    return block_shown(keyed, w->brush_at_home).flags == block->flags;
}

/* A brush that is shown without its block gets one again only if its home has blocks. */
static unsigned meaning_on_return(const way_back *w, const mapconv_brush *brush)
{
    const conversion *c = w->conversion;
    bool has_block = brush->block && (format_holds(c->target, HOLDS_RECORDS) ||
                                      format_holds(c->home, HOLDS_POLYGONS));
    return has_block ? base_brush_meaning(brush, w->class_at_home)
                     : base_meaning_of_faces(brush, w->class_at_home);
}

bool faces_would_return(const way_back *w, const mapconv_brush *brush, const mapconv_face *old,
                        bool *returns)
{
    const conversion *c = w->conversion;
    unsigned meaning = w->brush_at_home;
    unsigned class_meaning = w->class_at_home;
    *returns = meaning_on_return(w, brush) == meaning;
    surface_request in = request_for(brush, meaning, class_meaning);
    surface_request out =
        request_for(brush, meaning, class_meaning_shown(c->target, class_meaning));
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        const mapconv_surface *was = old[i].surface;
        const mapconv_surface *is = brush->faces[i].surface;
        if (is == was)
            continue;
        in.game = was->game;
        in.most_numbers =
            in.game == c->home->game ? c->home->surface_numbers : rules_of(in.game)->most_numbers;
        in.face = base_face_meaning(&brush->faces[i], meaning);
        out.face = base_face_meaning(&old[i], meaning);
        const mapconv_surface *back = base_surface(c->map, is, in);
        const mapconv_surface *again = base_surface(c->map, was, request_in(c->target, out));
        if (!back || !again)
            return false;
        *returns = back == was && again == is && !needs_note(c, was, is);
    }
    return true;
}

bool entity_would_return(mapconv_map *map, const mapconv_entity *entity, const mapconv_entity *old,
                         bool *returns)
{
    mapconv_entity back = *entity;
    mapconv_entity again = *old;
    if (!translate_entity_by_base_rules(map, &back, old->game) ||
        !translate_entity_by_base_rules(map, &again, entity->game))
        return false;
    *returns = same_pairs(&back, old) && same_pairs(&again, entity) &&
               text_equal(entity_class(entity), entity_class(old));
    return true;
}
