/* Reports, differences and descriptions as JSON, each on one line. */
#include "base/report.h"

#include <errno.h>

/* Every object starts with a member that is put by hand, so a comma is always right. */
static void put_name(output *out, const char *name)
{
    put(out, ", \"");
    put(out, name);
    put(out, "\": ");
}

static void put_string_member(output *out, const char *name, slice text)
{
    if (text.bytes) {
        put_name(out, name);
        put_json(out, text);
    }
}

static void put_count_member(output *out, const char *name, size_t count)
{
    put_name(out, name);
    put_count(out, count);
}

static void put_bool_member(output *out, const char *name, bool value)
{
    put_name(out, name);
    put(out, value ? "true" : "false");
}

static void put_point_member(output *out, const char *name, mapconv_vec3 point)
{
    put_name(out, name);
    put_char(out, '[');
    put_number(out, point.x);
    put(out, ", ");
    put_number(out, point.y);
    put(out, ", ");
    put_number(out, point.z);
    put_char(out, ']');
}

static void begin_object(output *out, const char *name, slice text)
{
    put(out, "{\"");
    put(out, name);
    put(out, "\": ");
    put_json(out, text);
}

/* The line is collected first, so that a failure for want of memory writes no half of it. */
static bool send_line(output *out, const mapconv_sink *sink, mapconv_report *trouble)
{
    put(out, "}\n");
    errno = 0;
    bool sent = !out->failed && sink->write(sink->context, out->bytes, out->length);
    if (!sent && !out->failed && errno != ENOMEM)
        report_fail(trouble, NOWHERE, "cannot-write", "cannot write the JSON: %s",
                    strerror(errno ? errno : EIO));
    output_close(out);
    return report_outcome(trouble, sent);
}

bool mapconv_report_json(const mapconv_report *report, const char *input, const char *result,
                         const mapconv_sink *sink, mapconv_report *trouble)
{
    output out = {0};
    begin_object(&out, "input", text_of(input));
    put_bool_member(&out, "done", !report->error);
    if (result) {
        put_string_member(&out, "output", text_of(result));
        put_bool_member(&out, "unseen", report->unseen);
        put_bool_member(&out, "way_back", !report->no_way_back);
    }
    put_name(&out, "messages");
    put_char(&out, '[');
    for (size_t i = 0; i < report->message_count; i++) {
        put_json_message(&out, &report->messages[i]);
        put(&out, i + 1 < report->message_count || report->error ? ", " : "");
    }
    if (report->error)
        put_json_message(&out, report->error);
    put_char(&out, ']');
    return send_line(&out, sink, trouble);
}

static void put_side(output *out, const char *name, const mapconv_place *place, slice value)
{
    if (!place->has_entity)
        return;
    put_name(out, name);
    put(out, "{\"entity\": ");
    put_count(out, place->entity);
    if (place->has_brush)
        put_count_member(out, "brush", place->brush);
    if (place->line)
        put_count_member(out, "line", place->line);
    if (place->has_position)
        put_point_member(out, "position", place->position);
    put_string_member(out, "value", value);
    put_char(out, '}');
}

static void put_change(output *out, const mapconv_change *change)
{
    begin_object(out, "code", text_of(change->code));
    put_string_member(out, "subject", change->subject);
    put_count_member(out, "count", change->count);
    if (change->kind == MAPCONV_BRUSH_MOVED)
        put_point_member(out, "shift", change->shift);
    if (change->kind == MAPCONV_TEXTURE_SLID) {
        put_name(out, "texels");
        put_number(out, change->texels);
    }
    put_side(out, "first", &change->places[0], change->values[0]);
    put_side(out, "second", &change->places[1], change->values[1]);
    put_string_member(out, "text", text_of(change->text));
    put_char(out, '}');
}

bool mapconv_diff_json(const mapconv_diff *diff, const char *first, const char *second,
                       const mapconv_sink *sink, mapconv_report *trouble)
{
    output out = {0};
    begin_object(&out, "first", text_of(first));
    put_string_member(&out, "second", text_of(second));
    put_bool_member(&out, "same", !diff->change_count);
    put_name(&out, "changes");
    put_char(&out, '[');
    for (size_t i = 0; i < diff->change_count; i++) {
        put(&out, i ? ", " : "");
        put_change(&out, &diff->changes[i]);
    }
    put_char(&out, ']');
    return send_line(&out, sink, trouble);
}

/* A list, since two names may differ as bytes and not as Unicode. */
static void put_tally_member(output *out, const char *name, mapconv_tally tally)
{
    put_name(out, name);
    put_char(out, '[');
    for (size_t i = 0; i < tally.count; i++) {
        put(out, i ? ", " : "");
        begin_object(out, "name", tally.uses[i].name);
        put_count_member(out, "count", tally.uses[i].count);
        put_char(out, '}');
    }
    put_char(out, ']');
}

bool mapconv_info_json(const mapconv_info *info, const char *input, const mapconv_sink *sink,
                       mapconv_report *trouble)
{
    output out = {0};
    begin_object(&out, "input", text_of(input));
    put_bool_member(&out, "done", true);
    put_string_member(&out, "format", text_of(info->format->name));
    put_string_member(&out, "reason", text_of(info->reason));
    put_count_member(&out, "entities", info->entities);
    put_count_member(&out, "brushes", info->brushes);
    put_count_member(&out, "patches", info->patches);
    put_count_member(&out, "faces", info->faces);
    if (info->has_bounds) {
        put_point_member(&out, "low", info->low);
        put_point_member(&out, "high", info->high);
    }
    put_tally_member(&out, "classes", info->classes);
    put_tally_member(&out, "textures", info->textures);
    put_tally_member(&out, "flags", info->flags);
    return send_line(&out, sink, trouble);
}
