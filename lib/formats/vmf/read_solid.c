/* A solid, its sides, and where the editor keeps it. */
#include "formats/vmf/reader.h"
#include "formats/vmf/vmf.h"

bool read_editor_block(vmf_reader *r, membership *m)
{
    lexer *l = &r->lexer;
    bool ok = true;
    for (item i; ok && next_item(l, &i);) {
        if (is_key(&i, "groupid"))
            m->group = item_id(&i);
        else if (is_key(&i, "visgroupid"))
            join_visgroup(&r->document, m, item_id(&i), place_of(&i.source));
        ok = skip_item(l, &i);
    }
    return items_end_well(l, ok);
}

typedef struct side {
    mapconv_face face;
    mapconv_surface surface;
    draft projection;
    bool has_plane, has_axis[2];
} side;

static bool read_plane(lexer *l, const item *i, side *s)
{
    double n[9];
    s->has_plane = item_numbers(l, i, n, COUNT_OF(n));
    for (size_t k = 0; s->has_plane && k < 3; k++)
        s->face.points[k] = (vec3){n[3 * k], n[3 * k + 1], n[3 * k + 2]};
    return s->has_plane;
}

static bool read_axis(lexer *l, const item *i, side *s, int which)
{
    double n[5];
    if (!item_numbers(l, i, n, COUNT_OF(n)))
        return false;
    s->projection.axes[which] = (vec3){n[0], n[1], n[2]};
    s->projection.projection.offset[which] = n[3];
    s->projection.projection.scale[which] = n[4];
    return s->has_axis[which] = true;
}

/* For one that no compiler stops at, whatever it is. */
static void read_leniently(const item *i, double *number)
{
    double value;
    if (number_scan_quickly(i->value.bytes, &value) == text_end(i->value))
        *number = value;
}

static bool read_side_item(vmf_reader *r, const item *i, side *s)
{
    lexer *l = &r->lexer;
    if (!i->value.bytes)
        return is_named(i, "dispinfo") ? read_displacement(r, i) : skip_item(l, i);
    if (is_named(i, "plane"))
        return read_plane(l, i, s);
    if (is_named(i, "uaxis") || is_named(i, "vaxis"))
        return read_axis(l, i, s, lower_case(*i->name.bytes) == 'v');
    if (is_named(i, "material"))
        s->surface.texture = i->value;
    else if (is_named(i, "rotation"))
        read_leniently(i, &s->projection.projection.rotation);
    else if (is_named(i, "lightmapscale"))
        read_leniently(i, &s->surface.numbers[0]);
    else if (is_named(i, "smoothing_groups"))
        read_leniently(i, &s->surface.numbers[1]);
    return true;
}

static bool read_side(vmf_reader *r, const item *opened)
{
    lexer *l = &r->lexer;
    side s = {{.source = opened->source},
              {.game = MAPCONV_SOURCE, .numbers = {USUAL_LIGHTMAP_SCALE}},
              {{MAPCONV_VALVE}}};
    bool ok = true;
    for (item i; ok && next_item(l, &i);)
        ok = read_side_item(r, &i, &s);
    if (!items_end_well(l, ok))
        return false;
    if (!s.has_plane || !s.has_axis[0] || !s.has_axis[1])
        return report_fail(l->report, place_of(&opened->source), "syntax",
                           "expected a '%s' in this side, found none",
                           !s.has_plane     ? "plane"
                           : !s.has_axis[0] ? "uaxis"
                                            : "vaxis");
    bool is_usual = s.surface.numbers[0] == USUAL_LIGHTMAP_SCALE && s.surface.numbers[1] == 0;
    s.surface.number_count = is_usual ? 0 : vmf_format.surface_numbers;
    return add_solid_side(&r->document, s.face, &s.surface, &s.projection);
}

bool read_solid(vmf_reader *r, const item *opened, membership m, bool is_of_world)
{
    lexer *l = &r->lexer;
    mapconv_brush brush = {.open = opened->source};
    size_t notes = l->notes.length;
    bool ok = true;
    r->displacements.count = 0;
    for (item i; ok && next_item(l, &i);)
        ok = is_block(&i, "side")     ? read_side(r, &i)
             : is_block(&i, "editor") ? read_editor_block(r, &m)
                                      : skip_item(l, &i);
    return items_end_well(l, ok) &&
           lexer_take_notes(l, r->document.builder.map, notes, &brush.notes) &&
           (r->displacements.count ? end_displaced_solid(r, brush, m, is_of_world)
                                   : end_solid(&r->document, brush, m, is_of_world)) &&
           lexer_report_progress(l, r->document.builder.map);
}
