/* A file is a mark, and then the model's fields as they lie in memory. One walk both reads and
 * writes them, so the two cannot disagree. */
#include "convert/toy.h"

#include <string.h>

enum {
    MARK_BYTES = 4
};

typedef struct walk {
    mapconv_map *map;
    const mapconv_sink *sink; /* NULL when reading */
    mapconv_text rest;
    bool failed;
} walk;

static void field(walk *w, void *value, size_t size)
{
    if (w->failed || !size)
        return;
    if (w->sink) {
        w->failed = !w->sink->write(w->sink->context, value, size);
    } else if (!(w->failed = size > w->rest.length)) {
        memcpy(value, w->rest.bytes, size);
        w->rest = (mapconv_text){w->rest.bytes + size, w->rest.length - size};
    }
}

#define FIELD(w, value) field((w), &(value), sizeof(value))

/* Gives the items that there are to write, or room for those to read; and one more, for a NUL. */
static void *items(walk *w, const void *written, size_t count, size_t size)
{
    void *memory;
    memcpy(&memory, &written, sizeof memory);
    if (!w->sink)
        memory = count <= w->rest.length ? mapconv_allocate(w->map, count + 1, size) : NULL;
    w->failed |= !w->sink && !memory;
    return memory;
}

static const void *plain_items(walk *w, const void *written, size_t count, size_t size)
{
    void *memory = items(w, written, count, size);
    field(w, memory, count * size);
    return memory;
}

/* Whether the thing that may be NULL is there. */
static bool is_present(walk *w, const void *written)
{
    unsigned char present = written != NULL;
    FIELD(w, present);
    return present && !w->failed;
}

static void walk_text(walk *w, mapconv_text *text)
{
    FIELD(w, text->length);
    const char *bytes = plain_items(w, text->bytes, text->length, 1);
    if (!w->sink)
        text->bytes = bytes;
}

static void walk_notes(walk *w, const char **notes)
{
    mapconv_text text = {*notes, *notes ? strlen(*notes) : 0};
    if (is_present(w, *notes))
        walk_text(w, &text);
    *notes = text.bytes;
}

static void walk_face(walk *w, mapconv_face *face)
{
    mapconv_projection *p = &face->projection;
    const char *start = w->rest.bytes;
    mapconv_surface *surface = items(w, face->surface, 1, sizeof *surface);
    if (w->failed)
        return;
    face->surface = surface;
    FIELD(w, face->points);
    walk_text(w, &surface->texture);
    walk_text(w, &surface->material);
    FIELD(w, surface->number_count);
    FIELD(w, surface->numbers);
    p->form = w->map->format->form;
    p->axes = plain_items(w, p->axes, 2, sizeof *p->axes);
    FIELD(w, p->offset);
    FIELD(w, p->rotation);
    FIELD(w, p->scale);
    if (!w->sink) /* no other format may copy these bytes */
        face->source = (mapconv_source){.start = start + 8, .lead = 8, .body = 8, .trail = 8};
}

static void walk_block(walk *w, mapconv_brush *brush)
{
    mapconv_mesh *mesh = items(w, brush->mesh, 1, sizeof *mesh);
    mapconv_block *block = items(w, brush->block, 1, sizeof *block);
    if (w->failed)
        return;
    FIELD(w, mesh->vertex_count);
    mesh->vertices = plain_items(w, mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
    mesh->starts = plain_items(w, mesh->starts, brush->face_count + 1, sizeof *mesh->starts);
    mesh->corners = plain_items(w, mesh->corners, w->failed ? 0 : mesh->starts[brush->face_count],
                                sizeof *mesh->corners);
    mesh->given = mesh->given || !w->sink;
    FIELD(w, block->flags);
    walk_text(w, &block->material);
    brush->mesh = mesh;
    brush->block = block;
}

static void walk_brush(walk *w, mapconv_brush *brush)
{
    walk_notes(w, &brush->notes);
    FIELD(w, brush->face_count);
    brush->faces = items(w, brush->faces, brush->face_count, sizeof *brush->faces);
    for (size_t i = 0; !w->failed && i < brush->face_count; i++)
        walk_face(w, &brush->faces[i]);
    if (w->map->format->kind == MAPCONV_BLOCKS)
        walk_block(w, brush);
}

static void walk_entity(walk *w, mapconv_entity *entity)
{
    walk_notes(w, &entity->notes);
    FIELD(w, entity->pair_count);
    entity->pairs = items(w, entity->pairs, entity->pair_count, sizeof *entity->pairs);
    for (size_t i = 0; !w->failed && i < entity->pair_count; i++) {
        walk_text(w, &entity->pairs[i].key);
        walk_text(w, &entity->pairs[i].value);
    }
    FIELD(w, entity->brush_count);
    entity->brushes = items(w, entity->brushes, entity->brush_count, sizeof *entity->brushes);
    for (size_t i = 0; !w->failed && i < entity->brush_count; i++)
        walk_brush(w, &entity->brushes[i]);
}

/* Each starts with UTF-16's byte order mark, which only a format of text need mind. */
static const char *mark_of(const mapconv_format *format)
{
    return format == &toy_format      ? "\xff\xfeT"
           : format == &toy_of_blocks ? "\xff\xfe"
                                        "B"
                                      : "\xff\xfeO";
}

static bool walk_map(walk *w)
{
    mapconv_map *map = w->map;
    char mark[MARK_BYTES];
    memcpy(mark, mark_of(map->format), sizeof mark);
    FIELD(w, mark);
    walk_notes(w, &map->notes);
    FIELD(w, map->entity_count);
    map->entities = items(w, map->entities, map->entity_count, sizeof *map->entities);
    for (size_t i = 0; !w->failed && i < map->entity_count; i++)
        walk_entity(w, &map->entities[i]);
    return !w->failed;
}

static bool toy_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    (void)options;
    return walk_map(&(walk){map, NULL, map->source}) ||
           mapconv_fail(report, (mapconv_place){0}, "cut-short", "the toy is cut short");
}

static bool toy_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
                      mapconv_report *report)
{
    (void)options, (void)report;
    return walk_map(&(walk){map, sink});
}

static int bid_for(const mapconv_format *format, mapconv_text input)
{
    return input.length >= MARK_BYTES && memcmp(input.bytes, mark_of(format), MARK_BYTES) == 0 ? 100
                                                                                               : 0;
}

static int toy_bid(mapconv_text input)
{
    return bid_for(&toy_format, input);
}

static int read_only_bid(mapconv_text input)
{
    return bid_for(&read_only_toy, input);
}

static int blocks_bid(mapconv_text input)
{
    return bid_for(&toy_of_blocks, input);
}

#define OF_BRUSHES                                                                                 \
    .kind = MAPCONV_BRUSHES, .game = MAPCONV_QUAKE2, .form = MAPCONV_VALVE, .surface_numbers = 3,  \
    .notes = true

const mapconv_format toy_format = {
    .name = "toy", OF_BRUSHES, .bid = toy_bid, .read = toy_read, .write = toy_write};
const mapconv_format read_only_toy = {
    .name = "toy-in", OF_BRUSHES, .bid = read_only_bid, .read = toy_read};
const mapconv_format write_only_toy = {.name = "toy-out", OF_BRUSHES, .write = toy_write};

const mapconv_format toy_of_blocks = {
    .name = "toy-blocks",
    .kind = MAPCONV_BLOCKS,
    .game = MAPCONV_GAMESTUDIO,
    .form = MAPCONV_VECTORS,
    .surface_numbers = MAPCONV_MAX_SURFACE_NUMBERS,
    .notes = true,
    .bid = blocks_bid,
    .read = toy_read,
    .write = toy_write,
};
