/* The verb "diff": printing how two files differ, one line for each change. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "terminal.h"

#include <string.h>

/* A change is shown where it is in the second file, unless it is no longer there. */
static void print_change(const path inputs[2], const mapconv_change *change)
{
    mapconv_change_kind kind = change->kind;
    bool removed = kind == MAPCONV_ENTITY_REMOVED || kind == MAPCONV_KEY_REMOVED ||
                   kind == MAPCONV_BRUSH_REMOVED;
    bool added =
        kind == MAPCONV_ENTITY_ADDED || kind == MAPCONV_KEY_ADDED || kind == MAPCONV_BRUSH_ADDED;
    int shown = removed ? 0 : 1;
    print_line_of(stdout, inputs[shown].shown, &change->places[shown]);
    print_coloured(stdout, removed ? RED : added ? GREEN : YELLOW, change->text);
    print_whereabouts(stdout, &change->places[shown]);
    printf(" [%s]\n", change->code);
}

static status compare(const command *c, const path inputs[2], mapconv_map *const maps[2])
{
    mapconv_report report = {0};
    mapconv_diff *diff = mapconv_compare(maps[0], maps[1], &c->options, &report);
    size_t count = diff ? diff->change_count : 0;
    if (diff && c->json)
        mapconv_diff_json(diff, inputs[0].shown, inputs[1].shown, &standard_output, &report);
    for (size_t i = 0; i < count && !c->json; i++)
        print_change(inputs, &diff->changes[i]);
    print_report(inputs[1].shown, &report);
    if (count)
        print_summary("%zu difference%s", count, plural(count));
    else if (diff && (diff->guessed_sizes || diff->skipped_flags))
        print_summary("no difference in what could be compared");
    else if (diff)
        print_summary("the same level");
    status result = report.error ? STATUS_TROUBLE : count ? STATUS_NO : STATUS_DONE;
    mapconv_diff_free(diff);
    mapconv_report_free(&report);
    return result;
}

status run_diff(const command *c)
{
    if (strcmp(c->inputs[0], "-") == 0 && strcmp(c->inputs[1], "-") == 0) {
        usage_error("only one of the two files can be standard input");
        return STATUS_TROUBLE;
    }
    path inputs[2];
    mapconv_map *maps[2];
    for (int i = 0; i < 2; i++) {
        mapconv_report report = {0};
        inputs[i] = input_path(c->inputs[i]);
        maps[i] = mapconv_load(inputs[i].file, &c->options, &report);
        if (!maps[i])
            print_outcome(c, inputs[i].shown, NULL, &report);
        mapconv_report_free(&report);
    }
    status result = maps[0] && maps[1] ? compare(c, inputs, maps) : STATUS_TROUBLE;
    for (int i = 0; i < 2; i++) {
        mapconv_free(maps[i]);
        path_free(&inputs[i]);
    }
    return result;
}
