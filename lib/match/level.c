/* Turning each brush, block and patch of a map into solids, with the measures that matching sorts
 * them by. */
#include "match/level.h"

#include "base/hash.h"
#include "games/blocks.h"
#include "games/meaning.h"
#include "geometry/mesher.h"
#include "geometry/split.h"
#include "model/places.h"

typedef struct builder {
    level *level;
    bool split;
    solid next; /* the next solid, with its entity, brush and meanings set */
    ARRAY(side) sides;
    point_list corners;
    mesher mesher;
    shell shell;
    pieces pieces;
    face_list piece_faces;
} builder;

static uint64_t hash_name(slice name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = hash_word(hash, (unsigned char)lower_case(name.bytes[i]));
    return hash;
}

/* The centroid of the surface. Triangles are weighted by area, so that a corner in the middle of an
 * edge changes nothing. */
static vec3 surface_centre(const solid *s)
{
    vec3 sum = {0};
    double total = 0;
    for (size_t k = 0; k < s->side_count && !s->brush->patch; k++) {
        polygon p = s->sides[k].outline;
        for (size_t i = 2; i < p.count; i++) {
            vec3 triangle[] = {p.points[0], p.points[i - 1], p.points[i]};
            double area = vec3_dot(outward_normal(triangle), s->sides[k].normal);
            sum = vec3_add(sum, vec3_scale(middle_of(triangle, 3), area));
            total += area;
        }
    }
    return total > 0 ? vec3_divide(sum, total) : box_centre(s->bounds);
}

/* Makes a side of the corners that have been gathered. */
static bool add_side(builder *b, const mapconv_face *face, bool inner)
{
    const vec3 *points =
        arena_copy(&b->level->arena, b->corners.items, b->corners.count, sizeof *points);
    vec3 area = polygon_area(polygon_of(&b->corners));
    vec3 normal = vec3_length(area) > 0 ? vec3_divide(area, vec3_length(area)) : area;
    side made = {face, {points, b->corners.count}, normal, inner};
    return points && array_push(&b->sides, made);
}

/* Makes a solid of the sides that have been added. */
static bool add_solid(builder *b)
{
    solid s = b->next;
    s.side_count = b->sides.count;
    s.sides = arena_copy(&b->level->arena, b->sides.items, s.side_count, sizeof *s.sides);
    b->sides.count = 0;
    if (!s.sides || !s.side_count)
        return s.sides != NULL;
    s.bounds = EMPTY_BOX;
    for (const side *part = s.sides; part < END_OF(s.sides, s.side_count); part++) {
        s.bounds = box_around(s.bounds, part->outline.points, part->outline.count);
        s.textures += hash_name(side_texture(&s, part));
    }
    s.centre = surface_centre(&s);
    if (s.side_count > b->level->most_sides)
        b->level->most_sides = s.side_count;
    return array_push(&b->level->solids, s);
}

static bool add_patch(builder *b, const mapconv_patch *patch)
{
    if (!array_resize(&b->corners, patch->width * patch->height))
        return false;
    for (size_t i = 0; i < b->corners.count; i++)
        b->corners.items[i] = patch_point(patch, i);
    return add_side(b, NULL, false) && add_solid(b);
}

/* The mesh has a polygon for each of the brush's faces, or else for each side of the `piece`. */
static bool add_mesh(builder *b, const mapconv_mesh *mesh, size_t count, const piece_side *piece)
{
    const mapconv_face *faces = b->next.brush->faces;
    for (size_t i = 0; i < count; i++)
        if (!polygon_gather(&b->corners, mesh, i) ||
            (b->corners.count &&
             !add_side(b, &faces[piece ? piece[i].face : i], piece && piece[i].inner)))
            return false;
    return add_solid(b);
}

static bool add_piece(builder *b, const piece_side *piece, size_t count)
{
    if (!array_resize(&b->piece_faces, count))
        return false;
    for (size_t i = 0; i < count; i++)
        memcpy(b->piece_faces.items[i].points, piece[i].points, sizeof piece[i].points);
    meshing result = make_polygons_as_written(&b->mesher, b->piece_faces.items, count);
    if (result != MESH_SOUND || polyhedron_volume(&b->mesher.solid) < LEAST_PIECE)
        return result != MESH_NO_MEMORY;
    return add_mesh(b, &b->mesher.mesh, count, piece);
}

static bool add_block(builder *b, const mapconv_brush *block)
{
    if (!shell_build(&b->shell, block->mesh, block->face_count, is_imported_mesh(block)))
        return false;
    b->next.turned = !b->split && b->shell.turned; /* a conversion to brushes mends it */
    if (!b->split || shell_is_one_brush(&b->shell, block->face_count))
        return add_mesh(b, block->mesh, block->face_count, NULL);
    b->next.is_piece = true;
    bool ok = split_shell(&b->shell, block->faces, &b->pieces);
    const size_t *ends = b->pieces.ends.items;
    for (size_t i = 0; ok && i < b->pieces.ends.count; i++) {
        size_t start = i ? ends[i - 1] : 0;
        ok = add_piece(b, b->pieces.sides.items + start, ends[i] - start);
    }
    return ok;
}

static bool add_brush(builder *b, const mapconv_brush *brush)
{
    b->next.brush = brush;
    b->next.meaning = brush_meaning(brush, b->next.class_meaning);
    b->next.turned = b->next.is_piece = false;
    if (brush->patch)
        return add_patch(b, brush->patch);
    if (brush->mesh && brush->mesh->given)
        return add_block(b, brush);
    meshing result = make_polygons(&b->mesher, brush->faces, brush->face_count);
    b->next.turned = result == MESH_TURNED;
    return has_volume(result) ? add_mesh(b, &b->mesher.mesh, brush->face_count, NULL)
                              : result != MESH_NO_MEMORY;
}

/* A game drops an entity whose class it lacks. Some compilers merge classes such as func_detail
 * into the world first. */
static unsigned entity_meaning_in_game(const mapconv_map *map, const mapconv_entity *entity)
{
    const game_rules *game = rules_in(map, entity->game);
    unsigned meaning = entity_meaning(entity);
    bool dropped = game_lacks_class(game, entity) && (meaning & MEANS_MODEL || game->detail_class);
    return dropped ? MEANS_TRIGGER : meaning;
}

bool level_build(level *l, const mapconv_map *map, bool split)
{
    builder b = {.level = l, .split = split};
    bool ok = true;
    l->map = map;
    for (size_t e = 0; ok && e < map->entity_count; e++) {
        b.next.entity = &map->entities[e];
        b.next.class_meaning = entity_meaning_in_game(map, b.next.entity);
        for (size_t i = 0; ok && i < b.next.entity->brush_count; i++)
            ok = add_brush(&b, &b.next.entity->brushes[i]);
    }
    free(b.sides.items);
    free(b.corners.items);
    free(b.piece_faces.items);
    mesher_free(&b.mesher);
    shell_free(&b.shell);
    pieces_free(&b.pieces);
    return ok;
}

void level_free(level *l)
{
    free(l->solids.items);
    arena_free(&l->arena);
}
