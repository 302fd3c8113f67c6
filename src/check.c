/* The verb "check": printing what is found in each file, and writing a pointfile. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "signals.h"
#include "terminal.h"

typedef struct totals {
    size_t of[MAPCONV_ERROR + 1]; /* by severity */
} totals;

static status print_findings(const command *c, const char *file, const mapconv_report *report,
                             totals *sum)
{
    mapconv_severity fatal = c->options.strict ? MAPCONV_WARNING : MAPCONV_ERROR;
    status result = STATUS_DONE;
    for (size_t i = 0; i < report->message_count; i++) {
        const mapconv_message *finding = &report->messages[i];
        sum->of[finding->severity] += finding->count;
        result = finding->severity >= fatal ? STATUS_NO : result;
        if (!c->json)
            print_finding(file, finding);
    }
    sum->of[MAPCONV_ERROR] += report->error != NULL;
    if (c->json && !print_report_json(file, NULL, report))
        return STATUS_TROUBLE;
    if (report->error && !c->json)
        print_message(file, report->error);
    return report->error ? STATUS_TROUBLE : result;
}

status run_check(const command *c)
{
    totals sum = {0};
    status result = STATUS_DONE;
    mapconv_options saving = c->options;
    saving.on_temporary = note_temporary;
    for (size_t i = 0; i < c->input_count; i++) {
        path input = input_path(c->inputs[i]);
        mapconv_report report = {.verbose = c->verbose || c->json};
        progress_show(i, c->input_count, &input);
        mapconv_map *map = mapconv_load(input.file, &c->options, &report);
        if (map && mapconv_check(map, &c->options, &report) && c->pointfile)
            mapconv_save(map, c->pointfile, mapconv_find_format("pts"), &saving, &report);
        progress_clear();
        result = worse(result, print_findings(c, input.shown, &report, &sum));
        mapconv_free(map);
        mapconv_report_free(&report);
        path_free(&input);
    }
    size_t errors = sum.of[MAPCONV_ERROR];
    size_t warnings = sum.of[MAPCONV_WARNING];
    print_summary("%zu file%s checked: %zu error%s, %zu warning%s", c->input_count,
                  plural(c->input_count), errors, plural(errors), warnings, plural(warnings));
    return result;
}
