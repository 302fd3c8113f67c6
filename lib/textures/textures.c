#include "textures/textures.h"

texture *textures_add(texture_set *set, slice name, mapconv_place place)
{
    set->scratch.length = 0;
    put_lower_case(&set->scratch, name);
    table_entry *entry =
        set->scratch.failed ? NULL : table_add(&set->numbers, output_text(&set->scratch));
    if (entry && !entry->value &&
        array_push(&set->list, (texture){.name = name, .key = entry->key, .place = place}))
        entry->value = set->list.count;
    return entry && entry->value ? &set->list.items[entry->value - 1] : NULL;
}

const texture *textures_get(texture_set *set, slice name)
{
    set->scratch.length = 0;
    put_lower_case(&set->scratch, name);
    size_t number = table_get(&set->numbers, output_text(&set->scratch));
    return number ? &set->list.items[number - 1] : NULL;
}

slice without_image_ending(slice name)
{
    static const char *const endings[] = {".wal", ".png", ".tga", ".jpg", ".jpeg", ".bmp", ".pcx"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_like(name, endings[i]))
            return without_ending(name, endings[i]);
    return name;
}

bool texture_is_missing(const texture *t)
{
    return !t->found && !is_no_texture(t->name);
}

const texture *put_texture_names(output *out, const texture_set *set,
                                 bool (*picks)(const texture *t))
{
    const texture *first = NULL;
    for (size_t i = 0; i < set->list.count; i++) {
        const texture *t = &set->list.items[i];
        if (picks(t)) {
            put(out, first ? ", " : "");
            put(out, SHOWN(t->name));
            first = first ? first : t;
        }
    }
    put_char(out, '\0');
    return out->failed ? NULL : first;
}

void textures_free(texture_set *set)
{
    free(set->list.items);
    table_free(&set->numbers);
    table_free(&set->inputs);
    arena_free(&set->images);
    output_close(&set->scratch);
}
