/* A $$M's row of blocks. The world and the sun become worldspawn, and the rest other entities. */
#include "formats/wed/reader.h"
#include "formats/wed/wed.h"

#define ABSENT SIZE_MAX

typedef struct world {
    mapconv_entity entity;
    slice textures, palette;
    double azimuth, elevation;
    size_t at, sun_at; /* among the file's blocks */
} world;

static bool read_world(reader *r, world *w)
{
    lexer *l = &r->lexer;
    w->entity.open = r->builder.start;
    if (!lexer_word(l, &w->textures, "the name of the level's texture file") ||
        !lexer_word(l, &w->palette, "the name of the palette") ||
        !take_comments(r, &w->entity.open))
        return false;
    while (lexer_peek(l) == '{') {
        mapconv_brush brush = {.open = source_here(&r->lexer)};
        l->at++;
        l->within = (mapconv_place){
            .has_entity = true, .has_brush = true, .brush = r->builder.base.brushes.count};
        if (!read_geometry(r, &brush) || !builder_add_brush(&r->builder.base, 0, &brush) ||
            !lexer_report_progress(l, r->builder.base.map))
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
    const record_type *fixed = record_of_type(type);
    if (type == BLOCK_WORLD && w->at != ABSENT)
        return report_fail(l->report, lexer_place(l), "second-world",
                           "expected one world block, found a second");
    if (!fixed && type != BLOCK_WORLD && type != BLOCK_PATH &&
        (type != BLOCK_SUN || w->sun_at != ABSENT))
        return read_unknown(r);
    l->at = text_end(word);
    if (fixed)
        return read_record(r, fixed);
    if (type == BLOCK_PATH)
        return read_path(r, notes_mark);
    if (type == BLOCK_SUN) {
        w->sun_at = index;
        return lexer_number(l, &w->azimuth, "the sun's azimuth") &&
               lexer_number(l, &w->elevation, "the sun's elevation");
    }
    w->at = index;
    return read_world(r, w) &&
           lexer_take_notes(l, r->builder.base.map, notes_mark, &w->entity.notes);
}

static bool read_block(reader *r, world *w, size_t index)
{
    lexer *l = &r->lexer;
    r->builder.start = source_here(&r->lexer);
    size_t notes_mark = l->notes.length;
    if (!lexer_expect(l, '{', "'{' to begin a block"))
        return false;
    skip_label(r);
    if (!read_content(r, w, index, notes_mark) || !lexer_expect(l, '}', "'}' to end the block"))
        return false;
    mapconv_entity entity = {.open = r->builder.start};
    return !r->builder.base.pairs.count ||
           (take_comments(r, &entity.open) &&
            lexer_take_notes(l, r->builder.base.map, notes_mark, &entity.notes) &&
            add_entity(&r->builder, entity));
}

static bool add_place(reader *r, const char *key, size_t at, size_t usual)
{
    if (at == ABSENT)
        return add_text(&r->builder, key, text_of("none"));
    return at == usual || add_numbers(&r->builder, key, &(double){(double)at}, 1);
}

static bool keep_world(reader *r, world *w)
{
    r->builder.start = w->entity.open;
    if (!add_text(&r->builder, "classname", text_of("worldspawn")) ||
        (w->at != ABSENT && (!add_word(&r->builder, KEY_TEXTURES, w->textures) ||
                             !add_word(&r->builder, KEY_PALETTE, w->palette))) ||
        (w->sun_at != ABSENT && !add_sun(&r->builder, w->azimuth, w->elevation)) ||
        !add_place(r, KEY_WORLD_AT, w->at, 0) || !add_place(r, KEY_SUN_AT, w->sun_at, 1) ||
        !builder_take_keys(&r->builder.base, &w->entity))
        return false;
    r->builder.base.entities.items[0] = w->entity;
    return true;
}

static bool read_level(reader *r)
{
    lexer *l = &r->lexer;
    world w = {.at = ABSENT, .sun_at = ABSENT};
    if (!(lexer_accept_word(l, "version") || lexer_expected(l, "syntax", "'version'")) ||
        !take_comments(r, &r->builder.base.map->head) ||
        !lexer_number(l, &(double){0}, "the version") ||
        !builder_add_entity(&r->builder.base, w.entity))
        return false;
    for (size_t index = 0; !index || !lexer_at_end(l); index++)
        if (!read_block(r, &w, index))
            return false;
    return take_comments(r, &r->builder.base.map->tail) &&
           lexer_take_notes(l, r->builder.base.map, 0, &r->builder.base.map->notes) &&
           keep_world(r, &w);
}

bool wed_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    reader r = {lexer_start(map->source, &gamestudio_tokens, report), {{map}}};
    bool ok = finish_building(&r.builder, read_level(&r));
    map->store->has_notes = r.lexer.has_notes;
    if (!options->from)
        map->reason = "it starts with 'version'";
    return lexer_finish(&r.lexer) && ok;
}
