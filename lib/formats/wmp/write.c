/* Writes a text .wmp of version 710, as WED lays it out: the header, the blocks, the other things
 * and the objects. The map has been fitted, so its first entity is the world, and only the world
 * and the groups have blocks. */
#include "base/call.h"
#include "base/side_files.h"
#include "formats/gamestudio/lines.h"
#include "formats/wmp/index.h"
#include "formats/wmp/level.h"
#include "formats/wmp/rotation.h"
#include "formats/wmp/sides.h"
#include "formats/wmp/wmp.h"
#include "model/groups.h"

#define INSIDE ((line_break){"\r\n", 1})
#define OUTSIDE ((line_break){"\r\n", 0})

/* ---- The records that objects hold ----------------------------------------------------------- */

/* Opens a record with "keyword N {", and with a comment if the name is not empty. */
static void begin_numbered(output *out, const char *keyword, size_t number, slice name)
{
    put(out, keyword);
    put_char(out, ' ');
    put_count(out, number);
    put(out, name.length ? " {  // " : " {");
    put_as_value(out, name);
    put_break(out, INSIDE, 0);
}

static void end_numbered(output *out)
{
    put(out, "\r\n}\r\n\r\n");
}

static void put_side(output *out, const side *s)
{
    const placement *p = &s->placement;
    for (int i = 0; i < 2; i++)
        put_vector(out, s->vectors.axis[i], s->vectors.offset[i]);
    put_char(out, ' ');
    put_numbers(out, (double[]){p->offset[0], p->offset[1], p->degrees, p->scale[0], p->scale[1]},
                5);
    put_face_end(out, &s->surface);
}

/* Writes a block, and returns the place of its object: the block's middle if that loses no digit
 * and no face is locked, and otherwise 0 0 0. */
static vec3 write_block(output *out, const mapconv_brush *block, size_t number)
{
    const mapconv_mesh *mesh = block->mesh;
    side *sides = calloc(block->face_count + 1, sizeof *sides);
    bool is_locked = false;
    bool is_whole = mesh->vertex_count > 0;
    out->failed |= !sides;
    for (size_t i = 0; sides && i < block->face_count; i++) {
        sides[i] = side_of(&block->faces[i]);
        is_locked |= side_is_locked(&sides[i]);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        is_whole = is_whole && vec3_is_whole(mesh->vertices[i]) &&
                   vec3_reach(mesh->vertices[i]) < INT32_MAX;
    vec3 origin = is_whole && !is_locked
                      ? box_centre(box_around(EMPTY_BOX, mesh->vertices, mesh->vertex_count))
                      : (vec3){0};
    begin_numbered(out, "block", number, (slice){0});
    put_vertices(out, INSIDE, block, origin);
    for (size_t i = 0; sides && i < block->face_count; i++) {
        put_break(out, INSIDE, 0);
        put_face_start(out, block, i);
        put_side(out, &sides[i]);
    }
    put_break(out, INSIDE, 0);
    put_trailer(out, INSIDE, block, is_locked ? LOCKED_BLOCK : 0, number);
    end_numbered(out);
    free(sides);
    return origin;
}

/* Puts a key's value as <name>. Spaces stay, but for a space that would start a comment. */
static void put_file_name(output *out, slice value)
{
    output name = {0};
    put_unescaped(&name, value.length ? value : text_of(NO_NAME));
    put_char(out, '<');
    for (slice rest = output_text(&name); rest.length; rest = text_after(rest, 1)) {
        char c = *rest.bytes;
        bool is_syntax =
            c == '<' || c == '>' || (c == ' ' ? text_starts(rest, " //") : is_blank(c));
        put_char(out, (char)(is_syntax ? '_' : c));
    }
    put_char(out, '>');
    out->failed |= !output_close(&name);
}

/* `stem` is the name of the .wmp without its extension. */
static void write_level(output *out, const mapconv_entity *world, slice stem)
{
    output textures = {0};
    slice palette = mapconv_value(world, KEY_PALETTE);
    put_word_as_value(&textures, stem);
    put(&textures, ".$$w");
    begin_numbered(out, "level", 0, text_of("Root"));
    put_file_name(out, output_text(&textures));
    put_break(out, INSIDE, 0);
    put_file_name(out, palette.length ? palette : text_of(USUAL_PALETTE));
    put_break(out, INSIDE, 0);
    put_tidy_numbers(out, &(double){entity_number(world, KEY_NEXUS, USUAL_NEXUS)}, 1);
    put_break(out, INSIDE, 0);
    put_sun(out, INSIDE, world);
    put_break(out, INSIDE, 0);
    put_file_name(out, mapconv_value(world, KEY_SCRIPT));
    for (const struct level_color *c = level_colors; c < level_colors + LEVEL_COLORS; c++) {
        double color[3];
        put_break(out, INSIDE, 0);
        put_tidy_numbers(out, entity_numbers(world, c->key, color, 3) == 3 ? color : c->usual, 3);
    }
    end_numbered(out);
    out->failed |= !output_close(&textures);
}

/* The keyword of an entity's record. NULL for a path, a region or an unknown block, whose form in
 * version 710 is not known. */
static const char *keyword_for(const mapconv_entity *entity)
{
    return text_is_among(entity_class(entity),
                         CLASS_PATH_NODE " " CLASS_EMPTY_PATH " " CLASS_REGION " " CLASS_UNKNOWN)
               ? NULL
               : record_for(entity)->label;
}

/* The name of a start or a model, as a key's value; empty for any other entity. */
static slice name_of_thing(const mapconv_entity *entity)
{
    return field_named(record_for(entity), "targetname")->key ? mapconv_value(entity, "targetname")
                                                              : (slice){0};
}

/* Puts the fields from `first` to `last`. Each after the first starts a line, unless it is joined
 * to the field before. */
static void put_fields(output *out, const mapconv_entity *entity, const record_type *type,
                       const char *first, const char *last)
{
    for (const field *f = field_named(type, first); f <= field_named(type, last); f++) {
        if (f->joined)
            put_char(out, ' ');
        else if (strcmp(f->key, first) != 0)
            put_break(out, INSIDE, 0);
        if (text_is_among(text_of(f->key), "model sound"))
            put_file_name(out, mapconv_value(entity, f->key));
        else
            put_field(out, entity, f);
    }
}

/* A .wmp has names for a model's path and for what the model is attached to. Both are written as
 * "ndef", since no path is written. */
static void put_model(output *out, const mapconv_entity *entity)
{
    const record_type *full = record_of_type(BLOCK_MODEL);
    bool is_short = entity_number(entity, KEY_SHORT_RECORD, 0) != 0;
    for (size_t skill = SHORT_SKILLS + 1; skill <= MOST_FIELD_NUMBERS; skill++)
        is_short = is_short && !entity_has(entity, key_numbered("skill", skill).text);
    put_fields(out, entity, is_short ? record_of_type(BLOCK_SHORT_MODEL) : full, "scale",
               "ambient");
    put_break(out, INSIDE, 0);
    put_fields(out, entity, full, "albedo", "albedo");
    put(out, "\r\n\t" NO_NAME "\r\n\t" NO_NAME);
    if (field_is_needed(entity, field_named(full, "material"))) {
        put_break(out, INSIDE, 0);
        put_fields(out, entity, full, "material", "string2");
    }
}

static void write_thing(output *out, const mapconv_entity *entity, size_t number)
{
    const record_type *type = record_for(entity);
    begin_numbered(out, type->label, number, name_of_thing(entity));
    if (type->type == BLOCK_POSITION)
        put_fields(out, entity, type, "targetname", "targetname");
    else if (type->type == BLOCK_LIGHT)
        put_fields(out, entity, type, "light", "_wed_flags");
    else if (type->type == BLOCK_SOUND)
        put_fields(out, entity, type, "sound", "range");
    else
        put_model(out, entity);
    end_numbered(out);
}

/* ---- The objects and the file ---------------------------------------------------------------- */

enum {
    OBJECTS_TO_A_LINE = 10,
    PALETTE_SIDE = 16,
};

/* An object of the file. Objects are listed depth first, so a group is followed by all that it
 * holds. */
typedef struct listed_object {
    const mapconv_entity *entity;
    const mapconv_brush *block; /* one of the entity's blocks, or NULL for the entity itself */
    size_t number;              /* the number of the record that the object holds */
    size_t end;                 /* the index after the last object inside this one */
    vec3 place;
} listed_object;

typedef struct writer {
    output out;
    const mapconv_map *map;
    group_node *tree;
    ARRAY(listed_object) objects;
    size_t blocks, things;
} writer;

static bool is_group(const writer *w, const listed_object *o)
{
    return !o->block && (o->entity == w->map->entities || entity_is_container(o->entity));
}

/* NOLINTNEXTLINE(misc-no-recursion): the tree has a stated depth */
static bool list_objects(writer *w, size_t index)
{
    const mapconv_entity *entity = &w->map->entities[index];
    size_t own = w->objects.count;
    listed_object o = {entity, .end = own + 1};
    if (!is_group(w, &o)) {
        o.number = w->things;
        w->things += keyword_for(entity) != NULL;
        return !keyword_for(entity) || array_push(&w->objects, o);
    }
    bool ok = array_push(&w->objects, o);
    for (size_t i = 0; ok && i < entity->brush_count; i++)
        ok = array_push(&w->objects, (listed_object){entity, &entity->brushes[i], w->blocks++,
                                                     w->objects.count + 1});
    for (size_t i = w->tree[index ? index : w->map->entity_count].first; ok && i != NO_NODE;
         i = w->tree[i].next)
        ok = !i || list_objects(w, i);
    if (ok)
        w->objects.items[own].end = w->objects.count;
    return ok;
}

/* True-colour textures do not use the palette, so greys will do. */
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

static void put_transform(output *out, const mapconv_entity *thing)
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
    const listed_object *objects = w->objects.items;
    for (size_t i = index + 1, count = 0; i < objects[index].end; i = objects[i].end) {
        put(&w->out, count++ % OBJECTS_TO_A_LINE ? ", " : "\r\n\tobject ");
        put_count(&w->out, i);
    }
}

static void write_object(writer *w, size_t index)
{
    output *out = &w->out;
    const listed_object *o = &w->objects.items[index];
    bool is_thing = !o->block && !is_group(w, o);
    begin_numbered(out, "object", index,
                   !index     ? text_of("Root")
                   : o->block ? (slice){0}
                   : is_thing ? name_of_thing(o->entity)
                              : container_name(o->entity));
    if (is_thing)
        put_transform(out, o->entity);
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

/* WED's own files have no line of comment after their header, so the notes come last, where they
 * can spoil the least. */
static void write_notes(writer *w)
{
    put_notes(&w->out, w->map->notes, "", OUTSIDE.newline);
    for (size_t i = 0; i < w->objects.count; i++) {
        const listed_object *o = &w->objects.items[i];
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
    listed_object *end = w->objects.items + w->objects.count;
    for (listed_object *o = w->objects.items; o < end && !w->out.failed; o++)
        o->place = o->block ? write_block(&w->out, o->block, o->number) : o->place;
    write_level(&w->out, w->map->entities,
                side_files_are_wanted(files) ? stem_of(side_files_main_name(files))
                                             : text_of("level"));
    for (const listed_object *o = w->objects.items; o < end; o++)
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
