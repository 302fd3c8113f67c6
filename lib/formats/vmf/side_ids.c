/* The first face that has an id keeps it, so a list changes only where faces share one. All other
 * faces are counted up from 1. The count passes over every id that is listed, so that an overlay
 * whose face has been deleted does not land on another. */
#include "formats/vmf/side_ids.h"

#include "formats/vmf/vmf.h"

static uint32_t next_free_id(side_ids *ids)
{
    do
        ids->latest_id++;
    while (table_get(&ids->taken, BYTES_OF(ids->latest_id)));
    return ids->latest_id;
}

bool side_ids_begin(side_ids *ids, const mapconv_map *map)
{
    bool ok = side_index_build(&ids->index, map);
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = add_listed_ids(&ids->taken, &map->entities[i]);
    for (size_t i = 0; ok && i < ids->index.faces.count; i++)
        ok = table_set(&ids->taken, BYTES_OF(ids->index.faces.items[i].id), 1);
    for (size_t i = 0; ok && i < ids->index.faces.count; i++) {
        const listed_face *f = &ids->index.faces.items[i];
        uintptr_t address = (uintptr_t)f->face;
        ok = !f->is_repeat || table_set(&ids->of_repeats, BYTES_OF(address), next_free_id(ids));
    }
    return ok;
}

uint32_t give_side_id(side_ids *ids, const mapconv_face *face)
{
    uint32_t own = side_id_of(face->surface);
    if (!own)
        return next_free_id(ids);
    uintptr_t address = (uintptr_t)face;
    size_t new = table_get(&ids->of_repeats, BYTES_OF(address));
    return new ? (uint32_t) new : own;
}

static bool has_found_repeats(const side_index *index)
{
    for (size_t i = 0; i < index->found.count; i++)
        if (index->found.items[i]->is_repeat)
            return true;
    return false;
}

bool put_side_list(output *out, side_ids *ids, const mapconv_entity *entity, slice list)
{
    const side_index *index = &ids->index;
    out->failed |= !find_listed_faces(&ids->index, entity, list);
    if (!has_found_repeats(index)) {
        put_string(out, list);
        return true;
    }
    for (size_t i = 0, length = 0; i < index->found.count; i++) {
        char id[NUMBER_SIZE];
        slice word =
            text_between(id, number_print(give_side_id(ids, index->found.items[i]->face), id));
        length += word.length + (i > 0);
        if (i == most_listed_faces(entity) || length > LONGEST_STRING)
            return false;
        put(out, i ? " " : "");
        put_text(out, word);
    }
    return true;
}

void side_ids_free(side_ids *ids)
{
    side_index_free(&ids->index);
    table_free(&ids->taken);
    table_free(&ids->of_repeats);
}
