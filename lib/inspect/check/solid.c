/* The shape of a brush, a $$M block or a patch. */
#include "games/blocks.h"
#include "inspect/check/checker.h"
#include "model/polygons.h"

static const mapconv_face *face_in_same_plane(const checker *c, size_t face)
{
    const plane *planes = c->mesher.planes.items;
    for (size_t other = 0; other < c->brush->face_count; other++)
        if (planes_coincide(&planes[other], &planes[face]) && mesh_polygon(c->mesh, other).count)
            return &c->brush->faces[other];
    return NULL;
}

static void check_plane(const checker *c, size_t index)
{
    const mapconv_face *face = &c->brush->faces[index];
    if (!plane_exists(&c->mesher.planes.items[index])) {
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "collinear-face",
                    "the face's three points are in line, so they give no plane");
        return;
    }
    if (!c->mesh || mesh_polygon(c->mesh, index).count)
        return;
    const mapconv_face *twin = face_in_same_plane(c, index);
    if (twin)
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "duplicate-plane",
                    "the face repeats the plane on line %u", (unsigned)twin->source.line);
    else
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "idle-plane",
                    "the plane cuts nothing off the brush, so it makes no face");
}

static void report_turned_faces(const checker *c)
{
    size_t turned = 0;
    for (size_t i = 0; i < c->brush->face_count; i++)
        turned += mesher_turned(&c->mesher, c->brush->faces, i);
    report_case(c->report, MAPCONV_ERROR, place_in_brush(c, NULL), "inside-out",
                "the brush has %zu of its %zu faces pointing inwards, so compilers drop it", turned,
                c->brush->face_count);
}

static void check_size(const checker *c)
{
    double volume = polyhedron_volume(&c->mesher.solid);
    if (volume < LEAST_VOLUME)
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, NULL), "tiny-brush",
                    "the brush holds only %s cubic units, and may be lost to rounding",
                    ROUGHLY(volume));
    else if (mesher_thickness(&c->mesher) < LEAST_THICKNESS)
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, NULL), "thin-brush",
                    "the brush is only %s units thick, and may be lost to rounding",
                    ROUGHLY(mesher_thickness(&c->mesher)));
}

static bool check_brush(checker *c)
{
    meshing result = make_polygons(&c->mesher, c->brush->faces, c->brush->face_count);
    if (result == MESH_NO_MEMORY)
        return false;
    c->mesh = has_volume(result) ? &c->mesher.mesh : NULL;
    if (!c->mesh)
        report_case(c->report, MAPCONV_ERROR, place_in_brush(c, NULL),
                    result == MESH_OPEN ? "open-brush" : "empty-brush", "the brush %s",
                    meshing_fault(result));
    else if (result == MESH_TURNED)
        report_turned_faces(c);
    else
        check_size(c);
    for (size_t i = 0; i < c->brush->face_count; i++)
        check_plane(c, i);
    return true;
}

/* WED marks an imported mesh as concave, and then expects it to be no closed convex solid. */
static bool check_block(checker *c)
{
    const shell *s = &c->shell;
    bool marked = is_imported_mesh(c->brush);
    c->mesh = c->brush->mesh;
    if (!shell_build(&c->shell, c->mesh, c->brush->face_count, marked))
        return false;
    mapconv_severity severity = marked ? MAPCONV_NOTE : MAPCONV_WARNING;
    mapconv_place place = place_in_brush(c, NULL);
    /* To prove a block convex takes quadratic time. */
    bool affordable = c->brush->face_count <= MAPCONV_MAX_BRUSH_FACES;
    if (s->bent)
        report_case(c->report, MAPCONV_WARNING, place, "bent-face",
                    "the block has a face whose corners are not in one plane");
    if (s->turned)
        report_case(c->report, MAPCONV_WARNING, place, "inside-out",
                    "the block has faces that point inwards");
    if (!s->closed)
        report_case(c->report, severity, place, "open-block", "the block encloses no solid");
    else if (affordable && !shell_is_convex(s))
        report_case(c->report, severity, place, "concave-block", "the block is concave, %s",
                    marked ? "as its flags say" : "but its flags do not say so");
    return true;
}

static void check_patch(const checker *c, const mapconv_patch *patch)
{
    if (!patch_is_whole(patch))
        report_case(c->report, MAPCONV_ERROR, place_in_brush(c, NULL), "patch-size",
                    "the patch has %zu by %zu control points, but needs odd numbers from 3",
                    patch->width, patch->height);
}

bool check_solid(checker *c)
{
    c->mesh = NULL;
    if (c->brush->patch) {
        check_patch(c, c->brush->patch);
        return true;
    }
    return c->brush->mesh && c->brush->mesh->given ? check_block(c) : check_brush(c);
}
