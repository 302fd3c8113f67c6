/* A $$M's row of blocks. The world and the sun become worldspawn, and the rest other entities. */
#include "formats/wed/reader.h"
#include "formats/wed/wed.h"
#include "games/light.h"

#define ABSENT SIZE_MAX

/* A $$M does not say how bright its sun is. This is daylight to Quake's light compilers. */
static const double sun_brightness = 200;

typedef struct world {
    mapconv_entity entity;
    slice textures, palette;
    double azimuth, elevation;
    size_t at, sun_at; /* among the file's blocks */
} world;

static bool read_world(reader *r, world *w)
{
    lexer *l = &r->lexer;
    w->entity.open = r->block;
    if (!lexer_word(l, &w->textures, "the name of the level's texture file") ||
        !lexer_word(l, &w->palette, "the name of the palette") ||
        !take_comments(r, &w->entity.open))
        return false;
    while (lexer_peek(l) == '{') {
        mapconv_brush brush = {.open = source_here(r)};
        l->at++;
        l->within =
            (mapconv_place){.has_entity = true, .has_brush = true, .brush = r->brushes.count};
        if (!read_geometry(r, &brush) || !array_push(&r->brushes, brush) ||
            !lexer_tell_progress(l, r->map))
            return false;
    }
    l->within = NOWHERE;
    return true;
}

static bool read_content(reader *r, world *w, size_t index, size_t notes_mark)
{
    lexer *l = &r->lexer;
    slice word = lexer_word_ahead(l);
    double type = -1;
    number_parse(word, &type);
    const record_type *record = record_of_type(type);
    if (type == BLOCK_WORLD && w->at != ABSENT)
        return report_fail(l->report, lexer_place(l), "second-world",
                           "expected one world block, found a second");
    if (!record && type != BLOCK_WORLD && type != BLOCK_PATH &&
        (type != BLOCK_SUN || w->sun_at != ABSENT))
        return read_unknown(r);
    l->at = text_end(word);
    if (record)
        return read_record(r, record);
    if (type == BLOCK_PATH)
        return read_path(r, notes_mark);
    if (type == BLOCK_SUN) {
        w->sun_at = index;
        return lexer_number(l, &w->azimuth, "the sun's azimuth") &&
               lexer_number(l, &w->elevation, "the sun's elevation");
    }
    w->at = index;
    return read_world(r, w) && lexer_take_notes(l, r->map, notes_mark, &w->entity.notes);
}

static bool read_block(reader *r, world *w, size_t index)
{
    lexer *l = &r->lexer;
    r->block = source_here(r);
    size_t notes_mark = l->notes.length;
    if (!lexer_expect(l, '{', "'{' to begin a block"))
        return false;
    skip_label(r);
    if (!read_content(r, w, index, notes_mark) || !lexer_expect(l, '}', "'}' to end the block"))
        return false;
    mapconv_entity entity = {.open = r->block};
    return !r->pairs.count ||
           (take_comments(r, &entity.open) &&
            lexer_take_notes(l, r->map, notes_mark, &entity.notes) && add_entity(r, entity));
}

static bool add_place(reader *r, const char *key, size_t at, size_t usual)
{
    if (at == ABSENT)
        return add_text(r, key, text_of("none"));
    return at == usual || add_numbers(r, key, &(double){(double)at}, 1);
}

/* WED's angles point towards the sun, and Quake's away from it. */
static bool add_sun(reader *r, const world *w)
{
    double yaw = number_tidy(w->azimuth < 180 ? w->azimuth + 180 : w->azimuth - 180, 1e-9);
    return w->sun_at == ABSENT ||
           (add_numbers(r, KEY_SUN_BRIGHTNESS, &sun_brightness, 1) &&
            add_numbers(r, KEY_SUN_DIRECTION, (double[]){yaw, -w->elevation, 0}, 3));
}

static bool keep_world(reader *r, world *w)
{
    r->block = w->entity.open;
    if (!add_text(r, "classname", text_of("worldspawn")) ||
        (w->at != ABSENT &&
         (!add_word(r, KEY_TEXTURES, w->textures) || !add_word(r, KEY_PALETTE, w->palette))) ||
        !add_sun(r, w) || !add_place(r, KEY_WORLD_AT, w->at, 0) ||
        !add_place(r, KEY_SUN_AT, w->sun_at, 1) ||
        !map_keep(r->map, &r->pairs, w->entity.pairs, w->entity.pair_count) ||
        !map_take_brushes(r->map, &r->brushes, &w->entity))
        return false;
    r->entities.items[0] = w->entity;
    return true;
}

static bool read_level(reader *r)
{
    lexer *l = &r->lexer;
    world w = {.at = ABSENT, .sun_at = ABSENT};
    if (!(lexer_accept_word(l, "version") || lexer_expected(l, "syntax", "'version'")) ||
        !take_comments(r, &r->map->head) || !lexer_number(l, &(double){0}, "the version") ||
        !array_push(&r->entities, w.entity))
        return false;
    for (size_t index = 0; !index || !lexer_at_end(l); index++)
        if (!read_block(r, &w, index))
            return false;
    if (!take_comments(r, &r->map->tail) || !lexer_take_notes(l, r->map, 0, &r->map->notes) ||
        !keep_world(r, &w))
        return false;
    link_paths(r);
    return map_keep(r->map, &r->entities, r->map->entities, r->map->entity_count);
}

bool wed_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    reader r = {.lexer = lexer_start(map->source, &wed_tokens, report), .map = map};
    bool ok = read_level(&r);
    map_set_game(map, MAPCONV_GAMESTUDIO);
    map->store->has_notes = r.lexer.has_notes;
    if (!options->from)
        map->reason = "it starts with 'version'";
    void *scratch[] = {r.entities.items, r.path_names.items, r.pairs.items,
                       r.brushes.items,  r.faces.items,      r.vertices.items,
                       r.polygon.items,  r.corners.items,    r.starts.items};
    for (size_t i = 0; i < COUNT_OF(scratch); i++)
        free(scratch[i]);
    table_free(&r.used_path_names);
    ok = output_close(&r.value) && ok;
    return lexer_finish(&r.lexer) && ok;
}
