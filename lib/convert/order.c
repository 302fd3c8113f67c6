#include "convert/order.h"

#include "convert/back/back.h"
#include "convert/entities/entities.h"
#include "convert/fit/steps.h"
#include "convert/notes/restore.h"
#include "convert/rules/edit.h"
#include "convert/textures/steps.h"
#include "model/trivia.h"
#include "model/walk.h"

/* Whether the way back needs to be told the formats, even with nothing else to carry. In another
 * game it always does, so that it goes by the base rules. */
static bool formats_need_naming(const conversion *c, const losses *l)
{
    const struct mapconv_store *store = c->map->store;
    if (c->home->game != c->target->game || !syntax_of(c->target)->is_guessed)
        return c->home != c->target;
    /* What the map was recognised by is still there, unless that was notes or its form. */
    bool was_recognised =
        store->recognised && !store->has_notes && c->source->form != MAPCONV_PRIMITIVES;
    return (!was_recognised || l->trimmed) && apparent_dialect(c->map)->game != c->target->game;
}

/* The built-in syntaxes agree on what a comment is, and each knows its own text. Nothing is known
 * of a caller's own, so none of its text goes into another format, nor theirs into it. */
static void keep_text_apart(const conversion *c, const mapconv_format *format)
{
    if (c->source != c->target && !format_holds(format, HOLDS_COMMENTS))
        forget_source_text(c->map);
}

double factor_due(const mapconv_map *map, const mapconv_options *options)
{
    return options->resize == 0 || options->resize == map->store->history.resized ? 1
                                                                                  : options->resize;
}

static bool take_resize(const conversion *c)
{
    double factor = factor_due(c->map, c->options);
    c->report->no_way_back |= factor != 1;
    return factor == 1 || resize_map(c, factor);
}

static bool take_header(const conversion *c, note_writer *n)
{
    slice title = header_value(c->map, GAME_LINE);
    if (!fit_header(c))
        return false;
    carry_title(n, title);
    if (c->target->form == MAPCONV_PRIMITIVES && c->target->editor_name &&
        header_value(c->map, FORMAT_LINE).length)
        report_case(c->report, MAPCONV_WARNING, NOWHERE, "editor-skips",
                    "TrenchBroom skips brush primitives, and would open this map as empty; for "
                    "that editor, use -t quake3-valve");
    return true;
}

/* `key` is the one that the input had, if any. If the notes for that are lost, it is passed on all
 * the same. */
static bool name_original(const conversion *c, original_key key, bool is_lost, bool used_sizes)
{
    mapconv_map *map = c->map;
    if (!format_holds(c->target, HOLDS_KEYS) || !(is_lost || (map->notes && c->home != c->target)))
        return true;
    bool has_slabs = key.has_slabs;
    if (!key.home.length && map->store->original)
        key = *map->store->original;
    else if (!key.home.length && !name_as_original(map, map, &key))
        return false;
    if (used_sizes && !key.texture_size[0])
        memcpy(key.texture_size, c->options->texture_size, sizeof key.texture_size);
    key.texture_check = is_lost ? key.texture_check : c->textures->check;
    if (!is_lost && !repeats_port(c)) {
        key.translates_entities = translates_entities(c);
        key.rules_check = c->options->rules ? c->options->rules->check : 0;
    }
    key.resize = factor_due(map, c->options) == 1
                     ? key.resize
                     : number_tidy(c->options->resize * (key.resize != 0 ? key.resize : 1), 1e-12);
    key.has_slabs = has_slabs;
    key.is_whole = is_lost ? key.is_whole : wants_whole_numbers(c);
    key.format = text_of(c->target->name);
    key.home = is_lost ? key.home : text_of(c->home->name);
    return set_original_key(map, &key);
}

const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
                                      const mapconv_options *options)
{
    const mapconv_rules *rules = options->rules;
    uint32_t of_port = map->store->original ? map->store->original->rules_check : key.rules_check;
    return rules && rules->check != of_port && rules->check != map->store->history.rules ? rules
                                                                                         : NULL;
}

/* For a map that is as it was at home. A port that stays in its game keeps the pictures that its
 * notes have given. */
static bool take_rules(const conversion *c, original_key key)
{
    const mapconv_rules *edits = rules_to_edit_by(c->map, key, c->options);
    if (repeats_port(c))
        return true;
    rulings_free(c->rulings);
    if (c->target->game == c->home->game)
        return !edits || edit_by_rules(c->map, edits, c->target, c->report);
    return !c->options->rules || find_rulings(c->rulings, c->options->rules, c->map, c->report);
}

static bool run_steps(const conversion *c, losses *l, note_writer *n, texture_set *sizes,
                      bool repair)
{
    original_key key = original_key_of(c->map);
    bool is_lost = has_lost_notes(c->map);
    slice container = container_of(c->map);
    bool is_version_1 = text_is(note_header_of(c->map).version, "1");
    keep_text_apart(c, c->source);
    call_stage(c->report, 0.3);
    if (!remove_original_key(c->map) || !restore_notes(c, sizes))
        return false;
    call_stage(c->report, 0.5);
    if (!split_blocks(c, l) || !translate_back(c->map, c->home, is_version_1) || !undo_port(c) ||
        !take_resize(c) || (repair && !repair_brushes(c->map, c->report, &(bool){false})) ||
        !add_slabs(c, sizes, l, n) || !take_rules(c, key) || !plan_port(c, container, sizes) ||
        !fit_primitives(c, sizes, n) || !follow_new_sizes(c) || !take_header(c, n))
        return false;
    call_stage(c->report, c->textures->mode == TEXTURES_TRAVEL ? 0.6 : 0.9);
    if (!(format_holds(c->target, HOLDS_RECORDS) ? fit_to_blocks(c, l, n)
                                                 : fit_to_brushes(c, l, n)))
        return false;
    keep_text_apart(c, c->target);
    c->map->format = c->target;
    c->map->store->mixed = false;
    call_stage(c->report, 1);
    key.has_slabs = is_lost ? key.has_slabs : n->has_slabs;
    return finish_port(c, n) && carry_header(n, formats_need_naming(c, l)) &&
           name_original(c, key, is_lost, sizes->list.count || n->has_slabs);
}

bool fit_map(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
             bool repair, mapconv_report *report)
{
    texture_plan textures = {0};
    entity_plan entities = {0};
    rulings ruled = {0};
    const conversion c = {map,       map->format, home_of(map, target, options),
                          target,    options,     report,
                          &textures, &entities,   &ruled};
    losses l = {&c};
    note_writer n = {&c};
    surfaces_clear_marks(&map->store->surfaces);
    map->store->history.repaired |= repair;
    report->no_way_back |= is_imported(c.source);
    texture_set sizes = {0};
    bool ok = run_steps(&c, &l, &n, &sizes, repair);
    textures_free(&sizes);
    entity_plan_free(&entities);
    rulings_free(&ruled);
    ok = texture_plan_close(&textures) && ok;
    ok = losses_finish(&l, ok) && ok;
    map_history *history = &map->store->history;
    history->resized = options->resize != 0 ? options->resize : history->resized;
    history->converted = true;
    history->edited = false;
    history->unseen = report->unseen;
    history->spoilt = !note_writer_close(&n) || !ok;
    return !history->spoilt;
}
