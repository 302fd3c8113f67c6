#include "signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

static const char *_Atomic temporary;

void note_temporary(void *context, const char *path)
{
    (void)context;
    temporary = path;
}

static void remove_and_die(int number)
{
    const char *path = temporary;
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

void watch_signals(void)
{
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        if (signal(fatal[i], SIG_IGN) != SIG_IGN) /* as under nohup */
            signal(fatal[i], remove_and_die);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
