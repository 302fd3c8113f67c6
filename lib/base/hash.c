/* The hash functions, and a table with open addressing and linear probing. */
#include "base/hash.h"

#include "base/system.h"

#include <stdlib.h>

/* The shifts are written out so that a compiler makes one load of them, which matters when a whole
 * map is hashed. */
static uint64_t big_endian_word(const unsigned char *b)
{
    return (uint64_t)b[0] << 56 | (uint64_t)b[1] << 48 | (uint64_t)b[2] << 40 |
           (uint64_t)b[3] << 32 | (uint64_t)b[4] << 24 | (uint64_t)b[5] << 16 |
           (uint64_t)b[6] << 8 | b[7];
}

static uint64_t hash_bytes(uint64_t hash, slice text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    size_t at = 0;
    for (; text.length - at >= 8; at += 8)
        hash = hash_word(hash, big_endian_word(bytes + at));
    uint64_t rest = 0;
    for (size_t i = at; i < text.length; i++)
        rest = rest << 8 | bytes[i];
    return at < text.length ? hash_word(hash, rest) : hash;
}

uint64_t hash_text(uint64_t hash, slice text)
{
    return hash_word(hash_bytes(hash, text), text.length);
}

/* A text that is hashed in pieces. The buffer holds a whole number of words. */
typedef struct running_hash {
    uint64_t hash;
    size_t length;
    unsigned char buffer[4096];
} running_hash;

static void take_piece(running_hash *h, slice piece)
{
    while (piece.length) {
        size_t used = h->length % sizeof h->buffer;
        slice part = text_head(piece, sizeof h->buffer - used);
        memcpy(h->buffer + used, part.bytes, part.length);
        h->length += part.length;
        piece = text_after(piece, part.length);
        if (h->length % sizeof h->buffer == 0)
            h->hash = hash_bytes(h->hash, (slice){(char *)h->buffer, sizeof h->buffer});
    }
}

uint64_t hash_lines(slice text, const char *line_end)
{
    if (strcmp(line_end, "\n") == 0 && !text_find(text, '\r'))
        return hash_text(0, text);
    running_hash h = {0};
    for (const char *lf; (lf = text_find(text, '\n'));) {
        take_piece(&h, text_between(text.bytes, lf > text.bytes && lf[-1] == '\r' ? lf - 1 : lf));
        take_piece(&h, text_of(line_end));
        text = text_between(lf + 1, text_end(text));
    }
    take_piece(&h, text);
    slice last = {(char *)h.buffer, h.length % sizeof h.buffer};
    return hash_word(hash_bytes(h.hash, last), h.length);
}

/* If the system has no random bytes, an address still differs from run to run. */
hash_key random_hash_key(void)
{
    hash_key key = {{(uintptr_t)&key, (uintptr_t)hash_text}};
    system_random(&key, sizeof key);
    return key;
}

static inline uint64_t rotated(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(uint64_t v[4])
{
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotated(v[1], 13) ^ v[0];
    v[3] = rotated(v[3], 16) ^ v[2];
    v[0] = rotated(v[0], 32) + v[3];
    v[2] += v[1];
    v[1] = rotated(v[1], 17) ^ v[2];
    v[3] = rotated(v[3], 21) ^ v[0];
    v[2] = rotated(v[2], 32);
}

static inline void sip_take(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    sip_round(v);
    v[0] ^= word;
}

uint64_t keyed_hash(hash_key key, slice text)
{
    uint64_t v[4] = {key.words[0] ^ 0x736f6d6570736575U, key.words[1] ^ 0x646f72616e646f6dU,
                     key.words[0] ^ 0x6c7967656e657261U, key.words[1] ^ 0x7465646279746573U};
    uint64_t last = (uint64_t)text.length << 56;
    for (uint64_t word; text.length >= sizeof word; text = text_after(text, sizeof word)) {
        memcpy(&word, text.bytes, sizeof word);
        sip_take(v, word);
    }
    for (size_t i = 0; i < text.length; i++)
        last |= (uint64_t)(unsigned char)text.bytes[i] << 8 * i;
    sip_take(v, last);
    v[2] ^= 0xff;
    for (int i = 0; i < 3; i++)
        sip_round(v);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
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
    t->secret = old.capacity ? old.secret : random_hash_key();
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
    uint64_t hash = keyed_hash(t->secret, key);
    table_entry *entry = slot(t, key, hash);
    if (!entry->key.bytes) {
        *entry = (table_entry){arena_text(&t->keys, key), hash, 0};
        if (!entry->key.bytes)
            return NULL;
        t->count++;
    }
    return entry;
}

bool table_set(table *t, slice key, size_t value)
{
    table_entry *entry = table_add(t, key);
    if (entry)
        entry->value = value;
    return entry != NULL;
}

size_t table_get(const table *t, slice key)
{
    return t->count ? slot(t, key, keyed_hash(t->secret, key))->value : 0;
}

void table_free(table *t)
{
    free(t->entries);
    arena_free(&t->keys);
    *t = (table){0};
}
