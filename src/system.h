/* What the command does differently on POSIX and on Windows. */
#ifndef SRC_SYSTEM_H
#define SRC_SYSTEM_H

#include <stdbool.h>

/* Makes a closed pipe an error like any other, and the standard streams carry bytes as they are. */
void prepare_process(void);

/* The signals that end a run early; 0 follows the last. */
extern const int fatal_signals[];

bool is_separator(char c);

#endif
