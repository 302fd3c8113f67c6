/* What the command does differently on POSIX and on Windows. */
#ifndef SRC_SYSTEM_H
#define SRC_SYSTEM_H

#include <stdbool.h>

/* Makes a closed pipe an error like any other, and the standard streams carry bytes as they are. */
void prepare_process(void);

/* Whether a signal ends the process, unless it is caught. */
bool is_fatal_signal(int number);

/* A folder's full path, without links, in memory from malloc; or NULL. */
char *full_path(const char *folder);

bool is_separator(char c);

unsigned core_count(void);

#endif
