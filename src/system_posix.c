#include "system.h"

#include <signal.h>

const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, 0};

void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool is_separator(char c)
{
    return c == '/';
}
