/* The original is sought only beside the map, under the name that the key gives, and is known by
 * its check. */
#include "convert/original/find.h"

#include "base/call.h"
#include "base/identity.h"
#include "formats/map/dialects.h"
#include "formats/table.h"

mapconv_map *load_original(const original_search *s, const char *path, mapconv_report *trouble)
{
    call c;
    blob content;
    call_begin(&c, trouble, &s->options);
    mapconv_map *map =
        file_read(path, &content, trouble) ? map_read(content, &s->options, trouble) : NULL;
    const mapconv_format *home = format_named(s->key.home);
    if (map && map->format != home && is_dialect(home) && is_dialect(map->format) &&
        !map->store->has_notes && is_original_of(&s->key, map)) {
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

/* Leaves `found` NULL unless the file is the original. A link is not followed, since it could lead
 * out of the folder. */
static bool try_path(original_search *s, const char *path, mapconv_map **found)
{
    if (!is_regular_file(path) || system_is_link(path) || is_same_file(path, s->map->store->path))
        return true;
    mapconv_report trouble = {0};
    *found = load_original(s, path, &trouble);
    bool ok = !is_out_of_memory(&trouble);
    mapconv_report_free(&trouble);
    if (*found && !is_original_of(&s->key, *found)) {
        mapconv_free(*found);
        *found = NULL;
    }
    s->found_another |= !*found;
    return ok;
}

const char *ending_of_kept(char ending[KEPT_ENDING_SIZE], uint32_t check)
{
    snprintf(ending, KEPT_ENDING_SIZE, ".%08lx.orig", (unsigned long)check);
    return ending;
}

bool find_beside(original_search *s, slice name, mapconv_map **found)
{
    char kept[KEPT_ENDING_SIZE];
    const char *const endings[] = {
        "", ending_of_kept(kept, s->key.check), ".gz", ".xml", ".xml.gz", ".xml", ".xml.gz"};
    const size_t after_whole_name = 5;
    if (!s->map->store->path || !name.length || text_find(name, '\0') ||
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
