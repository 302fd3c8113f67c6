/* Brush primitives count in texture repeats, and every other form in texels. */
#include "convert/fitter.h"
#include "textures/textures.h"

typedef bool brush_step(fitter *f, texture_set *textures, mapconv_brush *brush);

static bool each_brush(fitter *f, texture_set *textures, brush_step *step)
{
    for (size_t e = 0; e < f->map->entity_count; e++) {
        f->entity = &f->map->entities[e];
        for (size_t b = 0; b < f->entity->brush_count; b++) {
            f->brush = &f->entity->brushes[b];
            if (!step(f, textures, &f->entity->brushes[b]))
                return false;
        }
    }
    return true;
}

static bool must_convert(const fitter *f, const mapconv_face *face)
{
    return (face->projection.form == MAPCONV_PRIMITIVES) != (f->target->form == MAPCONV_PRIMITIVES);
}

static texture *texture_of(fitter *f, texture_set *textures, const mapconv_face *face)
{
    return textures_add(textures, face->surface->texture, place_at_hand(f, face));
}

static bool add_textures(fitter *f, texture_set *textures, mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++)
        if (must_convert(f, &brush->faces[i]) && !texture_of(f, textures, &brush->faces[i]))
            return false;
    return true;
}

static bool find_sizes(fitter *f, texture_set *textures)
{
    if (!textures_find(textures, f->map, f->options, NEED_SIZES, f->report))
        return false;
    if (f->options->texture_size[0] && f->options->texture_size[1])
        return true;
    output names = {0};
    const texture *first = put_texture_names(&names, textures, texture_is_missing);
    if (first)
        report_fail(f->report, first->place, "texture-size",
                    "brush primitives cannot be converted without the size of each texture; "
                    "say where they are with --textures, or give --texture-size: %s",
                    names.bytes);
    return output_close(&names) && !first;
}

static bool convert_face(fitter *f, const texture *t, mapconv_face *face)
{
    mapconv_mapping mapping = mapconv_face_mapping(face);
    draft d;
    if (face->projection.form == MAPCONV_PRIMITIVES) {
        mapping = mapping_scaled(mapping, t->width, t->height);
        d = vectors_of(&mapping);
    } else {
        mapping = mapping_scaled(mapping, 1.0 / t->width, 1.0 / t->height);
        d = primitives_of(&mapping, face->points);
    }
    return face_set_projection(f->map, face, &d);
}

static bool convert_brush(fitter *f, texture_set *textures, mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++) {
        mapconv_face *face = &brush->faces[i];
        if (!must_convert(f, face))
            continue;
        const texture *t = texture_of(f, textures, face);
        if (!t || !convert_face(f, t, face))
            return false;
    }
    return true;
}

bool fit_primitives(fitter *f)
{
    if (f->source->form != MAPCONV_PRIMITIVES && f->target->form != MAPCONV_PRIMITIVES &&
        !f->map->store->mixed && !f->map->store->has_notes)
        return true;
    texture_set textures = {0};
    bool ok = each_brush(f, &textures, add_textures) &&
              (!textures.list.count || find_sizes(f, &textures)) &&
              each_brush(f, &textures, convert_brush);
    textures_free(&textures);
    return ok;
}
