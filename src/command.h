/* What the command line asks for. */
#ifndef SRC_COMMAND_H
#define SRC_COMMAND_H

#include "mapconv.h"

#if defined(__MINGW32__)
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

typedef enum status {
    STATUS_DONE,
    STATUS_NO,      /* the answer is no: --strict refused */
    STATUS_TROUBLE, /* usage, unreadable input, a failed write */
} status;

typedef struct command {
    char **inputs;
    size_t input_count;
    const char *output; /* or NULL */
    const char *target; /* or NULL */
    const char *report_path;
    bool verbose, force, help, version;
    mapconv_options options;
    const char **texture_paths; /* owns options.texture_paths */
} command;

/* Prints what is wrong, if anything is. Call command_free either way. */
bool command_parse(command *c, int argc, char **argv);
void command_free(command *c);

void print_help(void);
void print_formats(void);

status run_convert(const command *c);

#endif
