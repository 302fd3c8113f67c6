/* One block of the world: its vertices, its faces and its flags. */
#include "formats/wed/reader.h"

enum {
    UV_NUMBERS = 6
};

static bool expect_word(lexer *l, const char *word, const char *what)
{
    return lexer_accept_word(l, word) || lexer_expected(l, "syntax", what);
}

static bool read_material(lexer *l, slice *material)
{
    if (!lexer_word(l, material, "a material's name, or ndef"))
        return false;
    material->length = text_is(*material, NO_NAME) ? 0 : material->length;
    return true;
}

static bool read_corners(reader *r)
{
    lexer *l = &r->lexer;
    size_t count;
    r->polygon.count = 0;
    if (!lexer_count(l, &count, 3, MAPCONV_MAX_BRUSH_FACES, "a face's count of corners"))
        return false;
    while (count--) {
        size_t vertex;
        if (!lexer_count(l, &vertex, 0, r->vertices.count - 1, "a vertex number") ||
            !array_push(&r->corners, (uint32_t)vertex) ||
            !array_push(&r->polygon, r->vertices.items[vertex]))
            return false;
    }
    return array_push(&r->starts, (uint32_t)r->corners.count);
}

static bool read_uvs(lexer *l, mapconv_surface *surface)
{
    if (!lexer_accept(l, '['))
        return true;
    for (int i = 0; i < UV_NUMBERS; i++)
        if (!lexer_number(l, &surface->numbers[surface->number_count++], "a triangle's UV list"))
            return false;
    return lexer_expect(l, ']', "']' after the UV list's six numbers");
}

static bool read_vector(lexer *l, vec3 *axis, double *offset)
{
    return lexer_expect(l, '(', "'(' to begin a texture vector") &&
           lexer_vec3(l, axis, "a texture vector") && lexer_number(l, offset, "a texture vector") &&
           lexer_expect(l, ')', "')' after a texture vector's four numbers");
}

static bool read_face(reader *r)
{
    lexer *l = &r->lexer;
    mapconv_face face = {.source = source_here(r)};
    mapconv_surface surface = {.game = MAPCONV_GAMESTUDIO, .number_count = USUAL_NUMBERS};
    draft d = {.projection = {.form = MAPCONV_VECTORS, .scale = {1, 1}}};
    uint32_t flags = 0;
    if (!read_corners(r) || !lexer_expect(l, ':', "':' after as many corners as the face has") ||
        !lexer_word(l, &surface.texture, "a texture name") || !read_uvs(l, &surface) ||
        !read_vector(l, &d.axes[0], &d.projection.offset[0]) ||
        !read_vector(l, &d.axes[1], &d.projection.offset[1]) ||
        !lexer_expect(l, ':', "':' before the face's flags") ||
        !read_flags(r, &flags, "the face's flags, as 1 to 32 binary digits") ||
        !lexer_number(l, &surface.numbers[NUMBER_AMBIENT], "the ambient") ||
        !lexer_number(l, &surface.numbers[NUMBER_ALBEDO], "the albedo") ||
        !read_material(l, &surface.material))
        return false;
    surface.numbers[NUMBER_WED_FLAGS] = flags;
    face.surface = map_surface(r->map, &surface);
    polygon_plane_points(polygon_of(&r->polygon), face.points);
    return face.surface && face_set_projection(r->map, &face, &d) &&
           take_comments(r, &face.source) && array_push(&r->faces, face);
}

/* The arrays grow as their items are read, so a false count costs nothing. */
static bool read_mesh(reader *r)
{
    lexer *l = &r->lexer;
    size_t most_vertices = (size_t)(l->end - l->at) / strlen("0 0 0 ") + 64;
    size_t vertices;
    size_t faces;
    r->vertices.count = r->corners.count = r->starts.count = r->faces.count = 0;
    if (!expect_word(l, "vertices", "'vertices' to begin a block of geometry") ||
        !lexer_count(l, &vertices, 0, most_vertices, "the vertices that the file has room for") ||
        !expect_word(l, "faces", "'faces' after the count of vertices") ||
        !lexer_count(l, &faces, 0, vertices ? MAPCONV_MAX_BLOCK_FACES : 0, "the count of faces") ||
        !array_push(&r->starts, 0))
        return false;
    for (vec3 vertex; r->vertices.count < vertices;)
        if (!lexer_vec3(l, &vertex, "a vertex") || !array_push(&r->vertices, vertex))
            return false;
    while (r->faces.count < faces)
        if (!read_face(r))
            return false;
    return true;
}

static bool read_trailer(reader *r, mapconv_brush *brush)
{
    lexer *l = &r->lexer;
    mapconv_block block;
    if (!lexer_expect(l, '{', "'{' and the block's flags, after as many faces as it has") ||
        !read_flags(r, &block.flags, "the block's flags, as 1 to 32 binary digits") ||
        !read_material(l, &block.material) ||
        !lexer_number(l, &(double){0}, "the block's number") ||
        !lexer_expect(l, '}', "'}' after the block's number") ||
        !lexer_expect(l, '}', "'}' to end the block"))
        return false;
    brush->block = arena_copy(map_arena(r->map), &block, 1, sizeof block);
    return brush->block && take_comments(r, &brush->close);
}

bool read_geometry(reader *r, mapconv_brush *brush)
{
    size_t notes = r->lexer.notes.length;
    skip_label(r);
    if (!take_comments(r, &brush->open) || !read_mesh(r) || !read_trailer(r, brush))
        return false;
    mapconv_mesh mesh = {r->vertices.items, r->corners.items, r->starts.items,
                         (uint32_t)r->vertices.count, true};
    brush->mesh = map_keep_mesh(r->map, &mesh, r->faces.count);
    return brush->mesh && map_keep(r->map, &r->faces, brush->faces, brush->face_count) &&
           lexer_take_notes(&r->lexer, r->map, notes, &brush->notes);
}
