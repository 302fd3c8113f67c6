/* The way back by the original converts that original again, and takes whatever differs from the
 * saved port as an edit. So the ports in tests/stored/0.2.0/ come home unedited only while mapconv
 * can still make just what 0.2.0 made. If one fails, keep 0.2.0's rule for the files that it wrote;
 * never write the port again. */
#include "support.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "tests/stored/0.2.0"

/* A row of ports.tsv, which the README beside that folder explains. */
typedef struct stored_port {
    char original[64], home[64], format[64], options[256];
} stored_port;

static const char *path_of(const char *name)
{
    return format("%s/%s/%s", PROJECT_FOLDER, FOLDER, name);
}

static stored_port row_of(const char *name)
{
    const char *table = project_file(FOLDER "/ports.tsv").bytes;
    const char *start = format("\n%s\t", name);
    stored_port port;
    assert_contains(table, start);
    assert_int_equal(sscanf(strstr(table, start) + strlen(start), "%63s %63s %63s %255[^\n]",
                            port.original, port.home, port.format, port.options),
                     4);
    return port;
}

/* The path of the file that the port was given with that option, or NULL if it was not. */
static const char *path_after(const stored_port *port, const char *option)
{
    const char *found = strstr(port->options, format("%s ", option));
    const char *name = found ? found + strlen(option) + 1 : NULL;
    return name ? path_of(format("%.*s", (int)strcspn(name, " "), name)) : NULL;
}

static mapconv_map *load(const char *name)
{
    return kept_map(mapconv_load(path_of(name), NULL, &report));
}

/* Gives only the options that the manual asks a user to repeat. Null text on failure. */
static mapconv_text bring_home(const char *name, const stored_port *port,
                               const mapconv_format *home)
{
    const char *rules_path = path_after(port, "--rules");
    mapconv_rules *rules = rules_path ? mapconv_load_rules(rules_path, &report) : NULL;
    assert_true(rules || !rules_path);
    const mapconv_options options = {
        .original = path_of(port->original),
        .texture_paths = (const char *[]){path_after(port, "--textures"), NULL},
        .palette_path = path_after(port, "--palette"),
        .rules = rules,
    };
    mapconv_map *saved = load(name);
    assert_string_equal(saved->format->name, port->format);
    assert_lacks(saved->source.bytes, "//mapconv");
    mapconv_text text = write_as(saved, home, &options);
    mapconv_rules_free(rules);
    return text;
}

/* Each entity's keys and its brushes' textures, in their order, which mapconv_compare ignores. */
static const char *outline_of(const mapconv_entity *entity)
{
    const char *text = "";
    for (size_t i = 0; i < entity->pair_count; i++) {
        const mapconv_pair *pair = &entity->pairs[i];
        text = format("%s\"%.*s\" \"%.*s\" ", text, (int)pair->key.length, pair->key.bytes,
                      (int)pair->value.length, pair->value.bytes);
    }
    for (size_t i = 0; i < entity->brush_count; i++) {
        const mapconv_brush *brush = &entity->brushes[i];
        mapconv_text name = brush->patch ? brush->patch->texture : brush->faces[0].surface->texture;
        text = format("%s{%.*s} ", text, (int)name.length, name.bytes);
    }
    return text;
}

/* The first difference between the maps, in words; or NULL. */
static const char *difference(const mapconv_map *wanted, const mapconv_map *found)
{
    mapconv_diff *diff = mapconv_compare(wanted, found, NULL, &report);
    assert_non_null(diff);
    const char *change = diff->change_count ? format("%s", diff->changes[0].text) : NULL;
    mapconv_diff_free(diff);
    if (change)
        return change;
    if (wanted->entity_count != found->entity_count)
        return format("%zu entities, and not %zu", found->entity_count, wanted->entity_count);
    for (size_t i = 0; i < wanted->entity_count; i++) {
        const char *was = outline_of(&wanted->entities[i]);
        const char *is = outline_of(&found->entities[i]);
        if (strcmp(was, is) != 0)
            return format("entity %zu is\n%s\nand not\n%s", i, is, was);
    }
    return NULL;
}

/* What goes wrong on the port's way home, in words; or NULL. */
static const char *fault_of(const char *name)
{
    const stored_port port = row_of(name);
    const mapconv_map *wanted = load(port.home);
    mapconv_text text = bring_home(name, &port, wanted->format);
    if (!text.bytes)
        return report.error->text;
    assert_non_null(message("original"));
    const char *counts = format("%s", message("original")->text);
    bool is_unedited = occurrences(counts, ", 0 changed, 0 added, 0 removed") == 2;
    const char *change = difference(wanted, read_bytes(text, NULL));
    return change || is_unedited ? change : counts;
}

static int is_port(const struct dirent *entry)
{
    return strstr(entry->d_name, "--") != NULL;
}

TEST(each_port_that_0_2_0_wrote_comes_home_unchanged_by_its_original)
{
    struct dirent **ports = NULL;
    int count = scandir(path_of(""), &ports, is_port, alphasort);
    assert_true(count > 0);
    size_t faults = 0;
    for (int i = 0; i < count; i++) {
        const char *fault = fault_of(ports[i]->d_name);
        if (fault)
            print_error("%s: %s\n", ports[i]->d_name, fault);
        faults += fault != NULL;
        free(ports[i]);
        release_all(NULL);
    }
    free(ports);
    assert_int_equal(faults, 0);
    size_t rows = occurrences(project_file(FOLDER "/ports.tsv").bytes, "\n") - 1;
    assert_int_equal(count, rows);
}

RUN_TESTS(CASE(each_port_that_0_2_0_wrote_comes_home_unchanged_by_its_original))
