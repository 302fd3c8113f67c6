#include "convert/notes/note.h"

#include "formats/syntax.h"
#include "games/game.h"
#include "model/groups.h"
#include "model/trivia.h"

static const char *const form_names[] = {
    [MAPCONV_STANDARD] = "standard", [MAPCONV_VALVE] = "valve",
    [MAPCONV_VECTORS] = "vectors",   [MAPCONV_PRIMITIVES] = "primitives",
    [MAPCONV_QUARK_1] = "quark1",    [MAPCONV_QUARK_2] = "quark2",
};

static uint64_t hash_point(uint64_t hash, vec3 p)
{
    return hash_number(hash_number(hash_number(hash, p.x), p.y), p.z);
}

uint64_t hash_pairs(const mapconv_entity *entity)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < entity->pair_count; i++)
        hash = hash_text(hash_text(hash, entity->pairs[i].key), entity->pairs[i].value);
    return hash;
}

uint64_t hash_identity(const mapconv_entity *entity)
{
    return hash_text(hash_text(0, entity_class(entity)), container_id(entity));
}

uint64_t hash_comments(const mapconv_source *source)
{
    slice trivia[] = {source_lead(source), source_trail(source)};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(trivia); i++)
        for (slice comment; (comment = trivia_take_comment(&trivia[i])).length;)
            hash = comment_is_note(comment) ? hash : hash_text(hash, text_trimmed(comment));
    return hash;
}

static uint64_t hash_place(uint64_t hash, const mapconv_brush *brush, size_t face,
                           const mapconv_format *format)
{
    if (format_holds(format, HOLDS_POLYGONS)) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        for (size_t i = 0; i < p.count; i++)
            hash = hash_point(hash, brush->mesh->vertices[p.corners[i]]);
        return hash;
    }
    for (size_t i = 0; i < 3; i++)
        hash = hash_point(hash, brush->faces[face].points[i]);
    return hash;
}

uint64_t hash_shape(const mapconv_brush *brush, const mapconv_format *format)
{
    uint64_t hash = 0;
    for (size_t face = 0; face < brush->face_count; face++)
        hash = hash_place(hash, brush, face, format);
    return hash;
}

uint64_t hash_face(const mapconv_brush *brush, size_t face, const mapconv_format *format)
{
    return hash_face_named(brush, face, format, brush->faces[face].surface->texture);
}

uint64_t hash_face_named(const mapconv_brush *brush, size_t face, const mapconv_format *format,
                         slice texture)
{
    const mapconv_surface *surface = brush->faces[face].surface;
    const mapconv_projection *p = &brush->faces[face].projection;
    const double numbers[] = {p->offset[0], p->offset[1], p->rotation, p->scale[0], p->scale[1]};
    uint64_t hash = hash_place(0, brush, face, format);
    hash = hash_text(hash_text(hash, texture), surface->material);
    for (size_t i = 0; i < surface->number_count; i++)
        hash = hash_number(hash, surface->numbers[i]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = hash_number(hash, numbers[i]);
    return p->axes ? hash_point(hash_point(hash, p->axes[0]), p->axes[1]) : hash;
}

void note_put_word(output *out, const char *word)
{
    put_char(out, ' ');
    put(out, word);
}

void note_put_count(output *out, size_t count)
{
    put_char(out, ' ');
    put_count(out, count);
}

void note_put_numbers(output *out, const double *numbers, size_t count)
{
    put(out, count ? " " : "");
    put_numbers(out, numbers, count);
}

void note_put_points(output *out, const vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put_char(out, ' ');
        put_vec3(out, points[i]);
    }
}

static bool is_unsafe(char c)
{
    return c == '"' || (unsigned char)c < ' ' || (unsigned char)c > '~';
}

void note_put_string(output *out, slice text)
{
    put(out, " \"");
    /* A fold must be able to fall anywhere without leaving a blank at the end of a line. */
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == ' ' && i && text.bytes[i - 1] == ' ')
            put(out, "%20");
        else
            put_escaped(out, (slice){&text.bytes[i], 1}, is_unsafe);
    }
    put_char(out, '"');
}

void note_put_check(output *out, uint64_t hash)
{
    put_char(out, ' ');
    put_hex(out, (uint32_t)hash, 8);
}

static bool has_rotation_and_scale(mapconv_form form)
{
    return form != MAPCONV_VECTORS && form != MAPCONV_PRIMITIVES;
}

void note_put_projection(output *out, const mapconv_projection *projection)
{
    note_put_word(out, form_names[projection->form]);
    note_put_points(out, projection->axes, projection->axes ? 2 : 0);
    note_put_numbers(out, projection->offset, 2);
    if (has_rotation_and_scale(projection->form)) {
        note_put_numbers(out, &projection->rotation, 1);
        note_put_numbers(out, projection->scale, 2);
    }
}

bool note_accept(note_reader *r, const char *word)
{
    slice rest = r->rest;
    if (r->bad || !text_is(text_take_word(&rest), word))
        return false;
    r->rest = rest;
    return true;
}

bool note_at_string(const note_reader *r)
{
    return !r->bad && text_starts(text_trimmed(r->rest), "\"");
}

double note_number(note_reader *r)
{
    double number = 0;
    r->bad = r->bad || !number_parse(text_take_word(&r->rest), &number);
    return number;
}

size_t note_count(note_reader *r, size_t most)
{
    double number = note_number(r);
    r->bad = r->bad || !number_is_whole(number) || number < 0 || number > (double)most;
    return r->bad ? 0 : (size_t)number;
}

vec3 note_point(note_reader *r)
{
    vec3 p;
    p.x = note_number(r);
    p.y = note_number(r);
    p.z = note_number(r);
    return p;
}

slice note_string(note_reader *r)
{
    slice rest = text_after(text_trimmed(r->rest), note_at_string(r));
    const char *quote = note_at_string(r) ? memchr(rest.bytes, '"', rest.length) : NULL;
    r->bad = !quote;
    if (!quote)
        return text_of("");
    output plain = {0};
    put_unescaped(&plain, text_between(rest.bytes, quote));
    slice kept = arena_text(map_arena(r->map), output_text(&plain));
    r->rest = text_between(quote + 1, text_end(rest));
    r->out_of_memory |= !output_close(&plain) || !kept.bytes;
    r->bad = r->out_of_memory || kept.length > MAPCONV_MAX_TOKEN_BYTES;
    return r->bad ? text_of("") : kept;
}

uint32_t note_check(note_reader *r)
{
    slice word = text_take_word(&r->rest);
    uint32_t check = 0;
    r->bad = r->bad || word.length != 8;
    for (size_t i = 0; i < word.length && !r->bad; i++) {
        r->bad = hex_value(word.bytes[i]) < 0;
        check = check << 4 | (uint32_t)hex_value(word.bytes[i]);
    }
    return check;
}

mapconv_game note_game(note_reader *r)
{
    mapconv_game game = MAPCONV_QUAKE;
    r->bad = r->bad || !game_named(text_take_word(&r->rest), &game);
    return game;
}

draft note_projection(note_reader *r)
{
    draft d = {.projection.scale = {1, 1}};
    mapconv_projection *p = &d.projection;
    size_t form = 0;
    while (form < COUNT_OF(form_names) && !note_accept(r, form_names[form]))
        form++;
    r->bad = r->bad || form == COUNT_OF(form_names);
    p->form = r->bad ? MAPCONV_STANDARD : (mapconv_form)form;
    for (int i = 0; i < 2 && form_has_axes(p->form); i++)
        d.axes[i] = note_point(r);
    p->offset[0] = note_number(r);
    p->offset[1] = note_number(r);
    if (has_rotation_and_scale(p->form)) {
        p->rotation = note_number(r);
        p->scale[0] = note_number(r);
        p->scale[1] = note_number(r);
    }
    return d;
}

bool note_is_sound(note_reader *r)
{
    r->bad = r->bad || note_has_more(r);
    return !r->bad;
}
