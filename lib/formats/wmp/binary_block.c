/* A block of a binary file. Its polygons are one chunk, and each face's surface is another. */
#include "formats/wmp/binary_things.h"
#include "formats/wmp/sides.h"
#include "games/game.h"

typedef ARRAY(cursor) face_chunks; /* by the face's number; with no file where it has none */

/* A name in a block is one word, as in a text file. */
static slice as_word(builder *b, slice name)
{
    if (!name.bytes || is_one_word(name))
        return name;
    put_as_word(&b->value, name);
    name = arena_text(map_arena(b->base.map), output_text(&b->value));
    b->value.failed |= !name.bytes;
    b->value.length = 0;
    return name;
}

static void take_mapping(cursor row, side *s)
{
    cursor c;
    s->has_vectors = find_chunk(row, CHUNK_VECTORS, &c);
    for (int i = 0; s->has_vectors && i < 2; i++) {
        s->vectors.axis[i] = take_vec3(&c, take_double, "a texture vector");
        s->vectors.offset[i] = take_double(&c, "a texture vector");
    }
    placement *p = &s->placement;
    double *const numbers[] = {&p->offset[0], &p->offset[1], &p->degrees, &p->scale[0],
                               &p->scale[1]};
    bool is_placed = find_chunk(row, CHUNK_PLACEMENT, &c);
    for (size_t i = 0; is_placed && i < COUNT_OF(numbers); i++)
        *numbers[i] =
            number_of_float((float)take_double(&c, "a texture's offset, angle and scale"));
    if (find_chunk(row, CHUNK_UVS, &c) && take_unsigned(&c, 4, "a count of UVs") == UV_NUMBERS / 2)
        while (s->surface.number_count < USUAL_NUMBERS + UV_NUMBERS)
            s->surface.numbers[s->surface.number_count++] = take_number(&c, "a triangle's UV list");
}

static side side_in(builder *b, cursor c)
{
    side s = {{text_of(rules_of(MAPCONV_GAMESTUDIO)->no_texture),
               MAPCONV_GAMESTUDIO,
               USUAL_NUMBERS,
               {0, 0, WED_ALBEDO}},
              .placement = PLAIN_PLACEMENT};
    if (!c.file)
        return s;
    s.surface.numbers[NUMBER_WED_FLAGS] = take_unsigned(&c, 4, "a face's flags");
    s.surface.numbers[NUMBER_AMBIENT] = take_float(&c, "the ambient");
    s.surface.numbers[NUMBER_ALBEDO] = take_float(&c, "the albedo");
    slice name = as_word(b, string_of(c, CHUNK_NAME));
    s.surface.texture = name.bytes ? name : s.surface.texture;
    s.surface.material = as_word(b, string_of(c, CHUNK_MATERIAL));
    take_mapping(c, &s);
    return s;
}

static bool find_faces(cursor row, face_chunks *faces, size_t count)
{
    if (!array_resize(faces, count))
        return false;
    memset(faces->items, 0, count * sizeof *faces->items);
    for (cursor c; take_chunk_of(&row, CHUNK_FACE, &c);) {
        const char *at = c.rest.bytes;
        size_t number = take_unsigned(&c, 4, "a face's number");
        if (number >= count)
            return binary_fail(row.file, at, "bad-count",
                               "expected one of the block's %zu faces, found number %zu", count,
                               number);
        faces->items[number] = c;
    }
    return row.file->ok;
}

static bool take_corners(builder *b, cursor *c)
{
    const char *at = c->rest.bytes;
    size_t count = take_unsigned(c, 2, "a face's count of corners");
    if (count < 3 || count > MAPCONV_MAX_BRUSH_FACES)
        return binary_fail(c->file, at, "bad-count", "expected 3 to %d corners, found %zu",
                           MAPCONV_MAX_BRUSH_FACES, count);
    while (count--) {
        at = c->rest.bytes;
        size_t vertex = take_unsigned(c, 2, "a vertex number");
        if (vertex >= b->block.vertices.count)
            return binary_fail(c->file, at, "bad-count",
                               "expected one of the block's %zu vertices, found number %zu",
                               b->block.vertices.count, vertex);
        if (!add_corner(b, vertex))
            return false;
    }
    return c->file->ok;
}

bool take_vertices(cursor row, const object *o, point_list *list)
{
    cursor c;
    size_t count = find_chunk(row, CHUNK_VERTICES, &c)
                       ? take_count(&c, sizeof(double[3]), "a count of points")
                       : 0;
    while (list->count < count)
        if (!array_push(list, in_world(o, take_vec3(&c, take_number, "a point"))))
            return false;
    return row.file->ok;
}

bool read_binary_block(cursor row, builder *b, const object *o)
{
    const size_t least_face_bytes = sizeof(uint16_t[4]);
    take_bytes(&row, 4, "the block's number");
    mapconv_block block = {take_unsigned(&row, 4, "the block's flags")};
    block.material = as_word(b, string_of(row, CHUNK_MATERIAL));
    cursor c;
    size_t count = find_chunk(row, CHUNK_POLYGONS, &c)
                       ? take_count(&c, least_face_bytes, "a count of faces")
                       : 0;
    if (count > MAPCONV_MAX_BLOCK_FACES)
        return binary_fail(row.file, row.rest.bytes, "too-large",
                           "the block is over the limit of %d faces", MAPCONV_MAX_BLOCK_FACES);
    face_chunks faces = {0};
    bool ok = begin_block(b) && take_vertices(row, o, &b->block.vertices) &&
              find_faces(row, &faces, count);
    for (size_t i = 0; ok && i < count; i++)
        ok = take_corners(b, &c) && add_side(b, side_in(b, faces.items[i]), o->origin);
    free(faces.items);
    return ok && add_block(b, o, block, (mapconv_brush){0});
}
