/* What the command is to do, and whether its files and options suit that. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "terminal.h"

#include <string.h>

static const struct verb {
    const char *name;
    status (*run)(const command *c);
    size_t files; /* 0 for one or more */
} verbs[] = {
    {"check", run_check, 0},
    {"diff", run_diff, 2},
    {"info", run_info, 0},
};

static bool suits_verb(const command *c, const struct verb *v)
{
    if (c->writing_option)
        return usage_error("'%s' writes no map, so it does not take '--%s'", v->name,
                           c->writing_option);
    if (v->files && c->input_count != v->files)
        return usage_error("expected %zu files after '%s', found %zu", v->files, v->name,
                           c->input_count);
    return c->input_count || usage_error("expected a file after '%s'", v->name);
}

static bool suits_batch(const command *c)
{
    if (c->output || (c->folder && c->in_place))
        return usage_error("expected only one of -o, -d and --in-place");
    if (c->report_path)
        return usage_error("--report is for one file; with -d or --in-place, use --json");
    if (c->options.original && c->input_count > 1)
        return usage_error(
            "--original is for one file; for many, put each original beside its map");
    if (!c->target && !c->options.repair && !c->rules && c->options.resize == 0 &&
        !c->options.integer_planes)
        return usage_error(
            "expected -t FORMAT, or an edit such as --repair or --rules, to say what to make");
    return c->input_count || usage_error("expected an input file, found none");
}

static bool suits_conversion(const command *c)
{
    return c->input_count == 1 ||
           usage_error("expected one input file, found %zu%s", c->input_count,
                       c->input_count ? "; name the output with -o FILE, or for many inputs add -d "
                                        "FOLDER or --in-place"
                                      : "");
}

/* A user who takes --pointfile for a flag puts a map's name after it, and that map must not be
 * replaced. */
static bool suits_pointfile(const command *c)
{
    if (mapconv_format_of_path(c->pointfile) != mapconv_find_format("pts"))
        return usage_error("expected a name that ends in .pts after --pointfile, found '%s'",
                           PRINTABLE(c->pointfile));
    return (c->input_count == 2 && strcmp(c->inputs[0], "check") == 0 &&
            !same_file(c->inputs[1], c->pointfile)) ||
           usage_error("--pointfile is for 'check' with one other file");
}

status run_verb(const command *c)
{
    if (c->pointfile && !suits_pointfile(c))
        return STATUS_TROUBLE;
    for (size_t i = 0; c->input_count && i < sizeof verbs / sizeof *verbs; i++) {
        if (strcmp(c->inputs[0], verbs[i].name) == 0) {
            command rest = *c;
            rest.inputs++;
            rest.input_count--;
            rest.options.on_progress = is_terminal(stderr) ? progress_advance : NULL;
            return suits_verb(&rest, &verbs[i]) ? verbs[i].run(&rest) : STATUS_TROUBLE;
        }
    }
    if (c->folder || c->in_place)
        return suits_batch(c) ? run_batch(c) : STATUS_TROUBLE;
    return suits_conversion(c) ? run_convert(c) : STATUS_TROUBLE;
}
