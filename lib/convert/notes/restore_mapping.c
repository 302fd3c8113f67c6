/* The exact projections of faces that the file shows only roughly. */
#include "convert/notes/restore_brush.h"

static size_t find_face(const restorer *r, const restoring *b, size_t hint, uint32_t check)
{
    for (size_t step = 0; step < SEARCH_STEPS && !b->has_sides; step++) {
        size_t i = face_near(hint, step);
        if (i < r->alignments.count && check == (uint32_t)r->alignments.items[i].hash)
            return i;
    }
    return NO_POSITION;
}

bool take_alignments(restorer *r, const restoring *b)
{
    if (!array_resize(&r->alignments, b->visible->face_count))
        return false;
    for (size_t i = 0; i < r->alignments.count; i++)
        r->alignments.items[i] = (struct alignment){hash_alignment(b->visible, i, r->map->format),
                                                    mapconv_face_mapping(&b->visible->faces[i])};
    return true;
}

/* The texture has been slid, or has been locked to a brush that moved. Either way it stays as far
 * from where the file shows it as it was. */
static void follow_offsets(draft *exact, const mapconv_face *face, const mapconv_mapping *shown,
                           const double slide[2], vec3 shift)
{
    const double precision = 1e-6;
    mapconv_face at_home = *face;
    at_home.projection = exact->projection;
    at_home.projection.axes = form_has_axes(exact->projection.form) ? exact->axes : NULL;
    mapconv_mapping mapping = mapconv_face_mapping(&at_home);
    for (int i = 0; i < 2; i++) {
        double drift = vec3_dot(vec3_sub(shown->axis[i], mapping.axis[i]), shift);
        exact->projection.offset[i] =
            number_tidy(exact->projection.offset[i] + slide[i] + drift, precision);
    }
}

bool read_mapping(restorer *r, restoring *b, note_reader *note)
{
    size_t hint = note_count(note, UINT32_MAX);
    size_t index = find_face(r, b, hint, note_check(note));
    double slide[2];
    for (int i = 0; i < 2; i++)
        slide[i] = (index == NO_POSITION ? 0 : r->alignments.items[index].shown.offset[i]) -
                   note_number(note);
    draft d = note_projection(note);
    bool is_shifted = !vec3_equal(r->entities.items[b->entity].shifted, (vec3){0});
    if (!note_is_sound(note) || (is_shifted && !b->shape_holds))
        return true;
    bool slid = slide[0] != 0 || slide[1] != 0;
    bool in_place = b->shape_holds && !slid && vec3_equal(b->shift, (vec3){0});
    if (index == NO_POSITION || (form_is_quark(d.projection.form) && !in_place)) {
        warn_stale(r, place_of_face(r, b, hint), "face");
        return true;
    }
    if (slid)
        follow_offsets(&d, &b->brush.faces[index], &r->alignments.items[index].shown, slide,
                       b->shift);
    return face_set_projection(r->map, &b->brush.faces[index], &d);
}
