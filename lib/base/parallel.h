/* The one place that has threads: a loop whose items are worked on at once, and finished in order,
 * so that its results are those of a plain loop. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/output.h"

enum {
    MOST_THREADS = 64,
    SLOTS_OF_A_THREAD = 2
};

/* An item has a slot to itself from the start of its work to the end of its finish. */
typedef struct loop {
    size_t count;
    void *context;
    void (*work)(void *context, size_t item, size_t slot); /* runs on any thread */
    /* On the caller's thread; false stops. */
    bool (*finish)(void *context, size_t item, size_t slot);
} loop;

/* How many slots a loop uses. */
size_t parallel_slots(unsigned threads);

/* Runs the loop on that many threads, the caller's included. With 0 or 1, or where no thread can be
 * started, the caller's is the only one. False if a finish has returned false. */
bool parallel_for(unsigned threads, const loop *l);

/* Puts the text of the items from `first` up to `end`. A printer must change nothing else. */
typedef void printer(const void *context, size_t first, size_t end, output *out);

/* Puts the text of all the items, in order. A printer that fails leaves `out` failed. */
void parallel_print(unsigned threads, size_t count, printer *print, const void *context,
                    output *out);

#endif
