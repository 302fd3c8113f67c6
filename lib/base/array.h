/* Growable arrays of any type, for scratch work. What stays in a map goes into its arena. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* Zero an array to start, and free its items at the end. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* array_reserve, array_resize and array_push are false when memory has run out, and then leave the
 * array as it was. */
#define array_reserve(array, wanted)                                                               \
    ((wanted) < (array)->capacity ||                                                               \
     array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

#define array_resize(array, wanted)                                                                \
    (array_reserve(array, wanted) ? ((array)->count = (wanted), true) : false)

#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1)                                                      \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true)                \
         : false)

#define COUNT_OF(table) (sizeof(table) / sizeof *(table))

/* An empty array may be NULL, to which C does not let even 0 be added. */
#define END_OF(items, count) ((count) ? (items) + (count) : (items))

/* Makes room for more than `wanted` items, so that even an empty array has an address. `items` is
 * the address of the array's pointer. */
bool array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
