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
    STATUS_NO,      /* the answer is no: diff or check found something, or --strict refused */
    STATUS_TROUBLE, /* usage, unreadable input, a failed write */
} status;

static inline status worse(status a, status b)
{
    return a > b ? a : b;
}

typedef struct command {
    char **inputs;
    size_t input_count;
    const char *output; /* the value of -o, or NULL */
    const char *target; /* the value of -t, or NULL */
    const char *folder; /* the value of -d, or NULL */
    const char *report_path, *pointfile;
    const char *writing_option; /* an option given that only a conversion takes, or NULL */
    bool in_place, json, verbose, help, version;
    mapconv_options options;
    const char **texture_paths; /* owns options.texture_paths */
    mapconv_rules *rules;       /* owns options.rules */
} command;

/* Parses the command line, and prints what is wrong with it. Call command_free even after a
 * failure. */
bool command_parse(command *c, int argc, char **argv);
void command_free(command *c);

void print_help(void);
void print_formats(void);

/* Checks what the command line asks for, and runs one of the functions below. */
status run_verb(const command *c);

status run_convert(const command *c);
status run_batch(const command *c);
status run_check(const command *c);
status run_diff(const command *c);
status run_info(const command *c);

#endif
