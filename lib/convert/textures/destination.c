/* Names a port's texture files in the map, and hands the planned textures to the texture writer. */
#include "convert/textures/destination.h"

#include "base/call.h"
#include "base/identity.h"
#include "base/side_files.h"
#include "base/system.h"
#include "convert/textures/steps.h"
#include "textures/write/writer.h"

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

bool name_texture_file(const conversion *c)
{
    const texture_rules *rules = textures_of(c->target);
    if (!rules->key)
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

static bool put_wad_path(output *list, const conversion *c, const char *path)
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
        ok = !text_ends_like(text_of(*path), rules->ending) || put_wad_path(&list, c, *path);
    if (!list.length)
        report_case(c->report, MAPCONV_WARNING, NOWHERE, "no-wad",
                    "the file names no WAD, so a compiler will find no textures; give each with "
                    "--textures FILE.wad");
    slice value = keep_as_value(c->map, output_text(&list));
    ok = ok && value.bytes && (!value.length || entity_set(c->map, world, rules->key, value));
    return output_close(&list) && ok;
}

static bool write_texture(texture_writer *w, texture_plan *p, const ported_name *name)
{
    const texture_outcome *outcome;
    const texture *home = source_named(p, name->home, &outcome);
    return texture_writer_add(w, &(texture_to_write){
                                     .name = name->shown,
                                     .home = home && home->pictures.frames ? home : NULL,
                                     .meaning = name->meaning,
                                     .contents = name->flags[NUMBER_CONTENTS],
                                     .flags = name->flags[NUMBER_SURFACE],
                                     .is_tool = name->is_tool,
                                     .is_cutout = name->is_cutout,
                                     .is_animated = name->is_animated,
                                     .is_seen = outcome && outcome->is_seen,
                                 });
}

static void report_written(const conversion *c, texture_writer *w)
{
    put_char(&w->resized, '\0');
    if (w->resized.length > 1 && !w->resized.failed)
        report_case(c->report, MAPCONV_NOTE, NOWHERE, "resized",
                    "these textures are resized to suit %s, and their faces follow: %s",
                    c->target->name, w->resized.bytes);
    slice file = c->textures->container;
    const char *advice = w->container->advice;
    report_case(c->report, MAPCONV_NOTE, NOWHERE, "textures", "%zu picture%s into %s%s%s",
                w->picture_count, w->picture_count == 1 ? " goes" : "s go",
                SHOWN(file.bytes ? file : text_of(w->container->folders)), advice ? "; " : "",
                advice ? advice : "");
}

bool write_texture_files(const conversion *c)
{
    texture_plan *p = c->textures;
    output stem = {0};
    put_port_stem(&stem, c);
    texture_writer w = {textures_of(c->target), c->options, c->report, output_text(&stem),
                        &p->used_names};
    bool ok = !stem.failed && texture_writer_begin(&w, p->palette);
    call_count(c->report, p->names.count);
    for (size_t i = 0; ok && i < p->names.count; i++)
        ok = write_texture(&w, p, &p->names.items[i]) && call_step(c->report);
    ok = ok && texture_writer_finish(&w);
    if (ok)
        report_written(c, &w);
    output_close(&stem);
    return texture_writer_close(&w) && ok;
}
