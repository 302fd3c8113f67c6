/* Listing the brushes and faces that differ. */
#include "games/meaning.h"
#include "inspect/differ.h"
#include "model/entity.h"
#include "model/places.h"

/* Of a shift, in units; of a slide, as a part of it. */
static const double shown_precision = 1e-3;

static slice noun_for(const solid *s)
{
    if (s->brush->patch)
        return text_of("patch");
    return text_of(s->brush->block ? "block" : "brush");
}

static mapconv_place solid_place(const diff_builder *d, int list, const solid *s)
{
    return place_at(brush_place(d->matcher->levels[list].map, s->entity, s->brush), s->centre);
}

static mapconv_place appearance_place(const diff_builder *d, int list, appearance l)
{
    if (!l.side->face)
        return solid_place(d, list, l.solid);
    return place_at(
        face_place(d->matcher->levels[list].map, l.solid->entity, l.solid->brush, l.side->face),
        middle_of(l.side->outline.points, l.side->outline.count));
}

static slice flags_in_words(diff_builder *d, appearance_change change, appearance view)
{
    output words = {0};
    put_appearance_flags(&words, change, view);
    slice kept = arena_text(&d->list.arena, output_text(&words));
    d->list.failed |= !output_close(&words) || !kept.bytes;
    return kept;
}

static void list_appearance(diff_builder *d, const appearance views[2], vec3 shift)
{
    appearance_change found = compare_appearances(&d->matcher->appearances, views, shift);
    slice name = side_texture(views[SECOND].solid, views[SECOND].side);
    const mapconv_change about = {.places = {appearance_place(d, FIRST, views[FIRST]),
                                             appearance_place(d, SECOND, views[SECOND])},
                                  .subject = name};
    if (found.texture) {
        mapconv_change change = about;
        change.kind = MAPCONV_TEXTURE_CHANGED;
        change.values[FIRST] = side_texture(views[FIRST].solid, views[FIRST].side);
        change.values[SECOND] = name;
        change_add(&d->list, change);
    }
    if (found.texels > 0) {
        mapconv_change change = about;
        change.kind = MAPCONV_TEXTURE_SLID;
        change.estimated = found.estimated;
        change.texels = number_tidy(found.texels, found.texels * shown_precision);
        change_add(&d->list, change);
    }
    if (found.flags) {
        mapconv_change change = about;
        change.kind = MAPCONV_FLAGS_CHANGED;
        for (int list = FIRST; list <= SECOND; list++)
            change.values[list] = flags_in_words(d, found, views[list]);
        change_add(&d->list, change);
    }
}

static mapconv_change change_between(const diff_builder *d, const solid *a, const solid *b,
                                     mapconv_change_kind kind)
{
    return (mapconv_change){.kind = kind,
                            .places = {solid_place(d, FIRST, a), solid_place(d, SECOND, b)},
                            .subject = noun_for(b)};
}

static void list_turning(diff_builder *d, const solid *a, const solid *b)
{
    if (a->turned != b->turned)
        change_add(
            &d->list,
            change_between(d, a, b, b->turned ? MAPCONV_BRUSH_INVERTED : MAPCONV_BRUSH_RIGHTED));
}

static void list_edits(diff_builder *d, size_t first, size_t second)
{
    overlay o;
    bool fits = overlay_solids(d->matcher, first, second, &o);
    mapconv_change change = change_between(d, o.solids[FIRST], o.solids[SECOND],
                                           fits ? MAPCONV_BRUSH_MOVED : MAPCONV_BRUSH_RESHAPED);
    if (!fits) {
        o.shift = (vec3){0};
        overlay_planes(&o);
    }
    change.shift = vec3_tidy(o.shift, shown_precision);
    if (!fits || !vec3_equal(o.shift, (vec3){0}))
        change_add(&d->list, change);
    for (size_t i = 0; i < o.solids[FIRST]->side_count; i++) {
        appearance views[2];
        if (paired_appearances(&o, i, views))
            list_appearance(d, views, o.shift);
    }
}

static void list_regrouping(diff_builder *d, const solid *a, const solid *b)
{
    size_t partner =
        partner_of(&d->matcher->entities, FIRST, owner_of(&d->matcher->levels[FIRST], a));
    if (partner == owner_of(&d->matcher->levels[SECOND], b) ||
        (!d->matcher->appearances.same_rules && entity_is_scenery(a->entity) &&
         entity_stands_still(b->entity)))
        return;
    mapconv_change change = change_between(d, a, b, MAPCONV_BRUSH_REGROUPED);
    change.values[FIRST] = entity_class(a->entity);
    change.values[SECOND] = entity_class(b->entity);
    change_add(&d->list, change);
}

static void list_unpaired(diff_builder *d, int list, const solid *s)
{
    if (entity_is_listed(d->matcher, list, owner_of(&d->matcher->levels[list], s)))
        return;
    mapconv_change change = {.kind = list == FIRST ? MAPCONV_BRUSH_REMOVED : MAPCONV_BRUSH_ADDED,
                             .subject = noun_for(s)};
    change.places[list] = solid_place(d, list, s);
    change_add(&d->list, change);
}

void list_solid_changes(diff_builder *d)
{
    for (size_t i = 0; i < d->matcher->levels[FIRST].solids.count; i++) {
        size_t partner = partner_of(&d->matcher->solids, FIRST, i);
        if (partner == SINGLE) {
            list_unpaired(d, FIRST, solid_at(d->matcher, FIRST, i));
            continue;
        }
        list_regrouping(d, solid_at(d->matcher, FIRST, i), solid_at(d->matcher, SECOND, partner));
        list_turning(d, solid_at(d->matcher, FIRST, i), solid_at(d->matcher, SECOND, partner));
        if (!d->matcher->untouched[i])
            list_edits(d, i, partner);
    }
    for (size_t i = 0; i < d->matcher->levels[SECOND].solids.count; i++)
        if (partner_of(&d->matcher->solids, SECOND, i) == SINGLE)
            list_unpaired(d, SECOND, solid_at(d->matcher, SECOND, i));
}
