/* Writing JSON. The last byte of the output tells whether a comma is due, so there is no other
 * state. */
#include "base/json.h"

void json_raw(output *out, const char *name, const char *json)
{
    if (out->length && !strchr("{[", out->bytes[out->length - 1]))
        put(out, ", ");
    if (name) {
        put_json(out, text_of(name));
        put(out, ": ");
    }
    put(out, json);
}

void json_text(output *out, const char *name, slice text)
{
    json_raw(out, name, "");
    put_json(out, text);
}

void json_bool(output *out, const char *name, bool value)
{
    json_raw(out, name, value ? "true" : "false");
}

void json_count(output *out, const char *name, size_t count)
{
    json_number(out, name, (double)count);
}

void json_number(output *out, const char *name, double value)
{
    json_raw(out, name, "");
    put_number(out, value);
}

void json_point(output *out, const char *name, mapconv_vec3 point)
{
    json_raw(out, name, "[");
    json_number(out, NULL, point.x);
    json_number(out, NULL, point.y);
    json_number(out, NULL, point.z);
    put_char(out, ']');
}

void json_list(output *out, const char *name, output *elements)
{
    if (elements->length) {
        json_raw(out, name, "[");
        put_text(out, output_text(elements));
        put_char(out, ']');
    }
    out->failed |= !output_close(elements);
}

void put_as_unicode(output *out, slice text)
{
    while (text.length) {
        size_t length = text_utf8_length(text);
        unsigned char latin1 = (unsigned char)text.bytes[0];
        const char encoded[] = {(char)(0xc0 | latin1 >> 6), (char)(0x80 | (latin1 & 0x3f))};
        put_text(out, length ? text_head(text, length) : (slice){encoded, sizeof encoded});
        text = text_after(text, length ? length : 1);
    }
}
