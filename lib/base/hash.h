/* Hashing, and a table from byte strings to numbers.
 *
 * The checks in //mapconv notes are made with hash_word, hash_number and hash_text, and
 * doc/notes.md defines those three, so their results must never change. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/arena.h"

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_number(uint64_t hash, double number)
{
    uint64_t bits;
    number += 0.0; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return hash_word(hash, bits);
}

uint64_t hash_text(uint64_t hash, slice text);

/* The hash_text, from 0, that the text would have if each LF or CRLF in it were `line_end`. */
uint64_t hash_lines(slice text, const char *line_end);

typedef struct hash_key {
    uint64_t words[2];
} hash_key;

hash_key random_hash_key(void);

/* SipHash-1-3. Texts can be made to collide under hash_text from any seed, which would make a table
 * quadratic. No output may depend on keyed_hash. */
uint64_t keyed_hash(hash_key key, slice text);

typedef struct table_entry {
    slice key;
    uint64_t hash;
    size_t value;
} table_entry;

/* Zero a table to start. A table keeps copies of its keys. */
typedef struct table {
    table_entry *entries;
    size_t count, capacity;
    hash_key secret;
    arena keys;
} table;

/* The key's entry, which is added with the value 0 if need be; NULL when memory has run out. The
 * entry moves when another is added, but its key does not. */
table_entry *table_add(table *t, slice key);

/* Gives the key that value. False when memory has run out. */
bool table_set(table *t, slice key, size_t value);

/* The key's value, or 0. */
size_t table_get(const table *t, slice key);

void table_free(table *t);

#endif
