/* The order of a conversion's steps, and which are needed at all. */
#include "convert/convert.h"

#include "base/side_files.h"
#include "convert/entities/entities.h"
#include "convert/fit/steps.h"
#include "convert/notes/restore.h"
#include "convert/port/port.h"
#include "convert/rules/edit.h"
#include "convert/translate/back.h"
#include "formats/adopt.h"
#include "formats/map/dialects.h"
#include "formats/table.h"
#include "model/original.h"
#include "model/trivia.h"

const mapconv_format *mapconv_target(const mapconv_map *map, const char *name)
{
    if (!map || !name)
        return mapconv_find_format(name);
    const mapconv_format *dialect =
        dialect_for(is_dialect(map->format) ? map->format : home_of(map, NULL, NULL));
    if (text_like(text_of(name), text_of("map")))
        return dialect;
    mapconv_game game = rules_of(dialect->game)->map_game;
    if (text_like(text_of(name), text_of("valve")))
        return dialect_of(game, MAPCONV_VALVE);
    if (text_like(text_of(name), text_of("standard")))
        return dialect_of(game, MAPCONV_STANDARD);
    return mapconv_find_format(name);
}

/* Whether the way back needs to be told the formats, even with nothing else to carry. In another
 * game it always does, so that it goes by the base rules. */
static bool formats_need_naming(const conversion *c, const losses *l)
{
    const struct mapconv_store *store = c->map->store;
    if (c->home->game != c->target->game || !is_dialect(c->target) || syntax_of(c->target)->demands)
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

/* What the options ask to multiply the map by, unless that has been done. */
static double factor_due(const mapconv_map *map, const mapconv_options *options)
{
    return options->resize == 0 || options->resize == map->store->history.resized ? 1
                                                                                  : options->resize;
}

static bool take_resize(const conversion *c)
{
    double factor = factor_due(c->map, c->options);
    c->report->no_way_back |= factor != 1;
    return factor == 1 || resize_map(c->map, factor);
}

static bool take_header(const conversion *c, notebook *n)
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
    bool has_keys = is_dialect(c->target) || syntax_of(c->target)->demands;
    if (!has_keys || !(is_lost || (map->notes && c->home != c->target)))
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
        key.is_recast = recasts_entities(c);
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

/* The rules that made a port, or have edited the map already, must not act on it a second time. */
static const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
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

static bool run_steps(const conversion *c, losses *l, notebook *n, texture_set *sizes, bool repair)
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
    call_stage(c->report, c->textures->journey == TEXTURES_TRAVEL ? 0.6 : 0.9);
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

static bool fit(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
                bool repair, mapconv_report *report)
{
    texture_plan textures = {0};
    entity_plan entities = {0};
    rulings ruled = {0};
    const conversion c = {map,       map->format, home_of(map, target, options),
                          target,    options,     report,
                          &textures, &entities,   &ruled};
    losses l = {&c};
    notebook n = {&c};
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
    history->spoilt = !notebook_close(&n) || !ok;
    return !history->spoilt;
}

/* Gives the model that the map's file would give, with that file as its source. A format that
 * cannot be both written and read has no such file, so the model stands. */
static bool reread(mapconv_map *map, mapconv_report *report)
{
    map_history history = map->store->history;
    if (!can_reread(map->format)) {
        map->store->has_notes = map->notes != NULL;
        return true;
    }
    mapconv_map *fresh = map_reread(map, report);
    if (!fresh || !map_keep_path(fresh, map->store->path)) {
        mapconv_free(fresh);
        return false;
    }
    history.converted = history.edited = false;
    fresh->store->history = history;
    fresh->store->side_files = map->store->side_files;
    map_replace(map, fresh);
    return true;
}

bool reread_if_converted(mapconv_map *map, mapconv_report *report)
{
    return !map->store->history.converted || reread(map, report);
}

/* An edit may have given it entities that must become records, or what its editor would refuse. */
static bool has_edits_to_fit(const mapconv_map *map)
{
    const map_history *history = &map->store->history;
    return history->edited && !history->converted &&
           (format_holds(map->format, HOLDS_RECORDS) || syntax_of(map->format)->demands);
}

bool writing_needs_copy(const mapconv_map *map, const mapconv_format *format,
                        const mapconv_options *options)
{
    bool archives = format->kind == MAPCONV_ARCHIVE;
    return options->keep_map || (archives && options->no_notes) ||
           ((archives || format == map->format) && has_edits_to_fit(map));
}

/* A file that is only edited is expected to keep all else that it has. */
static bool can_be_rewritten(const mapconv_map *map, const mapconv_options *options,
                             mapconv_report *report)
{
    const reading_loss *lost = map->store->reading_losses;
    for (size_t i = 0;
         !options->force && !map->store->is_mended && i < MOST_READING_LOSSES && lost[i].kind; i++)
        if (lost[i].kind->no_way_back)
            return report_fail(report, lost[i].place, "would-spoil",
                               "to be changed, this file must be written anew, and then %s %s; "
                               "--force allows that",
                               lost[i].kind->one, lost[i].kind->why);
    return true;
}

/* A map that is already in the format is touched only where an option or an edit calls for it. */
static bool refit(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    bool asked = options->repair && !map->store->history.repaired;
    bool repair = asked && format_holds(map->format, HOLDS_PLANES);
    if (asked && !repair)
        report_case(
            report, MAPCONV_WARNING, NOWHERE, "not-repaired",
            "only planes are repaired, and this format has none; convert it to a .map for that");
    bool reshapes = factor_due(map, options) != 1 ||
                    (options->integer_planes && takes_whole_numbers(map->format));
    if ((repair || reshapes) && !reread_if_converted(map, report))
        return false;
    const struct mapconv_store *store = map->store;
    bool is_unclean = store->mixed || (store->is_mended && !store->history.converted);
    bool changed = reshapes || (options->unmix && is_unclean) || has_edits_to_fit(map);
    if (repair && !store->has_notes && !changed) {
        repair = false;
        map->store->history.repaired = true;
        if (!repair_brushes(map, report, &changed))
            return false;
    }
    return changed || repair ? can_be_rewritten(map, options, report) &&
                                   fit(map, map->format, options, repair, report)
                             : check_notes_header(map, report);
}

static bool has_notes_or_key(const mapconv_map *map)
{
    return (map->store->history.converted ? map->notes != NULL : map->store->has_notes) ||
           original_key_of(map).home.length;
}

static bool leave_out_notes(mapconv_map *map, lifted_notes *lifted, mapconv_report *report)
{
    map_history *history = &map->store->history;
    if (!has_notes_or_key(map))
        return true;
    report->no_way_back |= history->needs_notes || !history->converted;
    if (lifted)
        return lift_notes(map, lifted);
    drop_notes(map);
    history->converted = true;
    history->no_way_back = report->no_way_back;
    return remove_original_key(map);
}

/* An export shows the map, and an archive holds its text, in the format that it is in. */
static bool take_as_it_is(mapconv_map *map, const mapconv_format *format,
                          const mapconv_options *options, mapconv_report *report)
{
    mapconv_options plain = *options;
    plain.unmix = plain.integer_planes = false;
    bool archives = format->kind == MAPCONV_ARCHIVE;
    if ((archives || options->repair || factor_due(map, options) != 1) &&
        !refit(map, &plain, report))
        return false;
    if (archives && options->no_notes && !leave_out_notes(map, NULL, report))
        return false;
    return archives && map->store->history.edited ? reread(map, report)
                                                  : reread_if_converted(map, report);
}

static bool edit_within_game(mapconv_map *map, const mapconv_format *format,
                             const mapconv_options *options, mapconv_report *report)
{
    const mapconv_rules *rules = rules_to_edit_by(map, original_key_of(map), options);
    const side_files *files = map->store->side_files;
    bool is_level = format_holds(format, HOLDS_LEVEL);
    if (options->rules && options->rules->path && files &&
        !side_files_read(files, options->rules->path))
        return false;
    if (!rules || (is_level && format->game != map->format->game))
        return true;
    bool ok = reread_if_converted(map, report) &&
              edit_by_rules(map, rules, is_level ? format : map->format, report);
    map->store->history.rules = rules->check;
    return ok;
}

static bool check_options(const mapconv_map *map, const mapconv_format *format,
                          const mapconv_options *options, mapconv_report *report)
{
    if (options->integer_planes && !takes_whole_numbers(format))
        report_case(report, MAPCONV_WARNING, NOWHERE, "no-integer-planes",
                    "only a .map with plane points gets whole ones, and %s has none", format->name);
    if (options->map_entities &&
        !(format_holds(format, HOLDS_RECORDS) && format->game != map->format->game &&
          rules_of(home_of(map, format, options)->game)->play))
        report_case(report, MAPCONV_WARNING, NOWHERE, "no-map-entities",
                    "map entities are made only as a .map of Quake, Quake II, Quake III, Half-Life "
                    "or Hexen II goes to GameStudio");
    return options->resize == 0 ||
           (options->resize >= 1.0 / MAPCONV_MAX_RESIZE && options->resize <= MAPCONV_MAX_RESIZE) ||
           report_fail(report, NOWHERE, "bad-call",
                       "expected a factor from 0.000001 to %d to resize by", MAPCONV_MAX_RESIZE);
}

static bool take_steps(mapconv_map *map, const mapconv_format *format,
                       const mapconv_options *options, mapconv_report *report)
{
    if (!edit_within_game(map, format, options, report))
        return false;
    if (format == map->format)
        return refit(map, options, report);
    if (!format_holds(format, HOLDS_LEVEL))
        return take_as_it_is(map, format, options, report);
    return reread_if_converted(map, report) && fit(map, format, options, options->repair, report);
}

static bool convert(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                    mapconv_report *report)
{
    if (map->store->history.spoilt)
        return report_fail(
            report, NOWHERE, "bad-call",
            "a conversion of this map has failed, so it can only be freed; keep_map avoids that");
    if (!map->entity_count)
        return report_fail(report, NOWHERE, "empty", "the map has no entity left");
    if (!adopt_surfaces(map, report))
        return false;
    call_stage(report, 0.1);
    return check_options(map, format, options, report) && take_steps(map, format, options, report);
}

/* The options judge this map, with all that has been done to it, and no other. */
static bool judge(const mapconv_format *format, const mapconv_options *options,
                  mapconv_report *report)
{
    if (options->strict && report->unseen)
        return report_fail(report, NOWHERE, "strict",
                           "%s cannot show all of this map, so nothing was written", format->name);
    return !(options->reversible && report->no_way_back) ||
           report_fail(report, NOWHERE, "no-way-back",
                       "the input could not be restored from this output, so nothing was written");
}

bool convert_map(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                 lifted_notes *lifted, mapconv_report *report)
{
    if (!convert(map, format, options, report))
        return false;
    map_history *history = &map->store->history;
    bool is_level = format_holds(format, HOLDS_LEVEL);
    history->rules = options->rules ? options->rules->check : history->rules;
    history->no_way_back |= report->no_way_back;
    report->no_way_back = history->no_way_back || format->kind == MAPCONV_EXPORT;
    report->unseen |= is_level && history->unseen;
    return (!is_level || !options->no_notes || leave_out_notes(map, lifted, report)) &&
           judge(format, options, report);
}
