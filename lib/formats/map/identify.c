#include "formats/map/identify.h"

#include "formats/map/dialects.h"
#include "games/light.h"
#include "games/meaning.h"
#include "games/names.h"
#include "model/entity.h"
#include "model/trivia.h"

static const char *const halflife_tools[] = {"aaatrigger", "clipbevel", "contentwater"};

static void add_surface(evidence *e, const mapconv_surface *surface)
{
    slice name = surface->texture;
    if (surface->number_count > e->most_numbers)
        e->most_numbers = surface->number_count;
    e->names += !text_is(name, rules_of(MAPCONV_QUAKE)->no_texture);
    e->folder_names += text_has_any(name, "/");
    e->quake3_names |= text_starts_like(name, "common/") &&
                       name_meaning(rules_of(MAPCONV_QUAKE3), name, ALL_RULES);
    e->liquids += text_starts(name, "!") - text_starts(name, "*");
    for (size_t i = 0; i < COUNT_OF(halflife_tools); i++)
        e->halflife_tools |= text_like(name, text_of(halflife_tools[i]));
}

void evidence_add(evidence *e, const mapconv_brush *brush)
{
    e->patches |= brush->patch != NULL;
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_face *face = &brush->faces[i];
        e->forms |= 1U << face->projection.form;
        if (!known(face->surface)->seen)
            add_surface(e, face->surface);
        known(face->surface)->seen = true;
    }
}

static mapconv_form form_of(const mapconv_map *map, const evidence *e)
{
    if (e->forms & 1U << MAPCONV_PRIMITIVES)
        return MAPCONV_PRIMITIVES;
    if (e->forms)
        return e->forms & 1U << MAPCONV_VALVE ? MAPCONV_VALVE : MAPCONV_STANDARD;
    const mapconv_entity *world = map_world(map);
    bool valve = text_contains_like(header_value(map, FORMAT_LINE), "Valve") ||
                 (world && text_is(mapconv_value(world, "mapversion"), "220"));
    return valve ? MAPCONV_VALVE : MAPCONV_STANDARD;
}

static bool can_hold(const mapconv_format *format, mapconv_form form, const evidence *e)
{
    return format && (format->form == form || !e->forms) &&
           format->surface_numbers >= e->most_numbers && (format->patches || !e->patches) &&
           (e->most_numbers != 1 || format->surface_numbers == 1);
}

/* The game that the header's two lines agree on, or that the Format line alone settles. */
static bool game_of_header(const mapconv_map *map, mapconv_form form, const evidence *e,
                           mapconv_game *game)
{
    slice format = header_value(map, FORMAT_LINE);
    mapconv_game titled;
    if (game_titled(header_value(map, GAME_LINE), &titled) &&
        can_hold(dialect_of(titled, form), form, e) &&
        (!format.length || text_is(format, dialect_of(titled, form)->editor_name)))
        *game = titled;
    else if (text_starts(format, "Quake3"))
        *game = MAPCONV_QUAKE3;
    else if (text_starts(format, "Quake2"))
        *game = MAPCONV_QUAKE2;
    else
        return false;
    return can_hold(dialect_of(*game, form), form, e);
}

/* Quake's mappers borrow Half-Life's lights and tool textures. Liquids count first, since those
 * would turn into walls if the choice were wrong. */
static bool is_halflife(const mapconv_map *map, const evidence *e)
{
    if (e->liquids)
        return e->liquids > 0;
    long lights = 0;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mapconv_entity *entity = &map->entities[i];
        if (entity_numbers(entity, "_light", (double[4]){0}, 4) == 4)
            lights++;
        else if (entity_has(entity, "light") && entity_is_light(entity))
            lights--;
    }
    return lights ? lights > 0 : e->halflife_tools;
}

static mapconv_game game_of_content(const mapconv_map *map, mapconv_form form, const evidence *e,
                                    const char **reason)
{
    const mapconv_entity *world = map_world(map);
    bool in_folders = !header_value(map, FORMAT_LINE).length && 2 * e->folder_names > e->names &&
                      !(world && entity_has(world, "wad"));
    const struct {
        bool holds;
        mapconv_game game;
        const char *reason;
    } signs[] = {
        {form == MAPCONV_PRIMITIVES, MAPCONV_QUAKE3, "it has brush primitives"},
        {e->patches, MAPCONV_QUAKE3, "it has patches"},
        {e->most_numbers > USUAL_NUMBERS, MAPCONV_DAIKATANA, "faces have a colour"},
        {e->most_numbers == 1, MAPCONV_HEXEN2, "faces end in one more number"},
        {e->quake3_names && (in_folders || e->most_numbers), MAPCONV_QUAKE3,
         "it uses Quake III's common/ shaders"},
        {e->most_numbers > 0, MAPCONV_QUAKE2, "faces have flags"},
        {in_folders, MAPCONV_QUAKE2, "its textures are in folders"},
        {is_halflife(map, e), MAPCONV_HALFLIFE, "it has Half-Life's texture names or lights"},
        {true, MAPCONV_QUAKE,
         form == MAPCONV_VALVE ? "faces have Valve 220 axes and no flags"
                               : "faces have Standard numbers and no flags"},
    };
    size_t i = 0;
    while (!signs[i].holds)
        i++;
    *reason = signs[i].reason;
    return signs[i].game;
}

const mapconv_format *identify_dialect(const mapconv_map *map, const evidence *e,
                                       const char **reason)
{
    surfaces_clear_marks(&map->store->surfaces);
    mapconv_form form = form_of(map, e);
    const mapconv_format *written = dialect_named(note_header_of(map).format);
    if (can_hold(written, form, e)) {
        *reason = "its //mapconv note names it";
        return written;
    }
    mapconv_game game;
    *reason = "its TrenchBroom header names it";
    if (form == MAPCONV_PRIMITIVES || !game_of_header(map, form, e, &game))
        game = game_of_content(map, form, e, reason);
    return dialect_of(game, form);
}

const mapconv_format *apparent_dialect(const mapconv_map *map)
{
    evidence e = {0};
    for (size_t i = 0; i < map->entity_count; i++)
        for (size_t b = 0; b < map->entities[i].brush_count; b++)
            evidence_add(&e, &map->entities[i].brushes[b]);
    const char *reason;
    return identify_dialect(map, &e, &reason);
}
