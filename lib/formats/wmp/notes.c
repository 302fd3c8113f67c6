/* Writes and reads the notes that name an owner. */
#include "formats/wmp/notes.h"

#include "model/trivia.h"

#define NOTES_OF "of "

record_key record_key_of(slice keyword, size_t number)
{
    const size_t longest_keyword = 16;
    record_key key;
    keyword = text_head(keyword, longest_keyword);
    snprintf(key.text, sizeof key.text, "%.*s %zu", (int)keyword.length, keyword.bytes, number);
    return key;
}

void put_notes_of(output *out, const char *keyword, size_t number, const char *notes)
{
    if (!notes)
        return;
    char owner[2 * sizeof(record_key)];
    snprintf(owner, sizeof owner, NOTES_OF "%s\n", record_key_of(text_of(keyword), number).text);
    put_notes(out, owner, "", "\r\n");
    put_notes(out, notes, "", "\r\n");
}

/* Takes the notes up to the next that names an owner. Sets `kept` to a copy, if there are any. */
static bool take_notes(mapconv_map *map, slice *notes, const char **kept)
{
    const slice all = *notes;
    while (notes->length && !text_starts(*notes, NOTES_OF))
        text_take_line(notes);
    return notes->length == all.length ||
           (*kept = arena_text(map_arena(map), text_head(all, all.length - notes->length)).bytes);
}

bool sort_notes(owned_notes *owned, mapconv_map *map, slice notes)
{
    if (!take_notes(map, &notes, &map->notes))
        return false;
    while (notes.length) {
        const char *text = NULL;
        table_entry *entry =
            table_add(&owned->numbers, text_after(text_take_line(&notes), strlen(NOTES_OF)));
        if (!entry || !take_notes(map, &notes, &text) || !array_push(&owned->texts, text))
            return false;
        entry->value = owned->texts.count;
    }
    return true;
}

const char *notes_of(const owned_notes *owned, slice keyword, size_t number)
{
    size_t found = owned->texts.count
                       ? table_get(&owned->numbers, text_of(record_key_of(keyword, number).text))
                       : 0;
    return found ? owned->texts.items[found - 1] : NULL;
}

void owned_notes_free(owned_notes *owned)
{
    table_free(&owned->numbers);
    free(owned->texts.items);
}
