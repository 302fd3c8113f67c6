/* What only a terminal gets: colour and a progress line. */
#ifndef SRC_TERMINAL_H
#define SRC_TERMINAL_H

#include "paths.h"

#include <stdio.h>

bool is_terminal(FILE *stream);

/* The values are ANSI's. */
typedef enum colour {
    RED = 31,
    GREEN = 32,
    YELLOW = 33,
    CYAN = 36,
} colour;

/* Prints text in colour if the stream is a terminal that shows colour and NO_COLOR is unset or
 * empty, and otherwise plainly. */
void print_coloured(FILE *stream, colour c, const char *text);

/* Shows which input is being worked on, counted from 0, if there are several or the work takes
 * long. Clear the line before printing anything else. */
void progress_show(size_t index, size_t count, const path *input);
void progress_clear(void);

/* Shows how much of the current input is done, from 0 to 1. The function suits options.on_progress,
 * and never cancels. */
bool progress_advance(void *unused, double fraction);

#endif
