#include "export/model.h"

#include "textures/meanings.h"

#include <float.h>

static const double usual_units_per_metre = 32;

static bool gather_batches(model *m)
{
    const scene *s = &m->scene;
    scene_sort(&m->scene, false);
    for (size_t i = 0; i < s->parts.count; i++) {
        const scene_part *p = &s->parts.items[i];
        bool starts = !i || p->entity != p[-1].entity || p->texture != p[-1].texture;
        if (starts && !array_push(&m->batches, (batch){p->entity, p->texture, p, p, 0, 0}))
            return false;
        batch *b = &m->batches.items[m->batches.count - 1];
        b->parts_end++;
        b->vertex_count += p->vertex_count;
        b->triangle_count += p->triangle_count;
    }
    return true;
}

static bool lacks_palette(const texture *t)
{
    return t->found && !t->image.length;
}

static bool warn_of_textures(const texture_set *set, mapconv_report *report)
{
    output names = {0};
    const texture *first = put_texture_names(&names, set, texture_is_missing);
    if (first)
        report_case(report, MAPCONV_WARNING, NOWHERE, "missing-texture",
                    "these textures were not found, and are taken as %u by %u; say where they are "
                    "with --textures: %s",
                    first->width, first->height, names.bytes);
    names.length = 0;
    if (put_texture_names(&names, set, lacks_palette))
        report_case(report, MAPCONV_WARNING, NOWHERE, "no-palette",
                    "these textures have their sizes, but no image without --palette: %s",
                    names.bytes);
    return output_close(&names);
}

bool model_build(model *m, mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    texture_set *textures = &m->scene.textures;
    m->units_per_metre =
        options->units_per_metre > 0 ? options->units_per_metre : usual_units_per_metre;
    return learn_meanings(map, options) &&
           scene_build(&m->scene, map, options->keep_hidden, report) && gather_batches(m) &&
           textures_find(textures, map, options, NEED_IMAGES, report) &&
           warn_of_textures(textures, report);
}

/* Neither format has an infinity, and adding 0 makes -0 plain. */
static float narrowed(double value)
{
    return (float)number_in_range(value) + 0.0F;
}

static void turn_y_up(vec3 v, float turned[3])
{
    turned[0] = narrowed(v.x);
    turned[1] = narrowed(v.z);
    turned[2] = narrowed(-v.y);
}

void model_position(const model *m, vec3 point, float position[3])
{
    turn_y_up(vec3_divide(point, m->units_per_metre), position);
}

model_vertex model_vertex_of(const model *m, const scene_part *p, size_t index)
{
    mapconv_vertex v = part_vertex(&m->scene, p, index);
    model_vertex result = {.uv = {narrowed(v.u), narrowed(v.v)}};
    model_position(m, v.position, result.position);
    turn_y_up(v.normal, result.normal);
    return result;
}

void model_free(model *m)
{
    scene_free(&m->scene);
    free(m->batches.items);
}

void put_floats(output *out, const float *values, size_t count, const char *between)
{
    const double same_float = FLT_EPSILON / 4; /* half the step to the nearer neighbour, at most */
    for (size_t i = 0; i < count; i++) {
        put(out, i ? between : "");
        put_number(out, number_tidy(values[i], fabsf(values[i]) * same_float));
    }
}
