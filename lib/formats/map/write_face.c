/* Writes a .map face by walking its old text beside the model, so that each number that has not
 * changed keeps its spelling. */
#include "formats/map/write_face.h"

#include "formats/map/tokens.h"

/* A position in a face's old text, which is known to be well formed and free of comments. */
typedef struct old_text {
    const char *at, *end; /* the two are equal if there is no old text */
} old_text;

void put_name(output *out, slice name)
{
    bool quoted = name_needs_quotes(name) && !text_has_any(name, "\"");
    put(out, quoted ? "\"" : "");
    put_text(out, name);
    put(out, quoted ? "\"" : "");
}

static void put_row(output *out, vec3 v)
{
    put(out, "( ");
    put_vec3(out, v);
    put(out, " )");
}

static void put_points(output *out, const mapconv_face *face)
{
    for (int i = 0; i < 3; i++) {
        put(out, i ? " " : "");
        put_row(out, face->points[i]);
    }
}

static slice take_through(old_text *old, char last)
{
    const char *start = old->at;
    old->at = (const char *)memchr(start, last, (size_t)(old->end - start)) + 1;
    return text_between(start, old->at);
}

static inline slice take_blanks(old_text *old)
{
    const char *start = old->at;
    while (old->at < old->end && is_blank(*old->at))
        old->at++;
    return text_between(start, old->at);
}

static inline slice take_word(old_text *old)
{
    const char *start = old->at;
    while (old->at < old->end && !is_blank(*old->at))
        old->at++;
    return text_between(start, old->at);
}

static inline void copy_blanks(output *out, old_text *old)
{
    slice blanks = take_blanks(old);
    if (blanks.length > 1 || (blanks.length && blanks.bytes[0] != ' '))
        put_text(out, blanks);
    else
        put_char(out, ' ');
}

static inline void put_number_or_copy(output *out, double value, slice old_number, bool changed)
{
    if (changed || !old_number.length)
        put_number(out, value);
    else
        put_text(out, old_number);
}

static void put_points_and_name(output *out, const mapconv_face *face, old_text *old)
{
    uint32_t changed = face->source.changed;
    slice points = {old->at, 0};
    for (int i = 0; i < 3 && old->at < old->end; i++)
        points.length += take_through(old, ')').length;
    if (points.length && !(changed & CHANGED_POINTS))
        put_text(out, points);
    else
        put_points(out, face);
    copy_blanks(out, old);
    slice name;
    if (old->at < old->end && *old->at == '"') {
        name.bytes = old->at++;
        name.length = take_through(old, '"').length + 1;
    } else {
        name = take_word(old);
    }
    if (name.length && !(changed & CHANGED_TEXTURE))
        put_text(out, name);
    else
        put_name(out, face->surface->texture);
}

static slice offset_in_axis(slice axis)
{
    slice inside = text_trimmed((slice){axis.bytes + 1, axis.length - 2});
    size_t start = inside.length;
    while (!is_blank(inside.bytes[start - 1]))
        start--;
    return text_after(inside, start);
}

static void put_axis(output *out, const vec3 *axis, axis_texts *texts)
{
    struct axis_text *t = &texts->recent[(uintptr_t)axis / sizeof *axis % COUNT_OF(texts->recent)];
    if (!output_reserve(out, 4 * (size_t)NUMBER_SIZE))
        return;
    char *start = out->bytes + out->length;
    if (t->axis == axis) {
        memcpy(start, t->text, sizeof t->text);
        out->length += t->length;
        return;
    }
    put(out, "[ ");
    put_vec3(out, *axis);
    put_char(out, ' ');
    t->length = (size_t)(out->bytes + out->length - start);
    t->axis = t->length <= sizeof t->text ? axis : NULL;
    memcpy(t->text, start, t->axis ? t->length : 0);
}

static void put_axis_and_offset(output *out, const mapconv_face *face, int i, old_text *old,
                                axis_texts *texts)
{
    const mapconv_projection *p = &face->projection;
    bool changed = face->source.changed & (uint32_t)CHANGED_OFFSET << i;
    copy_blanks(out, old);
    bool had_axis = old->at < old->end && *old->at == '[';
    slice old_number = had_axis ? take_through(old, ']') : take_word(old);
    if (had_axis && !changed && !(face->source.changed & CHANGED_AXES)) {
        put_text(out, old_number);
        return;
    }
    if (p->axes)
        put_axis(out, &p->axes[i], texts);
    put_number_or_copy(out, p->offset[i], had_axis ? offset_in_axis(old_number) : old_number,
                       changed);
    if (p->axes)
        put(out, " ]");
}

static void put_surface_numbers(output *out, const mapconv_surface *surface)
{
    put(out, surface->number_count ? " " : "");
    put_numbers(out, surface->numbers, surface->number_count);
}

void put_matrix(output *out, const mapconv_face *face)
{
    put(out, " ( ");
    put_row(out, face->projection.axes[0]);
    put_char(out, ' ');
    put_row(out, face->projection.axes[1]);
    put(out, " ) ");
}

void end_primitive_face(output *out, const mapconv_face *face)
{
    put_surface_numbers(out, face->surface);
    /* A comment that could stand right after the old text's last number would become part of a
     * name. */
    slice trail = source_trail(&face->source);
    if (face->source.body && !(trail.length && is_blank(trail.bytes[0])))
        put_char(out, ' ');
}

static void put_primitive_face(output *out, const mapconv_face *face)
{
    put_points(out, face);
    put_matrix(out, face);
    put_name(out, face->surface->texture);
    end_primitive_face(out, face);
}

static void put_changed_face(output *out, const mapconv_face *face, old_text old, axis_texts *texts)
{
    const mapconv_projection *p = &face->projection;
    const double numbers[] = {p->rotation, p->scale[0], p->scale[1]};
    uint32_t changed = face->source.changed;
    put_points_and_name(out, face, &old);
    put_axis_and_offset(out, face, 0, &old, texts);
    put_axis_and_offset(out, face, 1, &old, texts);
    /* Usually the rest of the old text is copied, though after a bracket it may have had no
     * blank. */
    if (changed < CHANGED_ROTATION && old.at < old.end && !is_blank(*old.at))
        put_char(out, ' ');
    for (uint32_t i = 0; i < 3 && (changed >= (uint32_t)CHANGED_ROTATION << i || old.at == old.end);
         i++) {
        copy_blanks(out, &old);
        put_number_or_copy(out, numbers[i], take_word(&old),
                           changed & (uint32_t)CHANGED_ROTATION << i);
    }
    if (changed & (CHANGED_NUMBERS | CHANGED_ALL) || !face->source.body)
        put_surface_numbers(out, face->surface);
    else
        put_text(out, text_between(old.at, old.end));
}

void put_face(output *out, const mapconv_face *face, axis_texts *texts)
{
    slice body = face->source.changed & CHANGED_ALL || !face->source.body
                     ? text_of("")
                     : source_body(&face->source);
    if (body.length && !face->source.changed)
        put_text(out, body);
    else if (face->projection.form == MAPCONV_PRIMITIVES)
        put_primitive_face(out, face);
    else
        put_changed_face(out, face, (old_text){body.bytes, text_end(body)}, texts);
}
