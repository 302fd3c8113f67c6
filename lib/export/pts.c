/* A pointfile: the way from an entity out of a level that leaks, as one point on each line. */
#include "export/export.h"
#include "export/leak.h"
#include "textures/meanings.h"

static void put_point(output *out, vec3 point)
{
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        put_number(out, number_tidy(vec3_get(point, axis), 0.005));
        put_char(out, axis == AXIS_Z ? '\n' : ' ');
    }
}

/* Editors join the points with lines, but engines draw only the points, so a stretch needs many. */
static void put_stretch(output *out, vec3 from, vec3 to)
{
    const double apart = 8;
    const double most = 256;
    vec3 way = vec3_sub(to, from);
    size_t count = (size_t)lesser(ceil(vec3_length(way) / apart), most);
    for (size_t i = 1; i <= count; i++)
        put_point(out, vec3_add(from, vec3_scale(way, (double)i / (double)count)));
}

static bool pts_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
                      mapconv_report *report)
{
    (void)report;
    leak l = {0};
    output out = {.sink = sink};
    bool ok = learn_meanings(map, options, report) && find_leak(&l, map, false);
    if (ok && l.way.count)
        put_point(&out, l.way.items[0]);
    for (size_t i = 1; ok && i < l.way.count; i++)
        put_stretch(&out, l.way.items[i - 1], l.way.items[i]);
    free(l.way.items);
    return output_close(&out) && ok;
}

const mapconv_format pts_format = {
    .name = "pts",
    .title = "The way out of a leak, which editors draw",
    .extension = "pts",
    .kind = MAPCONV_EXPORT,
    .write = pts_write,
};
