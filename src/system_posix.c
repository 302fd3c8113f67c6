/* The functions of system.h on POSIX. */
#include "system.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

bool is_fatal_signal(int number)
{
    static const int others[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (others[i] == number)
            return false;
    return true;
}

char *full_path(const char *folder)
{
    return realpath(folder, NULL);
}

void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool is_separator(char c)
{
    return c == '/';
}

unsigned core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (unsigned)count : 1;
}
