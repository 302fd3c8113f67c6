/* What a program's own reader gives is checked before the library works on it. */
#include "base/array.h"
#include "base/text.h"
#include "support.h"

#include <math.h>

/* A tetrahedron and a patch, with all that they point to. */
typedef struct level {
    mapconv_entity entity;
    mapconv_pair pair;
    mapconv_brush solid, curve; /* the entity's array */
    mapconv_face faces[4];
    mapconv_surface surface;
    mapconv_vec3 axes[2], vertices[4];
    uint32_t corners[12], starts[5];
    mapconv_mesh mesh;
    mapconv_block block;
    mapconv_patch patch;
    double controls[3 * 3 * 5];
} level;

/* A field of the level, and the bytes that are to replace it. */
typedef struct fault {
    const char *name;
    size_t offset, size;
    const void *value;
} fault;

#define FAULT(field, type, ...)                                                                    \
    {                                                                                              \
#field " = " #__VA_ARGS__, offsetof(level, field), sizeof(type), &(type)                   \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static void fill(level *l)
{
    *l = (level){.entity = {&l->pair, 1, &l->solid, 2},
                 .pair = {text_of("classname"), text_of("worldspawn")},
                 .solid = {l->faces, 4, &l->mesh, .block = &l->block},
                 .curve = {.patch = &l->patch},
                 .surface = {text_of("stone"), .number_count = 3},
                 .axes = {{1, 0, 0}, {0, 1, 1}},
                 .vertices = {{0, 0, 0}, {6, 0, 0}, {0, 6, 0}, {0, 0, 6}},
                 .corners = {0, 3, 2, 0, 1, 3, 0, 2, 1, 1, 2, 3},
                 .starts = {0, 3, 6, 9, 12},
                 .mesh = {l->vertices, l->corners, l->starts, 4, true},
                 .patch = {text_of("arch"), 3, 3, 3, .controls = l->controls}};
    for (size_t i = 0; i < COUNT_OF(l->faces); i++)
        l->faces[i] =
            (mapconv_face){.surface = &l->surface, .projection = {MAPCONV_VECTORS, l->axes}};
}

static bool read_with_fault(mapconv_map *map, const mapconv_options *options,
                            mapconv_report *trouble)
{
    const fault *f = options->context;
    level *l = mapconv_allocate(map, 1, sizeof *l);
    if (!l)
        return mapconv_fail(trouble, (mapconv_place){0}, "out-of-memory", "no memory");
    fill(l);
    memcpy((char *)l + f->offset, f->value, f->size);
    map->entities = &l->entity;
    map->entity_count = 1;
    return true;
}

static mapconv_map *read_so(fault f)
{
    static const mapconv_format own = {.name = "own",
                                       .kind = MAPCONV_BLOCKS,
                                       .game = MAPCONV_GAMESTUDIO,
                                       .form = MAPCONV_VECTORS,
                                       .surface_numbers = 3,
                                       .read = read_with_fault};
    mapconv_report_free(&report);
    return mapconv_read("x", 1, &(mapconv_options){.from = &own, .context = &f}, &report);
}

static void check_refused(const fault *faults, size_t count, const char *words)
{
    for (const fault *f = faults; f < faults + count; f++) {
        if (read_so(*f))
            fail_msg("%s is not refused", f->name);
        assert_contains(message("bad-call")->text, words);
    }
}

TEST(planes_come_from_the_polygons)
{
    mapconv_map *map = kept_map(read_so((fault)FAULT(faces[0].surface, const void *, NULL)));
    const mapconv_face *faces = map->entities->brushes->faces;
    for (size_t i = 0; i < 3; i++) {
        assert_near(faces[0].points[i].x, 0, 0);
        assert_near(faces[3].points[i].x + faces[3].points[i].y + faces[3].points[i].z, 6, 0);
    }
    assert_int_equal(faces[0].surface->texture.length, 0);
    assert_true(text_is(faces[1].surface->texture, "stone"));
}

TEST(a_missing_array_or_a_count_out_of_range_is_refused)
{
    const fault faults[] = {FAULT(entity.pairs, const void *, NULL),
                            FAULT(entity.brushes, const void *, NULL),
                            FAULT(pair.key.bytes, const void *, NULL),
                            FAULT(pair.value.length, size_t, MAPCONV_MAX_TOKEN_BYTES + 1),
                            FAULT(solid.faces, const void *, NULL),
                            FAULT(solid.face_count, size_t, MAPCONV_MAX_BLOCK_FACES + 1),
                            FAULT(block.material.length, size_t, 1),
                            FAULT(mesh.starts, const void *, NULL),
                            FAULT(mesh.vertices, const void *, NULL),
                            FAULT(mesh.corners, const void *, NULL),
                            FAULT(starts[1], uint32_t, 2),
                            FAULT(corners[11], uint32_t, 4),
                            FAULT(vertices[3].z, double, INFINITY),
                            FAULT(curve.face_count, size_t, 1),
                            FAULT(curve.mesh, const void *, &report),
                            FAULT(patch.controls, const void *, NULL),
                            FAULT(patch.width, size_t, 0),
                            FAULT(patch.width, size_t, INT16_MAX + 1),
                            FAULT(patch.height, size_t, 0),
                            FAULT(patch.height, size_t, INT16_MAX + 1),
                            FAULT(patch.header_count, size_t, 4),
                            FAULT(patch.texture.bytes, const void *, NULL),
                            FAULT(patch.header[2], double, NAN),
                            FAULT(controls[44], double, -2e38)};
    check_refused(faults, COUNT_OF(faults), "the reader of own gave an entity with");
    kept_map(read_so((fault)FAULT(patch.header_count, size_t, 5)));
}

TEST(a_face_is_refused_with_its_fault)
{
    const fault forms[] = {FAULT(faces[1].projection.form, mapconv_form, MAPCONV_QUARK_2 + 1),
                           FAULT(faces[1].projection.axes, const void *, NULL)};
    const fault counts[] = {FAULT(surface.number_count, size_t, MAPCONV_MAX_SURFACE_NUMBERS + 1)};
    const fault names[] = {FAULT(surface.texture.bytes, const void *, NULL),
                           FAULT(surface.material.length, size_t, 1)};
    const fault numbers[] = {FAULT(axes[1].y, double, NAN),
                             FAULT(faces[3].projection.offset[1], double, 2e38),
                             FAULT(faces[3].projection.rotation, double, NAN),
                             FAULT(faces[3].projection.scale[1], double, -INFINITY),
                             FAULT(surface.numbers[2], double, NAN)};
    check_refused(forms, COUNT_OF(forms), "a projection of no known form");
    check_refused(counts, COUNT_OF(counts), "more numbers than a surface can hold");
    check_refused(names, COUNT_OF(names), "a name that is NULL");
    check_refused(numbers, COUNT_OF(numbers), "a number that is not finite");
}

RUN_TESTS(CASE(planes_come_from_the_polygons),
          CASE(a_missing_array_or_a_count_out_of_range_is_refused),
          CASE(a_face_is_refused_with_its_fault))
