#include "convert/fit/axes.h"

#include "convert/notes/carry.h"
#include "geometry/downgrade.h"

/* Most brushes never need their polygons. */
typedef struct lazy_mesh {
    bool tried;
    const mapconv_mesh *mesh;
} lazy_mesh;

static bool gather_polygon(fitter *f, const mapconv_brush *brush, size_t face, lazy_mesh *lazy)
{
    if (!lazy->tried && !brush->mesh) {
        meshing result = make_polygons(&f->mesher, brush->faces, brush->face_count);
        if (result == MESH_NO_MEMORY)
            return false;
        lazy->mesh = has_volume(result) ? &f->mesher.mesh : NULL;
    }
    lazy->tried = true;
    const mapconv_mesh *mesh = brush->mesh ? brush->mesh : lazy->mesh;
    f->polygon.count = 0;
    return !mesh || polygon_gather(&f->polygon, mesh, face);
}

static bool to_standard(fitter *f, mapconv_brush *brush, size_t index, lazy_mesh *lazy)
{
    mapconv_face *face = &brush->faces[index];
    mapconv_projection old = face->projection;
    draft d;
    if (downgrade_exactly(face, &d.projection))
        return face_set_projection(f->map, face, &d);
    if (!gather_polygon(f, brush, index, lazy))
        return false;
    bool shows = f->polygon.count > 0;
    double error = downgrade_best_fit(
        face, shows ? polygon_of(&f->polygon) : (polygon){face->points, 3}, &d.projection);
    if (!face_set_projection(f->map, face, &d))
        return false;
    const double *scale = d.projection.scale;
    if (error > TEXEL_TOLERANCE || greater(fabs(scale[0]), fabs(scale[1])) == COLLAPSED_SCALE)
        carry_mapping(f, brush, index, &old);
    bool was_noted =
        f->source->form == MAPCONV_STANDARD && !f->map->store->mixed && f->map->store->has_notes;
    if (error > TEXEL_TOLERANCE && shows && !was_noted)
        count_loss(&f->losses, LOSS_SHEAR, place_at_hand(f, face), error, NULL);
    return true;
}

/* Vectors that lie in the base plane get the rotation and scale that an editor would show. */
static draft valve_draft(const mapconv_face *face)
{
    if (face->projection.form == MAPCONV_STANDARD)
        return upgraded(face);
    mapconv_mapping mapping = mapconv_face_mapping(face);
    int dropped = base_plane_of(outward_normal(face->points)).dropped;
    mapconv_face standard = *face;
    if (vec3_get(mapping.axis[0], dropped) == 0 && vec3_get(mapping.axis[1], dropped) == 0 &&
        downgrade_exactly(face, &standard.projection))
        return upgraded(&standard);
    return valve_of(&mapping);
}

static bool to_axes(fitter *f, mapconv_brush *brush, size_t index)
{
    mapconv_face *face = &brush->faces[index];
    mapconv_projection old = face->projection;
    draft d;
    if (f->target->form == MAPCONV_VALVE) {
        d = valve_draft(face);
    } else {
        mapconv_mapping mapping = mapconv_face_mapping(face);
        d = vectors_of(&mapping);
    }
    if (!face_set_projection(f->map, face, &d))
        return false;
    if (form_is_quark(old.form))
        carry_mapping(f, brush, index, &old);
    return true;
}

/* See upgraded(). */
static bool replace_zero_scale(fitter *f, mapconv_face *face)
{
    const mapconv_projection *p = &face->projection;
    if (p->form != MAPCONV_VALVE || (p->scale[0] != 0 && p->scale[1] != 0))
        return true;
    draft d = {*p, {p->axes[0], p->axes[1]}};
    for (int i = 0; i < 2; i++)
        d.projection.scale[i] = effective_scale(p->scale[i]);
    return face_set_projection(f->map, face, &d);
}

bool fit_axes(fitter *f, mapconv_brush *brush)
{
    mapconv_form wanted = f->target->form;
    lazy_mesh lazy = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < brush->face_count; i++) {
        mapconv_form form = brush->faces[i].projection.form;
        if (form == wanted || (wanted == MAPCONV_STANDARD && form_is_quark(form)))
            ok = replace_zero_scale(f, &brush->faces[i]);
        else
            ok =
                wanted == MAPCONV_STANDARD ? to_standard(f, brush, i, &lazy) : to_axes(f, brush, i);
    }
    return ok;
}
