#include "convert/fit/records.h"

#include "convert/notes/carry.h"
#include "convert/translate/translate.h"
#include "formats/table.h"
#include "games/light.h"
#include "games/meaning.h"

enum {
    LONGEST_NAME = 19, /* that WED keeps of an entity's */
    NUMBER_DIGITS = 3,
};

struct sighting {
    const mapconv_entity *entity; /* as it reads back */
    bool out_of_order;
};

/* A position is named after its class, with a number as WED gives one if that is needed. */
static bool name_position(fitter *f, table *names, slice class, mapconv_entity *position)
{
    slice stem = text_head(class.length ? class : text_of("pos"), LONGEST_NAME - 1 - NUMBER_DIGITS);
    table_entry *whole = table_add(names, class);
    bool plain = whole && !whole->value++ && class.length && class.length <= LONGEST_NAME;
    f->text.length = 0;
    put_word_as_value(&f->text, plain ? class : stem);
    if (!plain) {
        put_char(&f->text, '_');
        table_entry *numbered = table_add(names, output_text(&f->text));
        if (!whole || !numbered)
            return false;
        char digits[32];
        snprintf(digits, sizeof digits, "%0*zu", NUMBER_DIGITS, ++numbered->value);
        put(&f->text, digits);
    }
    return entity_set(f->map, position, "targetname", output_text(&f->text));
}

static bool add_world(fitter *f, records *s)
{
    mapconv_map copy = *f->map;
    const mapconv_entity *own = map_world(f->map);
    mapconv_entity world;
    /* On a copy, since the notes need the keys as they were. */
    copy.entities = arena_copy(map_arena(f->map), copy.entities, copy.entity_count, sizeof world);
    if (!copy.entities || !translate_sun(&copy, MAPCONV_GAMESTUDIO) ||
        (!own && !entity_create(f->map, &world, "worldspawn", MAPCONV_GAMESTUDIO)))
        return false;
    if (own) {
        world = *map_world(&copy);
        s->of.items[own - f->map->entities] = 0;
    }
    world.brush_count = 0;
    return array_push(&s->entities, world);
}

static bool add_point_entity(fitter *f, records *s, table *names, size_t index)
{
    mapconv_entity entity = f->map->entities[index];
    slice class = entity_class(&entity);
    bool native = text_starts(class, CLASS_PREFIX);
    if (s->of.items[index] == 0 || entity.brush_count || entity_is(&entity, "worldspawn") ||
        (!native && !entity_has(&entity, "origin")))
        return true;
    s->of.items[index] = s->entities.count;
    return (native || entity_is_light(&entity) || name_position(f, names, class, &entity)) &&
           array_push(&s->entities, entity);
}

/* Writing the stand-ins and reading them back shows exactly what the way back will see, whatever
 * the format does to numbers, names and order. Each has its number as a note, to be known by. */
static bool make_preview(fitter *f, records *s)
{
    mapconv_map sketch = {.entities = s->entities.items,
                          .entity_count = s->entities.count,
                          .format = f->target,
                          .store = f->map->store};
    for (size_t i = 0; i < s->entities.count; i++) {
        f->text.length = 0;
        put_count(&f->text, i);
        put_char(&f->text, '\n');
        s->entities.items[i].notes = arena_text(map_arena(f->map), output_text(&f->text)).bytes;
        s->entities.items[i].open.lead = 0;
        if (!s->entities.items[i].notes)
            return false;
    }
    mapconv_report trouble = {0};
    s->preview = map_reread(&sketch, &trouble);
    if (!s->preview && trouble.error && strcmp(trouble.error->code, "out-of-memory") != 0)
        report_fail(f->report, NOWHERE, "unwritable", "a %s entity makes no valid block: %s",
                    CLASS_UNKNOWN, trouble.error->text);
    mapconv_report_free(&trouble);
    return s->preview != NULL;
}

/* Without a note, an entity returns to the first place that is free. */
static void match_preview(records *s)
{
    size_t latest = 0;
    for (size_t i = 0; i < s->preview->entity_count; i++) {
        const mapconv_entity *seen = &s->preview->entities[i];
        double number = i ? -1 : 0;
        numbers_parse(text_of(seen->notes ? seen->notes : ""), &number, 1);
        if (number < 0 || number >= (double)s->entities.count)
            continue;
        s->sightings.items[(size_t)number] = (struct sighting){seen, (size_t)number < latest};
        latest = (size_t)number > latest ? (size_t)number : latest;
    }
}

bool choose_records(fitter *f, records *s)
{
    size_t count = f->map->entity_count;
    if (!array_resize(&s->of, count))
        return false;
    for (size_t i = 0; i < count; i++)
        s->of.items[i] = NO_RECORD;
    table names = {0};
    bool ok = add_world(f, s);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_point_entity(f, s, &names, i);
    table_free(&names);
    if (!ok || !make_preview(f, s) || !array_resize(&s->sightings, s->entities.count))
        return false;
    memset(s->sightings.items, 0, s->entities.count * sizeof *s->sightings.items);
    match_preview(s);
    for (size_t i = 0; i < count; i++)
        if (s->of.items[i] != NO_RECORD && !s->sightings.items[s->of.items[i]].entity)
            s->of.items[i] = NO_RECORD;
    return true;
}

/* Whether a key has had its effect on a field of another name. */
static bool key_was_used(const mapconv_entity *entity, const mapconv_pair *pair)
{
    static const char *const of_lights[] = {"light", "_light", "_color", "wait", "_falloff", NULL};
    static const char *const of_the_rest[] = {"wad", "_sun_mangle", "_sun_angle",
                                              KEY_BLOCK_MATERIAL, NULL};
    bool is_light = entity_is_light(entity);
    for (const char *const *key = is_light ? of_lights : of_the_rest; *key; key++)
        if (text_is(pair->key, *key))
            return true;
    if (text_is(pair->key, KEY_BLOCK_FLAGS))
        return number_parse_binary(text_trimmed(pair->value), &(uint32_t){0});
    const char *facing = entity_has(entity, "angles")   ? "angles"
                         : entity_has(entity, "mangle") ? "mangle"
                                                        : "angle";
    return !is_light && text_is(pair->key, facing) && numbers_parse(pair->value, &(double){0}, 1);
}

static bool key_is_shown(const mapconv_entity *entity, const mapconv_entity *seen,
                         const mapconv_pair *pair)
{
    if (text_is(pair->key, "origin"))
        return numbers_parse(pair->value, (double[3]){0}, 3) == 3;
    for (size_t i = 0; seen && i < seen->pair_count; i++)
        if (text_equal(pair->key, seen->pairs[i].key))
            return true;
    return text_is(pair->key, "classname") || text_starts(pair->key, "_tb_") ||
           key_was_used(entity, pair);
}

static void count_unseen(fitter *f, const mapconv_entity *entity, const mapconv_entity *seen)
{
    bool scenery = entity_is_scenery(entity);
    bool unseen = !scenery && !entity_is_light(entity) &&
                  !(seen && text_equal(entity_class(seen), entity_class(entity)));
    for (size_t i = 0; !unseen && i < entity->pair_count; i++)
        unseen = !key_is_shown(entity, seen, &entity->pairs[i]);
    if (unseen)
        count_loss(&f->losses, entity->brush_count && !scenery ? LOSS_BRUSH_ENTITY : LOSS_KEYS,
                   entity_place(f->map, entity), 0, NULL);
}

void carry_recorded(fitter *f, const records *s, size_t index, output *notes)
{
    mapconv_entity *entity = &f->map->entities[index];
    size_t number = s->of.items[index];
    const struct sighting *sighting = number == NO_RECORD ? NULL : &s->sightings.items[number];
    const mapconv_entity *seen = sighting ? sighting->entity : NULL;
    /* Only Half-Life's keys would change on the way back from a $$M. */
    bool returns = seen && same_pairs(seen, entity) && entity->game != MAPCONV_HALFLIFE &&
                   !sighting->out_of_order && (number || !index);
    if (!returns) {
        carry_entity(notes, index, seen, entity);
        count_unseen(f, entity, seen);
    }
    carry_comments(notes, SLOT_OPEN, 0, &entity->open, seen != NULL);
    for (size_t i = 0; i < entity->pair_count; i++)
        carry_comments(notes, NULL, i, &entity->pairs[i].source, false);
    carry_comments(notes, SLOT_CLOSE, 0, &entity->close, false);
    if (seen)
        s->entities.items[number].open = entity->open;
}

void carry_made_world(const records *s, output *notes)
{
    carry_made(notes, s->sightings.items[0].entity);
}

void records_free(records *s)
{
    free(s->entities.items);
    free(s->of.items);
    free(s->sightings.items);
    mapconv_free(s->preview);
}
