/* The verb "info": printing each file's format, counts, classes and textures. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "terminal.h"

static void print_tally(const char *title, const char *counted, mapconv_tally tally)
{
    if (tally.count)
        printf("  %-9s %zu, by %s\n", title, tally.count, counted);
    for (size_t i = 0; i < tally.count; i++) {
        char name[PRINTABLE_SIZE];
        mapconv_printable(tally.uses[i].name, name, sizeof name);
        printf("  %9zu %s\n", tally.uses[i].count, *name ? name : "(none)");
    }
}

static void print_info(const char *file, const mapconv_info *info)
{
    print_coloured(stdout, CYAN, PRINTABLE(file));
    printf("\n  format    %s (%s)\n", info->format->name, info->format->title);
    printf("  because   %s\n", info->reason);
    printf("  entities  %zu\n", info->entities);
    printf("  %-9s %zu\n", info->format->kind == MAPCONV_BLOCKS ? "blocks" : "brushes",
           info->brushes);
    printf("  faces     %zu\n", info->faces);
    if (info->patches)
        printf("  patches   %zu\n", info->patches);
    if (info->has_bounds) {
        fputs("  bounds    ", stdout);
        print_point(stdout, info->low);
        fputs(" to ", stdout);
        print_point(stdout, info->high);
        putchar('\n');
    }
    print_tally("classes", "entities", info->classes);
    print_tally("textures", info->patches ? "faces and patches" : "faces", info->textures);
    print_tally("flags", "faces", info->flags);
}

status run_info(const command *c)
{
    status result = STATUS_DONE;
    for (size_t i = 0; i < c->input_count; i++) {
        path input = input_path(c->inputs[i]);
        mapconv_report report = {0};
        progress_show(i, c->input_count, &input);
        mapconv_map *map = mapconv_load(input.file, &c->options, &report);
        mapconv_info *info = map ? mapconv_describe(map, &report) : NULL;
        progress_clear();
        if (info && c->json)
            mapconv_info_json(info, input.shown, &standard_output, &report);
        else if (info)
            print_info(input.shown, info);
        if (report.error) {
            print_outcome(c, input.shown, NULL, &report);
            result = STATUS_TROUBLE;
        }
        mapconv_info_free(info);
        mapconv_free(map);
        mapconv_report_free(&report);
        path_free(&input);
    }
    return result;
}
