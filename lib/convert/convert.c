/* What a map needs so as to be in a format: all the steps, only its edits, or nothing. */
#include "convert/convert.h"

#include "base/call.h"
#include "base/side_files.h"
#include "convert/back/back.h"
#include "convert/fit/steps.h"
#include "convert/notes/restore.h"
#include "convert/order.h"
#include "convert/rules/edit.h"
#include "formats/adopt.h"
#include "formats/map/dialects.h"
#include "formats/table.h"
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
                    (options->integer_planes && syntax_of(map->format)->takes_whole_numbers);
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
                                   fit_map(map, map->format, options, repair, report)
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
    const side_files *files = side_files_of(report);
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
    if (options->integer_planes && !syntax_of(format)->takes_whole_numbers)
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
    return reread_if_converted(map, report) &&
           fit_map(map, format, options, options->repair, report);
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
