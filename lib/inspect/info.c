/* Counting what a map holds. */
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

typedef struct surveyor {
    owned_info *result;
    counter classes, textures, flags;
    box bounds;
    mesher mesher;
    output folded, words;
} surveyor;

static bool count_use(surveyor *s, counter *c, slice name)
{
    s->folded.length = 0;
    put_lower_case(&s->folded, name);
    table_entry *entry = table_add(&c->numbers, output_text(&s->folded));
    if (!entry)
        return false;
    if (!entry->value) {
        mapconv_use first = {arena_text(&s->result->arena, name), 0};
        if (!first.name.bytes || !array_push(&c->uses, first))
            return false;
        entry->value = c->uses.count;
    }
    c->uses.items[entry->value - 1].count++;
    return true;
}

static bool count_flags(surveyor *s, const mapconv_brush *brush, const mapconv_face *face,
                        unsigned meaning)
{
    s->words.length = 0;
    if (has_flag_words(face->surface))
        put_flag_words(&s->words, face->surface);
    else
        put_meaning_words(&s->words, whole_meaning(face, meaning));
    if (brush->block)
        put_block_words(&s->words, brush->block);
    for (slice rest = output_text(&s->words); rest.length;) {
        const char *separator = memchr(rest.bytes, WORD_SEPARATOR[0], rest.length);
        slice word = separator ? text_between(rest.bytes, separator) : rest;
        if (!count_use(s, &s->flags, text_trimmed(word)))
            return false;
        rest = text_after(rest, word.length + (separator != NULL));
    }
    return true;
}

static bool survey_patch(surveyor *s, const mapconv_patch *patch)
{
    s->result->info.patches++;
    for (size_t i = 0; i < patch->width * patch->height; i++)
        s->bounds = box_around(s->bounds, (vec3[]){patch_point(patch, i)}, 1);
    return count_use(s, &s->textures, patch->texture);
}

static bool survey_brush(surveyor *s, const mapconv_brush *brush, unsigned class_meaning)
{
    s->result->info.brushes++;
    s->result->info.faces += brush->face_count;
    unsigned meaning = brush_meaning(brush, class_meaning);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!count_use(s, &s->textures, brush->faces[i].surface->texture) ||
            !count_flags(s, brush, &brush->faces[i], meaning))
            return false;
    meshing result =
        brush->mesh ? MESH_SOUND : make_polygons(&s->mesher, brush->faces, brush->face_count);
    const mapconv_mesh *mesh = brush->mesh ? brush->mesh : &s->mesher.mesh;
    if (has_volume(result))
        s->bounds = box_around(s->bounds, mesh->vertices, mesh->vertex_count);
    return result != MESH_NO_MEMORY;
}

static bool survey_entity(surveyor *s, const mapconv_entity *entity)
{
    unsigned class_meaning = entity_meaning(entity);
    bool ok = count_use(s, &s->classes, entity_class(entity));
    for (size_t i = 0; ok && i < entity->brush_count; i++) {
        const mapconv_brush *brush = &entity->brushes[i];
        ok = brush->patch ? survey_patch(s, brush->patch) : survey_brush(s, brush, class_meaning);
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
static bool finish_tally(surveyor *s, counter *c, mapconv_tally *tally)
{
    mapconv_use *uses = arena_copy(&s->result->arena, c->uses.items, c->uses.count, sizeof *uses);
    if (uses)
        qsort(uses, c->uses.count, sizeof *uses, most_used_first);
    *tally = (mapconv_tally){uses, c->uses.count};
    table_free(&c->numbers);
    free(c->uses.items);
    return uses != NULL;
}

static bool survey(const mapconv_map *map, owned_info *result)
{
    const double precision = 0.001; /* finer than any editor's grid */
    mapconv_info *info = &result->info;
    *info =
        (mapconv_info){.format = map->format, .reason = map->reason, .entities = map->entity_count};
    surveyor s = {.result = result, .bounds = EMPTY_BOX};
    bool ok = true;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = survey_entity(&s, &map->entities[i]);
    info->has_bounds = s.bounds.low.x <= s.bounds.high.x;
    if (info->has_bounds) {
        info->low = vec3_tidy(s.bounds.low, precision);
        info->high = vec3_tidy(s.bounds.high, precision);
    }
    mesher_free(&s.mesher);
    ok = finish_tally(&s, &s.classes, &info->classes) && ok;
    ok = finish_tally(&s, &s.textures, &info->textures) && ok;
    ok = finish_tally(&s, &s.flags, &info->flags) && ok;
    ok = output_close(&s.folded) && ok;
    return output_close(&s.words) && ok;
}

mapconv_info *mapconv_describe(const mapconv_map *map, mapconv_report *report)
{
    call c;
    owned_info *result =
        call_needs(call_begin(&c, report, NULL), map, "a map") ? calloc(1, sizeof *result) : NULL;
    mapconv_info *info = result ? &result->info : NULL;
    if (call_end(&c, result && survey(map, result)))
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
