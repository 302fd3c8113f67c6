#include "formats/hammer/document.h"

#include "formats/hammer/layers.h"
#include "games/game.h"

void file_under(document *d, filing *f, uint32_t visgroup, mapconv_place place)
{
    if (f->visgroup && visgroup && visgroup != f->visgroup)
        lose_in_reading(d->map, &other_visgroups, place, 0);
    f->visgroup = f->visgroup ? f->visgroup : visgroup;
}

bool add_key(document *d, slice key, slice value)
{
    mapconv_pair pair = {keep_as_value(d->map, key), keep_as_value(d->map, value)};
    return pair.key.bytes && pair.value.bytes && array_push(&d->pairs, pair);
}

bool add_numbers_key(document *d, const char *key, const double *numbers, size_t count)
{
    output value = {0};
    put_numbers(&value, numbers, count);
    bool ok = add_key(d, text_of(key), output_text(&value));
    return output_close(&value) && ok;
}

static const mapconv_surface *surface_of(document *d, mapconv_surface wanted)
{
    if (!wanted.texture.length)
        wanted.texture = text_of(rules_of(wanted.game)->no_texture);
    /* Most faces are like the one before. */
    const mapconv_surface *latest =
        d->faces.count ? d->faces.items[d->faces.count - 1].surface : NULL;
    if (latest && text_equal(latest->texture, wanted.texture) && same_numbers(latest, &wanted))
        return latest;
    if (text_has_any(wanted.texture, "\"\r\n") ||
        memchr(wanted.texture.bytes, 0, wanted.texture.length))
        wanted.texture = keep_as_value(d->map, wanted.texture);
    return wanted.texture.bytes ? map_surface(d->map, &wanted) : NULL;
}

bool add_solid_side(document *d, mapconv_face face, const mapconv_surface *surface,
                    const draft *projection)
{
    if (d->faces.count == MAPCONV_MAX_BRUSH_FACES)
        return report_fail(d->report, place_of(&face.source), "too-large",
                           "a solid is over the limit of %d faces", MAPCONV_MAX_BRUSH_FACES);
    face.surface = surface_of(d, *surface);
    face.projection = projection->projection;
    face.projection.axes = map_keep_axes(d->map, projection->axes);
    return face.surface && face.projection.axes && array_push(&d->faces, face);
}

bool end_solid(document *d, mapconv_brush brush, filing f, bool is_of_world)
{
    bool ok = map_keep(d->map, &d->faces, brush.faces, brush.face_count);
    d->faces.count = 0;
    if (is_of_world)
        return ok && array_push(&d->world_brushes, brush) && array_push(&d->brush_filings, f);
    d->solids_visgroup = d->solids_visgroup ? d->solids_visgroup : f.visgroup;
    return ok && array_push(&d->brushes, brush);
}

static bool take_keys(document *d, mapconv_entity *entity)
{
    entity->game = d->map->format->game;
    bool ok = map_keep(d->map, &d->pairs, entity->pairs, entity->pair_count);
    d->pairs.count = 0;
    return ok;
}

bool end_entity(document *d, mapconv_entity entity, filing f, size_t first)
{
    brush_list own = {d->brushes.items ? d->brushes.items + first : NULL, d->brushes.count - first};
    f.visgroup = f.visgroup ? f.visgroup : d->solids_visgroup;
    d->solids_visgroup = 0;
    d->brushes.count = first;
    return take_keys(d, &entity) && map_keep(d->map, &own, entity.brushes, entity.brush_count) &&
           array_push(&d->entities, entity) && array_push(&d->entity_filings, f);
}

/* Should there be a second, its solids have joined the first's, and its keys go. */
bool end_world(document *d, mapconv_entity world)
{
    bool ok = take_keys(d, &world);
    d->world = d->world.pairs ? d->world : world;
    return ok;
}

bool document_finish(document *d, bool ok)
{
    mapconv_map *map = d->map;
    ok = ok && (d->world.pairs || entity_create(map, &d->world, "worldspawn", map->format->game)) &&
         make_layers(d);
    void *lists[] = {d->groups.items,        d->visgroups.items,      d->entities.items,
                     d->world_brushes.items, d->entity_filings.items, d->brush_filings.items,
                     d->pairs.items,         d->brushes.items,        d->faces.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    return ok;
}
