/* mapconv_describe: counting what a map holds. */
#include "base/call.h"
#include "base/hash.h"
#include "games/meaning.h"
#include "games/words.h"
#include "geometry/mesher.h"
#include "model/entity.h"
#include "model/places.h"

typedef struct counter {
    table numbers; /* from a name in lower case to its place among the uses, from 1 */
    ARRAY(mapconv_use) uses;
} counter;

typedef struct owned_info {
    mapconv_info info; /* first, since callers hold its address */
    arena arena;
} owned_info;

typedef struct info_builder {
    owned_info *result;
    counter classes, textures, flags;
    box bounds;
    mesher mesher;
    output folded, words;
} info_builder;

static bool count_use(info_builder *b, counter *c, slice name)
{
    b->folded.length = 0;
    put_lower_case(&b->folded, name);
    table_entry *entry = table_add(&c->numbers, output_text(&b->folded));
    if (!entry)
        return false;
    if (!entry->value) {
        mapconv_use first = {arena_text(&b->result->arena, name), 0};
        if (!first.name.bytes || !array_push(&c->uses, first))
            return false;
        entry->value = c->uses.count;
    }
    c->uses.items[entry->value - 1].count++;
    return true;
}

static bool count_flags(info_builder *b, const mapconv_brush *brush, const mapconv_face *face,
                        unsigned meaning)
{
    b->words.length = 0;
    if (has_flag_words(face->surface))
        put_flag_words(&b->words, face->surface);
    else
        put_meaning_words(&b->words, whole_meaning(face, meaning));
    if (brush->block)
        put_block_words(&b->words, brush->block);
    for (slice rest = output_text(&b->words); rest.length;) {
        const char *separator = text_find(rest, WORD_SEPARATOR[0]);
        slice word = separator ? text_between(rest.bytes, separator) : rest;
        if (!count_use(b, &b->flags, text_trimmed(word)))
            return false;
        rest = text_after(rest, word.length + (separator != NULL));
    }
    return true;
}

static bool count_patch(info_builder *b, const mapconv_patch *patch)
{
    b->result->info.patches++;
    for (size_t i = 0; i < patch->width * patch->height; i++)
        b->bounds = box_around(b->bounds, (vec3[]){patch_point(patch, i)}, 1);
    return count_use(b, &b->textures, patch->texture);
}

static bool count_brush(info_builder *b, const mapconv_brush *brush, unsigned class_meaning)
{
    b->result->info.brushes++;
    b->result->info.faces += brush->face_count;
    unsigned meaning = brush_meaning(brush, class_meaning);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!count_use(b, &b->textures, brush->faces[i].surface->texture) ||
            !count_flags(b, brush, &brush->faces[i], meaning))
            return false;
    meshing result =
        brush->mesh ? MESH_SOUND : make_polygons(&b->mesher, brush->faces, brush->face_count);
    const mapconv_mesh *mesh = brush->mesh ? brush->mesh : &b->mesher.mesh;
    if (has_volume(result))
        b->bounds = box_around(b->bounds, mesh->vertices, mesh->vertex_count);
    return result != MESH_NO_MEMORY;
}

static bool count_entity(info_builder *b, const mapconv_entity *entity)
{
    unsigned class_meaning = entity_meaning(entity);
    bool ok = count_use(b, &b->classes, entity_class(entity));
    for (size_t i = 0; ok && i < entity->brush_count; i++) {
        const mapconv_brush *brush = &entity->brushes[i];
        ok = brush->patch ? count_patch(b, brush->patch) : count_brush(b, brush, class_meaning);
    }
    return ok;
}

static int most_used_first(const void *left, const void *right)
{
    const mapconv_use *a = left;
    const mapconv_use *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    /* Each name ends in a NUL, so the shorter one's end can take part. */
    return memcmp(a->name.bytes, b->name.bytes, text_head(a->name, b->name.length).length + 1);
}

/* Frees the counter, even on failure. */
static bool finish_tally(info_builder *b, counter *c, mapconv_tally *tally)
{
    mapconv_use *uses = arena_copy(&b->result->arena, c->uses.items, c->uses.count, sizeof *uses);
    if (uses)
        qsort(uses, c->uses.count, sizeof *uses, most_used_first);
    *tally = (mapconv_tally){uses, c->uses.count};
    table_free(&c->numbers);
    free(c->uses.items);
    return uses != NULL;
}

static bool count_map(const mapconv_map *map, owned_info *result)
{
    const double precision = 0.001; /* finer than any editor's grid */
    mapconv_info *info = &result->info;
    *info =
        (mapconv_info){.format = map->format, .reason = map->reason, .entities = map->entity_count};
    info_builder b = {.result = result, .bounds = EMPTY_BOX};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = count_entity(&b, &map->entities[i]);
    info->has_bounds = b.bounds.low.x <= b.bounds.high.x;
    if (info->has_bounds) {
        info->low = vec3_tidy(b.bounds.low, precision);
        info->high = vec3_tidy(b.bounds.high, precision);
    }
    mesher_free(&b.mesher);
    ok = finish_tally(&b, &b.classes, &info->classes) && ok;
    ok = finish_tally(&b, &b.textures, &info->textures) && ok;
    ok = finish_tally(&b, &b.flags, &info->flags) && ok;
    ok = output_close(&b.folded) && ok;
    return output_close(&b.words) && ok;
}

mapconv_info *mapconv_describe(const mapconv_map *map, mapconv_report *report)
{
    call c;
    owned_info *result =
        call_needs(call_begin(&c, report, NULL), map, "a map") ? calloc(1, sizeof *result) : NULL;
    mapconv_info *info = result ? &result->info : NULL;
    if (call_end(&c, result && count_map(map, result)))
        return info;
    mapconv_info_free(info);
    return NULL;
}

void mapconv_info_free(mapconv_info *info)
{
    if (info)
        arena_free(&((owned_info *)info)->arena);
    free(info);
}
