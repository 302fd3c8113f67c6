#include "base/hash.h"

#include <stdlib.h>

uint64_t hash_text(uint64_t hash, slice text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    for (size_t at = 0; at < text.length; at += 8) {
        uint64_t word = 0;
        for (size_t i = at; i < at + 8 && i < text.length; i++)
            word = word << 8 | bytes[i];
        hash = hash_word(hash, word);
    }
    return hash_word(hash, text.length);
}

/* The key's entry, or the free one where it belongs. */
static table_entry *slot(const table *t, slice key, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        table_entry *entry = &t->entries[i & (t->capacity - 1)];
        if (!entry->key.bytes || (entry->hash == hash && text_equal(entry->key, key)))
            return entry;
    }
}

static bool grow(table *t)
{
    table old = *t;
    size_t capacity = old.capacity ? old.capacity * 2 : 64;
    table_entry *entries = calloc(capacity, sizeof *entries);
    if (!entries)
        return false;
    t->entries = entries;
    t->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.bytes)
            *slot(t, old.entries[i].key, old.entries[i].hash) = old.entries[i];
    free(old.entries);
    return true;
}

table_entry *table_add(table *t, slice key)
{
    if (t->count * 2 >= t->capacity && !grow(t))
        return NULL;
    uint64_t hash = hash_text(0, key);
    table_entry *entry = slot(t, key, hash);
    if (!entry->key.bytes) {
        *entry = (table_entry){arena_text(&t->keys, key), hash, 0};
        if (!entry->key.bytes)
            return NULL;
        t->count++;
    }
    return entry;
}

size_t table_get(const table *t, slice key)
{
    return t->count ? slot(t, key, hash_text(0, key))->value : 0;
}

void table_free(table *t)
{
    free(t->entries);
    arena_free(&t->keys);
    *t = (table){0};
}
