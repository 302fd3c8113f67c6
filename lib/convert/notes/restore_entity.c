/* The notes of an entity. */
#include "convert/notes/restorer.h"
#include "games/light.h"
#include "model/trivia.h"

static slice key_of(const size_t *number)
{
    return (slice){(const char *)number, sizeof *number};
}

static bool remember(table *t, size_t key, size_t entity)
{
    table_entry *entry = table_add(t, key_of(&key));
    if (entry)
        entry->value = entity + 1;
    return entry != NULL;
}

static bool read_pairs(restorer *r, note_reader *note)
{
    r->pairs.count = 0;
    while (note_has_more(note)) {
        mapconv_pair pair = {.key = note_string(note)};
        pair.value = note_string(note);
        if (!array_push(&r->pairs, pair))
            return false;
    }
    return true;
}

/* A key that is still there keeps its text and comments, and those of the others are passed on. */
static bool replace_pairs(restorer *r, mapconv_entity *entity)
{
    size_t next = 0;
    for (size_t i = 0; i < entity->pair_count; i++) {
        const mapconv_pair *visible = &entity->pairs[i];
        size_t at = next;
        while (at < r->pairs.count && at < next + 8 &&
               !text_equal(r->pairs.items[at].key, visible->key))
            at++;
        if (at < r->pairs.count && text_equal(r->pairs.items[at].key, visible->key)) {
            mapconv_pair *pair = &r->pairs.items[at];
            pair->source = visible->source;
            pair->source.changed |= text_equal(pair->value, visible->value) ? 0 : CHANGED_ALL;
            next = at + 1;
        } else if (!source_inherit_comments(r->map, &entity->open, &visible->source)) {
            return false;
        }
    }
    return map_keep(r->map, &r->pairs, entity->pairs, entity->pair_count);
}

static bool keep_sun_edit(restorer *r, mapconv_entity *world, const mapconv_entity *visible)
{
    sun was;
    sun is;
    if (!sun_of(world, &was))
        was = WED_SUN;
    if (!sun_of(visible, &is) ||
        (fabs(remainder(is.yaw - was.yaw, 360)) < 1e-6 && is.pitch == was.pitch))
        return true;
    for (size_t i = 1; i < COUNT_OF(sun_direction_keys); i++)
        if (!entity_remove(r->map, world, sun_direction_keys[i]))
            return false;
    return (entity_has(world, KEY_SUN_BRIGHTNESS) ||
            entity_set(r->map, world, KEY_SUN_BRIGHTNESS,
                       mapconv_value(visible, KEY_SUN_BRIGHTNESS))) &&
           entity_set(r->map, world, KEY_SUN_DIRECTION, mapconv_value(visible, KEY_SUN_DIRECTION));
}

/* A $$M shows only a few of the world's keys, so an edit to those is no reason to lose the rest. */
static bool keep_world_edits(restorer *r, mapconv_entity *world, const mapconv_entity *visible)
{
    r->text.length = 0;
    put_texture_file(&r->text, world);
    slice palette = mapconv_value(visible, KEY_PALETTE);
    slice textures = mapconv_value(visible, KEY_TEXTURES);
    bool same_palette = text_is(palette, USUAL_PALETTE) && !entity_has(world, KEY_PALETTE);
    return (text_equal(textures, output_text(&r->text)) ||
            entity_set(r->map, world, KEY_TEXTURES, textures)) &&
           (same_palette || entity_set(r->map, world, KEY_PALETTE, palette)) &&
           keep_sun_edit(r, world, visible);
}

static bool restore_keys(restorer *r, size_t index, uint32_t check, restored_entity read)
{
    const mapconv_entity *visible = &r->map->entities[index];
    restored_entity *restored = &r->entities.items[index];
    bool edited = check != (uint32_t)hash_pairs(visible);
    restored->position = read.position;
    if (edited && !(r->map->format->kind == MAPCONV_BLOCKS && index == 0)) {
        char thing[2 * SHOWN_SIZE];
        mapconv_entity was = {.pairs = r->pairs.items, .pair_count = r->pairs.count};
        snprintf(thing, sizeof thing, "entity, which was of class %s with %zu keys,",
                 SHOWN(entity_class(&was)), was.pair_count);
        warn_stale(r, r->place, thing);
        return true;
    }
    restored->entity.game = read.entity.game;
    restored->replaced = true;
    return replace_pairs(r, &restored->entity) &&
           (!edited || keep_world_edits(r, &restored->entity, visible));
}

/* Sets `subject` to the entity that the notes after this one are about. */
static bool read_entity(restorer *r, note_reader *note, size_t index, size_t *subject)
{
    restored_entity read = {.position = NO_POSITION, .split_from = NO_POSITION};
    if (!note_accept(note, "-"))
        read.position = note_count(note, UINT32_MAX);
    read.needs_brushes = note_accept(note, "blocks");
    bool shown = !read.needs_brushes && !note_accept(note, "none");
    uint32_t check = shown ? note_check(note) : 0;
    read.entity.game = note_game(note);
    if (!read_pairs(r, note))
        return false;
    if (!note_is_sound(note))
        return true;
    *subject = shown ? index : r->entities.count;
    if (shown)
        return restore_keys(r, index, check, read);
    return map_keep(r->map, &r->pairs, read.entity.pairs, read.entity.pair_count) &&
           array_push(&r->entities, read) && remember(&r->owners, read.position, *subject);
}

static void read_made(restorer *r, note_reader *note, size_t index, bool is_split_off)
{
    restored_entity *restored = &r->entities.items[index];
    uint32_t check = note_check(note);
    size_t identity = is_split_off ? note_check(note) : 0;
    size_t owner = table_get(&r->identities, key_of(&identity));
    if (!note_is_sound(note))
        return;
    if (check != (uint32_t)hash_pairs(&r->map->entities[index]) || (is_split_off && !owner)) {
        warn_stale(r, r->place, "entity");
        return;
    }
    restored->needs_brushes = true;
    restored->split_from = is_split_off ? owner - 1 : NO_POSITION;
}

static comment_slots slots_of(mapconv_entity *entity)
{
    return (comment_slots){&entity->open, &entity->close,
                           entity->pair_count ? &entity->pairs[0].source : NULL, entity->pair_count,
                           sizeof *entity->pairs};
}

bool restore_entity(restorer *r, size_t index)
{
    const mapconv_entity *visible = &r->map->entities[index];
    slice notes = text_of(visible->notes ? visible->notes : "");
    size_t subject = index;
    bool ok = true;
    r->place = entity_place(r->map, visible);
    for (note_reader note; ok && next_note(r, &notes, &note);) {
        if (note_accept(&note, "entity")) {
            ok = read_entity(r, &note, index, &subject);
        } else if (note_accept(&note, "made")) {
            read_made(r, &note, index, false);
        } else if (note_accept(&note, "part")) {
            read_made(r, &note, index, true);
        } else if (note_accept(&note, "comment")) {
            ok = restore_comment(r, &note, slots_of(&r->entities.items[subject].entity));
        } else if (note_accept(&note, "hidden")) {
            size_t position = note_count(&note, UINT32_MAX);
            ok = !note_is_sound(&note) || restore_hidden(r, &notes, subject, position);
        }
        ok = ok && finish_note(r, &note);
    }
    return ok && (r->entities.items[index].split_from != NO_POSITION ||
                  remember(&r->identities, (uint32_t)hash_identity(visible), index));
}
