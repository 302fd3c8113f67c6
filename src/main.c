/* The mapconv command: a thin layer over lib/mapconv.h. */
#include "command.h"
#include "signals.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static status run(const command *c)
{
    if (c->help)
        print_help();
    else if (c->version)
        printf("mapconv %s\n", mapconv_version());
    else if (c->input_count == 1 && strcmp(c->inputs[0], "formats") == 0)
        print_formats();
    else
        return run_verb(c);
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    command c;
    prepare_process();
    watch_signals();
    status result = command_parse(&c, argc, argv) ? run(&c) : STATUS_TROUBLE;
    command_free(&c);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "mapconv: error: cannot write standard output: %s [cannot-write]\n",
                strerror(errno));
        result = STATUS_TROUBLE;
    }
    return (int)result;
}
