/* The tree of a binary file. */
#include "formats/wmp/binary_things.h"
#include "formats/wmp/wmp.h"

enum {
    KIND_LONG_MAP_ENTITY = 0x345 /* WED turns these by a quarter as it saves them */
};

typedef struct binary_reader {
    builder *builder;
    level level;
} binary_reader;

static vec3 triple_of(cursor row, chunk_id id, number_taker *take, vec3 otherwise)
{
    cursor c;
    return find_chunk(row, id, &c) ? take_vec3(&c, take, "an object's place") : otherwise;
}

static bool find_thing(cursor row, uint32_t *id, cursor *body)
{
    while (take_chunk(&row, id, body))
        if (*id >= CHUNK_BLOCK && *id <= CHUNK_LAST_THING)
            return true;
    return false;
}

static bool read_thing(binary_reader *r, const object *o, uint32_t id, cursor body)
{
    if (id == CHUNK_LEVEL)
        read_binary_level(body, &r->level);
    return id == CHUNK_LEVEL || (id == CHUNK_BLOCK ? read_binary_block(body, r->builder, o)
                                                   : read_binary_thing(body, id, r->builder, o));
}

/* NOLINTNEXTLINE(misc-no-recursion): to a stated depth */
static bool read_object(binary_reader *r, cursor row, const object *parent)
{
    if (parent->depth == DEEPEST_OBJECT)
        return binary_fail(row.file, row.rest.bytes, "too-large",
                           "objects are nested over the limit of %d", DEEPEST_OBJECT);
    uint32_t kind = take_unsigned(&row, 2, "an object's kind");
    take_bytes(&row, 6, "an object's fixed part");
    object o = {triple_of(row, CHUNK_POSITION, take_number, (vec3){0})};
    o.radians = triple_of(row, CHUNK_ROTATION, take_double, (vec3){0});
    o.radians.x -= kind == KIND_LONG_MAP_ENTITY ? M_PI / 2 : 0;
    o.scale = triple_of(row, CHUNK_SCALE, take_number, (vec3){1, 1, 1});
    o.name = string_of(row, CHUNK_NAME);
    place_object(&o, parent);
    uint32_t id;
    cursor c;
    group g;
    bool holds_thing = find_thing(row, &id, &c);
    bool is_group = !holds_thing && parent->depth;
    bool ok = is_group ? begin_group(r->builder, &o, &g) : !holds_thing || read_thing(r, &o, id, c);
    while (ok && binary_goes_on(&row) && take_chunk_of(&row, CHUNK_OBJECT, &c))
        ok = read_object(r, c, &o);
    if (ok && is_group)
        end_group(r->builder, &o);
    return ok && binary_goes_on(&row);
}

static void list_files(cursor row, chunk_id id, output *list)
{
    for (cursor c; take_chunk_of(&row, id, &c);)
        if (take_string(&c).length)
            list_file(list, take_string(&c));
}

bool wmp_read_binary(builder *b, mapconv_report *report)
{
    binary_file file = binary_open(b->base.map, report);
    const cursor row = {&file, text_after(file.whole, strlen(BINARY_MARK))};
    binary_reader r = {b, usual_level()};
    group world = {.count = &(size_t){0}};
    cursor c;
    if (find_chunk(row, CHUNK_SETTINGS, &c)) {
        list_files(c, CHUNK_WAD, &r.level.wads);
        list_files(c, CHUNK_FOLDER, &r.level.folders);
    }
    bool ok = find_chunk(row, CHUNK_OBJECT, &c)
                  ? read_object(&r, c, &(object){.group = &world})
                  : binary_fail(&file, text_end(file.whole), "cut-short",
                                "expected the root object, found end of file; it may have "
                                "been cut short");
    b->base.map->reason = "it starts with 'WMPB', as a binary one does";
    return level_finish(b, &r.level, ok);
}
