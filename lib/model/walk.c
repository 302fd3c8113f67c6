/* Visits every part of a map. Notes are taken off by clearing the pointers to them, and are put
 * back from a list of where those pointers were. */
#include "model/walk.h"

#include "model/original.h"

static void forget_text(mapconv_source *source)
{
    *source = (mapconv_source){.line = source->line, .column = source->column};
}

static void forget_brush_text(mapconv_brush *brush)
{
    forget_text(&brush->open);
    for (size_t i = 0; i < brush->face_count; i++)
        forget_text(&brush->faces[i].source);
    forget_text(&brush->close);
}

void forget_source_text(mapconv_map *map)
{
    forget_text(&map->head);
    for (size_t e = 0; e < map->entity_count; e++) {
        mapconv_entity *entity = &map->entities[e];
        forget_text(&entity->open);
        for (size_t i = 0; i < entity->pair_count; i++)
            forget_text(&entity->pairs[i].source);
        for (size_t i = 0; i < entity->brush_count; i++)
            forget_brush_text(&entity->brushes[i]);
        forget_text(&entity->close);
    }
    forget_text(&map->tail);
}

struct lifted_note {
    const char **owner;
    const char *notes;
};

/* Takes the notes off their owner. `lifted` is NULL if they will not be put back. */
static bool lift(const char **owner, lifted_notes *lifted)
{
    if (*owner && lifted && !array_push(&lifted->notes, (struct lifted_note){owner, *owner}))
        return false;
    *owner = NULL;
    return true;
}

static bool lift_all(mapconv_map *map, lifted_notes *lifted)
{
    bool ok = lift(&map->notes, lifted);
    for (size_t e = 0; ok && e < map->entity_count; e++) {
        ok = lift(&map->entities[e].notes, lifted);
        for (size_t b = 0; ok && b < map->entities[e].brush_count; b++)
            ok = lift(&map->entities[e].brushes[b].notes, lifted);
    }
    return ok;
}

void drop_notes(mapconv_map *map)
{
    lift_all(map, NULL);
}

bool lift_notes(mapconv_map *map, lifted_notes *lifted)
{
    lifted->is_lifted = true;
    lifted->world = map_world(map);
    if (lifted->world)
        lifted->world_with_key = *lifted->world;
    return remove_original_key(map) && lift_all(map, lifted);
}

void put_back_notes(lifted_notes *lifted)
{
    if (lifted->world)
        *lifted->world = lifted->world_with_key;
    for (size_t i = 0; i < lifted->notes.count; i++)
        *lifted->notes.items[i].owner = lifted->notes.items[i].notes;
    free(lifted->notes.items);
    *lifted = (lifted_notes){0};
}
