/* Converting one file. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "signals.h"

#include <string.h>

/* What -t says, or else the output's extension; "map" leaves the dialect to the input. */
static const char *target_name(const command *c, const path *output)
{
    if (c->target)
        return c->target;
    const mapconv_format *format = output->file ? mapconv_format_of_path(output->file) : NULL;
    if (format)
        return strcmp(format->extension, "map") == 0 ? "map" : format->name;
    if (output->file)
        usage_error("the extension of '%s' names no format; add -t FORMAT",
                    PRINTABLE(output->file));
    else
        usage_error("expected -o FILE or -t FORMAT, to say what to make");
    return NULL;
}

static bool report_has_own_file(const char *report, const path *input, const path *output)
{
    bool shared =
        report &&
        (same_file(input->file, report) ||
         (output->file ? strcmp(output->file, report) == 0 || same_file(output->file, report)
                       : strcmp(report, "-") == 0));
    return !shared || usage_error("--report needs a file of its own");
}

static bool failed_with(const mapconv_report *report, const char *code)
{
    return report->error && strcmp(report->error->code, code) == 0;
}

static bool save_report(const command *c, const mapconv_options *options, const path *input,
                        const mapconv_report *report)
{
    mapconv_report trouble = {0};
    const char *file = strcmp(c->report_path, "-") == 0 ? NULL : c->report_path;
    bool ok = mapconv_save_report(report, input->shown, file, options, &trouble);
    print_report(input->shown, &trouble);
    mapconv_report_free(&trouble);
    return ok;
}

static status convert(const command *c, const path *input, const path *output, const char *target)
{
    mapconv_options options = c->options;
    options.on_temporary = note_temporary;
    options.reversible = !c->force && same_file(input->file, output->file);
    mapconv_report report = {.verbose = c->verbose};
    mapconv_map *map = mapconv_load(input->file, &options, &report);
    bool ok =
        map && mapconv_save(map, output->file, mapconv_target(map, target), &options, &report);
    mapconv_free(map);
    print_report(input->shown, &report);
    if (failed_with(&report, "no-way-back"))
        print_message(input->shown,
                      &(mapconv_message){.code = "no-way-back",
                                         .text = "write to another file, or add --force to "
                                                 "replace this one all the same"});
    status result = ok ? STATUS_DONE : failed_with(&report, "strict") ? STATUS_NO : STATUS_TROUBLE;
    if (c->report_path && !save_report(c, &options, input, &report))
        result = STATUS_TROUBLE;
    mapconv_report_free(&report);
    return result;
}

status run_convert(const command *c)
{
    if (c->input_count != 1) {
        usage_error("expected one input file, found %zu", c->input_count);
        return STATUS_TROUBLE;
    }
    path input = input_path(c->inputs[0]);
    path output = output_path(c->output);
    const char *target = target_name(c, &output);
    status result = target && report_has_own_file(c->report_path, &input, &output)
                        ? convert(c, &input, &output, target)
                        : STATUS_TROUBLE;
    path_free(&input);
    path_free(&output);
    return result;
}
