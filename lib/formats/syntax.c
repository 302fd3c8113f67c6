/* Gives a format its usual syntax where it has none, and checks a caller's descriptor. */
#include "formats/syntax.h"

#include "games/game.h"

static const struct mapconv_syntax usual[] = {
    [MAPCONV_EXPORT] = {0},
    [MAPCONV_ARCHIVE] = {0},
    [MAPCONV_BRUSHES] = {.holds = HOLDS_PLANES},
    [MAPCONV_BLOCKS] = {.holds = HOLDS_POLYGONS | HOLDS_RECORDS},
};

const struct mapconv_syntax *syntax_of(const mapconv_format *format)
{
    return format->syntax ? format->syntax : &usual[format->kind];
}

const texture_rules *textures_of(const mapconv_format *format)
{
    const texture_rules *own = syntax_of(format)->textures;
    return own ? own : &rules_of(format->game)->textures;
}

bool format_is_sound(const mapconv_format *format, mapconv_report *report)
{
    if (!format)
        return report_fail(report, NOWHERE, "unknown-format",
                           "expected a format, found NULL; is its name spelt right?");
    return (format->name && (size_t)format->kind < COUNT_OF(usual) && game_exists(format->game) &&
            (size_t)format->form <= MAPCONV_PRIMITIVES &&
            format->surface_numbers <= MAPCONV_MAX_SURFACE_NUMBERS) ||
           report_fail(report, NOWHERE, "bad-call",
                       "expected a format with a name, and with its kind, game, form and count of "
                       "numbers in range");
}

bool fail_read_only(const mapconv_format *format, mapconv_report *report)
{
    const char *advice = syntax_of(format)->read_only_advice;
    return report_fail(report, NOWHERE, "read-only", "%s can be read, but not written%s%s",
                       format->name, advice ? "; " : "", advice ? advice : "");
}
