/* JMF, the file of J.A.C.K.: lists of groups, visgroups and paths, and then entities with their
 * solids. */
#include "formats/hammer/binary.h"
#include "games/game.h"

#define MARK "JHMF"

enum {
    OLDEST_VERSION = 121,
    FIRST_WITH_BACKGROUNDS = 122,
    TEXTURE_NAME_BYTES = 64,
    SURFACE_BYTES = 128,
    CORNER_BYTES = 24,
    PATCH_SIDE = 32, /* every patch has room for this many control points each way */
    CONTROL_BYTES = 36,
};

static slice take_string(cursor *c, const char *what)
{
    uint32_t length = take_unsigned(c, 4, what);
    return take_text(c, length == UINT32_MAX ? 0 : length, what);
}

static membership take_group(cursor *c)
{
    take_bytes(c, 4, "an object's flags");
    membership m = {take_unsigned(c, 4, "a group's id")};
    take_bytes(c, 8, "an object's outermost group and colour");
    return m;
}

static void take_visgroups(hammer_reader *r, cursor *c, membership *m)
{
    for (size_t count = take_count(c, 4, "a count of visgroups"); count--;)
        join_visgroup(&r->document, m, take_unsigned(c, 4, "a visgroup's id"), NOWHERE);
}

static bool read_groups(document *d, cursor *c)
{
    for (size_t count = take_count(c, 20, "a count of groups"); count--;) {
        editor_group g = {take_unsigned(c, 4, "a group's id")};
        g.membership.group = take_unsigned(c, 4, "a group's parent");
        take_bytes(c, 12, "the rest of a group");
        if (!array_push(&d->groups, g))
            return false;
    }
    for (size_t count = take_count(c, 13, "a count of visgroups"); count-- && c->file->ok;) {
        editor_group g = {.name = take_string(c, "a visgroup's name")};
        g.id = take_unsigned(c, 4, "a visgroup's id");
        take_bytes(c, 4, "a visgroup's colour");
        g.is_hidden_in_editor = !take_unsigned(c, 1, "whether a visgroup is shown");
        if (!array_push(&d->visgroups, g))
            return false;
    }
    return c->file->ok;
}

static bool has_key(const hammer_reader *r, size_t first, const char *key)
{
    while (first < r->keys.count && !text_is(r->keys.items[first].key, key))
        first++;
    return first < r->keys.count;
}

static bool read_node(hammer_reader *r, cursor *c)
{
    path_node node = {.name = take_string(c, "a node's name"), .first_key = r->keys.count};
    slice fired = take_string(c, "what a node fires");
    node.origin = take_vec3(c, take_float, "a node's place");
    vec3 turn = take_vec3(c, take_float, "a node's angles");
    take_bytes(c, 8, "a node's flags and colour");
    output text = {0};
    put_vec3(&text, turn);
    stored_key turned = {text_of("angles"),
                         arena_text(map_arena(r->document.builder.map), output_text(&text))};
    bool ok = output_close(&text) && turned.value.bytes && take_keys(r, c, take_string) &&
              (!fired.length || has_key(r, node.first_key, "message") ||
               array_push(&r->keys, (stored_key){text_of("message"), fired})) &&
              (vec3_max_abs(turn) == 0 || has_key(r, node.first_key, "angles") ||
               array_push(&r->keys, turned));
    node.end = r->keys.count;
    return ok && array_push(&r->nodes, node);
}

static bool read_path(hammer_reader *r, cursor *c)
{
    slice class = take_string(c, "a path's class");
    slice name = take_string(c, "a path's name");
    uint32_t direction = take_unsigned(c, 4, "a path's direction");
    take_bytes(c, 8, "a path's flags and colour");
    for (size_t count = take_count(c, 44, "a count of nodes"); count--;)
        if (!read_node(r, c))
            return false;
    return end_path(r, name, class, direction);
}

static slice take_surface(cursor *c, owned_projection *d)
{
    *d = (owned_projection){{MAPCONV_VALVE}};
    for (int i = 0; i < 2; i++) {
        d->axes[i] = take_vec3(c, take_float, "a texture axis");
        d->projection.offset[i] = take_float(c, "a texture's offset");
    }
    for (int i = 0; i < 2; i++)
        d->projection.scale[i] = take_float(c, "a texture's scale");
    d->projection.rotation = take_unused_float(c, "a texture's rotation");
    take_bytes(c, 20, "a face's flags");
    return take_text(c, TEXTURE_NAME_BYTES, "a texture name");
}

/* A JMF face's corners run the other way from a .map's. */
static bool read_face(hammer_reader *r, cursor *c)
{
    owned_projection projection;
    take_bytes(c, 4, "a face's flags");
    size_t count = take_count(c, CORNER_BYTES, "a count of corners");
    slice texture = take_surface(c, &projection);
    take_bytes(c, 20, "a face's plane");
    size_t end = r->corners.count + count;
    if (!array_resize(&r->corners, end))
        return false;
    for (size_t i = 1; i <= count; i++) {
        r->corners.items[end - i] = take_vec3(c, take_float, "a corner");
        take_bytes(c, CORNER_BYTES - sizeof(float[3]), "the rest of a corner");
    }
    return c->file->ok && add_cornered_face(r, texture, projection);
}

static void take_control(cursor *c, double control[CONTROL_NUMBERS])
{
    for (int i = 0; i < CONTROL_NUMBERS; i++) {
        take_bytes(c, i == 3 ? sizeof(float[3]) : 0, "a control point's normal");
        control[i] = take_float(c, "a control point");
    }
    take_bytes(c, 4, "the rest of a control point");
}

static bool read_patch(hammer_reader *r, cursor *c, membership m, bool is_of_world)
{
    mapconv_map *map = r->document.builder.map;
    const char *start = c->rest.bytes;
    mapconv_patch patch = {.width = take_unsigned(c, 4, "a patch's width"), .header_count = 3};
    patch.height = take_unsigned(c, 4, "a patch's height");
    if (patch.width - 1 >= PATCH_SIDE || patch.height - 1 >= PATCH_SIDE)
        return binary_fail(c->file, start, "bad-count",
                           "expected a patch of 1 to %d points each way", PATCH_SIDE);
    slice texture = take_surface(c, &(owned_projection){{0}});
    patch.texture = keep_as_value(
        map, texture.length ? texture : text_of(rules_of(map->format->game)->no_texture));
    take_bytes(c, 4, "the rest of a patch");
    double *controls =
        mapconv_allocate(map, patch.width * patch.height, sizeof(double[CONTROL_NUMBERS]));
    for (size_t i = 0, taken = 0; controls && i < (size_t)PATCH_SIDE * PATCH_SIDE; i++) {
        if (i / PATCH_SIDE < patch.width && i % PATCH_SIDE < patch.height)
            take_control(c, &controls[CONTROL_NUMBERS * taken++]);
        else
            take_bytes(c, CONTROL_BYTES, "a control point");
    }
    patch.controls = controls;
    mapconv_brush brush = {.patch = arena_copy(map_arena(map), &patch, 1, sizeof patch)};
    return c->file->ok && controls && patch.texture.bytes && brush.patch &&
           end_solid(&r->document, brush, m, is_of_world);
}

/* A solid that has a patch has only the patch's bounds for faces, so those faces are dropped. */
static bool read_solid(hammer_reader *r, cursor *c, bool is_of_world)
{
    size_t patches =
        take_count(c, (size_t)PATCH_SIDE * PATCH_SIDE * CONTROL_BYTES, "a count of patches");
    membership m = take_group(c);
    take_visgroups(r, c, &m);
    for (size_t count = take_count(c, SURFACE_BYTES, "a count of faces"); count--;)
        if (!read_face(r, c))
            return false;
    if (!patches)
        return binary_goes_on(c) && end_cornered_solid(r, m, is_of_world);
    r->document.faces.count = r->corners.count = r->face_start = 0;
    while (patches--)
        if (!read_patch(r, c, m, is_of_world))
            return false;
    return true;
}

/* An entity has thirteen strings and some numbers that repeat what its keys say. */
static bool read_entity(hammer_reader *r, cursor *c)
{
    slice class = take_string(c, "a class");
    bool is_world = text_is(class, "worldspawn");
    vec3 origin = take_vec3(c, take_unused_float, "an origin");
    membership m = take_group(c);
    for (int i = 0; i < 13; i++)
        take_string(c, "the name of an entity's field");
    uint32_t flags = take_unsigned(c, 4, "the spawnflags");
    take_bytes(c, 76, "an entity's fields");
    if (!take_keys(r, c, take_string))
        return false;
    take_visgroups(r, c, &m);
    size_t solids = take_count(c, 28, "a count of solids");
    for (size_t i = 0; i < solids; i++)
        if (!read_solid(r, c, is_world))
            return false;
    return binary_goes_on(c) &&
           add_entity_keys(r, class, flags, solids || is_world ? NULL : &origin) &&
           (is_world ? end_world(&r->document, (mapconv_entity){0})
                     : end_entity(&r->document, (mapconv_entity){0}, m, 0));
}

static bool read_header(cursor *c)
{
    const char *start = c->rest.bytes;
    bool is_marked = text_is(take_bytes(c, strlen(MARK), "'" MARK "'"), MARK);
    uint32_t version = take_unsigned(c, 4, "the version");
    if (!is_marked || version < OLDEST_VERSION || version > FIRST_WITH_BACKGROUNDS)
        return binary_fail(c->file, start, "unknown-version",
                           "expected a JMF of version %d or %d, found %lu", OLDEST_VERSION,
                           FIRST_WITH_BACKGROUNDS, (unsigned long)version);
    for (size_t count = take_count(c, 4, "a count of export paths"); count--;)
        take_string(c, "an export path");
    for (int i = 0; version >= FIRST_WITH_BACKGROUNDS && i < 3; i++) {
        take_string(c, "a background picture");
        take_bytes(c, 32, "a background picture's place");
    }
    return c->file->ok;
}

static bool jmf_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    (void)options;
    const size_t camera_bytes = 32;
    hammer_reader r;
    cursor c = hammer_begin(&r, map, report);
    bool ok = read_header(&c) && read_groups(&r.document, &c);
    take_bytes(&c, sizeof(float[2][3]), "the cordon");
    take_bytes(&c, camera_bytes * take_count(&c, camera_bytes, "a count of cameras"), "a camera");
    for (size_t count = take_count(&c, 24, "a count of paths"); ok && count--;)
        ok = read_path(&r, &c);
    /* Nothing counts the entities, but there is always the world. */
    while (ok && (c.rest.length || !r.document.world.pairs))
        ok = read_entity(&r, &c);
    return hammer_finish(&r, ok);
}

static int jmf_bid(slice input)
{
    return text_starts(input, MARK) ? BID_OWN_MARK : 0;
}

static const struct mapconv_syntax syntax = {
    .holds = HOLDS_PLANES,
    .imported_games = jmf_games,
    .read_only_advice = "J.A.C.K. opens a .map, so use -t halflife or -t map",
};

const imported_game jmf_games[] = {
    IN_EACH_GAME(.name = "jmf", .title = "J.A.C.K.", .extension = "jmf", .patches = true,
                 .bid = jmf_bid, .read = jmf_read, .syntax = &syntax),
    {0},
};
