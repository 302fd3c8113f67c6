#include "formats/wmp/write_records.h"

#include "formats/wmp/level.h"
#include "formats/wmp/sides.h"

void begin_numbered(output *out, const char *keyword, size_t number, slice name)
{
    put(out, keyword);
    put_char(out, ' ');
    put_count(out, number);
    put(out, name.length ? " {  // " : " {");
    put_as_value(out, name);
    put_break(out, INSIDE, 0);
}

void end_numbered(output *out)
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

vec3 write_block(output *out, const mapconv_brush *block, size_t number)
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

/* Blanks stay, but for one that would start a comment. */
void put_file_name(output *out, slice value)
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

void write_level(output *out, const mapconv_entity *world, slice stem)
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

const char *keyword_for(const mapconv_entity *entity)
{
    return text_is_among(entity_class(entity),
                         CLASS_PATH_NODE " " CLASS_EMPTY_PATH " " CLASS_REGION " " CLASS_UNKNOWN)
               ? NULL
               : record_for(entity)->label;
}

slice name_of_thing(const mapconv_entity *entity)
{
    return field_named(record_for(entity), "targetname")->key ? mapconv_value(entity, "targetname")
                                                              : (slice){0};
}

/* Each but the first that is not joined to the one before gets a line. */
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

/* Its path and what it is attached to are names here, and no path is written. */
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

void write_thing(output *out, const mapconv_entity *entity, size_t number)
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
