/* RMF, the file of Worldcraft and of Hammer up to 3.5: a tree of objects, in six versions. */
#include "formats/hammer/binary.h"

enum {
    NAME_BYTES = 128,
    MARK_AT = 4, /* the mark follows the version */

    /* Versions, in tenths. In the versions without paths, visgroups come last and have short ids.
     */
    FIRST_WITH_PATHS = 14,
    FIRST_WITH_AXES = 22,
};

static const struct layout {
    int version;
    size_t name_bytes, after_projection, after_keys;
} layouts[] = {{8, 16, 0, 0},   {9, 40, 0, 0},     {14, 40, 4, 0},
               {16, 40, 4, 12}, {18, 260, 16, 12}, {22, 260, 16, 12}};

typedef struct rmf_reader {
    hammer_reader hammer;
    cursor at;
    const struct layout *layout;
} rmf_reader;

typedef enum object_type {
    OBJECT_WORLD,
    OBJECT_GROUP,
    OBJECT_ENTITY,
    OBJECT_SOLID,
    OBJECT_TYPES
} object_type;

/* An object whose children are being read. The object's own fields follow its children. */
typedef struct open_object {
    object_type type;
    membership membership;
    uint32_t group;     /* the group that the children are in */
    bool is_in_entity;  /* the object is an entity, or lies in one */
    size_t first_solid; /* the index in the document's `entity_solids` where the object's start */
    size_t children_left;
} open_object;

static slice take_string(cursor *c, const char *what)
{
    return take_text(c, take_unsigned(c, 1, what), what);
}

static bool read_visgroups(rmf_reader *r)
{
    cursor *c = &r->at;
    bool is_old = r->layout->version < FIRST_WITH_PATHS;
    for (size_t count = take_count(c, NAME_BYTES, "a count of visgroups");
         count-- && c->file->ok;) {
        editor_group g = {.name = take_text(c, NAME_BYTES, "a visgroup's name")};
        take_bytes(c, 4, "a visgroup's colour");
        g.id = take_unsigned(c, is_old ? 1 : 4, "a visgroup's id");
        g.is_hidden_in_editor = !is_old && !take_unsigned(c, 1, "whether a visgroup is shown");
        take_bytes(c, 3, "the rest of a visgroup");
        if (!array_push(&r->hammer.document.visgroups, g))
            return false;
    }
    return c->file->ok;
}

/* In the versions without axes, the rotation comes first. */
static owned_projection take_projection(cursor *c, bool has_axes)
{
    owned_projection d = {{has_axes ? MAPCONV_VALVE : MAPCONV_STANDARD}};
    mapconv_projection *p = &d.projection;
    p->rotation = has_axes ? 0 : take_float(c, "a texture's rotation");
    for (int i = 0; i < 2; i++) {
        d.axes[i] = has_axes ? take_vec3(c, take_float, "a texture axis") : (vec3){0};
        p->offset[i] = take_float(c, "a texture's offset");
    }
    p->rotation = has_axes ? take_unused_float(c, "a texture's rotation") : p->rotation;
    for (int i = 0; i < 2; i++)
        p->scale[i] = take_float(c, "a texture's scale");
    return d;
}

static bool read_face(rmf_reader *r)
{
    cursor *c = &r->at;
    slice texture = take_text(c, r->layout->name_bytes, "a texture name");
    owned_projection projection = take_projection(c, r->layout->version >= FIRST_WITH_AXES);
    take_bytes(c, r->layout->after_projection, "the rest of a face");
    for (size_t count = take_count(c, sizeof(float[3]), "a count of corners"); count--;)
        if (!array_push(&r->hammer.corners, take_vec3(c, take_float, "a corner")))
            return false;
    take_bytes(c, sizeof(float[3][3]), "a face's plane points");
    return c->file->ok && add_cornered_face(&r->hammer, texture, projection);
}

static bool read_solid(rmf_reader *r, membership m, bool is_of_world)
{
    for (size_t count = take_count(&r->at, r->layout->name_bytes, "a count of faces"); count--;)
        if (!read_face(r))
            return false;
    return end_cornered_solid(&r->hammer, m, is_of_world);
}

/* The entity's solids are the document's `entity_solids` from index `first` on. */
static bool read_entity(rmf_reader *r, membership m, size_t first, bool is_world)
{
    cursor *c = &r->at;
    document *d = &r->hammer.document;
    slice class = take_string(c, "a class");
    take_bytes(c, 4, "an entity's fields");
    uint32_t flags = take_unsigned(c, 4, "the spawnflags");
    if (!take_keys(&r->hammer, c, take_string))
        return false;
    take_bytes(c, r->layout->after_keys + (is_world ? 0 : 2), "an entity's fields");
    if (is_world)
        return add_entity_keys(&r->hammer, text_of("worldspawn"), flags, NULL) &&
               end_world(d, (mapconv_entity){0});
    bool is_point = d->entity_solids.count == first;
    vec3 origin = take_vec3(c, is_point ? take_float : take_unused_float, "an origin");
    take_bytes(c, 4, "an entity's fields");
    return add_entity_keys(&r->hammer, class, flags, is_point ? &origin : NULL) &&
           end_entity(d, (mapconv_entity){0}, m, first);
}

static membership take_membership(rmf_reader *r, uint32_t group)
{
    membership m = {group};
    bool is_old = r->layout->version < FIRST_WITH_PATHS;
    for (size_t count = is_old ? take_count(&r->at, 1, "a count of visgroups") : 1; count--;)
        join_visgroup(&r->hammer.document, &m,
                      take_unsigned(&r->at, is_old ? 1 : 4, "a visgroup's id"), NOWHERE);
    take_bytes(&r->at, 3, "an object's colour");
    return m;
}

/* Reads an object up to its children. `parent` is NULL for the world. */
static bool begin_object(rmf_reader *r, const open_object *parent, open_object *o)
{
    static const char *const types[OBJECT_TYPES] = {"CMapWorld", "CMapGroup", "CMapEntity",
                                                    "CMapSolid"};
    cursor *c = &r->at;
    document *d = &r->hammer.document;
    const char *start = c->rest.bytes;
    slice type = take_string(c, "an object's type");
    *o = (open_object){.first_solid = d->entity_solids.count};
    while (o->type < OBJECT_TYPES && !text_is(type, types[o->type]))
        o->type++;
    if (o->type == OBJECT_TYPES || (o->type == OBJECT_WORLD) != !parent)
        return binary_fail(c->file, start, "bad-record", "expected %s, found '%s'",
                           parent ? "a solid, an entity or a group" : "the world", SHOWN(type));
    o->group = parent ? parent->group : 0;
    o->is_in_entity = o->type == OBJECT_ENTITY || (parent && parent->is_in_entity);
    o->membership = take_membership(r, o->group);
    o->children_left = take_count(c, 16, "a count of objects");
    if (o->type != OBJECT_GROUP || o->is_in_entity)
        return true;
    o->group = (uint32_t)d->groups.count + 1;
    return array_push(&d->groups, ((editor_group){o->group, .membership = o->membership}));
}

static bool end_object(rmf_reader *r, const open_object *o)
{
    if (!binary_goes_on(&r->at))
        return false;
    if (o->type == OBJECT_SOLID)
        return read_solid(r, o->membership, !o->is_in_entity);
    return o->type == OBJECT_GROUP ||
           read_entity(r, o->membership, o->first_solid, o->type == OBJECT_WORLD);
}

/* Each regrouping in Hammer nests a level deeper, so the open objects are kept on the heap. */
static bool read_world(rmf_reader *r)
{
    ARRAY(open_object) open = {0};
    open_object next;
    bool ok = begin_object(r, NULL, &next) && array_push(&open, next);
    while (ok && open.count) {
        open_object *innermost = &open.items[open.count - 1];
        if (innermost->children_left--)
            ok = begin_object(r, innermost, &next) && array_push(&open, next);
        else
            ok = end_object(r, &open.items[--open.count]);
    }
    free(open.items);
    return ok;
}

static bool read_path(rmf_reader *r)
{
    cursor *c = &r->at;
    hammer_reader *h = &r->hammer;
    slice name = take_text(c, NAME_BYTES, "a path's name");
    slice class = take_text(c, NAME_BYTES, "a path's class");
    uint32_t direction = take_unsigned(c, 4, "a path's direction");
    for (size_t count = take_count(c, NAME_BYTES, "a count of nodes"); count--;) {
        path_node node = {take_vec3(c, take_float, "a node's place"), .first_key = h->keys.count};
        take_bytes(c, 4, "a node's id");
        node.name = take_text(c, NAME_BYTES, "a node's name");
        bool ok = take_keys(h, c, take_string);
        node.end = h->keys.count;
        if (!ok || !array_push(&h->nodes, node))
            return false;
    }
    return end_path(h, name, class, direction);
}

/* The cameras that may follow the paths are no part of the level. */
static bool read_level(rmf_reader *r)
{
    if (r->layout->version < FIRST_WITH_PATHS)
        return read_world(r) && read_visgroups(r);
    bool ok = read_visgroups(r) && read_world(r);
    for (size_t count = ok ? take_count(&r->at, 2 * (size_t)NAME_BYTES, "a count of paths") : 0;
         ok && count--;)
        ok = read_path(r);
    return ok;
}

static int rmf_bid(slice input)
{
    return input.length > MARK_AT && text_starts(text_after(input, MARK_AT), "RMF") &&
                   (input.bytes[MARK_AT - 1] == '?' || input.bytes[MARK_AT - 1] == '@')
               ? BID_OWN_MARK /* '?' or '@' is the last byte of a float from 0.5 to 8 */
               : 0;
}

static bool rmf_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    (void)options;
    rmf_reader r = {0};
    r.at = hammer_begin(&r.hammer, map, report);
    double version = take_float(&r.at, "the version");
    take_bytes(&r.at, strlen("RMF"), "'RMF'");
    for (size_t i = 0; rmf_bid(map->source) && i < COUNT_OF(layouts); i++)
        r.layout = round(version * 10) == layouts[i].version ? &layouts[i] : r.layout;
    bool ok =
        r.layout ? read_level(&r)
                 : binary_fail(r.at.file, map->source.bytes, "unknown-version",
                               "expected an RMF of version 0.8 to 2.2, found %s", ROUGHLY(version));
    return hammer_finish(&r.hammer, ok);
}

static const struct mapconv_syntax syntax = {
    .holds = HOLDS_PLANES,
    .imported_games = rmf_games,
    .read_only_advice = "Hammer and J.A.C.K. open a .map, so use -t halflife or -t map",
};

const imported_game rmf_games[] = {
    IN_EACH_GAME(.name = "rmf", .title = "Worldcraft and Hammer 3", .extension = "rmf",
                 .bid = rmf_bid, .read = rmf_read, .syntax = &syntax),
    {0},
};
