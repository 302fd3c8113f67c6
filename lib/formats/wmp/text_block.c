/* A block of a text file: polygons, or in A4 planes. */
#include "formats/wmp/sides.h"
#include "formats/wmp/text_things.h"
#include "geometry/mesher.h"

static bool read_placement(lexer *l, placement *p)
{
    return lexer_numbers(l, p->offset, 2, "the texture's offset") &&
           lexer_number(l, &p->degrees, "the texture's angle") &&
           lexer_numbers(l, p->scale, 2, "the texture's scale");
}

static bool read_side(lexer *l, builder *b, const object *o)
{
    side s = {.source = source_here(l)};
    if (!read_face_start(l, b, &s.surface))
        return false;
    s.has_vectors = lexer_peek(l) == '(';
    for (int i = 0; s.has_vectors && i < 2; i++)
        if (!read_vector(l, &s.vectors.axis[i], &s.vectors.offset[i]))
            return false;
    bool is_mesh = s.surface.number_count > USUAL_NUMBERS && lexer_peek(l) == ':';
    return (is_mesh || read_placement(l, &s.placement)) && read_face_end(l, &s.surface) &&
           add_side(b, s, o->origin);
}

static bool read_polygons(lexer *l, builder *b, const object *o)
{
    size_t faces;
    if (!read_vertices(l, b, &faces))
        return false;
    place_vertices(b, o);
    while (faces--)
        if (!read_side(l, b, o))
            return false;
    return true;
}

typedef struct planes {
    face_list faces; /* which have only their points */
    ARRAY(side) sides;
    mesher mesher;
} planes;

/* The user's eight flags have a word of their own, after two that are never used. */
static bool read_plane(lexer *l, planes *p)
{
    const int user_shift = 16;
    mapconv_face face = {0};
    side s = {{.game = MAPCONV_GAMESTUDIO, .number_count = USUAL_NUMBERS}, source_here(l)};
    uint32_t user_flags;
    if (p->faces.count == MAPCONV_MAX_BRUSH_FACES)
        return report_fail(l->report, lexer_place(l), "too-large",
                           "the block is over the limit of %d planes", MAPCONV_MAX_BRUSH_FACES);
    for (int i = 0; i < 3; i++)
        if (!lexer_expect(l, '(', "'(' to begin a plane's point") ||
            !lexer_vec3(l, &face.points[i], "a plane's point") ||
            !lexer_expect(l, ')', "')' after a point's three numbers"))
            return false;
    if (!lexer_word(l, &s.surface.texture, "a texture name") || !read_placement(l, &s.placement) ||
        !read_face_end(l, &s.surface) || !lexer_word(l, &(slice){0}, "ndef") ||
        !lexer_number(l, &(double){0}, "the face's last number") ||
        !read_flags(l, &user_flags, "the user's flags, as binary digits"))
        return false;
    s.surface.numbers[NUMBER_WED_FLAGS] =
        surface_bits(&s.surface, NUMBER_WED_FLAGS) | user_flags << user_shift;
    return array_push(&p->faces, face) && array_push(&p->sides, s);
}

/* A block that has no volume is left with no faces, which any conversion reports. */
static bool add_polygons(builder *b, const object *o, planes *p)
{
    meshing result = make_polygons(&p->mesher, p->faces.items, p->faces.count);
    const mapconv_mesh *mesh = &p->mesher.mesh;
    bool ok = result != MESH_NO_MEMORY && begin_block(b);
    for (size_t i = 0; ok && has_volume(result) && i < mesh->vertex_count; i++)
        ok = array_push(&b->block.vertices, in_world(o, mesh->vertices[i]));
    for (size_t i = 0; ok && has_volume(result) && i < p->faces.count; i++) {
        mapconv_polygon corners = mesh_polygon(mesh, i);
        for (size_t k = 0; ok && k < corners.count; k++)
            ok = add_corner(b, corners.corners[k]);
        ok = ok && (!corners.count || add_side(b, p->sides.items[i], o->origin));
    }
    return ok;
}

static bool read_planes(lexer *l, builder *b, const object *o)
{
    planes p = {0};
    bool ok = true;
    while (ok && lexer_peek(l) == '(')
        ok = read_plane(l, &p);
    ok = ok && add_polygons(b, o, &p);
    free(p.faces.items);
    free(p.sides.items);
    mesher_free(&p.mesher);
    return ok;
}

bool read_text_block(lexer *l, builder *b, const object *o, mapconv_brush block)
{
    bool has_planes = lexer_peek(l) == '(';
    mapconv_block flags;
    return (has_planes ? read_planes : read_polygons)(l, b, o) &&
           read_trailer(l, &flags, !has_planes) && add_block(b, o, flags, block);
}
