#include "system.h"

#include <signal.h>
#include <sys/stat.h>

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

bool create_folder(const char *folder)
{
    return mkdir(folder, 0777) == 0;
}
