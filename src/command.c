/* Parsing the command line with getopt_long, from the table in options.c. */
#include "command.h"

#include "messages.h"
#include "options.h"
#include "system.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_LONG_CODE = 256
};

/* The table of options, as getopt_long wants it. */
typedef struct getopt_tables {
    struct option names[OPTION_ROWS + 1];
    char letters[2 * OPTION_ROWS + 2];
} getopt_tables;

static int code_of(const option_row *row)
{
    return row->letter ? row->letter : FIRST_LONG_CODE + (int)(row - option_rows);
}

static void fill_tables(getopt_tables *s)
{
    *s = (getopt_tables){.letters = ":"};
    struct option *name = s->names;
    char *letter = s->letters + 1;
    for (const option_row *row = option_rows; row < option_rows + OPTION_ROWS; row++) {
        if (row->name)
            *name++ = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                      code_of(row)};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && row->value)
            *letter++ = ':';
    }
}

static bool take_row(command *c, const option_row *row)
{
    void *member = (char *)c + row->offset;
    c->writing_option = row->only_converts ? row->name : c->writing_option;
    if (row->take)
        return row->take(c, optarg);
    if (row->value)
        *(const char **)member = optarg;
    else
        *(bool *)member = true;
    return true;
}

/* `word` is the last argument that getopt_long has passed, which may hold several letters. */
static bool take_option(command *c, int code, const char *word)
{
    for (const option_row *row = option_rows; row < option_rows + OPTION_ROWS; row++)
        if (code == code_of(row))
            return take_row(c, row);
    if (code == ':')
        return usage_error("expected a value after '%s'", PRINTABLE(word));
    bool is_short = optopt > 0 && optopt < FIRST_LONG_CODE && strncmp(word, "--", 2) != 0;
    const char letter[] = {'-', (char)optopt, '\0'};
    return usage_error("unknown option '%s'", PRINTABLE(is_short ? letter : word));
}

bool command_parse(command *c, int argc, char **argv)
{
    *c = (command){.texture_paths = calloc((size_t)argc + 1, sizeof(char *))};
    if (!c->texture_paths)
        return out_of_memory();
    c->options.texture_paths = c->texture_paths;
    c->options.threads = core_count();
    getopt_tables s;
    fill_tables(&s);
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, s.letters, s.names, NULL)) != -1;)
        if (!take_option(c, code, argv[optind - 1]))
            return false;
    c->inputs = argv + optind;
    c->input_count = (size_t)(argc - optind);
    return true;
}

void command_free(command *c)
{
    free(c->texture_paths);
    mapconv_rules_free(c->rules);
}
