/* The notes of an entity. */
#include "convert/notes/restorer.h"
#include "games/records.h"
#include "model/trivia.h"

static bool remember(table *t, size_t key, size_t entity)
{
    table_entry *entry = table_add(t, BYTES_OF(key));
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

static bool restore_keys(restorer *r, size_t index, uint32_t check, restored_entity read)
{
    const mapconv_entity *visible = &r->map->entities[index];
    restored_entity *restored = &r->entities.items[index];
    bool edited = check != (uint32_t)hash_pairs(visible);
    restored->position = read.position;
    if (edited && !(format_holds(r->map->format, HOLDS_RECORDS) && index == 0)) {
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
           (!edited || keep_world_edits(r->map, &restored->entity, visible));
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
    size_t owner = table_get(&r->identities, BYTES_OF(identity));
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
        } else if (note_accept(&note, "trivia")) {
            ok = restore_trivia(r, &note, slots_of(&r->entities.items[subject].entity));
        } else if (note_accept(&note, "hidden")) {
            size_t position = note_count(&note, UINT32_MAX);
            ok = !note_is_sound(&note) || restore_hidden(r, &notes, subject, position);
        }
        ok = ok && finish_note(r, &note);
    }
    return ok && (r->entities.items[index].split_from != NO_POSITION ||
                  remember(&r->identities, (uint32_t)hash_identity(visible), index));
}
