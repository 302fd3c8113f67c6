/* The notes of an entity. */
#include "convert/entities/key_edits.h"
#include "convert/notes/restorer.h"
#include "games/records.h"
#include "model/groups.h"
#include "model/trivia.h"

static bool remember(table *t, uint64_t key, size_t entity)
{
    table_entry *entry = table_add(t, BYTES_OF(key));
    if (entry)
        entry->value = entity + 1;
    return entry != NULL;
}

static bool read_pairs(restorer *r, note_reader *note)
{
    r->pairs.count = 0;
    while (note_at_string(note)) {
        mapconv_pair pair = {.key = note_string(note)};
        pair.value = note_string(note);
        if (!array_push(&r->pairs, pair))
            return false;
    }
    return true;
}

/* One that has only a check is the visible one that fits that. If none does, it is one that no file
 * can have. */
static mapconv_pair read_shown_pair(restorer *r, note_reader *note, const mapconv_entity *visible,
                                    const table *by_check)
{
    if (!note_at_string(note)) {
        size_t number = note_count(note, UINT32_MAX);
        note->bad |= number >= r->pairs.count;
        return note->bad ? (mapconv_pair){0} : r->pairs.items[number];
    }
    mapconv_pair pair = {.key = note_string(note)};
    uint64_t check = note_at_string(note) ? UINT64_MAX : note_check(note);
    size_t number = table_get(by_check, BYTES_OF(check));
    pair.value = check == UINT64_MAX ? note_string(note)
                 : number            ? visible->pairs[number - 1].value
                                     : text_of("\"");
    return pair;
}

/* The keys that the file had, which matter only if it has been `edited`. */
static bool read_shown_pairs(restorer *r, note_reader *note, const mapconv_entity *visible,
                             bool edited)
{
    table by_check = {0};
    bool ok = true;
    r->shown_pairs.count = 0;
    note->bad |= !note_accept(note, "as");
    note->rest.length = edited ? note->rest.length : 0;
    for (size_t i = 0; ok && edited && i < visible->pair_count; i++)
        ok = remember(&by_check, (uint32_t)hash_pair(&visible->pairs[i]), i);
    while (ok && note_has_more(note))
        ok = array_push(&r->shown_pairs, read_shown_pair(r, note, visible, &by_check));
    table_free(&by_check);
    return ok;
}

static bool restore_keys(restorer *r, size_t index, bool edited, restored_entity read)
{
    const mapconv_entity *visible = &r->map->entities[index];
    restored_entity *restored = &r->entities.items[index];
    restored->position = read.position;
    bool is_only_world = format_holds(r->map->format, HOLDS_RECORDS) && index == 0;
    if (edited && r->is_version_1 && !is_only_world) {
        char thing[2 * SHOWN_SIZE];
        mapconv_entity was = {.pairs = r->pairs.items, .pair_count = r->pairs.count};
        snprintf(thing, sizeof thing, "entity, which was of class %s with %zu keys,",
                 SHOWN(entity_class(&was)), was.pair_count);
        warn_stale(r, r->place, thing);
        return true;
    }
    restored->entity.game = read.entity.game;
    restored->replaced = true;
    const mapconv_entity was = {r->shown_pairs.items, r->shown_pairs.count, visible->brushes,
                                visible->brush_count, visible->game};
    if (edited && !visible->brush_count)
        restored->moved = vec3_sub(origin_of(visible), origin_of(&was));
    const mapconv_entity noted = {r->pairs.items, r->pairs.count};
    restored->lacks_origin = !entity_has(&noted, "origin");
    restored->noted_id = entity_is_container(&noted) ? container_id(&noted) : (slice){0};
    restored->is_edited = edited;
    return entity_take_pairs(r->map, &restored->entity, r->pairs.items, r->pairs.count) &&
           (!edited || !is_only_world || keep_world_edits(r->map, &restored->entity, visible)) &&
           (!edited || r->is_version_1 ||
            translate_key_edits(r->map, &restored->entity, &was, visible));
}

/* Sets `subject` to the entity that the notes after this one are about. */
static bool read_entity(restorer *r, note_reader *note, size_t index, size_t *subject)
{
    restored_entity read = {.position = NO_POSITION, .split_from = NO_POSITION};
    if (!note_accept(note, "-"))
        read.position = note_count(note, UINT32_MAX);
    read.needs_brushes = note_accept(note, "blocks");
    bool shown = !read.needs_brushes && !note_accept(note, "none");
    const mapconv_entity *visible = &r->map->entities[index];
    bool edited = shown && note_check(note) != (uint32_t)hash_pairs(visible);
    read.entity.game = note_game(note);
    if (!read_pairs(r, note) ||
        (shown && !r->is_version_1 && !read_shown_pairs(r, note, visible, edited)))
        return false;
    if (!note_is_sound(note))
        return true;
    *subject = shown ? index : r->entities.count;
    if (shown)
        return restore_keys(r, index, edited, read);
    if (!map_keep(r->map, &r->pairs, read.entity.pairs, read.entity.pair_count))
        return false;
    uint32_t keys = r->is_version_1 ? 0 : (uint32_t)hash_pairs(&read.entity);
    return array_push(&r->entities, read) &&
           remember(&r->owners, owner_key(read.position, keys), *subject);
}

static void read_made(restorer *r, note_reader *note, size_t index, bool is_split_off)
{
    restored_entity *restored = &r->entities.items[index];
    uint32_t check = note_check(note);
    uint64_t identity = is_split_off ? note_check(note) : 0;
    size_t owner = table_get(&r->identities, BYTES_OF(identity));
    if (!note_is_sound(note))
        return;
    const mapconv_entity *visible = &r->map->entities[index];
    uint64_t hash = is_split_off || r->is_version_1 ? hash_pairs(visible) : hash_game_keys(visible);
    if (check != (uint32_t)hash || (is_split_off && !owner)) {
        if (!is_split_off || r->is_version_1) /* or else it stays, and its brushes lose nothing */
            warn_stale(r, r->place, "entity");
        return;
    }
    restored->needs_brushes = true;
    restored->split_from = is_split_off ? owner - 1 : NO_POSITION;
}

static bool read_following(restorer *r, note_reader *note, restored_entity *subject)
{
    struct following f = {note_check(note), .place = r->place};
    f.corner = note_point(note);
    if (!note_is_sound(note))
        return true;
    r->has_following = true;
    subject->following = arena_copy(map_arena(r->map), &f, 1, sizeof f);
    return subject->following != NULL;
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
    slice notes;
    size_t subject = index;
    r->place = entity_place(r->map, visible);
    bool ok = open_notes(r, visible->notes, &notes);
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
        } else if (note_accept(&note, "follows")) {
            ok = read_following(r, &note, &r->entities.items[subject]);
        } else if (note_accept(&note, "shifted")) {
            r->entities.items[subject].shifted = note_point(&note);
        } else if (note_accept(&note, "hidden")) {
            size_t position = note_count(&note, UINT32_MAX);
            ok = !note_is_sound(&note) || restore_hidden(r, &notes, subject, position);
        }
        ok = ok && finish_note(r, &note);
    }
    return ok && (r->entities.items[index].split_from != NO_POSITION ||
                  remember(&r->identities, (uint32_t)hash_identity(visible), index));
}

/* One that is new gets an id that no other has. */
static bool settle_ids(restorer *r)
{
    double highest = 0;
    bool has_noted = false;
    for (size_t i = 0; i < r->entities.count; i++) {
        double id = 0;
        numbers_parse(container_id(&r->entities.items[i].entity), &id, 1);
        highest = greater(highest, floor(lesser(id, UINT32_MAX)));
        has_noted |= r->entities.items[i].noted_id.length > 0;
    }
    for (size_t i = 0; has_noted && i < r->map->entity_count; i++) {
        restored_entity *e = &r->entities.items[i];
        bool is_new = entity_is_container(&e->entity) && !e->replaced;
        char id[NUMBER_SIZE];
        slice wanted = is_new ? text_between(id, number_print(++highest, id)) : e->noted_id;
        if (wanted.length && !container_set_id(r->map, &e->entity, wanted))
            return false;
    }
    return true;
}

/* Such a format numbers them afresh, so the ids in its file are not the ones that the notes
 * restore. Whatever is new or has been edited goes where the file has it. */
bool restore_groups(restorer *r)
{
    size_t count = r->map->entity_count;
    group_node *tree = group_tree(r->map->entities, count);
    bool ok = tree && settle_ids(r);
    for (size_t i = 0; ok && i < count; i++) {
        restored_entity *e = &r->entities.items[i];
        size_t parent = tree[i].parent;
        if (!e->replaced || e->is_edited)
            ok = entity_join(r->map, &e->entity,
                             parent == NO_NODE ? NULL : &r->entities.items[parent].entity);
    }
    free(tree);
    return ok;
}
