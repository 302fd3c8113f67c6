/* Fitting a map to a format of one world made of polygons: a $$M. */
#include "convert/fit/axes.h"
#include "convert/fit/records.h"
#include "convert/notes/carry.h"
#include "convert/translate/translate.h"
#include "games/meaning.h"
#include "model/polygons.h"

typedef struct block_fitter {
    fitter *fitter;
    records records;
    mapconv_brush *blocks; /* with room for every brush */
    size_t block_count;
    output world_notes;
    output comments; /* the brush's notes of them, which come last */
    ARRAY(uint32_t) starts;

    const mapconv_entity *keyed; /* the entity at hand, if it has a block's keys */
    unsigned class_meaning;
} block_fitter;

/* Exact for whole numbers of any size that a level has. */
static bool same_plane(const vec3 written[3], const vec3 found[3])
{
    vec3 normal = outward_normal(written);
    bool exact = vec3_axis(normal) != AXIS_NONE;
    for (int i = 0; i < 3; i++) {
        bool on_plane = vec3_dot(normal, vec3_sub(found[i], written[1])) == 0 &&
                        (exact || (all_whole(written) && vec3_is_whole(found[i])));
        if (!on_plane && !vec3_equal(found[i], written[0]) && !vec3_equal(found[i], written[1]) &&
            !vec3_equal(found[i], written[2]))
            return false;
    }
    return vec3_dot(normal, outward_normal(found)) > 0;
}

/* The planes of a brush in a $$M, as that will be read. */
typedef struct plane_notes {
    const mapconv_brush *block;
    bool begun;
    bool all_axial;
} plane_notes;

static void begin_planes(fitter *f, plane_notes *p)
{
    if (!p->begun)
        carry_planes(f, p->block);
    p->begun = true;
}

static bool carry_lost_points(fitter *f, plane_notes *p, size_t index)
{
    const mapconv_face *face = &p->block->faces[index];
    vec3 found[3];
    if (!polygon_gather(&f->polygon, p->block->mesh, index))
        return false;
    polygon_plane_points(polygon_of(&f->polygon), found);
    p->all_axial = p->all_axial && vec3_axis(outward_normal(found)) != AXIS_NONE;
    if (form_is_quark(face->projection.form) || !same_plane(face->points, found)) {
        begin_planes(f, p);
        carry_points(f, index, face->points);
    }
    return true;
}

/* `old` are the brush's faces, of which the block has those that the carver gave a polygon. */
static bool carry_lost_planes(fitter *f, const mapconv_brush *block, const face_list *old)
{
    plane_notes p = {.block = block, .all_axial = true};
    for (size_t i = 0; i < block->face_count; i++)
        if (!carry_lost_points(f, &p, i))
            return false;
    for (size_t i = 0; block->face_count < old->count && i < old->count; i++) {
        if (!mesh_polygon(&f->mesher.mesh, i).count) {
            begin_planes(f, &p);
            if (!carry_side(f, &f->brush_notes, i, &old->items[i]))
                return false;
        }
    }
    /* Faces that are all but in one plane would be merged, and a brush all but flat opened. */
    vec3 size =
        vec3_sub(block->mesh->vertices[block->mesh->vertex_count - 1], block->mesh->vertices[0]);
    if (!p.begun && !(p.all_axial && lesser(size.x, lesser(size.y, size.z)) >= 1)) {
        if (!shell_build(&f->shell, block->mesh, block->face_count, false))
            return false;
        if (!shell_is_one_brush(&f->shell, block->face_count))
            begin_planes(f, &p);
    }
    return true;
}

/* Leaves the block with the faces that the carver has given a polygon. */
static bool take_polygons(block_fitter *b, mapconv_brush *block)
{
    fitter *f = b->fitter;
    mapconv_mesh mesh = f->mesher.mesh;
    size_t count = block->face_count;
    if (!array_resize(&f->old_faces, count) || !array_resize(&b->starts, count + 1))
        return false;
    block->face_count = b->starts.items[0] = 0;
    for (size_t i = 0; i < count; i++) {
        f->old_faces.items[i] = block->faces[i];
        if (mesh_polygon(&mesh, i).count) {
            block->faces[block->face_count++] = block->faces[i];
            b->starts.items[block->face_count] = mesh.starts[i + 1];
        }
    }
    mesh.starts = b->starts.items;
    block->mesh = map_keep_mesh(f->map, &mesh, block->face_count);
    return block->mesh && carry_lost_planes(f, block, &f->old_faces);
}

/* Comments are numbered by the faces as they were. */
static void carry_brush_comments(output *notes, mapconv_brush *brush, const mapconv_mesh *mesh)
{
    carry_comments(notes, SLOT_OPEN, 0, &brush->open, true);
    for (size_t i = 0; i < brush->face_count; i++) {
        mapconv_source *source = &brush->faces[i].source;
        if (source->lead || source->trail > 1)
            carry_comments(notes, NULL, i, source, mesh_polygon(mesh, i).count > 0);
    }
    carry_comments(notes, SLOT_CLOSE, 0, &brush->close, true);
}

/* A UV list belongs to the corners of the triangle that it came with. */
static bool drop_uv_lists(fitter *f, mapconv_brush *block)
{
    for (size_t i = 0; !block->mesh->given && i < block->face_count; i++) {
        if (block->faces[i].surface->number_count <= USUAL_NUMBERS)
            continue;
        mapconv_surface plain = *block->faces[i].surface;
        plain.number_count = USUAL_NUMBERS;
        block->faces[i].surface = map_surface(f->map, &plain);
        if (!block->faces[i].surface)
            return false;
    }
    return true;
}

static bool translate_block(block_fitter *b, mapconv_brush *block, unsigned meaning)
{
    fitter *f = b->fitter;
    intent was = {meaning, b->class_meaning};
    if (!array_resize(&f->old_faces, block->face_count))
        return false;
    for (size_t i = 0; i < block->face_count; i++)
        f->old_faces.items[i].surface = block->faces[i].surface;
    bool returns;
    return translate_faces(f, block, (intent){meaning, 0}) && drop_uv_lists(f, block) &&
           fit_axes(f, block) && faces_would_return(f, block, f->old_faces.items, was, &returns) &&
           (returns || carry_surfaces(f, block, f->old_faces.items, block->block->flags));
}

static bool add_block(block_fitter *b, mapconv_brush block, size_t owner)
{
    fitter *f = b->fitter;
    bool given = block.mesh && block.mesh->given;
    unsigned meaning = brush_meaning(&block, b->class_meaning);
    if (!block.block)
        block.block = keep_block_shown(f->map, b->keyed, &block, b->class_meaning);
    if (owner != NO_POSITION)
        carry_owner(f, owner);
    carry_brush_comments(&b->comments, &block, given ? block.mesh : &f->mesher.mesh);
    bool ok =
        block.block && (given || take_polygons(b, &block)) && translate_block(b, &block, meaning);
    put_text(&f->brush_notes, output_text(&b->comments));
    b->comments.length = 0;
    ok = ok && hand_over_notes(f, &f->brush_notes, &block.notes);
    b->blocks[b->block_count++] = block;
    return ok;
}

static bool fit_brush(block_fitter *b, mapconv_brush *brush, size_t position, size_t owner,
                      output *notes)
{
    fitter *f = b->fitter;
    f->brush = brush;
    if (brush->mesh && brush->mesh->given)
        return add_block(b, *brush, owner);
    meshing result =
        brush->patch ? MESH_EMPTY : make_polygons(&f->mesher, brush->faces, brush->face_count);
    if (result == MESH_TURNED)
        report_meshing(f->report, place_at_hand(f, NULL), result);
    if (has_volume(result))
        return add_block(b, *brush, owner);
    count_hidden(f, brush->patch ? LOSS_PATCH : LOSS_NO_VOLUME);
    return result != MESH_NO_MEMORY && carry_hidden(f, notes, position, brush);
}

/* The notes of an entity that nothing stands for go with the world's. */
static bool fit_entity(block_fitter *b, size_t index)
{
    fitter *f = b->fitter;
    mapconv_entity *entity = &f->map->entities[index];
    size_t record = b->records.of.items[index];
    bool own_block = record != NO_RECORD && record > 0;
    output *notes = own_block ? &f->entity_notes : &b->world_notes;
    f->entity = entity;
    b->class_meaning = entity_meaning(entity);
    b->keyed = entity_has(entity, KEY_BLOCK_FLAGS) || entity_has(entity, KEY_BLOCK_MATERIAL)
                   ? entity
                   : NULL;
    carry_recorded(f, &b->records, index, notes);
    for (size_t i = 0; i < entity->brush_count; i++)
        if (!fit_brush(b, &entity->brushes[i], i, record == 0 ? NO_POSITION : index, notes))
            return false;
    return !own_block || hand_over_notes(f, notes, &b->records.entities.items[record].notes);
}

static bool fit_entities(block_fitter *b)
{
    fitter *f = b->fitter;
    mapconv_map *map = f->map;
    const mapconv_entity *world = map_world(map);
    for (size_t i = 0; i < b->records.entities.count; i++)
        b->records.entities.items[i].notes = NULL;
    if (!world)
        carry_made_world(&b->records, &b->world_notes);
    else if (!fit_entity(b, (size_t)(world - map->entities)))
        return false;
    for (size_t i = 0; i < map->entity_count; i++)
        if (&map->entities[i] != world && !fit_entity(b, i))
            return false;
    mapconv_entity *new_world = &b->records.entities.items[0];
    new_world->brushes = b->blocks;
    new_world->brush_count = b->block_count;
    carry_comments(&f->map_notes, SLOT_OPEN, 0, &map->head, true);
    carry_comments(&f->map_notes, SLOT_CLOSE, 0, &map->tail, true);
    return hand_over_notes(f, &b->world_notes, &new_world->notes) &&
           map_keep(map, &b->records.entities, map->entities, map->entity_count);
}

bool fit_to_blocks(fitter *f)
{
    block_fitter b = {.fitter = f};
    size_t brushes = 0;
    for (size_t i = 0; i < f->map->entity_count; i++)
        brushes += f->map->entities[i].brush_count;
    b.blocks = arena_take(map_arena(f->map), brushes, sizeof *b.blocks);
    bool ok = b.blocks && choose_records(f, &b.records) && fit_entities(&b);
    records_free(&b.records);
    free(b.starts.items);
    ok = output_close(&b.comments) && ok;
    return output_close(&b.world_notes) && ok;
}
