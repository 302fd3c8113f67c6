/* The functions of system.h on Windows. */
#include "system.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* Windows's shells leave wildcards to the program, and this asks the C runtime to expand them. */
int _dowildcard = -1; /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

bool is_fatal_signal(int number)
{
    return number == SIGINT || number == SIGTERM || number == SIGBREAK;
}

char *full_path(const char *folder)
{
    return _fullpath(NULL, folder, 0);
}

static UINT console_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

void prepare_process(void)
{
    _setmode(_fileno(stdout), O_BINARY);
    _setmode(_fileno(stderr), O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

unsigned core_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}
