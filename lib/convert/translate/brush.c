#include "convert/translate/translate.h"
#include "formats/table.h"
#include "games/meaning.h"

bool brush_is_foreign(const fitter *f, const mapconv_brush *brush)
{
    size_t most = f->target->surface_numbers;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *surface = brush->faces[i].surface;
        if (surface->game != f->target->game || surface->number_count > most ||
            (most == 1 && !surface->number_count))
            return true;
    }
    return false;
}

surface_request request_for(const mapconv_brush *brush, intent wanted)
{
    surface_request how = {.unseen = wanted.class_meaning == MEANS_TRIGGER &&
                                     wanted.meaning == MEANS_TRIGGER};
    how.gains = wanted.unsaid & (MEANS_DETAIL | MEANS_PASSABLE);
    how.brush = wanted.meaning & ~wanted.class_meaning & (MEANS_DETAIL | MEANS_TRIGGER);
    for (size_t i = 0; wanted.meaning & MEANS_HINT && i < brush->face_count; i++)
        how.brush |= face_meaning(&brush->faces[i], wanted.meaning) & MEANS_HINT;
    return how;
}

static bool keeps_its_flags(const mapconv_surface *from, const mapconv_surface *to)
{
    return rules_of(from->game)->flags == rules_of(to->game)->flags && same_numbers(from, to) &&
           text_equal(from->material, to->material);
}

static bool translate_face(fitter *f, mapconv_face *face, surface_request how, unsigned meaning)
{
    const mapconv_surface *from = face->surface;
    how.face = face_meaning(face, meaning);
    const mapconv_surface *to = translate_for(f->map, from, how, f->target);
    const mapconv_surface *shown = f->map->store->has_notes && from->game != f->target->game
                                       ? translate_for(f->map, from, how, f->source)
                                       : from;
    if (!to || !shown)
        return false;
    face_set_surface(face, to);
    bool lost = known(shown)->meaning & MEANS_MORE && !keeps_its_flags(shown, to);
    if (lost ||
        (how.face == MEANS_WARP && known(shown)->meaning & ~known(to)->meaning & MEANS_WARP))
        count_loss(&f->losses, LOSS_FLAGS, place_at_hand(f, face), 0, NULL);
    if (known(from)->counted_as == to)
        return true;
    known(from)->counted_as = to;
    f->trimmed |= from->game == to->game && from != to;
    f->translated |= !same_numbers(from, to) || !text_equal(from->texture, to->texture) ||
                     known(from)->meaning != known(to)->meaning;
    return shown->game == to->game || count_name(&f->losses, place_at_hand(f, face), shown->texture,
                                                 to->texture, meaning_is_drawn(how.face));
}

/* DETAIL matters only on the solid part of the world, and faces that are not drawn do for
 * INVISIBLE. */
static unsigned what_shows(const fitter *f, unsigned meaning)
{
    bool solid_world = !(meaning & ~(unsigned)MEANS_DETAIL) && entity_is_scenery(f->entity);
    return meaning & ~(unsigned)(MEANS_INVISIBLE | (solid_world ? 0 : MEANS_DETAIL));
}

bool translate_faces(fitter *f, mapconv_brush *brush, intent wanted)
{
    surface_request how = request_for(brush, wanted);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!translate_face(f, &brush->faces[i], how, wanted.meaning))
            return false;
    if (wanted.meaning && f->target->kind == MAPCONV_BRUSHES &&
        f->target->game != f->source->game) {
        mapconv_brush shown = {.faces = brush->faces, .face_count = brush->face_count};
        if (what_shows(f, brush_meaning(&shown, wanted.class_meaning)) !=
            what_shows(f, wanted.meaning))
            count_loss(&f->losses, LOSS_CONTENTS, place_at_hand(f, NULL), 0, NULL);
    }
    return true;
}

static size_t most_numbers_back_in(const fitter *f, mapconv_game game)
{
    if (game == f->home->game)
        return f->home->surface_numbers;
    return game == MAPCONV_GAMESTUDIO ? MAPCONV_MAX_SURFACE_NUMBERS
                                      : dialect_of(game, MAPCONV_STANDARD)->surface_numbers;
}

/* Other games would each spell the new name in their own way, so a name is always carried. */
static bool is_renamed(const mapconv_surface *from, const mapconv_surface *to)
{
    return !text_equal(from->texture, to->texture) &&
           !text_is(to->texture, rules_of(to->game)->no_texture);
}

bool faces_would_return(fitter *f, const mapconv_brush *brush, const mapconv_face *old, intent was,
                        bool *returns)
{
    *returns = brush_meaning(brush, was.class_meaning) == was.meaning;
    surface_request how = request_for(brush, was);
    /* Flags that stand for a name must be known as such, in case the name is edited. */
    bool flags_are_new =
        rules_of(f->target->game)->speech != SPEAKS_BY_NAME && f->home->game != f->target->game;
    for (size_t i = 0; *returns && i < brush->face_count; i++) {
        if (brush->faces[i].surface == old[i].surface)
            continue;
        how.game = old[i].surface->game;
        how.most_numbers = most_numbers_back_in(f, how.game);
        how.face = face_meaning(&brush->faces[i], was.meaning);
        const mapconv_surface *back = translate_surface(f->map, brush->faces[i].surface, how);
        if (!back)
            return false;
        *returns = back == old[i].surface && !(flags_are_new && speaks_by_its_name(back)) &&
                   !is_renamed(back, brush->faces[i].surface);
    }
    return true;
}

mapconv_block block_shown(const mapconv_entity *entity, const mapconv_brush *brush,
                          unsigned class_meaning)
{
    mapconv_brush plain = {.faces = brush->faces, .face_count = brush->face_count};
    unsigned meaning = brush_meaning(&plain, class_meaning);
    mapconv_block block = {block_flags_of(meaning), {0}};
    if (entity) {
        number_parse_binary(text_trimmed(mapconv_value(entity, KEY_BLOCK_FLAGS)), &block.flags);
        block.material = mapconv_value(entity, KEY_BLOCK_MATERIAL);
    }
    /* No key makes a wall of a tool brush. A liquid's flags stand, since WED has solid ones too. */
    block.flags |= block_flags_of(meaning & (MEANS_CLIP | MEANS_HINT | MEANS_ORIGIN));
    return block;
}

const mapconv_block *keep_block_shown(mapconv_map *map, const mapconv_entity *entity,
                                      const mapconv_brush *brush, unsigned class_meaning)
{
    static const mapconv_block usual = {0};
    mapconv_block block = block_shown(entity, brush, class_meaning);
    if (!block.flags && !block.material.length)
        return &usual;
    output word = {0};
    put_value_as_word(&word, block.material);
    bool none = text_is(output_text(&word), "ndef");
    block.material = arena_text(map_arena(map), none ? text_of("") : output_text(&word));
    if (!output_close(&word) || !block.material.bytes)
        return NULL;
    return arena_copy(map_arena(map), &block, 1, sizeof block);
}

bool block_is_shown(const mapconv_block *block, const mapconv_entity *entity,
                    const mapconv_brush *brush, unsigned class_meaning)
{
    mapconv_block shown = block_shown(entity, brush, class_meaning);
    return shown.flags == block->flags && text_equal(shown.material, block->material);
}
