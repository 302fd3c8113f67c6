/* Where textures are looked for, and in which order. */
#include "textures/search.h"

#include "base/call.h"
#include "base/side_files.h"
#include "games/game.h"
#include "model/entity.h"

enum {
    MOST_NAMED_WADS = 256,
    MOST_NAMED_FOLDERS = 32,
    LONGEST_PATH = 512, /* in a map */
};

static const char *const endings[] = {".wal", ".png", ".tga", ".jpg", ".jpeg", ".bmp", ".pcx"};

static bool is_wad_name(slice name)
{
    return text_ends_like(name, ".wad") || text_ends_like(name, ".$$w");
}

static const char *path_at(const mapconv_options *options, size_t index)
{
    return options->texture_paths ? options->texture_paths[index] : NULL;
}

/* A game keeps its maps in a folder beside those of its textures. */
static bool add_map_roots(search *s, const char *path)
{
    slice folder = folder_of(text_of(path));
    slice above = folders_join(&s->folders, folder, text_of("../"));
    bool is_in_game = false;
    static const char *const names[] = {"maps", "mapsrc"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        is_in_game |= is_same_file(folders_join(&s->folders, above, text_of(names[i])).bytes,
                                   folders_join(&s->folders, folder, text_of(".")).bytes);
    return array_push(&s->roots, (root){folder}) &&
           (!is_in_game || array_push(&s->roots, (root){above}));
}

static bool gather_roots(search *s, const mapconv_map *map, const mapconv_options *options)
{
    for (size_t i = 0; path_at(options, i); i++) {
        slice path = text_of(path_at(options, i));
        bool folder = is_folder(path.bytes);
        root r = {folder && !text_ends_like(path, "/")
                      ? folders_join(&s->folders, path, text_of("/"))
                      : folder_of(path),
                  folder ? NULL : path.bytes};
        if (!array_push(&s->roots, r) || (folder && !file_set_add(&s->folders.named, path.bytes)))
            return false;
    }
    return !map->store->path || add_map_roots(s, map->store->path);
}

/* The places that the games keep them in, from a game's folder or from one inside it. */
static bool find_palettes(search *s)
{
    static const char *const names[] = {"palette.lmp",        "gfx/palette.lmp",
                                        "../gfx/palette.lmp", "colormap.pcx",
                                        "pics/colormap.pcx",  "../pics/colormap.pcx"};
    for (size_t r = 0; r < s->roots.count; r++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            slice name = text_of(names[i]);
            const char **palette =
                text_ends_like(name, ".lmp") ? &s->set->wad_palette : &s->set->wal_palette;
            fetched file;
            if (!*palette && !(fetch_from(s, &s->roots.items[r], name, MAY_LEAVE, &file) &&
                               take_palette(s, &file, ASKED_BY_SEARCH, palette)))
                return false;
        }
    }
    return true;
}

static bool choose_palettes(search *s, const mapconv_options *options)
{
    fetched file;
    s->set->wad_palette = s->set->wal_palette = NULL;
    if (s->need < NEED_IMAGES) /* not read, but still not to be written over */
        return !options->palette_path || file_set_add(&s->set->inputs, options->palette_path);
    if (!options->palette_path)
        return find_palettes(s);
    return fetch_path(s, text_of(options->palette_path), ASKED_BY_OPTION, &file) &&
           take_palette(s, &file, ASKED_BY_OPTION, &s->set->wad_palette);
}

/* The path as its author meant it: from the top, from the map's folder or from the game's. */
static slice locate_as_written(search *s, slice map_folder, slice name)
{
    folders *f = &s->folders;
    slice rest = name;
    slice top = path_take_part(&rest);
    if (!top.length || (top.length == 2 && top.bytes[1] == ':'))
        return folders_find(f, folders_join(f, top, text_of("/")), rest, MAY_LEAVE);
    slice path = folders_find(f, map_folder, name, MAY_LEAVE);
    return path.bytes
               ? path
               : folders_find(f, folders_join(f, map_folder, text_of("../")), name, MAY_LEAVE);
}

/* A path from another machine is shortened from the front, until what is left is in a root. */
static slice locate_named(search *s, const mapconv_map *map, slice name)
{
    slice path = {0};
    if (map->store->path)
        path = locate_as_written(s, folder_of(text_of(map->store->path)), name);
    for (; name.length && !path.bytes; path_take_part(&name))
        for (size_t i = 0; i < s->roots.count && !path.bytes; i++)
            path = folders_find(&s->folders, s->roots.items[i].folder, name, MAY_LEAVE);
    return path;
}

static bool search_named_wads(search *s, const mapconv_map *map)
{
    const mapconv_entity *world = map_world(map);
    for (const char *const *key = texture_file_keys; world && *key; key++) {
        slice list = mapconv_value(world, *key);
        for (size_t i = 0; list.length && s->unfound && i < MOST_NAMED_WADS; i++) {
            slice name = text_take_listed(&list);
            if (name.length > LONGEST_PATH || !is_wad_name(name))
                continue;
            slice path = locate_named(s, map, name);
            if (path.bytes && !take_wad(s, path, ASKED_BY_SEARCH))
                return false;
        }
    }
    return true;
}

/* A .wal comes first, since a map is aligned to its size and not to a finer replacement's; but
 * Quake III reads none. A file's name has '#' for a liquid's '*', and GameStudio's names may have
 * their extension already. */
static bool search_loose(search *s, root *r, size_t index)
{
    static const char *const starts[] = {"", "textures/"};
    const texture t = s->set->list.items[index];
    size_t end_count = s->need == NEED_MEANINGS ? 1 : COUNT_OF(endings);
    s->folders.refused_link = (slice){0};
    bool liquid = text_starts(t.name, "*");
    slice stem = text_after(t.name, liquid);
    if (stem.length > LONGEST_PATH || memchr(t.key.bytes, '\0', t.key.length))
        return true;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(starts) * end_count && !s->set->list.items[index].found;
         i++) {
        const char *end = endings[i % end_count];
        if (end == *endings && s->game->textures.container == CONTAINER_IMAGES)
            continue;
        char name[LONGEST_PATH + 32];
        snprintf(name, sizeof name, "%s%s%.*s%s", starts[i / end_count], liquid ? "#" : "",
                 (int)stem.length, stem.bytes, text_ends_like(stem, end) ? "" : end);
        fetched file;
        ok = fetch_from(s, r, text_of(name), STAY_INSIDE, &file) &&
             (!file.content.bytes || take_loose(s, &file, index));
        free(file.content.bytes);
    }
    if (s->folders.refused_link.bytes)
        s->set->list.items[index].behind_link = s->folders.refused_link;
    return ok;
}

/* A name with a folder of its own could lead anywhere from there, so it is not tried. */
static bool search_in_named_folder(search *s, const mapconv_map *map, slice folder, size_t index)
{
    const texture *t = &s->set->list.items[index];
    bool ok = true;
    for (size_t i = 1; ok && i < COUNT_OF(endings) && !t->found && t->name.length < LONGEST_PATH &&
                       !text_has_any(t->name, "/\\");
         i++) {
        char name[2 * LONGEST_PATH + 32];
        snprintf(name, sizeof name, "%.*s/%.*s%s", (int)folder.length, folder.bytes,
                 (int)t->name.length, t->name.bytes,
                 text_ends_like(t->name, endings[i]) ? "" : endings[i]);
        slice path = locate_named(s, map, text_of(name));
        fetched file = {0};
        ok = !path.bytes || (fetch_path(s, path, ASKED_BY_SEARCH, &file) &&
                             (!file.content.bytes || take_loose(s, &file, index)));
        free(file.content.bytes);
        t = &s->set->list.items[index];
    }
    return ok;
}

static bool search_named_folders(search *s, const mapconv_map *map)
{
    slice list = mapconv_value(map_world(map), texture_folder_key);
    for (size_t i = 0; list.length && s->unfound && i < MOST_NAMED_FOLDERS; i++) {
        slice folder = text_take_listed(&list);
        for (size_t k = 0; folder.length && folder.length < LONGEST_PATH && k < s->set->list.count;
             k++)
            if (!search_in_named_folder(s, map, folder, k))
                return false;
    }
    return true;
}

static bool search_wads_in(search *s, slice folder)
{
    listing files = folders_list(&s->folders, folder);
    for (size_t i = 0; i < files.count && s->unfound; i++) {
        if (!is_wad_name(files.names[i]))
            continue;
        slice path = folders_join(&s->folders, folder, files.names[i]);
        if (is_regular_file(path.bytes) && !take_wad(s, path, ASKED_BY_SEARCH))
            return false;
    }
    return true;
}

static bool search_root(search *s, root *r)
{
    bool reads_wads = s->need != NEED_MEANINGS;
    if (r->file && !is_pack_name(text_of(r->file)))
        return !reads_wads || take_wad(s, text_of(r->file), ASKED_BY_OPTION);
    bool ok = !r->file || open_packs(s, r);
    for (size_t i = 0; ok && (reads_wads || s->game->textures.container == CONTAINER_WAL) &&
                       i < s->set->list.count;
         i++)
        ok = search_loose(s, r, i);
    return ok && (r->file || !reads_wads || search_wads_in(s, r->folder));
}

/* Gives the textures that are still to be found the size that they will keep if they are not. */
static size_t assume_sizes(texture_set *set, const unsigned given[2])
{
    size_t unfound = 0;
    for (size_t i = 0; i < set->list.count; i++) {
        texture *t = &set->list.items[i];
        if (t->found)
            continue;
        t->width = given[0] && given[1] ? given[0] : USUAL_TEXTURE_SIDE;
        t->height = given[0] && given[1] ? given[1] : USUAL_TEXTURE_SIDE;
        unfound += !t->is_optional;
    }
    return unfound;
}

static void warn_of_links(search *s)
{
    for (size_t i = 0; i < s->set->list.count; i++) {
        texture *t = &s->set->list.items[i];
        if (!t->found && t->behind_link.bytes)
            report_case(s->report, MAPCONV_WARNING, NOWHERE, "texture-link",
                        "the texture '%s' may be behind the symbolic link '%s'; to have that "
                        "followed, add the folder that it leads to with --textures",
                        SHOWN(t->name), SHOWN(t->behind_link));
        t->behind_link = (slice){0};
    }
}

static bool search_all(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                       texture_need need, mapconv_report *report)
{
    const side_files *outputs = side_files_of(report);
    search s = {set, set->game ? set->game : rules_in(map, map->format->game), need, report,
                set->list.count};
    s.folders.lasting = outputs && outputs->ledger ? outputs->ledger->listings : NULL;
    s.unfound = assume_sizes(set, options->texture_size);
    bool ok =
        gather_roots(&s, map, options) && choose_palettes(&s, options) && add_parts(&s) &&
        (need == NEED_MEANINGS || (search_named_wads(&s, map) && search_named_folders(&s, map)));
    for (size_t i = 0; ok && i < s.roots.count; i++)
        ok = search_root(&s, &s.roots.items[i]);
    warn_of_links(&s);
    ok = join_parts(&s) && ok && !s.folders.failed && !set->scratch.failed;
    folders_free(&s.folders);
    for (size_t i = 0; i < s.roots.count; i++)
        close_packs(&s.roots.items[i]);
    free(s.roots.items);
    return ok && (!outputs || side_files_spare(outputs, &set->inputs, report));
}

/* A translation without textures may have given it a mark, or a folder, for its meaning. */
static bool guess_aliases(texture_set *set, texture *t)
{
    bool is_liquid = text_starts(t->name, "!") || text_starts_like(t->name, "liquids/");
    slice core =
        is_liquid || text_starts_like(t->name, "skies/") ? text_last_part(t->name) : t->name;
    core = text_after(core,
                      text_starts(core, "!") || text_starts(core, "_") || text_starts(core, "*"));
    if (core.length == t->name.length)
        return true;
    t->aliases[0] = arena_join(&set->images,
                               (slice[]){text_of(is_liquid                   ? "*"
                                                 : text_starts(t->name, "*") ? "!"
                                                                             : ""),
                                         core},
                               2);
    t->aliases[1] = core;
    return t->aliases[0].bytes != NULL;
}

static void take_alias(texture *t, const texture *alias)
{
    texture was = *t;
    *t = *alias;
    t->name = was.name;
    t->key = was.key;
    t->place = was.place;
    t->file_meaning = was.file_meaning;
    t->is_optional = was.is_optional;
}

/* An earlier port may have only a stand-in. */
static bool is_real(const texture *t)
{
    return t->found && !(t->pictures.frames && is_chequered(t->pictures.frames));
}

/* The second search keeps its images with the first's, and has nothing new to say of the files. */
static bool search_aliases(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                           texture_need need, mapconv_report *report)
{
    texture_set others = {.ports = set->ports, .pixel_count = set->pixel_count};
    others.ports.are_taken = true;
    bool ok = true;
    for (texture *t = set->list.items; ok && t < END_OF(set->list.items, set->list.count); t++) {
        ok = t->found || need != NEED_IMAGES || guess_aliases(set, t);
        if (set->ports.were_met && !t->is_optional && !t->aliases[0].length)
            t->aliases[0] = t->name;
        for (size_t i = 0; ok && !t->found && i < COUNT_OF(t->aliases) && t->aliases[i].length; i++)
            ok = textures_add(&others, t->aliases[i], t->place) != NULL;
    }
    mapconv_report quiet = {0};
    others.images = set->images;
    ok = ok && (!others.list.count || search_all(&others, map, options, need, &quiet));
    set->images = others.images;
    others.images = (arena){0};
    for (texture *t = set->list.items; ok && t < END_OF(set->list.items, set->list.count); t++)
        for (size_t i = 0; !t->found && i < COUNT_OF(t->aliases) && t->aliases[i].length; i++)
            if (is_real(textures_get(&others, t->aliases[i])))
                take_alias(t, textures_get(&others, t->aliases[i]));
    if (quiet.error)
        report_fail(report, NOWHERE, quiet.error->code, "%s", quiet.error->text);
    mapconv_report_free(&quiet);
    textures_free(&others);
    return ok;
}

bool textures_find(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                   texture_need need, mapconv_report *report)
{
    return search_all(set, map, options, need, report) &&
           (need < NEED_IMAGES || !set->list.count ||
            search_aliases(set, map, options, need, report));
}
