#include "formats/export/json.h"

void json_raw(output *out, const char *name, const char *json)
{
    if (out->length && !strchr("{[", out->bytes[out->length - 1]))
        put_char(out, ',');
    if (name) {
        put_json(out, text_of(name));
        put_char(out, ':');
    }
    put(out, json);
}

void json_text(output *out, const char *name, slice text)
{
    json_raw(out, name, "");
    put_json(out, text);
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

void json_floats(output *out, const char *name, const float *values, size_t count)
{
    json_raw(out, name, "[");
    put_floats(out, values, count, ",");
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
