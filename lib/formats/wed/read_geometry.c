/* One block of the world: its vertices, its faces and its flags. */
#include "formats/wed/reader.h"

static bool read_face(reader *r)
{
    lexer *l = &r->lexer;
    mapconv_source source = source_here(l);
    mapconv_surface surface;
    draft d = {.projection = {.form = MAPCONV_VECTORS, .scale = {1, 1}}};
    return read_face_start(l, &r->builder, &surface) &&
           read_vector(l, &d.axes[0], &d.projection.offset[0]) &&
           read_vector(l, &d.axes[1], &d.projection.offset[1]) && read_face_end(l, &surface) &&
           take_comments(r, &source) && add_face(&r->builder, source, &surface, &d);
}

bool read_geometry(reader *r, mapconv_brush *brush)
{
    lexer *l = &r->lexer;
    size_t notes = l->notes.length;
    size_t faces;
    mapconv_block block;
    skip_label(r);
    if (!take_comments(r, &brush->open) || !read_vertices(l, &r->builder, &faces))
        return false;
    while (faces--)
        if (!read_face(r))
            return false;
    return read_trailer(l, &block, true) && take_comments(r, &brush->close) &&
           end_block(&r->builder, block, brush) &&
           lexer_take_notes(l, r->builder.base.map, notes, &brush->notes);
}
