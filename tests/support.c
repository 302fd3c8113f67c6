#include "support.h"

#include "base/array.h"
#include "base/file.h"
#include "geometry/vector.h"

mapconv_report report;

static ARRAY(void *) strings;
static ARRAY(mapconv_map *) maps;
static uint64_t random_state;

const char *const sample_names[] = {"room.map",
                                    "room-valve.map",
                                    "room-quake2.map",
                                    "room-quake2-valve.map",
                                    "room-quake3.map",
                                    "room-quake3-valve.map",
                                    "room-quake3-bp.map",
                                    "room-halflife.map",
                                    "room-hexen2.map",
                                    "room-daikatana.map",
                                    "room.$$m",
                                    "room.wmp",
                                    "room.vmf",
                                    "room-doom3.map",
                                    NULL};

int release_all(void **state)
{
    (void)state;
    while (strings.count)
        free(strings.items[--strings.count]);
    while (maps.count)
        mapconv_free(maps.items[--maps.count]);
    report.verbose = false;
    mapconv_report_free(&report);
    return 0;
}

/* cmocka's failures do not return, but are not declared so. */
static _Noreturn void give_up(const char *why)
{
    fail_msg("%s", why);
    abort();
}

static char *kept(char *string)
{
    if (!string || !array_push(&strings, string))
        give_up("out of memory");
    return string;
}

static char *kept_output(output *out)
{
    put_char(out, '\0');
    return kept(out->bytes);
}

const mapconv_message *message(const char *code)
{
    for (size_t i = 0; i < report.message_count; i++)
        if (strcmp(report.messages[i].code, code) == 0)
            return &report.messages[i];
    return report.error && strcmp(report.error->code, code) == 0 ? report.error : NULL;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = kept(malloc(size));
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

char *replaced(const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    if (!at)
        give_up(format("there is no '%s' to replace in:\n%s", old, text));
    return format("%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
}

char *without_lines(const char *text, const char *start)
{
    output out = {0};
    for (slice rest = text_of(text); rest.length;) {
        slice line = text_take_line(&rest);
        if (!text_starts(text_trimmed(line), start))
            put_text(&out, text_between(line.bytes, rest.bytes));
    }
    return kept_output(&out);
}

size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (slice rest = text_of(text); rest.length; rest = text_after(rest, 1))
        count += text_starts(rest, part);
    return count;
}

mapconv_text project_file(const char *path)
{
    blob content;
    if (!file_read(format("%s/%s", PROJECT_FOLDER, path), &content, &report))
        give_up(path);
    kept(content.bytes);
    return blob_text(content);
}

const char *sample(const char *name)
{
    return project_file(format("samples/%s", name)).bytes;
}

static void check_face(const mapconv_map *map, const mapconv_brush *brush, size_t index)
{
    const mapconv_face *face = &brush->faces[index];
    mapconv_mapping mapping = mapconv_face_mapping(face);
    assert_int_equal(face->surface->game, map->format->game);
    assert_true(face->surface->number_count <= MAPCONV_MAX_SURFACE_NUMBERS);
    assert_true(!map->format->syntax || (face->source.line > 0 && face->source.column > 0) ||
                memchr(map->source.bytes, 0, map->source.length)); /* a binary file has no lines */
    for (int i = 0; i < 2; i++)
        assert_true(isfinite(vec3_length(mapping.axis[i])) && isfinite(mapping.offset[i]));
    mapconv_polygon polygon = mapconv_face_polygon(brush, index);
    for (size_t i = 0; i < polygon.count; i++)
        assert_true(polygon.corners[i] < brush->mesh->vertex_count);
}

void check_invariants(const mapconv_map *map)
{
    assert_true(map->entity_count > 0);
    assert_non_null(map->reason);
    assert_int_equal(map->source.bytes[map->source.length], '\0');
    for (const mapconv_entity *e = map->entities; e < map->entities + map->entity_count; e++) {
        for (size_t i = 0; i < e->pair_count; i++)
            assert_true(e->pairs[i].value.bytes && e->pairs[i].brushes_before <= e->brush_count);
        for (size_t b = 0; b < e->brush_count; b++) {
            assert_true(!e->brushes[b].patch || !e->brushes[b].face_count);
            for (size_t i = 0; i < e->brushes[b].face_count; i++)
                check_face(map, &e->brushes[b], i);
        }
    }
}

mapconv_map *kept_map(mapconv_map *map)
{
    if (!map || !array_push(&maps, map))
        give_up(report.error ? report.error->text : "there is no map");
    return map;
}

static mapconv_map *try_read(slice bytes, const mapconv_options *options)
{
    mapconv_report_free(&report);
    mapconv_map *map = mapconv_read(bytes.bytes, bytes.length, options, &report);
    if (map)
        check_invariants(kept_map(map));
    return map;
}

static _Noreturn void give_up_on_error(const char *text)
{
    give_up(format("%u:%u: %s, in:\n%.2000s", report.error->place.line, report.error->place.column,
                   report.error->text, text));
}

mapconv_map *read_bytes(mapconv_text bytes, const mapconv_options *options)
{
    mapconv_map *map = try_read(bytes, options);
    if (!map)
        give_up_on_error(bytes.bytes);
    return map;
}

mapconv_map *read_map_with(const char *text, const mapconv_options *options)
{
    return read_bytes(text_of(text), options);
}

mapconv_map *read_map(const char *text)
{
    return read_map_with(text, NULL);
}

mapconv_text write_as(mapconv_map *map, const mapconv_format *target,
                      const mapconv_options *options)
{
    output out = {0};
    mapconv_sink sink = output_as_sink(&out);
    bool ok = mapconv_write(map, target, options, &sink, &report);
    size_t length = out.length;
    const char *bytes = kept_output(&out);
    return ok ? (mapconv_text){bytes, length} : (mapconv_text){0};
}

mapconv_text write_map(mapconv_map *map, const char *target, const mapconv_options *options)
{
    return write_as(map, mapconv_target(map, target), options);
}

const char *try_convert(const char *text, const char *target, const mapconv_options *options)
{
    mapconv_map *map = try_read(text_of(text), options);
    return map ? write_map(map, target, options).bytes : NULL;
}

const char *convert(const char *text, const char *target)
{
    const char *result = try_convert(text, target, &(mapconv_options){.unmix = true});
    if (!result)
        give_up_on_error(text);
    return result;
}

char *box_brush(const char *tail)
{
    return format("{\n"
                  "( 0 0 0 ) ( 0 96 0 ) ( 0 0 32 ) %s\n"
                  "( 64 96 32 ) ( 64 96 0 ) ( 64 0 32 ) %s\n"
                  "( 0 0 0 ) ( 0 0 32 ) ( 64 0 0 ) %s\n"
                  "( 64 96 32 ) ( 0 96 32 ) ( 64 96 0 ) %s\n"
                  "( 0 0 0 ) ( 64 0 0 ) ( 0 96 0 ) %s\n"
                  "( 64 96 32 ) ( 64 0 32 ) ( 0 96 32 ) %s\n"
                  "}\n",
                  tail, tail, tail, tail, tail, tail);
}

char *world_with(const char *content)
{
    return format("{\n\"classname\" \"worldspawn\"\n%s}\n", content);
}

char *wed_box(const char *texture, const char *face_flags, const char *block_flags)
{
    static const char *const faces[][2] = {
        {"0 2 6 4", "( 0 1 0 0 ) ( 0 0 -1 0 )"}, {"1 5 7 3", "( 0 1 0 0 ) ( 0 0 -1 0 )"},
        {"0 4 5 1", "( 1 0 0 0 ) ( 0 0 -1 0 )"}, {"2 3 7 6", "( 1 0 0 0 ) ( 0 0 -1 0 )"},
        {"0 1 3 2", "( 1 0 0 0 ) ( 0 -1 0 0 )"}, {"4 6 7 5", "( 1 0 0 0 ) ( 0 -1 0 0 )"}};
    char *text = format("version 711\n{ //level\n\t0\n\tlevel.$$w\n\tpalette.pcx\n\t{   // 0\n"
                        "\t\tvertices 8\n\t\tfaces 6\n"
                        "\t\t0 0 0   64 0 0   0 96 0\n\t\t64 96 0   0 0 32   64 0 32\n"
                        "\t\t0 96 32   64 96 32\n");
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        text = format("%s\t\t4  %s : %s %s : %s 0 50 ndef\n", text, faces[i][0], texture,
                      faces[i][1], face_flags);
    return format("%s\t\t{\n\t\t\t%s\n\t\t\tndef\n\t\t\t0\n\t\t}\n\t}\n}\n"
                  "{ //sun\n\t5\n\t0\n\t60\n}\n",
                  text, block_flags);
}

double brush_volume(const mapconv_brush *brush)
{
    double sum = 0;
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mapconv_face_polygon(brush, face);
        for (size_t i = 2; i < p.count; i++) {
            const vec3 *v = brush->mesh->vertices;
            vec3 a = vec3_sub(v[p.corners[0]], v[0]);
            vec3 b = vec3_sub(v[p.corners[i - 1]], v[0]);
            vec3 c = vec3_sub(v[p.corners[i]], v[0]);
            sum += vec3_dot(a, vec3_cross(c, b));
        }
    }
    return sum / 6;
}

double map_volume(mapconv_map *map)
{
    double sum = 0;
    assert_true(mapconv_make_polygons(map, &report));
    for (size_t e = 0; e < map->entity_count; e++)
        for (size_t b = 0; b < map->entities[e].brush_count; b++)
            sum += brush_volume(&map->entities[e].brushes[b]);
    return sum;
}

void seed_random(uint64_t seed)
{
    random_state = seed;
}

unsigned random_below(unsigned limit)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((random_state >> 32) * limit >> 32);
}

double random_between(double low, double high)
{
    return low + (high - low) * random_below(1U << 31) / (double)(1U << 31);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        give_up(format("%s:%d: %.17g is not within %g of %.17g", file, line, actual, tolerance,
                       expected));
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted)
        give_up(format("%s:%d: '%s' should %sbe in:\n%s", file, line, part, wanted ? "" : "not ",
                       text ? text : "(nothing)"));
}

const char *ported(const char *text, const char *from, const char *to)
{
    mapconv_options options = {.from = mapconv_find_format(from), .keep_entities = true};
    const char *back = convert(try_convert(text, to, &options), from);
    assert_null(message("stale-note"));
    if (strcmp(to, "wed") != 0)
        assert_string_equal(without_lines(back, "//mapconv"), text);
    options.no_notes = true;
    const char *shown = try_convert(text, to, &options);
    assert_non_null(shown);
    return shown;
}

char *entity_of(const char *class, const char *content)
{
    return format("{\n\"classname\" \"%s\"\n%s}\n", class, content);
}

char *without_notes(const char *text)
{
    return without_lines(without_lines(text, "//mapconv"), "\"_mapconv\"");
}

char *as_saved(const char *text)
{
    char *saved = format("%s", text);
    char *end = saved;
    char *faces = saved; /* where those of the brush at hand start */
    for (size_t length; (length = strcspn(text, "\n")), *text;
         text += length + (text[length] != 0)) {
        const char *start = text + strspn(text, " \t");
        bool is_header =
            strncmp(start, "// Game:", 8) == 0 || strncmp(start, "// Format:", 10) == 0;
        if (strncmp(start, "//", 2) == 0 && !is_header)
            continue;
        size_t whole = length + (text[length] != 0);
        faces = *start == '(' && start[2] != '(' ? faces : end;
        memmove(faces + whole, faces, (size_t)(end - faces));
        memcpy(faces, text, whole);
        end += whole;
        faces = *start == '(' && start[2] != '(' ? faces : end;
    }
    *end = '\0';
    return saved;
}

char *box_between(mapconv_vec3 low, mapconv_vec3 high, const char *tail)
{
    static const int corners[6][3] = {{0, 2, 6}, {1, 5, 7}, {0, 4, 5},
                                      {2, 3, 7}, {0, 1, 3}, {4, 6, 7}};
    char *text = format("{\n");
    for (int f = 0; f < 6; f++) {
        for (const int *c = corners[f]; c < corners[f] + 3; c++)
            text = format("%s( %g %g %g ) ", text, *c & 1 ? high.x : low.x, *c & 2 ? high.y : low.y,
                          *c & 4 ? high.z : low.z);
        text = format("%s%s\n", text, tail);
    }
    return format("%s}\n", text);
}

char *cube_at(int x, int z, const char *tail)
{
    return box_between((mapconv_vec3){x, 0, z}, (mapconv_vec3){x + 16, 16, z + 16}, tail);
}

char *turned(const char *brush)
{
    char *text = format("%s", "");
    for (const char *point; (point = strstr(brush, "( "));) {
        char *end;
        long x = strtol(point + 1, &end, 10);
        long y = strtol(end, &end, 10);
        text = format("%s%.*s( %ld %ld", text, (int)(point - brush), brush, -y, x);
        brush = end;
    }
    return format("%s%s", text, brush);
}
