/* What the faces of a brush are made of, and how their textures lie. */
#include "games/surfaces.h"
#include "games/meaning.h"
#include "inspect/check/checker.h"

/* q3map2 lets a later axis win only by more than this much of the unit normal; qbsp, by any. */
static const double q3map2_margin = 1e-4;

/* Compilers that keep normals in floats may see a lead this small either way round. */
static const double float_noise = 1e-6;

/* Of the unit axes' cross product along the normal. Below it, one texel covers ten thousand times
 * the area that its scales say. */
static const double least_spread = 1e-4;

static void check_name(const checker *c, const mapconv_face *face, slice name)
{
    if (name.length > c->game->name_length)
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "long-texture",
                    "the texture name '%s' has %zu bytes, and %s keeps %zu", SHOWN(name),
                    name.length, c->game->title, c->game->name_length);
}

/* What makes the axes useless, to follow "the texture ", or NULL. */
static const char *axes_fault(const mapconv_face *face, vec3 normal)
{
    mapconv_mapping mapping = mapconv_face_mapping(face);
    double lengths = vec3_length(mapping.axis[0]) * vec3_length(mapping.axis[1]);
    vec3 across = vec3_cross(mapping.axis[0], mapping.axis[1]);
    if (lengths == 0)
        return "has an axis of length 0";
    if (vec3_length(across) < least_spread * lengths)
        return "has parallel axes";
    return fabs(vec3_dot(across, normal)) < least_spread * lengths ? "is projected edge-on" : NULL;
}

static void check_axes(const checker *c, const mapconv_face *face, vec3 normal)
{
    const char *fault = axes_fault(face, normal);
    const double *scale = face->projection.scale;
    if (fault)
        report_case(c->report, severity_by(c, STOPS_AT_BAD_AXES), place_in_brush(c, face),
                    "bad-axes", "the texture '%s' %s, so it is smeared across the face",
                    SHOWN(face->surface->texture), fault);
    else if (face->projection.form == MAPCONV_VALVE && (scale[0] == 0 || scale[1] == 0))
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "zero-scale",
                    "a scale of 0 means 1 to most tools, but makes ericw-tools reset the mapping");
}

/* The axis that Standard drops, if a later one must lead by more than `margin`. */
static int dropped_axis(vec3 normal, double margin)
{
    int best = AXIS_Z;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++)
        if (fabs(vec3_get(normal, axis)) > fabs(vec3_get(normal, best)) + margin)
            best = axis;
    return best;
}

/* An exact tie is safe, since every compiler breaks it the same way. */
static void check_near_tie(const checker *c, const mapconv_face *face, vec3 normal)
{
    int chosen = dropped_axis(normal, 0);
    int other = dropped_axis(normal, q3map2_margin);
    if (other == chosen)
        other = dropped_axis(normal, -float_noise);
    if (fabs(vec3_get(normal, other)) != fabs(vec3_get(normal, chosen)))
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "near-45",
                    "the face is so near 45 degrees that compilers disagree on whether to project "
                    "its texture along %c or %c",
                    "XYZ"[chosen], "XYZ"[other]);
}

static void check_projection(const checker *c, const mapconv_face *face)
{
    plane p;
    if (!plane_through(face->points, &p))
        return;
    if (face->projection.form == MAPCONV_STANDARD)
        check_near_tie(c, face, p.normal);
    else
        check_axes(c, face, p.normal);
}

static void check_contents(const checker *c)
{
    const mapconv_face *first = NULL;
    uint32_t expected = 0;
    for (size_t i = 0; i < c->brush->face_count; i++) {
        const mapconv_face *face = &c->brush->faces[i];
        uint32_t contents;
        if (!surface_contents(face->surface, &contents))
            continue;
        if (!first) {
            first = face;
            expected = contents;
        } else if (contents != expected) {
            report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "mixed-contents",
                        "the face ('%s') gives the brush other contents than the one on line %u "
                        "('%s'), and only one can count",
                        SHOWN(face->surface->texture), (unsigned)first->source.line,
                        SHOWN(first->surface->texture));
            return;
        }
    }
}

void check_surfaces(const checker *c)
{
    const mapconv_brush *brush = c->brush;
    unsigned meaning = brush_meaning(brush, c->class_meaning);
    if (brush->patch)
        check_name(c, NULL, brush->patch->texture);
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_face *face = &brush->faces[i];
        unsigned shows = face_meaning(face, meaning);
        check_name(c, face, face->surface->texture);
        if (c->mesh && mesh_polygon(c->mesh, i).count && meaning_is_drawn(shows) &&
            shows != MEANS_SKY)
            check_projection(c, face);
    }
    if (c->game->speech != SPEAKS_BY_BLOCK && c->class_meaning != MEANS_TRIGGER)
        check_contents(c);
}
