/* Converting to and from brush primitives. They count in repeats of a texture, and every other form
 * counts in texels, so each texture's size is needed. */
#include "convert/fit/steps.h"
#include "convert/notes/carry.h"
#include "convert/textures/recall.h"

typedef bool face_step(mapconv_map *map, const texture *t, mapconv_face *face);

/* Calls `step` for each face that must be converted. Without a step, it only adds those faces'
 * textures to the set. */
static bool each_face(const conversion *c, texture_set *textures, face_step *step)
{
    bool wanted = c->target->form == MAPCONV_PRIMITIVES;
    for (size_t e = 0; e < c->map->entity_count; e++) {
        const mapconv_entity *entity = &c->map->entities[e];
        for (size_t b = 0; b < entity->brush_count; b++) {
            const mapconv_brush *brush = &entity->brushes[b];
            for (size_t i = 0; i < brush->face_count; i++) {
                mapconv_face *face = &brush->faces[i];
                if ((face->projection.form == MAPCONV_PRIMITIVES) == wanted)
                    continue;
                const texture *t = textures_add(textures, face->surface->texture,
                                                face_place(c->map, entity, brush, face));
                if (!t || (step && !step(c->map, t, face)))
                    return false;
            }
        }
    }
    return true;
}

static bool find_sizes(const conversion *c, texture_set *textures)
{
    if (!find_texture_sizes(c, textures, true))
        return false;
    if (size_is_given(c->options->texture_size))
        return true;
    output names = {0};
    const texture *first = put_texture_names(&names, textures, texture_is_missing);
    if (first)
        report_fail(c->report, first->place, "texture-size",
                    "brush primitives cannot be converted without the size of each texture; "
                    "say where they are with --textures, or give --texture-size: %s",
                    names.bytes);
    return output_close(&names) && !first;
}

static bool convert_face(mapconv_map *map, const texture *t, mapconv_face *face)
{
    mapconv_mapping mapping = mapconv_face_mapping(face);
    owned_projection d;
    if (face->projection.form == MAPCONV_PRIMITIVES) {
        mapping = mapping_scaled(mapping, t->width, t->height);
        d = vectors_of(&mapping);
    } else {
        mapping = mapping_scaled(mapping, 1.0 / t->width, 1.0 / t->height);
        d = primitives_of(&mapping, face->points);
    }
    return face_set_projection(map, face, &d);
}

/* The plan gets each size that is used, for the notes. */
static bool convert_faces(const conversion *c)
{
    texture_set used = {0};
    bool ok = each_face(c, &used, NULL) &&
              (!used.list.count || (find_sizes(c, &used) && each_face(c, &used, convert_face)));
    for (const texture *t = used.list.items; ok && t < END_OF(used.list.items, used.list.count);
         t++)
        ok = keep_texture_size(c->textures, t->name, (dimensions){{t->width, t->height}});
    textures_free(&used);
    return ok;
}

/* Whether the notes must keep the sizes. A port's pictures may have other sizes, so a map that
 * could become primitives at home keeps its own. */
static bool needs_sizes_again(const conversion *c)
{
    return (c->home->form == MAPCONV_PRIMITIVES) != (c->target->form == MAPCONV_PRIMITIVES) ||
           (c->textures->mode != TEXTURES_STAY &&
            rules_of(c->home->game)->textures.ports_note_sizes);
}

bool fit_primitives(const conversion *c)
{
    texture_set *sizes = &c->textures->sizes;
    bool may_have_any = c->source->form == MAPCONV_PRIMITIVES ||
                        c->target->form == MAPCONV_PRIMITIVES || c->map->store->mixed ||
                        c->map->store->has_notes;
    if (may_have_any && !convert_faces(c))
        return false;
    for (size_t i = 0; needs_sizes_again(c) && i < sizes->list.count; i++) {
        const texture *t = &sizes->list.items[i];
        carry_size(c->notes, t->name, t->width, t->height);
    }
    return true;
}
