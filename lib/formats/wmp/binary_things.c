#include "formats/wmp/binary_things.h"

static double percent_of(uint32_t byte)
{
    return number_tidy(byte / 2.55, 5e-7);
}

void read_binary_level(cursor row, level *settings)
{
    const size_t fogs = LEVEL_COLORS - 2;
    take_bytes(&row, 8, "the level's fixed part");
    settings->nexus = take_unsigned(&row, 4, "the nexus");
    settings->azimuth = take_float(&row, "the sun's azimuth");
    settings->elevation = take_float(&row, "the sun's elevation");
    settings->script = string_of(row, CHUNK_SCRIPT);
    slice palette = string_of(row, CHUNK_PALETTE);
    settings->palette = palette.bytes ? palette : settings->palette;
    uint32_t id;
    size_t fog = 0;
    for (cursor c; take_chunk(&row, &id, &c);) {
        size_t at = id == CHUNK_FOG && fog < fogs ? fog++
                    : id == CHUNK_SUN_COLOR       ? fogs
                    : id == CHUNK_AMBIENT_COLOR   ? fogs + 1
                                                  : LEVEL_COLORS;
        uint32_t bytes = at < LEVEL_COLORS ? take_unsigned(&c, 4, "a colour") : 0;
        for (int i = 0; at < LEVEL_COLORS && i < 3; i++)
            settings->colors[at][i] = percent_of(bytes >> 8 * (i + 1) & 0xff);
    }
}

static void take_light(cursor row, record *r)
{
    *r = record_of(BLOCK_LIGHT);
    double *numbers = value_named(r, "light")->numbers;
    value_named(r, "_wed_flags")->flags = take_unsigned(&row, 4, "a light's flags");
    for (int i = 0; i < 3; i++)
        numbers[i] = percent_of(take_unsigned(&row, 4, "a light's colour"));
    numbers[3] = take_float(&row, "a light's range");
}

static void take_sound(cursor row, record *r)
{
    *r = record_of(BLOCK_SOUND);
    value_named(r, "flags")->flags = take_unsigned(&row, 4, "a sound's flags");
    for (const field *f = field_named(r->type, "volume"); f->key; f++)
        *value_named(r, f->key)->numbers = take_unsigned(&row, 4, "a sound's volume and range");
    value_named(r, "sound")->word = string_of(row, CHUNK_FILE);
}

static void take_model(cursor row, const object *o, thing *t)
{
    record *r = &t->record;
    *r = record_of(BLOCK_MODEL);
    memcpy(value_named(r, "scale")->numbers, (double[]){o->scale.x, o->scale.y, o->scale.z},
           sizeof(double[3]));
    value_named(r, "flags")->flags = take_unsigned(&row, 4, "a model's flags");
    take_bytes(&row, 4, "the kind of its file");
    *value_named(r, "ambient")->numbers = take_float(&row, "the ambient");
    *value_named(r, "albedo")->numbers = take_float(&row, "the albedo");
    value_named(r, "model")->word = string_of(row, CHUNK_FILE);
    value_named(r, "targetname")->word = string_of(row, CHUNK_NAME);
    value_named(r, "action")->word = string_of(row, CHUNK_ACTION);
    value_named(r, "material")->word = string_of(row, CHUNK_MATERIAL);
    t->path = string_of(row, CHUNK_PATH_NAME);
    cursor c;
    size_t count =
        find_chunk(row, CHUNK_SKILLS, &c) ? take_count(&c, sizeof(double), "a count of skills") : 0;
    t->is_short = count == SHORT_SKILLS;
    for (size_t i = 0; i < count && i < MOST_FIELD_NUMBERS; i++)
        value_named(r, "skill")->numbers[i] = take_number(&c, "a skill");
    while (take_chunk_of(&row, CHUNK_STRING, &c)) {
        const char *key = take_unsigned(&c, 2, "a string's number") ? "string2" : "string1";
        value_named(r, key)->word = take_string(&c);
    }
}

static bool take_nodes(cursor row, const object *o, path *p)
{
    point_list places = {0};
    cursor c;
    bool ok = take_vertices(row, o, &places);
    bool has_skills =
        find_chunk(row, CHUNK_NODE_SKILLS, &c) && take_bytes(&c, 8, "the counts of skills").length;
    for (size_t i = 0; ok && i < places.count; i++) {
        path_node node = {.origin = places.items[i]};
        for (size_t k = 0; has_skills && k < NODE_SKILLS; k++)
            node.skills[k] = take_number(&c, "a node's skill");
        ok = array_push(&p->nodes, node);
    }
    free(places.items);
    return ok;
}

/* Its nodes count from 0, and its length is not used. */
static bool take_edges(cursor row, path *p)
{
    cursor c;
    size_t count = find_chunk(row, CHUNK_EDGES, &c)
                       ? take_count(&c, 8 + sizeof(double[EDGE_NUMBERS]), "a count of edges")
                       : 0;
    while (count--) {
        const char *at = c.rest.bytes;
        size_t from = take_unsigned(&c, 4, "the node that an edge leaves");
        size_t to = take_unsigned(&c, 4, "the node that an edge reaches");
        path_edge e = {to + 1};
        for (size_t i = 0; i < EDGE_NUMBERS; i++)
            e.numbers[i] = take_number(&c, "an edge");
        if (from >= p->nodes.count || to >= p->nodes.count)
            return binary_fail(row.file, at, "bad-count",
                               "expected an edge between two of the path's %zu nodes",
                               p->nodes.count);
        if (!has_room_for_edge(p, from + 1))
            return binary_fail(row.file, at, "too-large", "a node is over the limit of %d edges",
                               MOST_NODE_EDGES);
        if (!add_straight_edge(p, from + 1, e))
            return false;
    }
    return true;
}

static slice name_in(cursor row)
{
    slice name = string_of(row, CHUNK_NAME);
    return name.bytes ? name : text_of(NO_NAME);
}

static bool read_path(cursor row, builder *b, const object *o)
{
    path p = {name_in(row)};
    bool ok = take_nodes(row, o, &p) && take_edges(row, &p) && add_placed_path(b, o, &p);
    path_close(&p);
    return ok;
}

static bool read_region(cursor row, builder *b, const object *o)
{
    box bounds = {o->origin, o->origin};
    cursor c;
    if (find_chunk(row, CHUNK_BOUNDS, &c)) {
        bounds.low = take_vec3(&c, take_number, "a region's corner");
        bounds.high = take_vec3(&c, take_number, "a region's corner");
    }
    return add_region(b, o, name_in(row), bounds);
}

bool read_binary_thing(cursor row, uint32_t id, builder *b, const object *o)
{
    thing t = {0};
    char kind[16];
    bool has_no_fields = id == CHUNK_START || id == CHUNK_PATH || id == CHUNK_REGION;
    if (id < CHUNK_START || id > CHUNK_REGION) {
        snprintf(kind, sizeof kind, "%#lx", (unsigned long)id);
        warn_of_unknown(row.file->report, NOWHERE, kind);
        return true;
    }
    take_bytes(&row, has_no_fields ? 8 : 4, "a thing's type");
    if (id == CHUNK_PATH || id == CHUNK_REGION)
        return (id == CHUNK_PATH ? read_path : read_region)(row, b, o);
    if (id == CHUNK_LIGHT) {
        take_light(row, &t.record);
    } else if (id == CHUNK_SOUND) {
        take_sound(row, &t.record);
    } else if (id == CHUNK_MODEL) {
        take_model(row, o, &t);
    } else {
        t.record = record_of(BLOCK_POSITION);
        value_named(&t.record, "targetname")->word = string_of(row, CHUNK_NAME);
    }
    return add_thing(b, o, &t);
}
