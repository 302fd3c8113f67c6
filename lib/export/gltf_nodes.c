/* Entities as glTF nodes, and their lights. */
#include "export/gltf.h"
#include "games/lamp.h"

#include <float.h>

#define LIGHTS_EXTENSION "KHR_lights_punctual"

typedef struct node_writer {
    const model *model;
    output nodes, lights;
    size_t light_count;

    table last_uses; /* of each key, as a count of all the pairs so far */
    size_t pair_count;
    output member; /* the name of the one at hand */
} node_writer;

/* A key in Latin-1 and its spelling in UTF-8 are one name in JSON. */
static slice member_name(node_writer *w, slice key)
{
    w->member.length = 0;
    put_as_unicode(&w->member, key);
    return output_text(&w->member);
}

/* A repeated key has its last value, as compilers take it. */
static void put_extras(node_writer *w, const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->pair_count; i++) {
        table_entry *entry = table_add(&w->last_uses, member_name(w, entity->pairs[i].key));
        if (entry)
            entry->value = w->pair_count + i;
        w->nodes.failed |= !entry;
    }
    json_raw(&w->nodes, "extras", "{");
    for (size_t i = 0; i < entity->pair_count; i++) {
        if (table_get(&w->last_uses, member_name(w, entity->pairs[i].key)) == w->pair_count + i) {
            json_text(&w->nodes, NULL, entity->pairs[i].key);
            put(&w->nodes, ": ");
            put_json(&w->nodes, entity->pairs[i].value);
        }
    }
    put_char(&w->nodes, '}');
    w->pair_count += entity->pair_count;
}

/* Rolls about X, pitches about the map's Y, and then yaws about its Z. */
static void put_rotation(output *out, angles degrees)
{
    vec2 p = direction_of(degrees.pitch / 2);
    vec2 y = direction_of(degrees.yaw / 2);
    vec2 r = direction_of(degrees.roll / 2);
    vec3 axis = {r.b * p.a * y.a - r.a * p.b * y.b, r.a * p.b * y.a + r.b * p.a * y.b,
                 r.a * p.a * y.b - r.b * p.b * y.a};
    double w = r.a * p.a * y.a + r.b * p.b * y.b;
    if (vec3_reach(axis) > 0)
        json_floats(out, "rotation",
                    (float[]){(float)axis.x, (float)axis.z, (float)-axis.y, (float)w}, 4);
}

/* Starts a light, and gives it to the node at hand. A game's colours are as a screen shows them,
 * and glTF's are linear. */
static void begin_light(node_writer *w, const char *type, const double color[3], double intensity)
{
    const double gamma = 2.2;
    const double precision = 1e-5; /* coarse enough to hide how libraries differ in pow */
    json_raw(&w->nodes, "extensions", "{\"" LIGHTS_EXTENSION "\": {");
    json_count(&w->nodes, "light", w->light_count++);
    put(&w->nodes, "}}");
    json_raw(&w->lights, NULL, "{");
    json_text(&w->lights, "type", text_of(type));
    json_raw(&w->lights, "color", "[");
    for (int i = 0; i < 3; i++)
        json_number(&w->lights, NULL,
                    number_tidy(pow(greater(0, lesser(color[i], 1)), gamma), precision));
    put_char(&w->lights, ']');
    json_number(&w->lights, "intensity", number_tidy(intensity, intensity * precision));
}

/* It gives one lux at half of its reach, where a game's light has faded to about half. */
static void put_point_light(node_writer *w, lamp l)
{
    float metres[3];
    model_position(w->model, (vec3){.x = l.reach}, metres);
    if (!(metres[0] > FLT_EPSILON)) /* a negative light has no like in glTF */
        return;
    begin_light(w, "point", l.color, (double)metres[0] * metres[0] / 4);
    json_raw(&w->lights, "range", "");
    put_floats(&w->lights, metres, 1, "");
    put_char(&w->lights, '}');
}

/* Brushes are in world coordinates, so only an entity without any is placed. */
static void put_place(node_writer *w, const mapconv_entity *entity)
{
    vec3 origin;
    float position[3];
    if (entity->brush_count || !entity_origin(entity, &origin))
        return;
    model_position(w->model, origin, position);
    json_floats(&w->nodes, "translation", position, 3);
    lamp l = lamp_of(entity, NULL);
    if (l.kind == LAMP_POINT || l.kind == LAMP_SPOT)
        put_point_light(w, l);
    else
        put_rotation(&w->nodes, entity_angles(entity));
}

static void put_entities(node_writer *w, const mapconv_map *map)
{
    const model *m = w->model;
    size_t mesh_count = 0;
    for (size_t i = 0, next = 0; i < map->entity_count; i++) {
        const mapconv_entity *entity = &map->entities[i];
        slice name = mapconv_value(entity, "targetname");
        size_t first = next;
        while (next < m->batches.count && m->batches.items[next].entity == i)
            next++;
        json_raw(&w->nodes, NULL, "{");
        json_text(&w->nodes, "name", name.length ? name : entity_class(entity));
        if (next > first)
            json_count(&w->nodes, "mesh", mesh_count++);
        put_place(w, entity);
        put_extras(w, entity);
        put_char(&w->nodes, '}');
    }
}

/* The sun has a node of its own, since turning worldspawn's would turn the level. */
static bool put_sun(node_writer *w, const mapconv_map *map)
{
    const double brightness_per_lux = 100;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mapconv_entity *entity = &map->entities[i];
        sun s;
        if (!(entity_is(entity, "worldspawn") || entity_is(entity, SUN_CLASS)) ||
            !sun_of(entity, &s) || s.brightness <= 0)
            continue;
        json_raw(&w->nodes, NULL, "{\"name\": \"sun\"");
        /* A glTF light shines along the map's Y, so a roll is what tips it. */
        put_rotation(&w->nodes, (angles){.yaw = s.yaw - 90, .roll = s.pitch});
        begin_light(w, "directional", s.color, s.brightness / brightness_per_lux);
        put_char(&w->lights, '}');
        put_char(&w->nodes, '}');
        return true;
    }
    return false;
}

void put_gltf_nodes(output *out, const model *m, const mapconv_map *map)
{
    node_writer w = {.model = m};
    put_entities(&w, map);
    size_t node_count = map->entity_count + put_sun(&w, map);
    output numbers = {0};
    for (size_t i = 0; i < node_count; i++)
        json_count(&numbers, NULL, i);
    json_raw(out, "scene", "0");
    json_raw(out, "scenes", "[{");
    json_list(out, "nodes", &numbers);
    put(out, "}]");
    json_list(out, "nodes", &w.nodes);
    if (w.light_count) {
        json_raw(out, "extensionsUsed", "[\"" LIGHTS_EXTENSION "\"]");
        json_raw(out, "extensions", "{\"" LIGHTS_EXTENSION "\": {");
        json_list(out, "lights", &w.lights);
        put(out, "}}");
    }
    table_free(&w.last_uses);
    out->failed |= !output_close(&w.member);
}
