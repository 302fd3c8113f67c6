#include "convert/original/original.h"

#include "base/call.h"
#include "base/identity.h"
#include "convert/convert.h"
#include "convert/original/merge.h"
#include "formats/map/dialects.h"
#include "formats/table.h"
#include "model/original.h"

typedef struct search {
    mapconv_map *map;
    original_key key;
    mapconv_options options; /* for the original */
    mapconv_report *report;
    bool found_another; /* a file of that name, which is not the original */
} search;

static bool is_out_of_memory(const mapconv_report *report)
{
    return report->error && strcmp(report->error->code, "out-of-memory") == 0;
}

static bool fits_key(const search *s, const mapconv_map *original)
{
    return s->key.home.length && check_of_original(original) == s->key.check;
}

/* In the dialect that it was converted from, which may have been asked for. */
static mapconv_map *load(const search *s, const char *path, mapconv_report *trouble)
{
    call c;
    blob content;
    call_begin(&c, trouble, &s->options);
    mapconv_map *map =
        file_read(path, &content, trouble) ? map_read(content, &s->options, trouble) : NULL;
    const mapconv_format *home = format_named(s->key.home);
    if (map && map->format != home && is_dialect(home) && is_dialect(map->format) &&
        !map->store->has_notes && fits_key(s, map)) {
        mapconv_map *detected = map;
        content = (blob){malloc(detected->source.length + 1), detected->source.length};
        if (content.bytes)
            memcpy(content.bytes, detected->source.bytes, content.length + 1);
        map = content.bytes ? map_read(content, &(mapconv_options){.from = home}, trouble) : NULL;
        mapconv_free(detected);
    }
    if (call_end(&c, map && map_keep_path(map, path)))
        return map;
    mapconv_free(map);
    return NULL;
}

/* Leaves `found` NULL unless it is the original. A link could lead out of the folder. */
static bool try_path(search *s, const char *path, mapconv_map **found)
{
    if (!is_regular_file(path) || system_is_link(path) || is_same_file(path, s->map->store->path))
        return true;
    mapconv_report trouble = {0};
    *found = load(s, path, &trouble);
    bool ok = !is_out_of_memory(&trouble);
    mapconv_report_free(&trouble);
    if (*found && !fits_key(s, *found)) {
        mapconv_free(*found);
        *found = NULL;
    }
    s->found_another |= !*found;
    return ok;
}

static slice stem_of(slice name)
{
    name = without_ending(name, ".gz");
    size_t dot = name.length;
    while (dot && name.bytes[dot - 1] != '.')
        dot--;
    return text_head(name, dot ? dot - 1 : name.length);
}

/* Under its own name, or one that packing or archiving would have given it. */
static bool find_beside(search *s, slice name, mapconv_map **found)
{
    static const char *const endings[] = {"", ".gz", ".xml", ".xml.gz", ".xml", ".xml.gz"};
    const size_t after_whole_name = 4;
    if (!s->map->store->path || !name.length || memchr(name.bytes, '\0', name.length) ||
        system_file_name(name).length != name.length)
        return true;
    bool ok = true;
    output path = {0};
    for (size_t i = 0; ok && !*found && i < COUNT_OF(endings); i++) {
        path.length = 0;
        put_text(&path, folder_of(text_of(s->map->store->path)));
        put_text(&path, i < after_whole_name ? name : stem_of(name));
        put(&path, endings[i]);
        put_char(&path, '\0');
        ok = !path.failed && try_path(s, path.bytes, found);
    }
    return output_close(&path) && ok;
}

/* From here on the map is its own original. */
static bool give_up(const search *s, slice name)
{
    s->report->no_way_back = s->report->unseen = true;
    report_case(s->report, MAPCONV_WARNING, NOWHERE, "notes-lost",
                "its //mapconv notes are gone, as after an editor's save, and with them what only "
                "%s could hold; %s%s%s, or name it with --original FILE",
                SHOWN(s->key.home),
                s->found_another ? "the file beside it has changed, so put back the original '"
                : name.length    ? "put the original '"
                                 : "find its original",
                SHOWN(name),
                !name.length       ? ""
                : s->found_another ? "'"
                                   : "' beside it");
    return remove_original_key(s->map);
}

static bool fail_with(const search *s, const char *path, mapconv_report *trouble)
{
    if (trouble->error && !is_out_of_memory(trouble))
        report_fail(s->report, NOWHERE, "bad-original", "cannot use the original '%s': %s",
                    SHOWN_PATH(path), trouble->error->text);
    mapconv_report_free(trouble);
    return false;
}

/* Makes the original into what the editor was given. It will go on to name itself. */
static bool convert_again(const search *s, mapconv_map *original, const char *path)
{
    original_key key = {0};
    mapconv_report trouble = {0};
    call c;
    call_begin(&c, &trouble, &s->options);
    bool ok = name_as_original(s->map, original, &key) &&
              convert_map(original, s->map->format, &s->options, NULL, &trouble) &&
              reread_if_converted(original, &trouble);
    if (!call_end(&c, ok))
        return fail_with(s, path, &trouble);
    mapconv_report_free(&trouble);
    key.name = arena_text(map_arena(original), key.name);
    key.path = arena_text(map_arena(original), text_of(path)).bytes;
    original->store->original = arena_copy(map_arena(original), &key, 1, sizeof key);
    return key.name.bytes && key.path && original->store->original;
}

static bool tell(const search *s, const char *path, bool fits, const merge_counts *counts)
{
    const fates *b = &counts->brushes;
    const fates *e = &counts->entities;
    if (!fits && !b->kept && b->removed && b->added)
        return report_fail(s->report, NOWHERE, "bad-original",
                           "'%s' has no brush in common with this map, so it is not its original",
                           SHOWN_PATH(path));
    if (!fits && s->key.home.length)
        report_case(s->report, MAPCONV_WARNING, NOWHERE, "other-original",
                    "'%s' is not the file that this map was made from, or has changed since; "
                    "whatever differs is taken as an edit",
                    SHOWN_PATH(path));
    report_case(s->report, MAPCONV_NOTE, NOWHERE, "original",
                "used the original '%s': brushes %zu kept, %zu changed, %zu added, %zu removed; "
                "entities %zu kept, %zu changed, %zu added, %zu removed",
                SHOWN_PATH(path), b->kept, b->changed, b->added, b->removed, e->kept, e->changed,
                e->added, e->removed);
    return true;
}

/* Frees the original. */
static bool stand_in(const search *s, mapconv_map *original)
{
    mapconv_map *map = s->map;
    merge_counts counts = {0};
    bool fits = fits_key(s, original);
    const char *path = arena_text(map_arena(map), text_of(original->store->path)).bytes;
    bool ok = path && convert_again(s, original, path) &&
              merge_edits(original, map, &s->options, &counts, s->report) &&
              tell(s, path, fits, &counts) && map_keep_path(original, map->store->path);
    if (!ok) {
        mapconv_free(original);
        return false;
    }
    original->store->side_files = map->store->side_files;
    original->store->history =
        (map_history){.edited = true, .no_way_back = map->store->history.no_way_back};
    map_replace(map, original);
    return true;
}

/* Another form of the same game holds no more of another game than this one does. */
static bool could_hold_more(const mapconv_map *map, const mapconv_format *target, slice home_name)
{
    const mapconv_format *home = format_named(home_name);
    mapconv_game game = map->format->game;
    return target != map->format && (target->game != game || !home || home->game == game);
}

static bool take_named(const search *s, const char *path)
{
    mapconv_report trouble = {0};
    mapconv_map *original = load(s, path, &trouble);
    if (!original)
        return fail_with(s, path, &trouble);
    mapconv_report_free(&trouble);
    return stand_in(s, original);
}

static bool take_from_beside(search *s)
{
    output name = {0};
    mapconv_map *found = NULL;
    put_unescaped(&name, s->key.name);
    bool ok = !name.failed && find_beside(s, output_text(&name), &found) &&
              (found ? stand_in(s, found) : give_up(s, output_text(&name)));
    return output_close(&name) && ok;
}

bool take_original(mapconv_map *map, const mapconv_format *target, const mapconv_options *options,
                   mapconv_report *report)
{
    if (!format_holds(target, HOLDS_LEVEL) || map->store->original || map->store->history.spoilt ||
        !(options->original ||
          (has_lost_notes(map) && could_hold_more(map, target, original_key_of(map).home))))
        return true;
    if (!reread_if_converted(map, report))
        return false;
    search s = {map,
                original_key_of(map),
                {.formats = options->formats, .texture_paths = options->texture_paths},
                report};
    memcpy(s.options.texture_size,
           s.key.texture_size[0] ? s.key.texture_size : options->texture_size,
           sizeof s.options.texture_size);
    return options->original ? take_named(&s, options->original) : take_from_beside(&s);
}
