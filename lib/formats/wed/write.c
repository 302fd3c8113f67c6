/* Writes a $$M, laid out as WED does. The map has been fitted, so its first entity is the world and
 * has all the brushes, each with its polygons. */
#include "base/parallel.h"
#include "formats/gamestudio/lines.h"
#include "formats/gamestudio/path_list.h"
#include "formats/wed/wed.h"
#include "games/base/light.h"
#include "model/trivia.h"

typedef struct writer {
    output out;
    const mapconv_map *map;
    const char *newline;
    unsigned threads;
    path_list paths;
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
                          ? path_number_of(&w->paths, entity)
                          : 0;
        if (path)
            put_count(&w->out, path);
        else
            put_field(&w->out, entity, f);
    }
    end_record(w);
}

/* ---- Paths ----------------------------------------------------------------------------------- */

static void put_path(writer *w, const linked_path *p)
{
    const mapconv_entity *first = p->nodes[0].entity;
    begin_record(w, p->node_count ? NULL : first, "path");
    put_count(&w->out, BLOCK_PATH);
    next_line(w, "\t");
    put_value_as_word(&w->out, path_name_of(first));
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

static bool write_path(writer *w, const mapconv_entity *part)
{
    linked_path p;
    bool ok = link_path(&w->paths, part, &p);
    if (ok)
        put_path(w, &p);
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
        if (!is_path_part(entity) || starts_path(&w->paths, entity))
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
        } else if (!write_path(w, &w->map->entities[next++])) {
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
    bool ok = list_paths(&w.paths, map) && write_blocks(&w);
    put_comment_lines(&w.out, source_lead(&map->tail), "", w.newline);
    path_list_free(&w.paths);
    return output_close(&w.out) && ok;
}
