/* The temporary files are a linked stack with an atomic top, so that a signal handler can walk it
 * at any moment. */
#include "signals.h"

#include "system.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct temporary {
    const char *path;
    size_t depth;
    struct temporary *older;
} temporary;

static temporary *_Atomic newest;

/* A file that there is no memory to note is only counted, so that later calls still pop the right
 * one. */
void note_temporary(void *context, const char *path)
{
    static size_t depth;
    (void)context;
    temporary *top = newest;
    temporary *added = path ? malloc(sizeof *added) : NULL;
    if (added) {
        *added = (temporary){path, depth, top};
        newest = added;
    }
    depth = path ? depth + 1 : depth - 1;
    if (!path && top && top->depth == depth) {
        newest = top->older;
        free(top);
    }
}

static void remove_and_die(int number)
{
    for (const temporary *t = newest; t; t = t->older)
        unlink(t->path);
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, as under nohup, or that a debugging tool has taken, stays so. */
void watch_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        void (*old)(int) = is_fatal_signal(number) ? signal(number, SIG_IGN) : SIG_ERR;
        if (old != SIG_ERR)
            signal(number, old == SIG_DFL ? remove_and_die : old);
    }
}
