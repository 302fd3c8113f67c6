/* The order of a conversion's steps, and which are needed at all. */
#include "convert/notes/carry.h"
#include "convert/notes/restore.h"
#include "formats/table.h"
#include "model/trivia.h"

static const mapconv_format *map_dialect(const mapconv_map *map)
{
    const mapconv_format *dialect =
        map->format->kind == MAPCONV_BRUSHES ? map->format : home_of(map);
    bool is_map = dialect->kind == MAPCONV_BRUSHES && dialect->grammar;
    return is_map ? dialect : dialect_of(dialect->game, MAPCONV_VALVE);
}

const mapconv_format *mapconv_target(const mapconv_map *map, const char *name)
{
    if (text_like(text_of(name), text_of("map")))
        return map_dialect(map);
    if (text_like(text_of(name), text_of("valve")))
        return dialect_of(map_dialect(map)->game, MAPCONV_VALVE);
    if (text_like(text_of(name), text_of("standard")))
        return dialect_of(map_dialect(map)->game, MAPCONV_STANDARD);
    return mapconv_find_format(name);
}

static bool run_steps(fitter *f, bool repair)
{
    bool changed;
    if (!restore_notes(f->map, f->target, f->report) || !split_blocks(f) ||
        !translate_back(f->map, f->home) ||
        (repair && !repair_brushes(f->map, f->report, &changed)) || !fit_primitives(f) ||
        !fit_header(f) ||
        !(f->target->kind == MAPCONV_BLOCKS ? fit_to_blocks(f) : fit_to_brushes(f)))
        return false;
    f->map->format = f->target;
    f->map->store->converted = true;
    f->map->store->mixed = false;
    return carry_header(f);
}

static bool fit(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
                bool repair, mapconv_report *report)
{
    fitter f = {.map = map,
                .source = map->format,
                .home = home_of(map),
                .target = target,
                .options = options,
                .report = report,
                .losses = {.report = report, .target = target}};
    bool ok = run_steps(&f, repair);
    ok = losses_finish(&f.losses, ok) && ok;
    output *texts[] = {&f.map_notes, &f.entity_notes, &f.brush_notes, &f.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ok = output_close(texts[i]) && ok;
    table_free(&f.surfaces);
    mesher_free(&f.mesher);
    shell_free(&f.shell);
    free(f.polygon.items);
    free(f.old_faces.items);
    return ok;
}

/* A map that is already in the format is touched only where an option asks for it. */
static bool refit(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    struct mapconv_store *store = map->store;
    bool repair = options->repair && map->format->kind == MAPCONV_BRUSHES;
    bool changed = options->unmix && store->mixed;
    if (options->repair && !repair)
        report_case(report, MAPCONV_WARNING, NOWHERE, "not-repaired",
                    "only planes are repaired, and a $$M has none; convert it to a .map for that");
    if (repair && !store->has_notes && !changed) {
        repair = false;
        if (!repair_brushes(map, report, &changed))
            return false;
    }
    if (changed || repair)
        return fit(map, map->format, options, repair, report);
    if (options->no_notes && drop_notes(map))
        report->no_way_back = store->converted = true;
    return true;
}

/* A conversion leaves a model that is fit for writing, not for converting again. */
static bool reread(mapconv_map *map, mapconv_report *report)
{
    if (!map->format->read)
        return report_fail(report, NOWHERE, "write-only",
                           "the map has been converted to %s, which cannot be read back",
                           map->format->name);
    mapconv_map *fresh = map_reread(map, report);
    if (!fresh || !map_keep_path(fresh, map->store->path)) {
        mapconv_free(fresh);
        return false;
    }
    fresh->store->side_files = map->store->side_files;
    map_replace(map, fresh);
    return true;
}

static bool convert(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                    mapconv_report *report)
{
    if (format == map->format)
        return map->store->converted || refit(map, options, report);
    if (map->store->converted && !reread(map, report))
        return false;
    if (format->kind == MAPCONV_BRUSHES || format->kind == MAPCONV_BLOCKS)
        return fit(map, format, options, options->repair, report);
    mapconv_options as_it_is = *options;
    as_it_is.unmix = false;
    report->no_way_back |= format->kind == MAPCONV_EXPORT;
    return refit(map, &as_it_is, report) && (!map->store->converted || reread(map, report));
}

bool mapconv_convert(mapconv_map *map, const mapconv_format *format, const mapconv_options *options,
                     mapconv_report *report)
{
    options = options ? options : &(const mapconv_options){0};
    bool ok = convert(map, format, options, report);
    if (ok && options->strict && report->unseen)
        report_fail(report, NOWHERE, "strict",
                    "%s cannot show all of this map, so nothing was written", format->name);
    if (ok && options->reversible && report->no_way_back)
        report_fail(report, NOWHERE, "no-way-back",
                    "the input could not be restored from this output, so nothing was written");
    return report_outcome(report, ok);
}
