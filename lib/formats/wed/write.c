/* Writes a $$M, laid out as WED does. The map has been fitted, so its first entity is the world and
 * has all the brushes, each with its polygons. */
#include "base/hash.h"
#include "base/parallel.h"
#include "formats/gamestudio/lines.h"
#include "formats/wed/wed.h"
#include "games/base/light.h"
#include "model/trivia.h"

typedef struct listed_node {
    const mapconv_entity *entity;
    size_t path; /* the node's path, numbered from 1 in the order of the file */
    double number;
} listed_node;

typedef struct writer {
    output out;
    const mapconv_map *map;
    const char *newline;
    unsigned threads;

    table path_numbers;       /* each path's number, by its name */
    ARRAY(listed_node) nodes; /* all nodes in order, path by path */
    size_t nodes_written;
} writer;

static inline void next_line(writer *w, const char *indent)
{
    put(&w->out, w->newline);
    put(&w->out, indent);
}

/* ---- Positions, lights, models, sounds and unknown blocks ------------------------------------ */

/* Opens a block, and leaves the line for its type open. The entity gives comments and notes, and
 * may be NULL. */
static void begin_record(writer *w, const mapconv_entity *entity, const char *label)
{
    if (entity)
        put_comment_lines(&w->out, source_lead(&entity->open), "", w->newline);
    put(&w->out, *label ? "{ //" : "{");
    put(&w->out, label);
    put(&w->out, w->newline);
    put_notes(&w->out, entity ? entity->notes : NULL, "\t", w->newline);
    put_char(&w->out, '\t');
}

static void end_record(writer *w)
{
    next_line(w, "}");
    next_line(w, "");
}

/* Braces stand only where they pair up, so that the keys cannot end the block. */
static void put_unknown_line(writer *w, slice line, size_t *depth)
{
    for (slice word; (word = text_take_word(&line)).length;) {
        if (text_is(word, "{") || (text_is(word, "}") && *depth)) {
            *depth = text_is(word, "{") ? *depth + 1 : *depth - 1;
            put_text(&w->out, word);
        } else {
            put_value_as_word(&w->out, word);
        }
        put(&w->out, text_trimmed(line).length ? " " : "");
    }
}

static void write_unknown(writer *w, const mapconv_entity *entity)
{
    size_t depth = 0;
    size_t lines = 0;
    begin_record(w, entity, "");
    for (size_t i = 0; i < entity->pair_count; i++) {
        if (!text_starts(entity->pairs[i].key, "line"))
            continue;
        if (lines++)
            next_line(w, "\t");
        put_unknown_line(w, entity->pairs[i].value, &depth);
    }
    while (depth--)
        put(&w->out, " }");
    end_record(w);
}

/* Writes a light, a model, a sound or an unknown block; any other entity is a position. */
static void write_record(writer *w, const mapconv_entity *entity)
{
    if (entity_is(entity, CLASS_UNKNOWN)) {
        write_unknown(w, entity);
        return;
    }
    const record_type *record = record_for(entity);
    begin_record(w, entity, record->label);
    put_count(&w->out, record->type);
    for (const field *f = record->fields; f->key && field_is_needed(entity, f); f++) {
        if (f->joined)
            put_char(&w->out, ' ');
        else
            next_line(w, "\t");
        size_t path = f->kind == FIELD_PATH && entity_has(entity, KEY_PATH)
                          ? table_get(&w->path_numbers, mapconv_value(entity, KEY_PATH))
                          : 0;
        if (path)
            put_count(&w->out, path);
        else
            put_field(&w->out, entity, f);
    }
    end_record(w);
}

/* ---- Paths ----------------------------------------------------------------------------------- */

typedef struct edge {
    double order;
    size_t place; /* the order in which the edge was found, to settle ties */
    double numbers[2 + COUNT_OF(edge_keys)];
} edge;

typedef struct path {
    const listed_node *nodes;
    size_t node_count;
    table node_numbers; /* each node's number from 1, by its targetname */
    ARRAY(edge) edges;
} path;

static bool is_path_part(const mapconv_entity *entity)
{
    return entity_is(entity, CLASS_PATH_NODE) || entity_is(entity, CLASS_EMPTY_PATH);
}

static int compare_nodes(const void *left, const void *right)
{
    const listed_node *a = left;
    const listed_node *b = right;
    if (a->path != b->path)
        return a->path < b->path ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

static int compare_edges(const void *left, const void *right)
{
    const edge *a = left;
    const edge *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static bool find_paths(writer *w)
{
    for (size_t i = 0; i < w->map->entity_count; i++) {
        const mapconv_entity *entity = &w->map->entities[i];
        if (!is_path_part(entity))
            continue;
        table_entry *entry = table_add(&w->path_numbers, mapconv_value(entity, KEY_PATH));
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : w->path_numbers.count;
        /* An empty path's entity is no node, so it sorts last, where it is easy to leave out. */
        double number = entity_is(entity, CLASS_PATH_NODE)
                            ? entity_number(entity, "node", NUMBER_LARGEST)
                            : HUGE_VAL;
        if (!array_push(&w->nodes, (listed_node){entity, entry->value, number}))
            return false;
    }
    if (w->nodes.count)
        qsort(w->nodes.items, w->nodes.count, sizeof *w->nodes.items, compare_nodes);
    return true;
}

/* Whether the entity is the first of the next path. A path is written in the place of its first
 * entity. */
static bool starts_path(const writer *w, const mapconv_entity *entity)
{
    return w->nodes_written < w->nodes.count &&
           table_get(&w->path_numbers, mapconv_value(entity, KEY_PATH)) ==
               w->nodes.items[w->nodes_written].path;
}

static vec3 node_origin(const path *p, size_t number)
{
    vec3 origin;
    entity_origin(p->nodes[number - 1].entity, &origin);
    return vec3_tidy(origin, 1e-9);
}

/* A target that is no node of this path makes no edge. */
static bool add_edge(path *p, size_t from, size_t index)
{
    const mapconv_entity *entity = p->nodes[from - 1].entity;
    slice target = mapconv_value(entity, edge_key("target", index).text);
    size_t to = target.length ? table_get(&p->node_numbers, target) : 0;
    if (!to)
        return true;
    edge e = {entity_number(entity, edge_key("order", index).text, HUGE_VAL),
              p->edges.count,
              {(double)from, (double)to}};
    for (size_t k = 0; k < COUNT_OF(edge_keys); k++)
        e.numbers[2 + k] = entity_number(entity, edge_key(edge_keys[k], index).text, 0);
    e.numbers[2] += edge_length(node_origin(p, from), node_origin(p, to));
    return array_push(&p->edges, e);
}

static size_t edge_slots(const mapconv_entity *entity)
{
    double most = 1;
    for (size_t i = 0; i < entity->pair_count; i++) {
        slice key = entity->pairs[i].key;
        double number;
        if (text_starts(key, "target") && number_parse(text_after(key, strlen("target")), &number))
            most = greater(most, lesser(number, MOST_NODE_EDGES));
    }
    return (size_t)most;
}

static bool find_edges(path *p)
{
    for (size_t i = 0; i < p->node_count; i++) {
        table_entry *entry =
            table_add(&p->node_numbers, mapconv_value(p->nodes[i].entity, "targetname"));
        if (!entry)
            return false;
        entry->value = entry->value ? entry->value : i + 1;
    }
    for (size_t from = 1; from <= p->node_count; from++)
        for (size_t i = 0, slots = edge_slots(p->nodes[from - 1].entity); i < slots; i++)
            if (!add_edge(p, from, i))
                return false;
    if (p->edges.count)
        qsort(p->edges.items, p->edges.count, sizeof *p->edges.items, compare_edges);
    return true;
}

static void put_path(writer *w, const path *p)
{
    const mapconv_entity *first = p->nodes[0].entity;
    begin_record(w, p->node_count ? NULL : first, "path");
    put_count(&w->out, BLOCK_PATH);
    next_line(w, "\t");
    put_value_as_word(
        &w->out, mapconv_value(first, entity_has(first, "path_name") ? "path_name" : KEY_PATH));
    next_line(w, "\t");
    put_count(&w->out, p->node_count);
    next_line(w, "\t");
    put_count(&w->out, 3 * p->node_count + 2 * p->edges.count);
    for (size_t i = 0; i < p->node_count; i++) {
        next_line(w, "");
        put_comment_lines(&w->out, source_lead(&p->nodes[i].entity->open), "\t", w->newline);
        put_notes(&w->out, p->nodes[i].entity->notes, "\t", w->newline);
        put_char(&w->out, '\t');
        put_vec3(&w->out, node_origin(p, i + 1));
    }
    for (size_t i = 0; i < p->node_count; i++) {
        next_line(w, "\t");
        put_skills(&w->out, p->nodes[i].entity, NODE_SKILLS);
    }
    for (size_t i = 0; i < p->edges.count; i++) {
        next_line(w, "\t");
        put_tidy_numbers(&w->out, p->edges.items[i].numbers, COUNT_OF(p->edges.items[i].numbers));
    }
    end_record(w);
}

static bool write_next_path(writer *w)
{
    path p = {.nodes = &w->nodes.items[w->nodes_written]};
    for (; w->nodes_written < w->nodes.count &&
           w->nodes.items[w->nodes_written].path == p.nodes[0].path;
         w->nodes_written++)
        p.node_count += w->nodes.items[w->nodes_written].number != HUGE_VAL;
    bool ok = find_edges(&p);
    if (ok)
        put_path(w, &p);
    table_free(&p.node_numbers);
    free(p.edges.items);
    return ok;
}

/* ---- The world, the sun, and the order of the blocks ----------------------------------------- */

static void write_face(writer *w, const mapconv_brush *brush, size_t index)
{
    output *out = &w->out;
    const mapconv_face *face = &brush->faces[index];
    const mapconv_surface *surface = face->surface;
    if (face->source.lead)
        put_comment_lines(out, source_lead(&face->source), "\t\t", w->newline);
    put(out, "\t\t");
    put_face_start(out, brush, index);
    if (surface->number_count > USUAL_NUMBERS) {
        put(out, " [ ");
        put_numbers(out, surface->numbers + USUAL_NUMBERS, surface->number_count - USUAL_NUMBERS);
        put(out, " ]");
    }
    for (int i = 0; i < 2; i++)
        put_vector(out, face->projection.axes[i], face->projection.offset[i]);
    put_face_end(out, surface);
    next_line(w, "");
}

static void write_geometry(writer *w, const mapconv_brush *brush, size_t number)
{
    const line_break inside = {w->newline, 2};
    next_line(w, "");
    put_comment_lines(&w->out, source_lead(&brush->open), "\t", w->newline);
    put(&w->out, "\t{   // ");
    put_count(&w->out, number);
    next_line(w, "");
    put_notes(&w->out, brush->notes, "\t\t", w->newline);
    put(&w->out, "\t\t");
    put_vertices(&w->out, inside, brush, (vec3){0});
    next_line(w, "");
    for (size_t i = 0; i < brush->face_count; i++)
        write_face(w, brush, i);
    put_comment_lines(&w->out, source_lead(&brush->close), "\t\t", w->newline);
    put(&w->out, "\t\t");
    put_trailer(&w->out, inside, brush, 0, number);
    next_line(w, "\t}");
}

static void print_blocks(const void *context, size_t first, size_t end, output *out)
{
    const writer *whole = context;
    writer w = {.out = *out, .map = whole->map, .newline = whole->newline};
    for (size_t i = first; i < end && !w.out.failed; i++)
        write_geometry(&w, &w.map->entities->brushes[i], i);
    *out = w.out;
}

static void put_world_files(writer *w, const mapconv_entity *world)
{
    slice palette = mapconv_value(world, KEY_PALETTE);
    output textures = {0};
    put_texture_file(&textures, world);
    next_line(w, "\t");
    put_value_as_word(&w->out, output_text(&textures));
    next_line(w, "\t");
    put_value_as_word(&w->out, palette.length ? palette : text_of(USUAL_PALETTE));
    w->out.failed |= !output_close(&textures);
}

static void write_world(writer *w, const mapconv_entity *world)
{
    begin_record(w, world, "level");
    put_count(&w->out, BLOCK_WORLD);
    put_world_files(w, world);
    parallel_print(w->threads, world->brush_count, print_blocks, w, &w->out);
    end_record(w);
}

static void write_sun(writer *w, const mapconv_entity *world)
{
    begin_record(w, NULL, "sun");
    put_count(&w->out, BLOCK_SUN);
    next_line(w, "\t");
    put_sun(&w->out, (line_break){w->newline, 1}, world);
    end_record(w);
}

/* The next entity that begins a block, from number `*next` on; or NULL. */
static const mapconv_entity *next_record(const writer *w, size_t *next)
{
    for (; *next < w->map->entity_count; ++*next) {
        const mapconv_entity *entity = &w->map->entities[*next];
        if (!is_path_part(entity) || starts_path(w, entity))
            return entity;
    }
    return NULL;
}

static bool write_blocks(writer *w)
{
    const mapconv_entity *world = &w->map->entities[0];
    double world_at = entity_number(world, KEY_WORLD_AT, 0);
    double sun_at = entity_number(world, KEY_SUN_AT, 1);
    bool world_due = true;
    bool sun_due = !text_is(mapconv_value(world, KEY_SUN_AT), "none") || sun_of(world, &(sun){0});
    for (size_t written = 0, next = 1;; written++) {
        const mapconv_entity *entity = next_record(w, &next);
        bool sun_now = sun_due && (double)written >= sun_at;
        if (world_due && ((double)written >= world_at || !(entity || sun_now))) {
            write_world(w, world);
            world_due = false;
        } else if (sun_now || (sun_due && !entity)) {
            write_sun(w, world);
            sun_due = false;
        } else if (!entity) {
            return true;
        } else if (!is_path_part(entity)) {
            write_record(w, &w->map->entities[next++]);
        } else if (!write_next_path(w)) {
            return false;
        }
    }
}

bool wed_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report)
{
    (void)report;
    writer w = {.out.sink = sink,
                .map = map,
                .newline = map->store->newline,
                .threads = options ? options->threads : 0};
    put_comment_lines(&w.out, source_lead(&map->head), "", w.newline);
    put(&w.out, "version 711");
    next_line(&w, "");
    put_notes(&w.out, map->notes, "", w.newline);
    bool ok = find_paths(&w) && write_blocks(&w);
    put_comment_lines(&w.out, source_lead(&map->tail), "", w.newline);
    table_free(&w.path_numbers);
    free(w.nodes.items);
    return output_close(&w.out) && ok;
}
