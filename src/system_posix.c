#include "system.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool identify_file(const char *file, file_identity *identity)
{
    struct stat found;
    if ((file ? stat(file, &found) : fstat(STDIN_FILENO, &found)) != 0)
        return false;
    *identity = (file_identity){(uintmax_t)found.st_dev, (uintmax_t)found.st_ino};
    return S_ISREG(found.st_mode) && found.st_ino != 0;
}
