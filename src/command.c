#include "command.h"

#include "messages.h"
#include "paths.h"
#include "system.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_STRICT = 256,
    OPTION_NO_NOTES,
    OPTION_REPAIR,
    OPTION_REPORT,
    OPTION_FORCE,
    OPTION_TEXTURES,
    OPTION_PALETTE,
    OPTION_TEXTURE_SIZE,
    OPTION_SCALE,
    OPTION_KEEP_HIDDEN,
    OPTION_IN_PLACE,
    OPTION_JSON,
    OPTION_ORIGINAL,
    OPTION_NO_TEXTURES,
    OPTION_TEXTURE_DIR,
    OPTION_TARGET_PALETTE,
    OPTION_KEEP_ENTITIES,
    OPTION_MAP_ENTITIES,
    OPTION_RULES,
    OPTION_INTEGER_PLANES,
    OPTION_RESIZE,
    OPTION_SKIP_PATCHES,
    OPTION_COLLISION,
    OPTION_CULL,
    OPTION_POINTFILE,

    LARGEST_TEXTURE = 1 << 16,
};

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"to", required_argument, NULL, 't'},
    {"from", required_argument, NULL, 'f'},
    {"directory", required_argument, NULL, 'd'},
    {"in-place", no_argument, NULL, OPTION_IN_PLACE},
    {"json", no_argument, NULL, OPTION_JSON},
    {"verbose", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"no-notes", no_argument, NULL, OPTION_NO_NOTES},
    {"repair", no_argument, NULL, OPTION_REPAIR},
    {"report", required_argument, NULL, OPTION_REPORT},
    {"original", required_argument, NULL, OPTION_ORIGINAL},
    {"force", no_argument, NULL, OPTION_FORCE},
    {"textures", required_argument, NULL, OPTION_TEXTURES},
    {"no-textures", no_argument, NULL, OPTION_NO_TEXTURES},
    {"texture-dir", required_argument, NULL, OPTION_TEXTURE_DIR},
    {"target-palette", required_argument, NULL, OPTION_TARGET_PALETTE},
    {"keep-entities", no_argument, NULL, OPTION_KEEP_ENTITIES},
    {"map-entities", no_argument, NULL, OPTION_MAP_ENTITIES},
    {"rules", required_argument, NULL, OPTION_RULES},
    {"integer-planes", no_argument, NULL, OPTION_INTEGER_PLANES},
    {"resize", required_argument, NULL, OPTION_RESIZE},
    {"jobs", required_argument, NULL, 'j'},
    {"skip-patches", no_argument, NULL, OPTION_SKIP_PATCHES},
    {"collision", no_argument, NULL, OPTION_COLLISION},
    {"cull", no_argument, NULL, OPTION_CULL},
    {"pointfile", required_argument, NULL, OPTION_POINTFILE},
    {"palette", required_argument, NULL, OPTION_PALETTE},
    {"texture-size", required_argument, NULL, OPTION_TEXTURE_SIZE},
    {"scale", required_argument, NULL, OPTION_SCALE},
    {"keep-hidden", no_argument, NULL, OPTION_KEEP_HIDDEN},
    {0},
};

static bool set_from(command *c, const char *name)
{
    c->options.from = mapconv_find_format(name);
    return c->options.from ||
           usage_error("expected a format after -f, found '%s'; 'mapconv formats' lists them",
                       PRINTABLE(name));
}

static bool set_target(command *c, char *name)
{
    char *suffix = name + length_without(name, strlen(name), ".gz");
    c->options.gzip = *suffix != '\0';
    *suffix = '\0';
    const mapconv_format *format = mapconv_find_format(name);
    c->target = format ? format->name : name;
    c->options.unmix = strcmp(name, "map") != 0;
    return format || strcmp(name, "map") == 0 || strcmp(name, "valve") == 0 ||
           strcmp(name, "standard") == 0 ||
           usage_error("expected a format after -t, found '%s'; 'mapconv formats' lists them",
                       PRINTABLE(name));
}

static bool set_texture_size(command *c, const char *text)
{
    char *end;
    unsigned long width = strtoul(text, &end, 10);
    unsigned long height = tolower((unsigned char)*end) == 'x' ? strtoul(end + 1, &end, 10) : 0;
    c->options.texture_size[0] = (unsigned)width;
    c->options.texture_size[1] = (unsigned)height;
    return (!*end && width && height && width <= LARGEST_TEXTURE && height <= LARGEST_TEXTURE) ||
           usage_error("expected a size such as 64x64 after --texture-size, found '%s'",
                       PRINTABLE(text));
}

/* The command never sets a locale, so strtod takes a point. */
static bool set_factor(double *factor, const char *text, const char *expected)
{
    char *end;
    *factor = strtod(text, &end);
    return (!*end && *factor >= 1.0 / MAPCONV_MAX_RESIZE && *factor <= MAPCONV_MAX_RESIZE) ||
           usage_error("expected %s, found '%s'", expected, PRINTABLE(text));
}

static bool set_threads(command *c, const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    c->options.threads = (unsigned)count;
    return (!*end && count >= 1 && count <= INT16_MAX) ||
           usage_error("expected a count of threads after -j, found '%s'", PRINTABLE(text));
}

static bool load_rules(command *c, const char *file)
{
    if (c->rules)
        return usage_error("expected one --rules; put all the rules in one file");
    mapconv_report report = {0};
    c->options.rules = c->rules = mapconv_load_rules(file, &report);
    print_report(PRINTABLE(file), &report);
    mapconv_report_free(&report);
    return c->rules != NULL;
}

static void add_texture_path(command *c, const char *place)
{
    size_t count = 0;
    while (c->texture_paths[count])
        count++;
    c->texture_paths[count] = place;
}

static bool set_flag(command *c, int option)
{
    const struct {
        int option;
        bool *flag;
    } flags[] = {
        {'v', &c->verbose},
        {'h', &c->help},
        {'V', &c->version},
        {OPTION_IN_PLACE, &c->in_place},
        {OPTION_JSON, &c->json},
        {OPTION_FORCE, &c->options.force},
        {OPTION_STRICT, &c->options.strict},
        {OPTION_NO_NOTES, &c->options.no_notes},
        {OPTION_NO_TEXTURES, &c->options.no_textures},
        {OPTION_KEEP_ENTITIES, &c->options.keep_entities},
        {OPTION_MAP_ENTITIES, &c->options.map_entities},
        {OPTION_INTEGER_PLANES, &c->options.integer_planes},
        {OPTION_SKIP_PATCHES, &c->options.skip_patches},
        {OPTION_COLLISION, &c->options.collision},
        {OPTION_CULL, &c->options.cull},
        {OPTION_REPAIR, &c->options.repair},
        {OPTION_KEEP_HIDDEN, &c->options.keep_hidden},
    };
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
        if (flags[i].option == option)
            return *flags[i].flag = true;
    return false;
}

static void note_if_writing(command *c, int option)
{
    static const int writing[] = {'o',
                                  'd',
                                  't',
                                  OPTION_IN_PLACE,
                                  OPTION_NO_NOTES,
                                  OPTION_REPAIR,
                                  OPTION_REPORT,
                                  OPTION_FORCE,
                                  OPTION_SCALE,
                                  OPTION_KEEP_HIDDEN,
                                  OPTION_ORIGINAL,
                                  OPTION_NO_TEXTURES,
                                  OPTION_TEXTURE_DIR,
                                  OPTION_TARGET_PALETTE,
                                  OPTION_KEEP_ENTITIES,
                                  OPTION_MAP_ENTITIES,
                                  OPTION_INTEGER_PLANES,
                                  OPTION_RESIZE,
                                  OPTION_SKIP_PATCHES,
                                  OPTION_COLLISION,
                                  OPTION_CULL,
                                  OPTION_RULES};
    for (size_t i = 0; i < sizeof writing / sizeof *writing; i++)
        for (const struct option *o = long_options; writing[i] == option && o->name; o++)
            if (o->val == option)
                c->writing_option = o->name;
}

static bool take_option(command *c, int option, const char *typed)
{
    switch (option) {
    case 'o':
        c->output = optarg;
        return true;
    case 'd':
        c->folder = optarg;
        return *optarg || usage_error("expected a folder after -d, found an empty name");
    case 't':
        return set_target(c, optarg);
    case 'f':
        return set_from(c, optarg);
    case OPTION_REPORT:
        c->report_path = optarg;
        return true;
    case 'j':
        return set_threads(c, optarg);
    case OPTION_POINTFILE:
        c->pointfile = optarg;
        return true;
    case OPTION_ORIGINAL:
        c->options.original = optarg;
        return true;
    case OPTION_TEXTURES:
        add_texture_path(c, optarg);
        return true;
    case OPTION_TEXTURE_DIR:
        c->options.texture_dir = optarg;
        return *optarg || usage_error("expected a folder after --texture-dir, found an empty name");
    case OPTION_TARGET_PALETTE:
        c->options.target_palette_path = optarg;
        return true;
    case OPTION_RULES:
        return load_rules(c, optarg);
    case OPTION_PALETTE:
        c->options.palette_path = optarg;
        return true;
    case OPTION_TEXTURE_SIZE:
        return set_texture_size(c, optarg);
    case OPTION_SCALE:
        return set_factor(&c->options.units_per_metre, optarg,
                          "the map units in a metre after --scale");
    case OPTION_RESIZE:
        return set_factor(&c->options.resize, optarg, "a factor above 0 after --resize");
    case ':':
        return usage_error("expected a value after '%s'", PRINTABLE(typed));
    default:
        return set_flag(c, option) || usage_error("unknown option '%s'", PRINTABLE(typed));
    }
}

bool command_parse(command *c, int argc, char **argv)
{
    *c = (command){.texture_paths = calloc((size_t)argc + 1, sizeof(char *))};
    if (!c->texture_paths)
        return out_of_memory();
    c->options.texture_paths = c->texture_paths;
    c->options.threads = core_count();
    opterr = 0;
    for (int option;
         (option = getopt_long(argc, argv, ":o:d:t:f:j:vhV", long_options, NULL)) != -1;) {
        bool is_short = option == '?' && optopt > 0 && optopt < OPTION_STRICT &&
                        strncmp(argv[optind - 1], "--", 2) != 0;
        const char letter[] = {'-', (char)optopt, '\0'};
        if (!take_option(c, option, is_short ? letter : argv[optind - 1]))
            return false;
        note_if_writing(c, option);
    }
    c->inputs = argv + optind;
    c->input_count = (size_t)(argc - optind);
    return true;
}

void command_free(command *c)
{
    free(c->texture_paths);
    mapconv_rules_free(c->rules);
}
