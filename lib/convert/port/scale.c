/* A face counts in texels, so it follows its picture to a new size, and back. */
#include "convert/port/port.h"
#include "games/surface_meaning.h"
#include "geometry/downgrade.h"

/* The way back rounds more, so that it finds the mapper's own numbers again. */
static const double precisions[] = {1e-8, 1e-11};

static double times(double value, double factor, bool forwards)
{
    return factor == 1 ? value
                       : number_tidy(value * factor, fabs(value * factor) * precisions[forwards]);
}

static bool scale_face(mapconv_map *map, mapconv_face *face, const texture_fate *fate,
                       bool forwards)
{
    const mapconv_projection *p = &face->projection;
    draft d = form_is_quark(p->form) ? with_axes(face, MAPCONV_VALVE) : (draft){*p};
    for (int i = 0; i < 2; i++) {
        double factor = (double)fate->texels[forwards].side[i] / fate->texels[!forwards].side[i];
        vec3 axis = p->axes ? p->axes[i] : d.axes[i];
        bool has_scale = d.projection.form != MAPCONV_VECTORS;
        d.projection.offset[i] = times(d.projection.offset[i], factor, forwards);
        if (has_scale)
            d.projection.scale[i] =
                times(effective_scale(d.projection.scale[i]), 1 / factor, forwards);
        d.axes[i] = has_scale
                        ? axis
                        : (vec3){times(axis.x, factor, forwards), times(axis.y, factor, forwards),
                                 times(axis.z, factor, forwards)};
    }
    return face_set_projection(map, face, &d);
}

/* A face that is new, or has been retextured, has only the name that the port gave the texture. */
static bool rename_back(const conversion *c, const table *homes, mapconv_face *face)
{
    texture_plan *p = c->textures;
    p->key.length = 0;
    put_lower_case(&p->key, face->surface->texture);
    size_t number = table_get(homes, output_text(&p->key));
    if (!number || face->surface->game != c->home->game || speaks_by_its_name(face->surface))
        return true;
    mapconv_surface renamed = *face->surface;
    renamed.texture = p->names.items[number - 1].home;
    const mapconv_surface *kept = map_surface(c->map, &renamed);
    if (kept)
        face_set_surface(face, kept);
    return kept != NULL;
}

/* Forwards unless there are `homes`. */
static bool each_face(const conversion *c, const table *homes)
{
    for (const mapconv_entity *e = c->map->entities; e < c->map->entities + c->map->entity_count;
         e++) {
        for (size_t b = 0; b < e->brush_count; b++) {
            for (mapconv_face *face = e->brushes[b].faces;
                 face < e->brushes[b].faces + e->brushes[b].face_count; face++) {
                const texture_fate *fate;
                if (homes && !rename_back(c, homes, face))
                    return false;
                if (source_named(c->textures, face->surface->texture, &fate) &&
                    fate->texels[0].side[0] && face->projection.form != MAPCONV_PRIMITIVES &&
                    !scale_face(c->map, face, fate, !homes))
                    return false;
            }
        }
    }
    return true;
}

static bool has_new_size(const texture_plan *p)
{
    for (size_t i = 0; i < p->fates.count; i++)
        if (p->fates.items[i].texels[0].side[0])
            return true;
    return false;
}

bool follow_new_sizes(const conversion *c)
{
    return !has_new_size(c->textures) || each_face(c, NULL);
}

/* A tool's name is shared, so it stands for no one texture. */
bool undo_port(const conversion *c)
{
    texture_plan *p = c->textures;
    table homes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < p->names.count; i++) {
        p->key.length = 0;
        put_lower_case(&p->key, p->names.items[i].shown);
        table_entry *entry = table_add(&homes, output_text(&p->key));
        ok = entry != NULL;
        if (ok && !p->names.items[i].is_tool)
            entry->value = i + 1;
    }
    ok = ok && ((!p->names.count && !has_new_size(p)) || each_face(c, &homes));
    table_free(&homes);
    return ok;
}
