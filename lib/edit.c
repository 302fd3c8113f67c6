/* Creating and editing a map. Each edit is checked whole before it changes anything. */
#include "base/call.h"
#include "formats/adopt.h"
#include "formats/syntax.h"
#include "games/names.h"
#include "games/side_lists.h"
#include "games/surface_meaning.h"
#include "games/surfaces.h"
#include "geometry/downgrade.h"
#include "model/builder.h"
#include "model/copy.h"
#include "model/entity.h"
#include "model/polygons.h"

static mapconv_map *create(const mapconv_format *format)
{
    char *nothing = calloc(1, 1);
    mapconv_map *map = nothing ? map_create((blob){nothing, 0}) : NULL;
    const struct mapconv_syntax *syntax = syntax_of(format);
    if (!map)
        return NULL;
    map->format = format;
    map->reason = "it was created so";
    map->store->history.edited = true;
    if (map_add_entity(map, "worldspawn", format->game) &&
        (!syntax->fit_header || syntax->fit_header(map, NULL, NULL, format)))
        return map;
    mapconv_free(map);
    return NULL;
}

mapconv_map *mapconv_create(const mapconv_format *format, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    bool ok =
        format_is_sound(format, report) &&
        (!is_imported(format) || fail_read_only(format, report)) &&
        (format_holds(format, HOLDS_LEVEL) ||
         report_fail(report, NOWHERE, "bad-call",
                     "%s is made from a map; create that in another format, and write it as this",
                     format->name));
    mapconv_map *map = ok ? create(format) : NULL;
    call_end(&c, map != NULL);
    return map;
}

mapconv_map *mapconv_copy(const mapconv_map *map, mapconv_report *report)
{
    call c;
    mapconv_map *copy =
        call_needs(call_begin(&c, report, NULL), map, "a map") ? map_copy(map) : NULL;
    call_end(&c, copy != NULL);
    return copy;
}

/* Records are chosen once, when a map is converted, and are then fit only for writing. */
static bool can_edit(const mapconv_map *map, mapconv_report *report)
{
    if (!map)
        return call_needs(report, map, "a map");
    const map_history *history = &map->store->history;
    return (!history->spoilt &&
            !(history->converted && format_holds(map->format, HOLDS_RECORDS))) ||
           report_fail(report, NOWHERE, "bad-call",
                       "the map can no longer be edited, since it has been converted to %s or a "
                       "conversion has failed; write it with keep_map",
                       map->format->name);
}

static bool is_among(const void *item, const void *items, size_t count, size_t size)
{
    uintptr_t offset = (uintptr_t)item - (uintptr_t)items;
    return item && offset / size < count && offset % size == 0;
}

static bool fail_stale(mapconv_report *report, const char *thing)
{
    return report_fail(report, NOWHERE, "bad-call",
                       "the %s is not one of this map's; adding or removing moves them, so take "
                       "the pointer afresh",
                       thing);
}

static bool can_edit_entity(const mapconv_map *map, const mapconv_entity *entity,
                            mapconv_report *report)
{
    return can_edit(map, report) &&
           (is_among(entity, map->entities, map->entity_count, sizeof *entity) ||
            fail_stale(report, "entity"));
}

/* The search starts at the entity of the edit before, so a pass over all brushes is linear. */
static bool can_edit_brush(const mapconv_map *map, const mapconv_brush *brush,
                           mapconv_report *report)
{
    if (!can_edit(map, report))
        return false;
    size_t *latest = &map->store->history.latest_entity;
    for (size_t tried = 0; tried < map->entity_count; tried++, ++*latest) {
        const mapconv_entity *entity = &map->entities[ *latest %= map->entity_count];
        if (is_among(brush, entity->brushes, entity->brush_count, sizeof *brush))
            return true;
    }
    return fail_stale(report, "brush");
}

static bool can_write(const mapconv_map *map, text_role role, slice text, mapconv_report *report)
{
    const struct mapconv_syntax *syntax = syntax_of(map->format);
    return (text.length <= MAPCONV_MAX_TOKEN_BYTES &&
            (!syntax->can_write || syntax->can_write(role, text))) ||
           report_fail(report, NOWHERE, "unwritable", "%s cannot hold '%s' as a %s",
                       map->format->name, SHOWN(text),
                       role == ROLE_TEXTURE ? "name" : "key or a value");
}

static bool can_write_string(const mapconv_map *map, const char *string, mapconv_report *report)
{
    return call_needs(report, string, "a key or a class") &&
           can_write(map, ROLE_KEY_OR_VALUE, text_of(string), report);
}

static bool end_edit(call *c, mapconv_map *map, bool ok)
{
    if (ok) {
        map->store->history.edited = true;
        map->store->history.repaired = false;
    }
    return call_end(c, ok);
}

mapconv_entity *mapconv_add_entity(mapconv_map *map, const char *classname, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    bool ok = can_edit(map, report) && can_write_string(map, classname, report);
    mapconv_entity *entity = ok ? map_add_entity(map, classname, map->format->game) : NULL;
    end_edit(&c, map, entity != NULL);
    return entity;
}

bool mapconv_set_value(mapconv_map *map, mapconv_entity *entity, const char *key, const char *value,
                       mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    bool ok = can_edit_entity(map, entity, report) && call_needs(report, key, "a key");
    if (ok && !value)
        ok = entity_remove(map, entity, key);
    else if (ok)
        ok = can_write_string(map, key, report) && can_write_string(map, value, report) &&
             entity_set_in_place(map, entity, key, text_of(value));
    return end_edit(&c, map, ok);
}

/* Takes a surface of another game. False unless the surface is plain in both games. */
static bool take_foreign_surface(const mapconv_surface *given, mapconv_surface *wanted)
{
    *wanted = (mapconv_surface){given->texture, wanted->game};
    return !surface_meaning(given) &&
           !name_meaning(rules_of(wanted->game), given->texture, ALL_RULES);
}

static bool take_surface(mapconv_map *map, const mapconv_surface *given, mapconv_face *face,
                         mapconv_report *report)
{
    const mapconv_format *format = map->format;
    mapconv_surface wanted = *given;
    wanted.game = format->game;
    wanted = with_side_id(wanted, 0);
    if (given == face->surface)
        return true;
    if (is_known(given) && given->game != format->game && !take_foreign_surface(given, &wanted))
        return report_fail(
            report, NOWHERE, "unwritable",
            "'%s' is a surface of %s, and would mean something else in %s; convert its map first",
            SHOWN(given->texture), rules_of(given->game)->title, format->name);
    if (rules_of(format->game)->least_numbers <= format->surface_numbers)
        give_usual_numbers(&wanted);
    size_t count = wanted.number_count;
    if (count > format->surface_numbers || !game_has_numbers(format->game, count) ||
        (count == 1 && format->surface_numbers != 1) ||
        (wanted.material.length && !format_holds(format, HOLDS_POLYGONS)))
        return report_fail(report, NOWHERE, "unwritable",
                           "%s cannot hold a surface with %zu numbers%s", format->name, count,
                           wanted.material.length ? " and a material" : "");
    if (!can_write(map, ROLE_TEXTURE, wanted.texture, report) ||
        (wanted.material.length && !can_write(map, ROLE_TEXTURE, wanted.material, report)))
        return false;
    /* An overlay stays on its face, whatever surface the face is given. */
    wanted = with_side_id(wanted, face->surface ? side_id_of(face->surface) : 0);
    const mapconv_surface *kept = map_surface(map, &wanted);
    if (kept)
        face_set_surface(face, kept);
    return kept != NULL;
}

/* Gives the face's projection in that form. False if the form cannot show the face's texture
 * exactly, or only with the texture's size. */
static bool projection_in(mapconv_form form, const mapconv_face *face, owned_projection *d)
{
    const mapconv_projection *p = &face->projection;
    *d = (owned_projection){*p};
    /* Brush primitives and vectors have no place for a scale. */
    bool scaled = effective_scale(p->scale[0]) != 1 || effective_scale(p->scale[1]) != 1;
    if (p->form == MAPCONV_PRIMITIVES && (scaled || p->rotation != 0))
        return false;
    if (form_fits(p->form, form) && !(form == MAPCONV_VECTORS && scaled)) {
        for (int i = 0; i < 2 && form_has_axes(p->form); i++)
            d->axes[i] = p->axes[i];
        return true;
    }
    if (form == MAPCONV_PRIMITIVES || p->form == MAPCONV_PRIMITIVES)
        return false;
    if (form == MAPCONV_STANDARD)
        return downgrade_exactly(face, &d->projection);
    *d = with_axes(face, form);
    return true;
}

/* Changes `face`, which is not yet in the map, into the one that is given. */
static bool take_face(mapconv_map *map, const mapconv_face *given, mapconv_form form,
                      mapconv_face *face, mapconv_report *report)
{
    const char *fault = given->surface ? face_fault(given) : "no surface";
    owned_projection d;
    if (fault)
        return report_fail(report, NOWHERE, "bad-call", "the face has %s", fault);
    if (!projection_in(form, given, &d))
        return report_fail(
            report, NOWHERE, "unwritable",
            "%s cannot show the face's texture exactly; give it in that format's own "
            "form, or build the map in another format and convert it",
            map->format->name);
    for (int i = 0; i < 2 && !face->source.body; i++)
        d.projection.scale[i] = effective_scale(d.projection.scale[i]);
    if (!same_points(face->points, given->points))
        face_set_points(face, given->points);
    return take_surface(map, given->surface, face, report) && face_set_projection(map, face, &d);
}

/* A format of polygons has no place for a plane that makes none. */
static bool take_shape(mapconv_map *map, mapconv_brush *brush, mapconv_report *report)
{
    brush->mesh = NULL;
    if (!format_holds(map->format, HOLDS_POLYGONS))
        return true;
    mesher m = {0};
    meshing result = make_polygons_as_written(&m, brush->faces, brush->face_count);
    bool whole = result == MESH_SOUND;
    for (size_t i = 0; whole && i < brush->face_count; i++)
        whole = mesh_polygon(&m.mesh, i).count > 0;
    if (whole)
        brush->mesh = map_keep_mesh(map, &m.mesh, brush->face_count);
    else if (result != MESH_NO_MEMORY)
        report_fail(report, NOWHERE, "unwritable",
                    "%s needs planes that close a solid, and that each give it a face",
                    map->format->name);
    mesher_free(&m);
    return brush->mesh != NULL;
}

static mapconv_brush *add_brush(mapconv_map *map, mapconv_entity *entity, const mapconv_face *faces,
                                size_t count, mapconv_report *report)
{
    mapconv_brush brush = {mapconv_allocate(map, count, sizeof *faces), count};
    bool ok = brush.faces != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = take_face(map, &faces[i], map->format->form, &brush.faces[i], report);
    return ok && take_shape(map, &brush, report) && entity_add_brushes(map, entity, &brush, 1)
               ? &entity->brushes[entity->brush_count - 1]
               : NULL;
}

mapconv_brush *mapconv_add_brush(mapconv_map *map, mapconv_entity *entity,
                                 const mapconv_face *faces, size_t count, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    bool ok = can_edit_entity(map, entity, report) && call_needs(report, faces, "faces") &&
              ((count && count <= MAPCONV_MAX_BRUSH_FACES) ||
               report_fail(report, NOWHERE, "unwritable", "expected 1 to %d faces, found %zu",
                           MAPCONV_MAX_BRUSH_FACES, count));
    mapconv_brush *brush = ok ? add_brush(map, entity, faces, count, report) : NULL;
    end_edit(&c, map, brush != NULL);
    return brush;
}

/* A file may mix forms, so the face keeps its own. */
static bool set_face(mapconv_map *map, mapconv_brush *brush, mapconv_face *face,
                     const mapconv_face *given, mapconv_report *report)
{
    const mapconv_face old = *face;
    mapconv_face new = old;
    mapconv_brush reshaped = *brush;
    mapconv_form form = form_is_quark(old.projection.form) ? MAPCONV_STANDARD : old.projection.form;
    if (!take_face(map, given, form, &new, report))
        return false;
    *face = new;
    bool ok = same_points(old.points, new.points) || take_shape(map, &reshaped, report);
    if (ok)
        *brush = reshaped;
    else
        *face = old;
    return ok;
}

bool mapconv_set_face(mapconv_map *map, mapconv_brush *brush, size_t face, const mapconv_face *to,
                      mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    bool ok =
        can_edit_brush(map, brush, report) && call_needs(report, to, "a face") &&
        (face < brush->face_count ||
         report_fail(report, NOWHERE, "bad-call",
                     "the brush has %zu faces, so there is no face %zu", brush->face_count, face));
    return end_edit(&c, map, ok && set_face(map, brush, &brush->faces[face], to, report));
}

static void remove_item(void *items, size_t *count, size_t index, size_t size)
{
    char *item = (char *)items + index * size;
    memmove(item, item + size, (--*count - index) * size);
}

bool mapconv_remove_entity(mapconv_map *map, size_t entity)
{
    call c;
    bool ok = can_edit(map, call_begin(&c, NULL, NULL)) && entity < map->entity_count;
    if (ok)
        remove_item(map->entities, &map->entity_count, entity, sizeof *map->entities);
    return end_edit(&c, map, ok);
}

bool mapconv_remove_brush(mapconv_map *map, mapconv_entity *entity, size_t brush)
{
    call c;
    bool ok =
        can_edit_entity(map, entity, call_begin(&c, NULL, NULL)) && brush < entity->brush_count;
    if (ok)
        remove_item(entity->brushes, &entity->brush_count, brush, sizeof *entity->brushes);
    for (size_t i = 0; ok && i < entity->pair_count; i++)
        entity->pairs[i].brushes_before -= entity->pairs[i].brushes_before > brush;
    return end_edit(&c, map, ok);
}
