/* Text 710, as WED lays it out: the header, then the blocks, the other things and the objects. The
 * map has been fitted, so its first entity is the world, and only that and the groups have blocks.
 */
#include "base/call.h"
#include "base/side_files.h"
#include "formats/wmp/attitude.h"
#include "formats/wmp/index.h"
#include "formats/wmp/wmp.h"
#include "formats/wmp/write_records.h"
#include "model/groups.h"

enum {
    OBJECTS_TO_A_LINE = 10,
    PALETTE_SIDE = 16,
};

/* They are listed depth first, so a group is followed by all that it holds. */
typedef struct listed {
    const mapconv_entity *entity;
    const mapconv_brush *block; /* of that entity; or NULL for the entity itself */
    size_t number;              /* of the record that it holds */
    size_t end;                 /* of all that it holds, among the objects */
    vec3 place;
} listed;

typedef struct writer {
    output out;
    const mapconv_map *map;
    group_node *tree;
    ARRAY(listed) objects;
    size_t blocks, things;
} writer;

static bool is_group(const writer *w, const listed *o)
{
    return !o->block && (o->entity == w->map->entities || entity_is_container(o->entity));
}

/* NOLINTNEXTLINE(misc-no-recursion): the tree has a stated depth */
static bool list_objects(writer *w, size_t index)
{
    const mapconv_entity *entity = &w->map->entities[index];
    size_t own = w->objects.count;
    listed o = {entity, .end = own + 1};
    if (!is_group(w, &o)) {
        o.number = w->things;
        w->things += keyword_for(entity) != NULL;
        return !keyword_for(entity) || array_push(&w->objects, o);
    }
    bool ok = array_push(&w->objects, o);
    for (size_t i = 0; ok && i < entity->brush_count; i++)
        ok = array_push(&w->objects,
                        (listed){entity, &entity->brushes[i], w->blocks++, w->objects.count + 1});
    for (size_t i = w->tree[index ? index : w->map->entity_count].first; ok && i != NO_NODE;
         i = w->tree[i].next)
        ok = !i || list_objects(w, i);
    if (ok)
        w->objects.items[own].end = w->objects.count;
    return ok;
}

/* True colours do not use it, so greys will do. */
static void put_palette(output *out)
{
    put(out, "\tpalette {");
    for (uint32_t i = 0; i < PALETTE_SIDE * PALETTE_SIDE; i++) {
        put(out, i % PALETTE_SIDE ? "" : "\r\n\t\t");
        for (int k = 0; k < 3; k++) {
            put_hex(out, i, 2);
            put(out, k < 2 ? " " : "  ");
        }
    }
    put(out, "\r\n\t}\r\n");
}

static void put_wads(output *out, slice list)
{
    put(out, "\r\n\twad {\r\n\t\t0 0 0 0 0\r\n");
    while (list.length) {
        put(out, "\t\t");
        put_file_name(out, text_take_listed(&list));
        put(out, " 1\r\n");
    }
    put(out, "\t}\r\n");
}

static void write_header(writer *w)
{
    output *out = &w->out;
    slice wads = mapconv_value(w->map->entities, KEY_WADS);
    put(out, TEXT_MARK "\r\n// mapconv\r\n// Text 710\r\n\r\nversion 710\r\n\r\nblocks ");
    put_count(out, w->blocks);
    put(out, "\r\nentities ");
    put_count(out, w->things);
    put(out, "\r\nobjects ");
    put_count(out, w->objects.count);
    put(out, "\r\n\r\nwed {\r\n");
    put_palette(out);
    if (wads.length)
        put_wads(out, wads);
    put(out, "}\r\n\r\n");
}

static void put_triple(output *out, vec3 v, const char *after)
{
    put_char(out, '(');
    put_tidy_numbers(out, (double[]){v.x, v.y, v.z}, 3);
    put_char(out, ')');
    put(out, after);
}

static void put_placing(output *out, const mapconv_entity *thing)
{
    const record_type *type = record_for(thing);
    angles a =
        type->type == BLOCK_LIGHT || type->type == BLOCK_SOUND ? (angles){0} : entity_angles(thing);
    put_triple(out, origin_of(thing), " ");
    put_triple(out, radians_for_file(turn_of((vec3){a.yaw, -a.pitch, a.roll})), " (");
    if (field_named(type, "scale")->key)
        put_field(out, thing, field_named(type, "scale"));
    else
        put(out, "1 1 1");
    put_char(out, ')');
}

static void put_children(writer *w, size_t index)
{
    const listed *objects = w->objects.items;
    for (size_t i = index + 1, count = 0; i < objects[index].end; i = objects[i].end) {
        put(&w->out, count++ % OBJECTS_TO_A_LINE ? ", " : "\r\n\tobject ");
        put_count(&w->out, i);
    }
}

static void write_object(writer *w, size_t index)
{
    output *out = &w->out;
    const listed *o = &w->objects.items[index];
    bool is_thing = !o->block && !is_group(w, o);
    begin_numbered(out, "object", index,
                   !index     ? text_of("Root")
                   : o->block ? (slice){0}
                   : is_thing ? name_of_thing(o->entity)
                              : container_name(o->entity));
    if (is_thing)
        put_placing(out, o->entity);
    else
        put_triple(out, o->place, " (0 0 0) (1 1 1)");
    put_children(w, index);
    if (!index || !is_group(w, o)) {
        put_break(out, INSIDE, 0);
        put(out, !index ? "level" : o->block ? "block" : keyword_for(o->entity));
        put_char(out, ' ');
        put_count(out, o->number);
    }
    end_numbered(out);
}

/* WED's own files have no line of comment after their header, so these come last, where they can
 * spoil the least. */
static void write_notes(writer *w)
{
    put_notes(&w->out, w->map->notes, "", OUTSIDE.newline);
    for (size_t i = 0; i < w->objects.count; i++) {
        const listed *o = &w->objects.items[i];
        const char *notes = o->block ? o->block->notes : o->entity->notes;
        char owner[64];
        snprintf(owner, sizeof owner, NOTES_OF "%s %zu\n", o->block ? "block" : "object",
                 o->block ? o->number : i);
        put_notes(&w->out, notes ? owner : NULL, "", OUTSIDE.newline);
        put_notes(&w->out, notes, "", OUTSIDE.newline);
    }
}

static void write_records(writer *w, const side_files *files)
{
    listed *end = w->objects.items + w->objects.count;
    for (listed *o = w->objects.items; o < end && !w->out.failed; o++)
        o->place = o->block ? write_block(&w->out, o->block, o->number) : o->place;
    write_level(&w->out, w->map->entities,
                side_files_are_wanted(files) ? stem_of(side_files_main_name(files))
                                             : text_of("level"));
    for (const listed *o = w->objects.items; o < end; o++)
        if (!o->block && !is_group(w, o))
            write_thing(&w->out, o->entity, o->number);
    for (size_t i = 0; i < w->objects.count; i++)
        write_object(w, i);
}

bool wmp_write(mapconv_map *map, const mapconv_options *options, const mapconv_sink *sink,
               mapconv_report *report)
{
    (void)options;
    writer w = {{sink}, map, group_tree(map->entities, map->entity_count), .things = 1};
    bool ok = w.tree && list_objects(&w, 0);
    if (ok) {
        write_header(&w);
        write_records(&w, side_files_of(report));
        write_notes(&w);
    }
    free(w.tree);
    free(w.objects.items);
    return output_close(&w.out) && ok;
}
