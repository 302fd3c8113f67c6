/* The lines that tell editors and compilers which dialect a file is in. A stale one makes
 * TrenchBroom refuse the file, and Half-Life's compilers misread it. */
#include "convert/fitter.h"
#include "games/game.h"
#include "model/trivia.h"

static void put_header_line(output *out, const char *start, const char *value, const char *newline)
{
    put(out, start);
    put(out, value);
    put(out, newline);
}

/* A game of the user's own is kept: it picks their entity definitions and textures. */
static bool names_other_game(const fitter *f)
{
    mapconv_game titled;
    return game_titled(header_value(f->map, GAME_LINE), &titled) && titled != f->target->game &&
           f->source->game != f->target->game;
}

static bool names_other_format(const fitter *f)
{
    slice format = header_value(f->map, FORMAT_LINE);
    bool either_form = text_is(format, "Quake3") && f->target->game == MAPCONV_QUAKE3 &&
                       f->target->form != MAPCONV_VALVE;
    return f->target->editor_name && !text_is(format, f->target->editor_name) && !either_form;
}

static void put_head(fitter *f, output *out)
{
    bool to_blocks = f->target->kind == MAPCONV_BLOCKS;
    const char *game = names_other_game(f) ? rules_of(f->target->game)->title : NULL;
    const char *format = names_other_format(f) ? f->target->editor_name : NULL;
    for (slice rest = source_lead(&f->map->head); rest.length;) {
        const char *start = rest.bytes;
        slice line = text_take_line(&rest);
        bool is_game = text_starts(line, GAME_LINE);
        bool is_format = text_starts(line, FORMAT_LINE);
        /* In a $$M the header only waits for the way back, and a level of WED's own has none. */
        if (to_blocks && (is_game || is_format) && f->home->kind == MAPCONV_BLOCKS)
            continue;
        if (is_game && game && !to_blocks)
            put_header_line(out, GAME_LINE, game, "");
        else if (is_format && format)
            put_header_line(out, FORMAT_LINE, format, "");
        else
            put_text(out, line);
        put_text(out, text_between(start + line.length, rest.bytes));
    }
}

static bool fit_editor_header(fitter *f)
{
    const char *newline = f->map->store->newline;
    output *head = &f->text;
    head->length = 0;
    if (f->home->kind == MAPCONV_BLOCKS && f->source->kind == MAPCONV_BLOCKS &&
        f->target->editor_name && !header_value(f->map, FORMAT_LINE).length) {
        put_header_line(head, GAME_LINE, rules_of(f->target->game)->title, newline);
        put_header_line(head, FORMAT_LINE, f->target->editor_name, newline);
    }
    put_head(f, head);
    return source_rewrite(f->map, &f->map->head, output_text(head), (slice){0}, (slice){0});
}

/* It must come before the first brush. */
static bool set_mapversion(mapconv_map *map, mapconv_entity *world)
{
    size_t at = 0;
    for (size_t i = 0; i < world->pair_count && !world->pairs[i].brushes_before; i++) {
        if (text_is(world->pairs[i].key, "mapversion"))
            return entity_set(map, world, "mapversion", text_of("220"));
        at = text_is(world->pairs[i].key, "classname") ? i + 1 : at;
    }
    return entity_remove(map, world, "mapversion") &&
           entity_insert(map, world, at, text_of("mapversion"), text_of("220"));
}

static bool fit_mapversion(fitter *f)
{
    mapconv_map *map = f->map;
    mapconv_entity *world = map_world(map);
    if (f->target->form == MAPCONV_VALVE)
        return !world || set_mapversion(map, world);
    for (size_t i = 0; i < map->entity_count; i++)
        if (entity_is(&map->entities[i], "worldspawn") &&
            !entity_remove(map, &map->entities[i], "mapversion"))
            return false;
    return true;
}

bool fit_header(fitter *f)
{
    return fit_editor_header(f) && fit_mapversion(f);
}
