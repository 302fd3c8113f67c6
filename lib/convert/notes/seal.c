/* The last note of a map, an entity or a brush lists the check of each of its other notes:
 *
 *     seal CHECK...
 *
 * Usually the notes match their seal one for one. If they do not, each is searched for in all the
 * seals that are there, since a user may have pasted the notes of two files together. */
#include "convert/notes/seal.h"

#define SEAL "seal"

static uint32_t check_of(slice note)
{
    return (uint32_t)hash_text(0, note);
}

void put_seal(output *notes)
{
    size_t end = notes->length;
    put(notes, SEAL);
    for (size_t at = 0; at < end;) {
        slice note = text_take_line(&(slice){notes->bytes + at, end - at});
        at += note.length + 1;
        note_put_check(notes, check_of(note));
    }
    put_char(notes, '\n');
}

/* Whether the last note is a seal that lists just the others, in order. Takes such a seal off. */
static bool is_intact(slice *notes)
{
    size_t start = notes->length - 1;
    while (start && notes->bytes[start - 1] != '\n')
        start--;
    note_reader seal = {.rest = text_after(*notes, start)};
    seal.bad = !note_accept(&seal, SEAL);
    for (slice rest = text_head(*notes, start); rest.length && !seal.bad;) {
        uint32_t check = note_check(&seal);
        seal.bad |= check != check_of(text_take_line(&rest));
    }
    notes->length = note_is_valid(&seal) ? start : notes->length;
    return !seal.bad;
}

/* Counts how often each check is in a seal, and counts all the checks in `total`. */
static bool read_seals(slice notes, table *checks, size_t *total)
{
    while (notes.length) {
        note_reader seal = {.rest = text_take_line(&notes)};
        for (bool is_seal = note_accept(&seal, SEAL); is_seal && note_has_more(&seal); ++*total) {
            uint32_t check = note_check(&seal);
            table_entry *entry = table_add(checks, BYTES_OF(check));
            if (!entry)
                return false;
            entry->value++;
        }
    }
    return true;
}

/* An `entity ... blocks` note needs no seal. A user may paste it along with its blocks, whose
 * `owner` notes hold a check of it. */
static bool needs_no_seal(slice note)
{
    return text_is(text_take_word(&note), "entity") && text_take_word(&note).length &&
           text_is(text_take_word(&note), "blocks");
}

/* Pasted notes are put last, so that none comes between an `entity` or `hidden` note and the notes
 * that belong to it. */
static bool salvage(mapconv_map *map, slice *notes, bool *is_damaged)
{
    table checks = {0};
    output kept[2] = {{0}};
    size_t missing = 0;
    bool ok = read_seals(*notes, &checks, &missing);
    *is_damaged = !missing;
    for (slice rest = *notes; ok && rest.length;) {
        slice note = text_take_line(&rest);
        uint32_t check = check_of(note);
        table_entry *entry = table_add(&checks, BYTES_OF(check));
        bool sealed = entry && entry->value;
        ok = entry != NULL;
        if (sealed)
            entry->value--, missing--;
        if (sealed || needs_no_seal(note)) {
            put_text(&kept[!sealed], note);
            put_char(&kept[!sealed], '\n');
        } else {
            *is_damaged |= !text_starts(note, SEAL " ");
        }
    }
    *is_damaged |= missing > 0;
    *notes = arena_join(map_arena(map), (slice[]){output_text(&kept[0]), output_text(&kept[1])}, 2);
    table_free(&checks);
    ok = output_close(&kept[0]) && ok;
    return output_close(&kept[1]) && ok && notes->bytes;
}

bool verify_seal(mapconv_map *map, slice *notes, bool *is_damaged)
{
    *is_damaged = false;
    return !notes->length || is_intact(notes) || salvage(map, notes, is_damaged);
}
