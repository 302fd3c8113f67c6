#include "textures/textures.h"

#include "model/meaning.h"

texture *textures_add(texture_set *set, slice name, mapconv_place place)
{
    set->scratch.length = 0;
    for (size_t i = 0; i < name.length; i++)
        put_char(&set->scratch, lower_case(name.bytes[i]));
    table_entry *entry =
        set->scratch.failed ? NULL : table_add(&set->numbers, output_text(&set->scratch));
    if (entry && !entry->value &&
        array_push(&set->list, (texture){.name = name, .key = entry->key, .place = place}))
        entry->value = set->list.count;
    return entry && entry->value ? &set->list.items[entry->value - 1] : NULL;
}

bool texture_is_missing(const texture *t)
{
    return !t->found && !text_like(t->name, text_of(rules_of(MAPCONV_QUAKE)->no_texture)) &&
           !text_like(t->name, text_of(rules_of(MAPCONV_GAMESTUDIO)->no_texture));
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

static bool add_drawn(texture_set *set, const mapconv_map *map, const mapconv_entity *entity)
{
    unsigned holder = entity_meaning(entity);
    for (size_t b = 0; b < entity->brush_count; b++) {
        const mapconv_brush *brush = &entity->brushes[b];
        if (brush->patch && meaning_is_drawn(patch_meaning(entity, brush->patch)) &&
            !textures_add(set, brush->patch->texture, brush_place(map, entity, brush)))
            return false;
        unsigned meaning = brush_meaning(brush, holder);
        for (size_t i = 0; i < brush->face_count; i++) {
            const mapconv_face *face = &brush->faces[i];
            if (meaning_is_drawn(face_meaning(face, meaning)) &&
                !textures_add(set, face->surface->texture, face_place(map, entity, brush, face)))
                return false;
        }
    }
    return true;
}

bool report_missing_textures(const mapconv_map *map, const mapconv_options *options,
                             mapconv_report *report)
{
    texture_set set = {0};
    bool ok = true;
    for (size_t e = 0; ok && e < map->entity_count; e++)
        ok = add_drawn(&set, map, &map->entities[e]);
    ok = ok && textures_find(&set, map, options, NEED_SIZES, report);
    for (size_t i = 0; ok && i < set.list.count; i++) {
        const texture *t = &set.list.items[i];
        mapconv_message missing = {
            .severity = MAPCONV_WARNING, .code = "missing-texture", .place = t->place, .count = 1};
        if (texture_is_missing(t))
            report_add(report, missing, "the texture '%s' was not found", SHOWN(t->name));
    }
    textures_free(&set);
    return ok;
}
