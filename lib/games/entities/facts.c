#include "games/entities/facts.h"

#include "games/meaning.h"
#include "model/patch.h"

static int compare_class(const void *name, const void *row)
{
    const slice *a = name;
    slice b = text_of(((const class_row *)row)->name);
    int order = a->length ? memcmp(a->bytes, b.bytes, text_head(*a, b.length).length) : 0;
    return order ? order : (a->length > b.length) - (a->length < b.length);
}

void facts_set_class(entity_facts *a, const play_rules *game, slice class, uint32_t flags)
{
    a->game = game;
    a->flags = flags;
    a->class =
        game ? bsearch(&class, game->classes, game->class_count, sizeof(class_row), compare_class)
             : NULL;
    const struct class_reading *r = a->class ? a->class->readings : &(struct class_reading){0};
    while (r->bit && !(r->bit & flags))
        r++;
    a->meaning = r->meaning;
    a->family = a->meaning                                 ? a->meaning->family
                : a->class && text_is(class, "worldspawn") ? FAMILY_WORLD
                                                           : FAMILY_NONE;
}

bool game_spawns(const play_rules *game, const mapconv_entity *entity)
{
    entity_facts a;
    facts_set_class(&a, game, entity_class(entity), 0);
    return a.class != NULL;
}

uint32_t entity_flags(const mapconv_entity *entity)
{
    double flags = entity_number(entity, "spawnflags", 0);
    return fabs(flags) <= UINT32_MAX ? (uint32_t)(int64_t)flags : 0;
}

static bool add_bounds(box *bounds, const mapconv_brush *brush, mesher *m)
{
    for (size_t i = 0; brush->patch && i < brush->patch->width * brush->patch->height; i++)
        *bounds = box_around(*bounds, (vec3[]){patch_point(brush->patch, i)}, 1);
    meshing result = brush->patch ? MESH_EMPTY : make_polygons(m, brush->faces, brush->face_count);
    if (has_volume(result))
        *bounds = box_around(*bounds, m->mesh.vertices, m->mesh.vertex_count);
    return result != MESH_NO_MEMORY;
}

bool facts_read(entity_facts *a, const mapconv_entity *entity, const play_rules *game, mesher *m)
{
    *a = (entity_facts){entity, .bounds = EMPTY_BOX};
    facts_set_class(a, game, entity_class(entity), entity_flags(entity));
    entity_origin(entity, &a->origin);
    box pivot = EMPTY_BOX;
    for (size_t i = 0; a->meaning && i < entity->brush_count; i++) {
        const mapconv_brush *brush = &entity->brushes[i];
        if (!add_bounds(brush_meaning(brush, 0) & MEANS_ORIGIN ? &pivot : &a->bounds, brush, m))
            return false;
    }
    a->has_origin_brush = !box_is_empty(pivot);
    a->origin = a->has_origin_brush ? box_centre(pivot) : a->origin;
    return true;
}

const meaning_row *meaning_named(const play_rules *game, const char *name)
{
    const meaning_row *row = game->tables->meanings;
    while (row->name && strcmp(row->name, name) != 0)
        row++;
    return row;
}

bool row_is_about(subject of, const entity_facts *a)
{
    if (of.family == FAMILY_ANY)
        return a->meaning != NULL;
    return of.meaning ? of.meaning == a->meaning : of.family == a->family;
}

const flag_row *flag_named(const entity_facts *a, const char *name)
{
    for (const flag_row *row = a->game->tables->flags; row->name; row++)
        if (row_is_about(row->of, a) && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

bool facts_has_flag(const entity_facts *a, const flag_row *row)
{
    struct spawnflag flag = row->in[a->game->column];
    return row_is_about(row->of, a) && (bool)(a->flags & flag.bit) != flag.is_inverse;
}

double facts_default(const entity_facts *a, const char *key)
{
    for (const default_row *row = a->game->tables->defaults; row->name; row++)
        if (row_is_about(row->of, a) && strcmp(row->name, key) == 0)
            return row->in[a->game->column];
    return 0;
}

double facts_setting(const entity_facts *a, const char *key)
{
    double own = entity_number(a->entity, key, 0);
    bool means_zero =
        a->game->has_zero_lip && strcmp(key, "lip") == 0 && facts_value(a, key).length;
    return own != 0 || means_zero ? own : facts_default(a, key);
}

box facts_body(const entity_facts *a, bool is_exit)
{
    bool is_own_exit = facts_means(a, "teleport-exit");
    if (a->family == FAMILY_MARKER && (is_exit || is_own_exit)) {
        bool lifts = is_own_exit || !a->game->lifts_by_exit_only;
        return box_moved(a->game->hull, vec3_along(AXIS_Z, lifts ? a->game->exit_lift : 0));
    }
    return a->class && a->class->has_body
               ? box_moved(a->class->body, vec3_along(AXIS_Z, a->class->lift))
               : EMPTY_BOX;
}

angles facts_angles(const entity_facts *a)
{
    bool is_view = facts_means(a, "intermission");
    double v[3] = {0};
    for (size_t i = 0; i < a->entity->pair_count; i++) {
        const mapconv_pair *pair = &a->entity->pairs[i];
        bool is_yaw = text_is(pair->key, "angle");
        if (is_yaw || text_is(pair->key, is_view ? a->game->view_key : "angles")) {
            v[0] = v[1] = v[2] = 0;
            numbers_parse(pair->value, &v[is_yaw], is_yaw ? 1 : 3);
        }
    }
    bool is_upright =
        v[0] == 0 && (v[1] == -1 || v[1] == -2) && v[2] == 0 && box_is_empty(facts_body(a, true));
    return is_upright ? (angles){.pitch = v[1] == -1 ? -90 : 90} : (angles){v[0], v[1], v[2]};
}
