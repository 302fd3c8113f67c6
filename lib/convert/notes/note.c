/* A note is one line of ASCII words with blanks between them. A string is in quotes, and has % and
 * two hexadecimal digits for each byte that a comment could not hold safely. */
#include "convert/notes/note.h"

#include "games/game.h"

static const char *const form_names[] = {
    [MAPCONV_STANDARD] = "standard", [MAPCONV_VALVE] = "valve",
    [MAPCONV_VECTORS] = "vectors",   [MAPCONV_PRIMITIVES] = "primitives",
    [MAPCONV_QUARK_1] = "quark1",    [MAPCONV_QUARK_2] = "quark2",
};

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
    /* A long note is folded into lines, and no line may have to end in a blank. */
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

void note_put_face_check(output *out, uint64_t check)
{
    note_put_check(out, check >> 16);
    put_hex(out, check & 0xffff, 4);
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

slice note_long_string(note_reader *r)
{
    slice rest = text_after(text_trimmed(r->rest), note_at_string(r));
    const char *quote = note_at_string(r) ? text_find(rest, '"') : NULL;
    r->bad = !quote;
    if (!quote)
        return text_of("");
    output plain = {0};
    put_unescaped(&plain, text_between(rest.bytes, quote));
    slice kept = arena_text(map_arena(r->map), output_text(&plain));
    r->rest = text_between(quote + 1, text_end(rest));
    r->out_of_memory |= !output_close(&plain) || !kept.bytes;
    r->bad = r->out_of_memory;
    return r->bad ? text_of("") : kept;
}

slice note_string(note_reader *r)
{
    slice text = note_long_string(r);
    r->bad |= text.length > MAPCONV_MAX_TOKEN_BYTES;
    return r->bad ? text_of("") : text;
}

static uint64_t take_hex(note_reader *r, size_t digits)
{
    slice word = text_take_word(&r->rest);
    uint64_t number = 0;
    r->bad = r->bad || word.length != digits;
    for (size_t i = 0; i < word.length && !r->bad; i++) {
        r->bad = hex_value(word.bytes[i]) < 0;
        number = number << 4 | (uint64_t)hex_value(word.bytes[i]);
    }
    return number;
}

uint32_t note_check(note_reader *r)
{
    return (uint32_t)take_hex(r, 8);
}

uint64_t note_face_check(note_reader *r)
{
    return take_hex(r, 12);
}

mapconv_game note_game(note_reader *r)
{
    mapconv_game game = MAPCONV_QUAKE;
    r->bad = r->bad || !game_named(text_take_word(&r->rest), &game);
    return game;
}

owned_projection note_projection(note_reader *r)
{
    owned_projection d = {.projection.scale = {1, 1}};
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

bool note_is_valid(note_reader *r)
{
    r->bad = r->bad || note_has_more(r);
    return !r->bad;
}
