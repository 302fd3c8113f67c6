#include "convert/translate/brush.h"

#include "games/meaning.h"

bool brush_is_foreign(const mapconv_brush *brush, const mapconv_format *target)
{
    size_t most = target->surface_numbers;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *surface = brush->faces[i].surface;
        if (surface->game != target->game || surface->number_count > most ||
            (most == 1 && !surface->number_count))
            return true;
    }
    return false;
}

surface_request request_for(const mapconv_brush *brush, intent wanted, rule_set rules)
{
    surface_request how = {.rules = rules,
                           .unseen = wanted.class_meaning == MEANS_TRIGGER &&
                                     wanted.meaning == MEANS_TRIGGER};
    how.gains = wanted.unsaid & (MEANS_DETAIL | MEANS_PASSABLE);
    how.brush = wanted.meaning & ~wanted.class_meaning & (MEANS_DETAIL | MEANS_TRIGGER);
    for (size_t i = 0; wanted.meaning & MEANS_HINT && i < brush->face_count; i++)
        how.brush |= face_meaning_by(&brush->faces[i], wanted.meaning, rules) & MEANS_HINT;
    return how;
}

static bool keeps_its_flags(const mapconv_surface *from, const mapconv_surface *to)
{
    return rules_of(from->game)->flags == rules_of(to->game)->flags && same_numbers(from, to) &&
           text_equal(from->material, to->material);
}

static bool translate_face(losses *l, mapconv_face *face, surface_request how, unsigned meaning)
{
    const conversion *c = l->conversion;
    const mapconv_surface *from = face->surface;
    how.face = face_meaning(face, meaning);
    const mapconv_surface *to = translate_for(c->map, from, how, c->target);
    const mapconv_surface *shown = c->map->store->has_notes && from->game != c->target->game
                                       ? translate_for(c->map, from, how, c->source)
                                       : from;
    if (!to || !shown)
        return false;
    face_set_surface(face, to);
    bool lost = surface_meaning(shown) & MEANS_MORE && !keeps_its_flags(shown, to);
    if (lost ||
        (how.face == MEANS_WARP && surface_meaning(shown) & ~surface_meaning(to) & MEANS_WARP))
        count_loss(l, LOSS_FLAGS, place_at_hand(l, face), 0, NULL);
    if (known(from)->counted_as == to)
        return true;
    known(from)->counted_as = to;
    l->trimmed |= from->game == to->game && from != to;
    l->translated |= !same_numbers(from, to) || !text_equal(from->texture, to->texture) ||
                     surface_meaning(from) != surface_meaning(to);
    return shown->game == to->game || count_name(l, place_at_hand(l, face), shown->texture,
                                                 to->texture, meaning_is_drawn(how.face));
}

/* DETAIL matters only on the solid part of the world, and faces that are not drawn do for
 * INVISIBLE. */
static unsigned what_shows(const mapconv_entity *entity, unsigned meaning)
{
    bool solid_world = !(meaning & ~(unsigned)MEANS_DETAIL) && entity_is_scenery(entity);
    return meaning & ~(unsigned)(MEANS_INVISIBLE | (solid_world ? 0 : MEANS_DETAIL));
}

bool translate_faces(losses *l, mapconv_brush *brush, intent wanted)
{
    surface_request how = request_for(brush, wanted, ALL_RULES);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!translate_face(l, &brush->faces[i], how, wanted.meaning))
            return false;
    const conversion *c = l->conversion;
    if (wanted.meaning && format_holds(c->target, HOLDS_PLANES) &&
        c->target->game != c->source->game &&
        what_shows(l->entity, meaning_of_faces(brush, wanted.class_meaning, ALL_RULES)) !=
            what_shows(l->entity, wanted.meaning))
        count_brush(l, LOSS_CONTENTS);
    return true;
}
