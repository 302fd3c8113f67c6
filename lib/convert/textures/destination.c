#include "convert/textures/destination.h"

#include "base/call.h"
#include "base/identity.h"
#include "base/side_files.h"
#include "base/system.h"
#include "textures/write/mark.h"

bool has_destination(const conversion *c)
{
    return side_files_are_wanted(side_files_of(c->report));
}

void put_port_stem(output *out, const conversion *c)
{
    slice stem = stem_of(side_files_main_name(side_files_of(c->report)));
    for (size_t i = 0; i < stem.length; i++) {
        char byte = stem.bytes[i];
        bool is_syntax = (unsigned char)byte <= ' ' || strchr("\"\\;%{}", byte);
        put_char(out, (char)(is_syntax ? '_' : byte));
    }
    put(out, stem.length ? "" : "_");
}

bool name_container(const conversion *c)
{
    const texture_rules *rules = textures_of(c->target);
    container_kind kind = rules->container;
    if (kind == CONTAINER_WAL || kind == CONTAINER_IMAGES)
        return true;
    output path = {0};
    const char *folder = rules->is_always_named ? NULL : c->options->texture_dir;
    bool ok = !folder ||
              put_way_between(&path, side_files_folder(side_files_of(c->report)), text_of(folder));
    if (ok && folder && text_has_any(output_text(&path), "\";\r\n"))
        ok = report_fail(c->report, NOWHERE, "unwritable", "a map cannot name the folder '%s'",
                         SHOWN_PATH(folder));
    put_port_stem(&path, c);
    put(&path, rules->ending);
    c->textures->container = arena_text(map_arena(c->map), output_text(&path));
    return output_close(&path) && ok && c->textures->container.bytes;
}

static bool put_wad(output *list, const conversion *c, const char *path)
{
    slice folder = folder_of(text_of(path));
    put(list, list->length ? ";" : "");
    if (!has_destination(c))
        put_text(list, folder);
    else if (!put_way_between(list, side_files_folder(side_files_of(c->report)), folder))
        return false;
    put_text(list, system_file_name(text_of(path)));
    return true;
}

bool name_given_wads(const conversion *c)
{
    const texture_rules *rules = textures_of(c->target);
    mapconv_entity *world = map_world(c->map);
    if (!rules->key || !world || entity_has(world, rules->key))
        return true;
    output list = {0};
    bool ok = true;
    for (const char *const *path = c->options->texture_paths; ok && path && *path; path++)
        ok = !text_ends_like(text_of(*path), rules->ending) || put_wad(&list, c, *path);
    if (!list.length)
        report_case(c->report, MAPCONV_WARNING, NOWHERE, "no-wad",
                    "the file names no WAD, so a compiler will find no textures; give each with "
                    "--textures FILE.wad");
    slice value = keep_as_value(c->map, output_text(&list));
    ok = ok && value.bytes && (!value.length || entity_set(c->map, world, rules->key, value));
    return output_close(&list) && ok;
}

uint32_t own_mark(const conversion *c)
{
    return owner_of_stem(stem_of(side_files_main_name(side_files_of(c->report))));
}

/* Sets `is_there` if the file already has that content, for whichever map. */
static bool may_replace(const conversion *c, const char *path, slice content, bool *is_there)
{
    blob old = {0};
    mapconv_report trouble = {0};
    bool is_read = is_regular_file(path) && file_read(path, &old, &trouble);
    slice unmarked = blob_text(old);
    uint32_t owner = take_mark(&unmarked);
    *is_there = is_read && text_equal(unmarked, content);
    bool ok = is_read || trouble.error || !is_regular_file(path);
    free(old.bytes);
    mapconv_report_free(&trouble);
    return ok &&
           (*is_there || c->options->force || owner == own_mark(c) ||
            report_fail(c->report, NOWHERE, "file-exists",
                        "'%s' is there already, and %s; move it, or add --force to replace it",
                        SHOWN_PATH(path),
                        owner ? "was written for another map"
                              : "is not as mapconv would have left it"));
}

bool deliver(const conversion *c, const char *folder, slice name, output *content, precedence rule)
{
    side_files *files = side_files_of(c->report);
    const char *path = side_files_path(files, folder, name);
    bool exists = path && files->main && (is_regular_file(path) || is_stream(path));
    bool is_there = exists && rule == KEEPS_ANY;
    bool ok = path && !content->failed &&
              side_files_share(files, path, output_text(content), c->report) &&
              (!exists || is_there || may_replace(c, path, output_text(content), &is_there));
    if (rule == REPLACES_OWN)
        put_mark(content, own_mark(c));
    ok = ok && !content->failed &&
         (is_there || (side_files_claim(files, path, c->report) &&
                       side_files_add_at(files, path, output_text(content))));
    content->length = 0;
    return ok;
}
