/* DarkRadiant treats every map as one of Doom 3, whatever game it is set to.
 *
 * Every entity gets a "name" such as "light_3", which an entity with brushes repeats as its
 * "model". A lamp that is moved gets Doom 3's default keys, and a model gets a matrix and "angles"
 * in place of its "angle". An entity with brushes that is moved gets an "origin", and its brushes
 * are written relative to that.
 *
 * A Standard face's texture axes are held in the face's plane, and are written as if they still lay
 * in the base plane. So each save stretches the texture of a slanted face a little more. */
#include "match/darkradiant.h"

#include "games/game.h"
#include "games/lamp.h"
#include "games/meaning.h"
#include "geometry/projection.h"

/* ---- Keys ------------------------------------------------------------------------------------ */

/* What the editor was given, so that a key of the user's is not taken for one of the editor's. */
typedef struct own_keys {
    table names;   /* the names that entities had, or that any entity refers to */
    table classes; /* for each class, a bit for each of the `added_keys` that an entity of it had */
} own_keys;

typedef enum added_key {
    ADDED_ORIGIN,
    ADDED_ROTATION,
    ADDED_ANGLES,
    ADDED_CENTRE,
    ADDED_RADIUS
} added_key;

static const struct {
    const char *key;
    const char *value; /* NULL if the editor may give the key any value */
} added_keys[] = {{"origin"},
                  {"rotation"},
                  {"angles"},
                  {"light_center", "0 0 0"},
                  {"light_radius", "320 320 320"}};

static bool has_key(const mapconv_entity *entity, added_key k)
{
    slice value = mapconv_value(entity, added_keys[k].key);
    return added_keys[k].value ? text_is(value, added_keys[k].value) : value.length > 0;
}

static bool add_bits(table *t, slice key, size_t bits)
{
    table_entry *entry = table_add(t, key);
    if (entry)
        entry->value |= bits;
    return entry != NULL;
}

static bool find_own_keys(own_keys *own, const mapconv_map *saved, const mapconv_map *given)
{
    bool ok = true;
    for (size_t i = 0; ok && i < given->entity_count; i++) {
        const mapconv_entity *e = &given->entities[i];
        size_t bits = 0;
        for (size_t k = 0; k < COUNT_OF(added_keys); k++)
            bits |= (size_t)has_key(e, (added_key)k) << k;
        ok = add_bits(&own->classes, entity_class(e), bits) &&
             (!entity_has(e, "name") || add_bits(&own->names, mapconv_value(e, "name"), 1));
    }
    for (const mapconv_entity *e = saved->entities;
         e < END_OF(saved->entities, saved->entity_count); e++)
        for (size_t i = 0; ok && i < e->pair_count; i++)
            ok = !text_contains_like(e->pairs[i].key, "target") ||
                 add_bits(&own->names, e->pairs[i].value, 1);
    return ok;
}

/* Whether the entity has the key, although no entity of its class had that before. */
static bool has_gained(const own_keys *own, const mapconv_entity *entity, added_key k)
{
    return has_key(entity, k) && !(table_get(&own->classes, entity_class(entity)) >> k & 1);
}

/* Whether the entity's name is its class, an underscore and a number. */
static bool has_generated_name(const mapconv_entity *entity)
{
    slice class = entity_class(entity);
    slice name = mapconv_value(entity, "name");
    if (name.length < class.length + 2 || !text_equal(text_head(name, class.length), class) ||
        name.bytes[class.length] != '_')
        return false;
    size_t at = class.length + 1;
    while (at < name.length && is_digit(name.bytes[at]))
        at++;
    return at == name.length;
}

static bool remove_name(const own_keys *own, mapconv_map *map, mapconv_entity *entity)
{
    slice name = mapconv_value(entity, "name");
    return !has_generated_name(entity) || table_get(&own->names, name) ||
           (entity_remove(map, entity, "name") &&
            (!text_equal(mapconv_value(entity, "model"), name) ||
             entity_remove(map, entity, "model")));
}

static bool is_doom_like(const mapconv_map *map)
{
    return rules_of(map->format->game)->quirks.entities.get_names;
}

static bool remove_lamp_defaults(const own_keys *own, mapconv_map *map, mapconv_entity *entity)
{
    return (!has_gained(own, entity, ADDED_CENTRE) ||
            entity_remove(map, entity, added_keys[ADDED_CENTRE].key)) &&
           (is_doom_like(map) || !has_gained(own, entity, ADDED_RADIUS) ||
            entity_remove(map, entity, added_keys[ADDED_RADIUS].key));
}

/* A matrix that only turns about the vertical is an "angle" again. */
static bool restore_angle(const own_keys *own, mapconv_map *map, mapconv_entity *entity)
{
    const double noise = 1e-4;
    const double degree_noise = 0.001;
    double matrix[9];
    if (!has_gained(own, entity, ADDED_ROTATION) ||
        numbers_parse(mapconv_value(entity, "rotation"), matrix, 9) != 9 || entity->brush_count ||
        fabs(matrix[8] - 1) > noise)
        return true;
    double yaw = number_tidy(degrees_of((vec2){matrix[0], matrix[1]}), degree_noise);
    return entity_remove(map, entity, "rotation") &&
           (!has_gained(own, entity, ADDED_ANGLES) || entity_remove(map, entity, "angles")) &&
           (yaw == 0 || entity_has(entity, "angles") || has_lamp_class(entity) ||
            entity_set_number(map, entity, "angle", yaw < 0 ? yaw + 360 : yaw));
}

static bool turns_about_origin_key(const mapconv_entity *entity)
{
    for (size_t i = 0; i < entity->brush_count; i++)
        if (brush_meaning(&entity->brushes[i], 0) & MEANS_ORIGIN)
            return false;
    return text_contains_like(entity_class(entity), "rotat") ||
           text_contains_like(entity_class(entity), "pendulum");
}

/* Patches, and the textures of faces, are written for the place where the editor showed them. */
static bool place_at_origin(const own_keys *own, mapconv_map *map, mapconv_entity *entity)
{
    if (!entity->brush_count || !has_gained(own, entity, ADDED_ORIGIN) ||
        turns_about_origin_key(entity))
        return true;
    vec3 origin = origin_of(entity);
    for (mapconv_brush *b = entity->brushes; b < END_OF(entity->brushes, entity->brush_count);
         b++) {
        b->mesh = NULL;
        for (mapconv_face *f = b->faces; f < END_OF(b->faces, b->face_count); f++)
            face_set_points(f,
                            (vec3[]){vec3_add(f->points[0], origin), vec3_add(f->points[1], origin),
                                     vec3_add(f->points[2], origin)});
    }
    return entity_remove(map, entity, "origin");
}

bool undo_darkradiant_keys(mapconv_map *saved, const mapconv_map *given)
{
    own_keys own = {0};
    bool has_its_faces = has_darkradiant_faces(saved, given);
    bool is_its_save = has_its_faces || is_doom_like(saved);
    bool ok = find_own_keys(&own, saved, given);
    for (size_t i = 0; ok && i < saved->entity_count; i++) {
        mapconv_entity *entity = &saved->entities[i];
        ok = remove_name(&own, saved, entity) &&
             (!is_its_save ||
              (remove_lamp_defaults(&own, saved, entity) && restore_angle(&own, saved, entity))) &&
             (!has_its_faces || place_at_origin(&own, saved, entity));
    }
    table_free(&own.names);
    table_free(&own.classes);
    return ok;
}

/* ---- Faces ----------------------------------------------------------------------------------- */

/* Counts the generated names, and the faces that have DarkRadiant's spelling of an unturned
 * texture: a half turn back, with both scales negative. */
static size_t count_signs(const mapconv_map *map)
{
    size_t count = 0;
    for (const mapconv_entity *e = map->entities; e < END_OF(map->entities, map->entity_count);
         e++) {
        count += has_generated_name(e);
        for (const mapconv_brush *b = e->brushes; b < END_OF(e->brushes, e->brush_count); b++)
            for (const mapconv_face *f = b->faces; f < END_OF(b->faces, b->face_count); f++)
                count += f->projection.rotation == -180 && f->projection.scale[0] < 0 &&
                         f->projection.scale[1] < 0;
    }
    return count;
}

bool has_darkradiant_faces(const mapconv_map *saved, const mapconv_map *given)
{
    return saved->format->form == MAPCONV_STANDARD && saved->format->patches &&
           count_signs(saved) > count_signs(given);
}

/* A Standard projection's axes, in texels to a unit, as they would lie on a floor. */
typedef struct flat_axes {
    vec3 axis[2];
} flat_axes;

static flat_axes flat_axes_of(const mapconv_projection *p, double scale_for_zero)
{
    vec2 turn = direction_of(p->rotation);
    flat_axes flat = {{{turn.a, turn.b, 0}, {turn.b, -turn.a, 0}}};
    for (int i = 0; i < 2; i++)
        flat.axis[i] = vec3_divide(flat.axis[i], p->scale[i] == 0 ? scale_for_zero : p->scale[i]);
    return flat;
}

static bool same_axes(flat_axes a, flat_axes b)
{
    const double noise = 1e-4; /* as a share of an axis; the editor reads floats */
    return vec3_length(vec3_sub(a.axis[0], b.axis[0])) <= noise * vec3_length(a.axis[0]) &&
           vec3_length(vec3_sub(a.axis[1], b.axis[1])) <= noise * vec3_length(a.axis[1]);
}

static vec3 as_on_floor(vec3 v, base_plane base)
{
    return (vec3){vec3_get(v, base.a), vec3_get(v, base.b), vec3_get(v, base.dropped)};
}

static vec3 in_plane(vec3 axis, vec3 normal)
{
    return vec3_sub(axis, vec3_scale(normal, vec3_dot(axis, normal)));
}

/* The axes after one more save. Standard has no shear, so V is set square to U. */
static flat_axes stretched(flat_axes flat, vec3 normal)
{
    vec3 u = vec3_with(in_plane(flat.axis[0], normal), AXIS_Z, 0);
    vec3 v = vec3_with(in_plane(flat.axis[1], normal), AXIS_Z, 0);
    vec3 across = vec3_divide((vec3){-u.y, u.x, 0}, vec3_length(u));
    return (flat_axes){{u, vec3_scale(across, copysign(vec3_length(v), vec3_dot(v, across)))}};
}

static bool comes_of_saving(flat_axes given, flat_axes saved, vec3 normal)
{
    const int most_saves = 100;
    for (int saves = 0; saves < most_saves; saves++) {
        given = stretched(given, normal);
        if (same_axes(given, saved))
            return true;
    }
    return false;
}

/* Rounding decides between base planes that tie, so each of those is tried. */
mapconv_projection unstretched(const mapconv_face *given, const mapconv_projection *saved,
                               vec3 shift)
{
    const double scale_for_zero = 0.5;
    plane p;
    if (given->projection.form != MAPCONV_STANDARD || !plane_through(given->points, &p))
        return *saved;
    flat_axes flat = flat_axes_of(&given->projection, scale_for_zero);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        base_plane base = base_plane_with(vec3_along(axis, 1), 0);
        vec3 normal = as_on_floor(p.normal, base);
        if (fabs(normal.z) < vec3_max_abs(normal) - Q3MAP2_MARGIN ||
            !comes_of_saving(flat, flat_axes_of(saved, 1), normal))
            continue;
        mapconv_projection meant = given->projection;
        for (int i = 0; i < 2; i++) {
            /* The editor locks a texture to a moving brush by the axes that it holds. */
            double held = vec3_dot(in_plane(flat.axis[i], normal), as_on_floor(shift, base));
            bool is_locked = fabs(meant.offset[i] - held - saved->offset[i]) < TEXEL_TOLERANCE;
            double locked = meant.offset[i] - vec3_dot(mapconv_face_mapping(given).axis[i], shift);
            meant.offset[i] = is_locked ? locked : saved->offset[i];
        }
        return meant;
    }
    return *saved;
}
