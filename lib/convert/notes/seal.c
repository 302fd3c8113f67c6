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

/* If so, it takes the seal off. */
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
    notes->length = note_is_sound(&seal) ? start : notes->length;
    return !seal.bad;
}

/* Counts how often each check is in a seal, and all of them in `total`. */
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

/* Such a note may have been pasted along with its blocks, which have a check of it. */
static bool is_vouched_for_by_blocks(slice note)
{
    return text_is(text_take_word(&note), "entity") && text_take_word(&note).length &&
           text_is(text_take_word(&note), "blocks");
}

/* Those that were pasted come last, so that they stand between no note and its subject. */
static bool salvage(mapconv_map *map, slice *notes, bool *broken)
{
    table checks = {0};
    output kept[2] = {{0}};
    size_t missing = 0;
    bool ok = read_seals(*notes, &checks, &missing);
    *broken = !missing;
    for (slice rest = *notes; ok && rest.length;) {
        slice note = text_take_line(&rest);
        uint32_t check = check_of(note);
        table_entry *entry = table_add(&checks, BYTES_OF(check));
        bool sealed = entry && entry->value;
        ok = entry != NULL;
        if (sealed)
            entry->value--, missing--;
        if (sealed || is_vouched_for_by_blocks(note)) {
            put_text(&kept[!sealed], note);
            put_char(&kept[!sealed], '\n');
        } else {
            *broken |= !text_starts(note, SEAL " ");
        }
    }
    *broken |= missing > 0;
    *notes = arena_join(map_arena(map), (slice[]){output_text(&kept[0]), output_text(&kept[1])}, 2);
    table_free(&checks);
    ok = output_close(&kept[0]) && ok;
    return output_close(&kept[1]) && ok && notes->bytes;
}

bool unseal(mapconv_map *map, slice *notes, bool *broken)
{
    *broken = false;
    return !notes->length || is_intact(notes) || salvage(map, notes, broken);
}
