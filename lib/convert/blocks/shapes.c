/* The brushes of a large entity are divided into parts. Threads find the polygons of several parts
 * at once, and the caller's thread takes them in order. */
#include "convert/blocks/shapes.h"

#include "base/parallel.h"

enum {
    BRUSHES_OF_A_PART = 256
};

bool gives_plane(polygon p, const mapconv_face *face)
{
    vec3 found[3];
    if (form_is_quark(face->projection.form) || lies_in_axial_plane(p, face->points))
        return !form_is_quark(face->projection.form);
    polygon_plane_points(p, found);
    return same_plane_exactly(face->points, found);
}

/* Sets `gives_planes`. Reading a block back would merge faces that are almost in one plane, and
 * open a brush that is almost flat. */
static bool try_planes(shape *found, const mapconv_brush *brush, scratch *s)
{
    const mapconv_mesh *mesh = &found->mesh;
    bool is_box = true;
    for (size_t i = 0; i < brush->face_count; i++) {
        if (!polygon_gather(&s->polygon, mesh, i))
            return false;
        if (!s->polygon.count || !gives_plane(polygon_of(&s->polygon), &brush->faces[i]))
            return true;
        is_box = is_box && vec3_axis(s->mesher.planes.items[i].normal) != AXIS_NONE;
    }
    vec3 size = vec3_sub(mesh->vertices[mesh->vertex_count - 1], mesh->vertices[0]);
    is_box = is_box && lesser(size.x, lesser(size.y, size.z)) >= 1;
    if (!is_box && !shell_build(&s->shell, mesh, brush->face_count, false))
        return false;
    found->gives_planes = is_box || shell_is_one_brush(&s->shell, brush->face_count);
    return true;
}

shape shape_of(const mapconv_brush *brush, scratch *s)
{
    if (brush->patch || (brush->mesh && brush->mesh->given))
        return (shape){MESH_EMPTY};
    shape found = {make_polygons(&s->mesher, brush->faces, brush->face_count)};
    found.mesh = s->mesher.mesh;
    return !has_volume(found.result) || try_planes(&found, brush, s) ? found
                                                                     : (shape){MESH_NO_MEMORY};
}

typedef struct part {
    scratch scratch;
    arena meshes;
    shape shapes[BRUSHES_OF_A_PART];
} part;

typedef struct shaping {
    const mapconv_entity *entity;
    shape_step *step;
    void *context;
    part *parts; /* one for each slot */
} shaping;

static size_t count_in(const shaping *all, size_t number)
{
    size_t left = all->entity->brush_count - number * BRUSHES_OF_A_PART;
    return left < BRUSHES_OF_A_PART ? left : BRUSHES_OF_A_PART;
}

static void find_shapes(void *context, size_t number, size_t slot)
{
    const shaping *all = context;
    part *p = &all->parts[slot];
    arena_free(&p->meshes);
    for (size_t i = 0; i < count_in(all, number); i++) {
        const mapconv_brush *brush = &all->entity->brushes[number * BRUSHES_OF_A_PART + i];
        shape *found = &p->shapes[i];
        *found = shape_of(brush, &p->scratch);
        if (has_volume(found->result) && !mesh_keep(&p->meshes, &found->mesh, brush->face_count))
            found->result = MESH_NO_MEMORY;
    }
}

static bool take_shapes(void *context, size_t number, size_t slot)
{
    const shaping *all = context;
    for (size_t i = 0; i < count_in(all, number); i++)
        if (!all->step(all->context, number * BRUSHES_OF_A_PART + i, &all->parts[slot].shapes[i]))
            return false;
    return true;
}

bool each_shape(const mapconv_entity *entity, unsigned threads, scratch *s, shape_step *step,
                void *context)
{
    size_t count = entity->brush_count / BRUSHES_OF_A_PART + 1;
    bool ok = true;
    if (threads < 2 || count < 4) {
        for (size_t i = 0; ok && i < entity->brush_count; i++)
            ok = step(context, i, (shape[]){shape_of(&entity->brushes[i], s)});
        return ok;
    }
    shaping all = {entity, step, context, calloc(parallel_slots(threads), sizeof(part))};
    ok = all.parts && parallel_for(threads, &(loop){count, &all, find_shapes, take_shapes});
    for (size_t i = 0; all.parts && i < parallel_slots(threads); i++) {
        scratch_free(&all.parts[i].scratch);
        arena_free(&all.parts[i].meshes);
    }
    free(all.parts);
    return ok;
}
