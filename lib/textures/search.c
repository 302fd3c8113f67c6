/* Where textures are looked for, and in which order. */
#include "textures/search.h"

#include "base/side_files.h"
#include "games/game.h"
#include "model/entity.h"

enum {
    MOST_NAMED_WADS = 256,
    LONGEST_PATH = 512, /* in a map */
};

static bool is_wad_name(slice name)
{
    return text_ends_like(name, ".wad") || text_ends_like(name, ".$$w");
}

static const char *path_at(const mapconv_options *options, size_t index)
{
    return options->texture_paths ? options->texture_paths[index] : NULL;
}

static bool gather_roots(search *s, const mapconv_map *map, const mapconv_options *options)
{
    for (size_t i = 0; path_at(options, i); i++) {
        slice path = text_of(path_at(options, i));
        bool folder = is_folder(path.bytes);
        slice root = folder && !text_ends_like(path, "/")
                         ? folders_join(&s->folders, path, text_of("/"))
                         : folder_of(path);
        if (!array_push(&s->roots, root) ||
            (folder && !file_set_add(&s->folders.named, path.bytes)))
            return false;
    }
    return !map->store->path || array_push(&s->roots, folder_of(text_of(map->store->path)));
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
            slice path = folders_find(&s->folders, s->roots.items[r], name, MAY_LEAVE);
            if (!take_palette(s, path.bytes, ASKED_BY_SEARCH,
                              text_ends_like(name, ".lmp") ? &s->wad_palette : &s->wal_palette))
                return false;
        }
    }
    return true;
}

static bool choose_palettes(search *s, const mapconv_options *options)
{
    if (s->need == NEED_SIZES) /* not read, but still not to be written over */
        return !options->palette_path || file_set_add(&s->set->inputs, options->palette_path);
    return options->palette_path
               ? take_palette(s, options->palette_path, ASKED_BY_OPTION, &s->wad_palette)
               : find_palettes(s);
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
static slice locate_wad(search *s, const mapconv_map *map, slice name)
{
    slice path = {0};
    if (map->store->path)
        path = locate_as_written(s, folder_of(text_of(map->store->path)), name);
    for (; name.length && !path.bytes; path_take_part(&name))
        for (size_t i = 0; i < s->roots.count && !path.bytes; i++)
            path = folders_find(&s->folders, s->roots.items[i], name, MAY_LEAVE);
    return path;
}

static slice take_listed(slice *list)
{
    const char *semicolon = memchr(list->bytes, ';', list->length);
    slice item = semicolon ? text_between(list->bytes, semicolon) : *list;
    *list = text_after(*list, item.length + (semicolon != NULL));
    return text_trimmed(item);
}

static bool search_named_wads(search *s, const mapconv_map *map)
{
    const mapconv_entity *world = map_world(map);
    for (const char *const *key = texture_file_keys; world && *key; key++) {
        slice list = mapconv_value(world, *key);
        for (size_t i = 0; list.length && s->unfound && i < MOST_NAMED_WADS; i++) {
            slice name = take_listed(&list);
            if (name.length > LONGEST_PATH || !is_wad_name(name))
                continue;
            slice path = locate_wad(s, map, name);
            if (path.bytes && !take_wad(s, path, ASKED_BY_SEARCH))
                return false;
        }
    }
    return true;
}

/* A .wal comes first, since a map is aligned to its size and not to a finer replacement's. A file's
 * name has '#' for a liquid's '*', and GameStudio's names may have their extension already. */
static bool search_loose(search *s, slice folder, texture *t)
{
    static const char *const starts[] = {"", "textures/"};
    static const char *const ends[] = {".wal", ".png", ".tga", ".jpg", ".jpeg"};
    s->folders.refused_link = (slice){0};
    bool liquid = text_starts(t->name, "*");
    slice stem = text_after(t->name, liquid);
    if (stem.length > LONGEST_PATH || memchr(t->key.bytes, '\0', t->key.length))
        return true;
    for (size_t i = 0; i < COUNT_OF(starts) * COUNT_OF(ends) && !t->found; i++) {
        const char *end = ends[i % COUNT_OF(ends)];
        char name[LONGEST_PATH + 32];
        snprintf(name, sizeof name, "%s%s%.*s%s", starts[i / COUNT_OF(ends)], liquid ? "#" : "",
                 (int)stem.length, stem.bytes, text_ends_like(stem, end) ? "" : end);
        slice path = folders_find(&s->folders, folder, text_of(name), STAY_INSIDE);
        if (path.bytes && !take_loose(s, path, t))
            return false;
    }
    if (s->folders.refused_link.bytes)
        t->behind_link = s->folders.refused_link;
    return true;
}

static bool search_folder(search *s, slice folder)
{
    for (size_t i = 0; i < s->set->list.count; i++)
        if (!search_loose(s, folder, &s->set->list.items[i]))
            return false;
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

static bool search_roots(search *s, const mapconv_options *options)
{
    bool ok = true;
    for (size_t i = 0; ok && i < s->roots.count; i++) {
        const char *path = path_at(options, i); /* NULL for the map's own folder */
        ok = path && !is_folder(path) ? take_wad(s, text_of(path), ASKED_BY_OPTION)
                                      : search_folder(s, s->roots.items[i]);
    }
    return ok;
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
        unfound++;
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

bool textures_find(texture_set *set, const mapconv_map *map, const mapconv_options *options,
                   texture_need need, mapconv_report *report)
{
    const side_files *outputs = map->store->side_files;
    search s = {.set = set, .need = need, .report = report};
    s.unfound = assume_sizes(set, options->texture_size);
    bool ok = gather_roots(&s, map, options) && choose_palettes(&s, options) &&
              search_named_wads(&s, map) && search_roots(&s, options) && !s.folders.failed;
    warn_of_links(&s);
    folders_free(&s.folders);
    free(s.roots.items);
    return ok && (!outputs || side_files_spare(outputs, &set->inputs, report));
}
