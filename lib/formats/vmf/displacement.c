/* A displacement, which is in the level in place of its whole solid. */
#include "formats/vmf/reader.h"
#include "games/game.h"
#include "games/names.h"
#include "geometry/slab.h"

static const loss_kind displacements = {"displacements", "a displacement has", "displacements have",
                                        "become a thin brush for each triangle, with the first of "
                                        "any two blended textures, and will return as those",
                                        .no_way_back = true};

static const loss_kind misplaced = {"bad-displacement",
                                    "a displacement is",
                                    "displacements are",
                                    "not on a side with four corners, so the plain solid is kept",
                                    NULL,
                                    true,
                                    true};

static const double thickness = 4; /* units; enough for every compiler, at any slope */

static bool read_rows(lexer *l, item rows[LONGEST_ROW])
{
    bool ok = true;
    for (item i; ok && next_item(l, &i);) {
        double number = -1;
        if (i.value.bytes && text_starts_like(i.name, "row"))
            number_parse(text_after(i.name, strlen("row")), &number);
        if (number >= 0 && number < LONGEST_ROW)
            rows[(size_t)number] = i;
        ok = skip_item(l, &i);
    }
    return items_end_well(l, ok);
}

/* vbsp ignores "elevation" and "offset_normals". */
bool read_displacement(vmf_reader *r, const item *opened)
{
    lexer *l = &r->lexer;
    displacement d = {r->document.faces.count, .source = opened->source};
    double power = 0;
    double start[3] = {0};
    bool ok = true;
    for (item i; ok && next_item(l, &i);)
        ok = is_key(&i, "power")           ? item_numbers(l, &i, &power, 1)
             : is_key(&i, "startposition") ? item_numbers(l, &i, start, 3)
             : is_block(&i, "normals")     ? read_rows(l, d.normals)
             : is_block(&i, "distances")   ? read_rows(l, d.distances)
             : is_block(&i, "offsets")     ? read_rows(l, d.offsets)
                                           : skip_item(l, &i);
    if (!items_end_well(l, ok))
        return false;
    if (power != 1 && power != 2 && power != 3 && power != 4)
        return report_fail(l->report, place_of(&d.source), "bad-count",
                           "expected a displacement with a power up to 4, found %s",
                           ROUGHLY(power));
    d.size = ((size_t)1 << (int)power) + 1;
    d.start = (vec3){start[0], start[1], start[2]};
    r->triangles += 2 * (d.size - 1) * (d.size - 1);
    if (r->triangles > MOST_TRIANGLES)
        return report_fail(l->report, place_of(&d.source), "too-large",
                           "the displacements are over the limit of %d triangles", MOST_TRIANGLES);
    /* A side has one. */
    r->displacements.count -=
        r->displacements.count && r->displacements.items[r->displacements.count - 1].face == d.face;
    return array_push(&r->displacements, d);
}

/* Sets `is_quad`, and if so gives the side's corners, from the one nearest the start. */
static bool find_quad(vmf_reader *r, const displacement *d, vec3 quad[4], bool *is_quad)
{
    const double same_corner = 0.01;
    if (!polygon_gather(&r->corners, &r->mesher.mesh, d->face))
        return false;
    vec3 *corners = r->corners.items;
    size_t count = 0;
    for (size_t i = 0; i < r->corners.count; i++)
        if (vec3_length(vec3_sub(corners[i], corners[i + 1 < r->corners.count ? i + 1 : 0])) >
            same_corner)
            corners[count++] = corners[i];
    size_t first = 0;
    *is_quad = count == 4;
    for (size_t i = 1; *is_quad && i < count; i++)
        if (vec3_length(vec3_sub(corners[i], d->start)) <
            vec3_length(vec3_sub(corners[first], d->start)))
            first = i;
    for (size_t i = 0; *is_quad && i < count; i++)
        quad[i] = corners[(first + i) % count];
    return true;
}

/* A point has the texel of its place on the flat side. */
typedef struct grid {
    vec3 points[LONGEST_ROW * LONGEST_ROW];
    mapconv_texel texels[LONGEST_ROW * LONGEST_ROW];
} grid;

static vec3 between(vec3 a, vec3 b, size_t step, size_t size)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), (double)step / (double)(size - 1)));
}

static bool read_row(lexer *l, const item *row, double *numbers, size_t count)
{
    return !row->value.length || item_numbers(l, row, numbers, count);
}

static bool fill_grid(vmf_reader *r, const displacement *d, const vec3 quad[4], grid *g)
{
    mapconv_mapping mapping = mapconv_face_mapping(&r->sides.items[d->face]);
    for (size_t i = 0; i < d->size; i++) {
        double normals[3 * LONGEST_ROW] = {0};
        double offsets[3 * LONGEST_ROW] = {0};
        double distances[LONGEST_ROW] = {0};
        if (!read_row(&r->lexer, &d->normals[i], normals, 3 * d->size) ||
            !read_row(&r->lexer, &d->offsets[i], offsets, 3 * d->size) ||
            !read_row(&r->lexer, &d->distances[i], distances, d->size))
            return false;
        for (size_t k = 0; k < d->size; k++) {
            vec3 flat = between(between(quad[0], quad[1], i, d->size),
                                between(quad[3], quad[2], i, d->size), k, d->size);
            vec3 point = flat;
            for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
                size_t at = 3 * k + (size_t)axis;
                point = vec3_add(point, vec3_along(axis, normals[at] * distances[k] + offsets[at]));
            }
            g->points[i * d->size + k] = vec3_tidy(point, ON_PLANE);
            g->texels[i * d->size + k] = mapconv_texel_at(&mapping, flat);
        }
    }
    return true;
}

/* Adds its sides, unless it has no area. */
static bool add_triangle(vmf_reader *r, const mapconv_face *side, const grid *g, const size_t at[3])
{
    const vec3 triangle[] = {g->points[at[0]], g->points[at[1]], g->points[at[2]]};
    const mapconv_texel texels[] = {g->texels[at[0]], g->texels[at[1]], g->texels[at[2]]};
    const mapconv_surface unseen = {
        text_of(row_with_meaning(rules_of(MAPCONV_SOURCE), MEANS_NODRAW, BASE_RULES)->text),
        MAPCONV_SOURCE};
    vec3 points[MOST_SLAB_FACES][3];
    plane flat;
    plane_through(side->points, &flat);
    size_t count = slab_points((polygon){triangle, 3}, flat.normal, thickness, points);
    mapconv_mapping mapping = mapping_through(triangle, texels);
    for (size_t i = 0; i < count; i++) {
        mapconv_face face = {{points[i][0], points[i][1], points[i][2]},
                             .projection.scale = {1, 1},
                             .source = side->source};
        draft d = i ? upgraded(&face) : valve_of(&mapping);
        if (!add_solid_side(&r->document, face, i ? &unseen : side->surface, &d))
            return false;
    }
    return true;
}

/* The diagonals alternate from cell to cell. */
static bool add_grid(vmf_reader *r, const displacement *d, const grid *g, membership m,
                     bool is_of_world)
{
    for (size_t cell = 0; cell < (d->size - 1) * (d->size - 1); cell++) {
        size_t a = cell / (d->size - 1) * d->size + cell % (d->size - 1);
        size_t b = a + d->size;
        const size_t halves[2][2][3] = {{{a, b, b + 1}, {a, b + 1, a + 1}},
                                        {{a, b, a + 1}, {a + 1, b, b + 1}}};
        for (int half = 0; half < 2; half++)
            if (!add_triangle(r, &r->sides.items[d->face], g, halves[a % 2][half]) ||
                (r->document.faces.count &&
                 !end_solid(&r->document, (mapconv_brush){.open = d->source}, m, is_of_world)))
                return false;
    }
    return true;
}

bool end_displaced_solid(vmf_reader *r, mapconv_brush solid, membership m, bool is_of_world)
{
    document *doc = &r->document;
    const displacement *end = r->displacements.items + r->displacements.count;
    meshing result = make_polygons(&r->mesher, doc->faces.items, doc->faces.count);
    vec3 quad[4];
    bool is_quad = has_volume(result);
    bool ok = result != MESH_NO_MEMORY;
    for (const displacement *d = r->displacements.items; ok && is_quad && d < end; d++)
        ok = find_quad(r, d, quad, &is_quad);
    if (!is_quad) {
        lose_in_reading(doc->builder.map, &misplaced, place_of(&solid.open), 0);
        return ok && end_solid(doc, solid, m, is_of_world);
    }
    face_list spare = r->sides;
    r->sides = doc->faces;
    doc->faces = (face_list){spare.items, 0, spare.capacity};
    for (const displacement *d = r->displacements.items; ok && d < end; d++) {
        grid g;
        lose_in_reading(doc->builder.map, &displacements, place_of(&d->source), 0);
        ok = find_quad(r, d, quad, &is_quad) && fill_grid(r, d, quad, &g) &&
             add_grid(r, d, &g, m, is_of_world);
    }
    return ok;
}
