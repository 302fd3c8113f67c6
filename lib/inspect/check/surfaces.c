/* What the faces of a brush are made of, and how their textures lie. */
#include "games/surfaces.h"
#include "games/meaning.h"
#include "inspect/check/checker.h"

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
        report_case(c->report, severity_if(c->game->quirks.compiler.stops_at_bad_axes),
                    place_in_brush(c, face), "bad-axes",
                    "the texture '%s' %s, so it is smeared across the face",
                    SHOWN(face->surface->texture), fault);
    else if (face->projection.form == MAPCONV_VALVE && (scale[0] == 0 || scale[1] == 0))
        report_case(c->report, MAPCONV_WARNING, place_in_brush(c, face), "zero-scale",
                    "a scale of 0 means 1 to most tools, but makes ericw-tools reset the mapping");
}

/* An exact tie is safe, since every compiler breaks it the same way. */
static void check_near_tie(const checker *c, const mapconv_face *face, vec3 normal)
{
    int chosen = base_plane_with(normal, 0).dropped;
    int other = base_plane_with(normal, Q3MAP2_MARGIN).dropped;
    if (other == chosen)
        other = base_plane_with(normal, -float_noise).dropped;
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
            report_case(c->report, severity_if(c->game->quirks.compiler.stops_at_mixed_contents),
                        place_in_brush(c, face), "mixed-contents",
                        "the face ('%s') gives the brush other contents than the one on line %u "
                        "('%s'), and only one can count",
                        SHOWN(face->surface->texture), (unsigned)first->source.line,
                        SHOWN(first->surface->texture));
            return;
        }
    }
}

static void check_origin(const checker *c, unsigned meaning)
{
    if (meaning & MEANS_ORIGIN && c->game->contents_source != CONTENTS_FROM_BLOCK &&
        !(c->class_meaning & MEANS_MODEL) && c->class_meaning != MEANS_TRIGGER)
        report_case(c->report, severity_if(c->game->quirks.compiler.stops_at_world_origin),
                    place_in_brush(c, NULL), "world-origin",
                    "an origin brush is part of the world, which has no origin; give it to the "
                    "entity that it is for");
}

static void check_fractions(const checker *c)
{
    for (size_t i = 0; i < c->brush->face_count; i++) {
        const mapconv_face *face = &c->brush->faces[i];
        if (face->projection.form == MAPCONV_STANDARD && !all_whole(face->points)) {
            report_case(c->report, MAPCONV_NOTE, place_in_brush(c, face), "fractional-points",
                        "a plane point is not whole; today's compilers take that, but id's own cut "
                        "off the fraction");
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
    check_origin(c, meaning);
    if (c->game->quirks.compiler.cuts_fractions)
        check_fractions(c);
    if (c->game->contents_source != CONTENTS_FROM_BLOCK && c->class_meaning != MEANS_TRIGGER &&
        !has_overruling_side(brush))
        check_contents(c);
}
