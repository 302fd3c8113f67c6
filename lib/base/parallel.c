/* A pool of threads that lasts for one loop.
 *
 * Items take the slots of a ring in turn, so work runs only a bounded way ahead of the finishing.
 * The caller's thread finishes the next item if that is ready, and otherwise works like the
 * others. */
#include "base/parallel.h"

#include <pthread.h>
#include <signal.h>

enum {
    MOST_SLOTS = MOST_THREADS * SLOTS_OF_A_THREAD,
    ITEMS_OF_A_PRINTING = 512, /* the text of so many brushes fits in the processor's cache */
};

typedef struct pool {
    const loop *loop;
    size_t slots;
    pthread_mutex_t lock; /* guards the members below */
    pthread_cond_t changed;
    size_t begun, finished;
    bool is_worked[MOST_SLOTS];
    bool is_ended;
} pool;

size_t parallel_slots(unsigned threads)
{
    return threads < 2
               ? 1
               : (size_t)SLOTS_OF_A_THREAD * (threads < MOST_THREADS ? threads : MOST_THREADS);
}

/* Works on the next item, or waits for a change if none can begin. The lock must be held. */
static void work_or_wait(pool *p)
{
    if (p->begun == p->loop->count || p->begun == p->finished + p->slots) {
        pthread_cond_wait(&p->changed, &p->lock);
        return;
    }
    size_t item = p->begun++;
    pthread_mutex_unlock(&p->lock);
    p->loop->work(p->loop->context, item, item % p->slots);
    pthread_mutex_lock(&p->lock);
    p->is_worked[item % p->slots] = true;
    pthread_cond_broadcast(&p->changed);
}

static void *run_worker(void *context)
{
    pool *p = context;
    pthread_mutex_lock(&p->lock);
    while (!p->is_ended && p->begun < p->loop->count)
        work_or_wait(p);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

/* Signals are left to the caller's thread, whose handlers may read what it is doing. */
static size_t start_workers(pool *p, pthread_t *workers, size_t wanted)
{
    size_t count = 0;
#ifndef _WIN32
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
#endif
    while (count < wanted && pthread_create(&workers[count], NULL, run_worker, p) == 0)
        count++;
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    return count;
}

static bool finish_in_order(pool *p)
{
    bool ok = true;
    pthread_mutex_lock(&p->lock);
    while (ok && p->finished < p->loop->count) {
        size_t item = p->finished;
        if (!p->is_worked[item % p->slots]) {
            work_or_wait(p);
            continue;
        }
        pthread_mutex_unlock(&p->lock);
        ok = p->loop->finish(p->loop->context, item, item % p->slots);
        pthread_mutex_lock(&p->lock);
        p->is_worked[item % p->slots] = false;
        p->finished++;
        p->is_ended = !ok;
        pthread_cond_broadcast(&p->changed);
    }
    pthread_mutex_unlock(&p->lock);
    return ok;
}

bool parallel_for(unsigned threads, const loop *l)
{
    pool p = {l, parallel_slots(threads), PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    pthread_t workers[MOST_THREADS];
    size_t wanted = p.slots / SLOTS_OF_A_THREAD < l->count ? p.slots / SLOTS_OF_A_THREAD : l->count;
    size_t count = wanted > 1 ? start_workers(&p, workers, wanted - 1) : 0;
    bool ok = finish_in_order(&p);
    while (count)
        pthread_join(workers[--count], NULL);
    pthread_cond_destroy(&p.changed);
    pthread_mutex_destroy(&p.lock);
    return ok;
}

typedef struct printing {
    size_t count;
    printer *print;
    const void *context;
    output *out;
    output texts[MOST_SLOTS];
} printing;

/* The text grows in a variable of this thread's own, since other threads write to the neighbouring
 * slots. */
static void print_part(void *context, size_t part, size_t slot)
{
    printing *p = context;
    size_t first = part * ITEMS_OF_A_PRINTING;
    output text = p->texts[slot];
    text.length = 0;
    p->print(p->context, first,
             p->count - first < ITEMS_OF_A_PRINTING ? p->count : first + ITEMS_OF_A_PRINTING,
             &text);
    p->texts[slot] = text;
}

static bool put_part(void *context, size_t part, size_t slot)
{
    (void)part;
    printing *p = context;
    p->out->failed |= p->texts[slot].failed;
    put_large(p->out, output_text(&p->texts[slot]));
    return !p->out->failed;
}

void parallel_print(unsigned threads, size_t count, printer *print, const void *context,
                    output *out)
{
    if (threads < 2 || count < (size_t)2 * ITEMS_OF_A_PRINTING) {
        print(context, 0, count, out);
        return;
    }
    printing p = {count, print, context, out};
    parallel_for(threads, &(loop){(count - 1) / ITEMS_OF_A_PRINTING + 1, &p, print_part, put_part});
    for (size_t i = 0; i < MOST_SLOTS; i++)
        output_close(&p.texts[i]);
}
