/* Makes the view of a map for an archive that keeps raw bytes, and reads such an archive back. */
#include "formats/archive/view.h"

#include "formats/archive/xml.h"

enum {
    MOST_VALUES = 5
};

typedef struct viewer {
    tag_handler handler;
    output values;
    tag_attribute attributes[MOST_VALUES];
    size_t starts[MOST_VALUES], count;
} viewer;

/* Begins an attribute of the next tag. What is put into the returned output is its value. */
static output *attribute_named(viewer *v, const char *name)
{
    put_char(&v->values, '\0');
    v->attributes[v->count].name = name;
    v->starts[v->count++] = v->values.length;
    return &v->values;
}

static bool start(viewer *v, const char *name)
{
    const tag t = {name, v->attributes, v->count};
    put_char(&v->values, '\0');
    if (v->values.failed)
        return false;
    for (size_t i = 0; i < v->count; i++)
        v->attributes[i].value = text_of(v->values.bytes + v->starts[i]);
    v->values.length = v->count = 0;
    return v->handler.take(v->handler.context, &t);
}

static bool end(const viewer *v)
{
    return v->handler.take(v->handler.context, NULL);
}

static bool view_face(viewer *v, const mapconv_face *face)
{
    mapconv_mapping m = mapconv_face_mapping(face);
    output *points = attribute_named(v, "points");
    for (int i = 0; i < 3; i++) {
        put(points, i ? " " : "");
        put_vec3(points, face->points[i]);
    }
    put_archive_escaped(attribute_named(v, "texture"), face->surface->texture, "");
    for (int i = 0; i < 2; i++)
        put_numbers(attribute_named(v, i ? "v" : "u"),
                    (double[]){m.axis[i].x, m.axis[i].y, m.axis[i].z, m.offset[i]}, 4);
    if (face->surface->number_count)
        put_numbers(attribute_named(v, "numbers"), face->surface->numbers,
                    face->surface->number_count);
    return start(v, "face") && end(v);
}

static bool view_brush(viewer *v, const mapconv_brush *brush)
{
    if (brush->patch)
        put_archive_escaped(attribute_named(v, "texture"), brush->patch->texture, "");
    bool ok = start(v, brush->patch ? "patch" : "brush");
    for (size_t i = 0; ok && i < brush->face_count; i++)
        ok = view_face(v, &brush->faces[i]);
    return ok && end(v);
}

static bool view_entity(viewer *v, const mapconv_entity *entity)
{
    bool ok = start(v, "entity");
    for (size_t i = 0; ok && i < entity->pair_count; i++) {
        put_archive_escaped(attribute_named(v, "key"), entity->pairs[i].key, "");
        put_archive_escaped(attribute_named(v, "value"),
                            text_head(entity->pairs[i].value, MAPCONV_MAX_TOKEN_BYTES), "");
        ok = start(v, "property") && end(v);
    }
    for (size_t i = 0; ok && i < entity->brush_count; i++)
        ok = view_brush(v, &entity->brushes[i]);
    return ok && end(v);
}

bool walk_view(const mapconv_map *map, tag_handler handler)
{
    viewer v = {handler};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = view_entity(&v, &map->entities[i]);
    return output_close(&v.values) && ok;
}

uint32_t view_check(uint32_t check, const tag *t)
{
    uint64_t sum = t ? hash_text(0, text_of(t->name)) : 0;
    for (size_t i = 0; t && i < t->attribute_count; i++)
        sum += hash_text(hash_text(0, text_of(t->attributes[i].name)), t->attributes[i].value);
    return (uint32_t)hash_word(check, sum);
}

static bool check_view(const unpacker *u, const assembler *a, const tag *t)
{
    char check[16];
    snprintf(check, sizeof check, "%08x", (unsigned)u->check);
    return text_is(tag_value(t, "view"), check) ||
           report_fail(
               a->report, t->place, "edited-view",
               "its <view> has been edited, but a %s is restored only from its bytes; undo that, "
               "or convert the level to a .map and edit that",
               a->format->name);
}

bool begins_raw_bytes(const tag *t)
{
    return strcmp(t->name, "view") == 0 || strcmp(t->name, "source") == 0;
}

bool unpack_tag(unpacker *u, assembler *a, const tag *t)
{
    size_t depth = u->depth++;
    if (u->is_in_view) {
        u->check = view_check(u->check, t);
        return true;
    }
    u->is_in_view = !depth && strcmp(t->name, "view") == 0 && !u->has_source;
    u->is_in_bytes = depth == 1 && strcmp(t->name, "bytes") == 0;
    u->digits.bit_count = 0;
    if (!depth && strcmp(t->name, "source") == 0 && !u->has_source)
        return u->has_source = check_view(u, a, t);
    return u->is_in_view || u->is_in_bytes ||
           report_fail(a->report, t->place, "bad-archive", "<%s> cannot stand here in %s",
                       SHOWN(text_of(t->name)), a->format->name);
}

void unpack_end(unpacker *u)
{
    u->is_in_view &= --u->depth > 0;
    u->is_in_bytes = false;
    u->check = u->is_in_view ? view_check(u->check, NULL) : u->check;
}

bool unpack_text(unpacker *u, assembler *a, slice text, mapconv_place place)
{
    slice rest = base64_decode(&u->digits, &a->text, text);
    if (rest.length)
        return report_fail(a->report, place, "bad-archive", "expected base64, found '%s'",
                           SHOWN(rest));
    return !a->text.failed;
}
