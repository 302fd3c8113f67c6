/* The descriptor of VMF, and how a VMF is recognised. */
#include "formats/vmf/vmf.h"

#include "formats/vmf/items.h"

/* A $$M starts with "version" and a VMF often with "versioninfo", so the whole word must match. */
static int vmf_bid(slice input)
{
    lexer l = lexer_start(input, &vmf_tokens, NULL);
    slice text = lexer_peek_past(&l, l.at);
    slice name = block_name_at(text);
    bool is_known = false;
    static const char *const firsts[] = {"versioninfo", "visgroups", "viewsettings", "world",
                                         "entity",      "hidden",    "cameras"};
    for (size_t i = 0; i < COUNT_OF(firsts); i++)
        is_known |= text_like(name, text_of(firsts[i]));
    slice rest = lexer_peek_past(&l, text_end(name));
    return is_known && (!rest.length || text_starts(rest, "{")) ? BID_OWN_MARK : 0;
}

static bool can_write(text_role role, slice text)
{
    output plain = {0};
    put_as_string(&plain, text);
    bool fits = text_equal(output_text(&plain), text) && (role != ROLE_TEXTURE || text.length);
    return output_close(&plain) && fits;
}

static const struct mapconv_syntax syntax = {
    .holds = HOLDS_PLANES | HOLDS_KEYS,
    .lexicon = &vmf_tokens,
    .is_crlf = true,
    .has_own_mapversion = true,
    .demands = &vmf_demands,
    .can_write = can_write,
};

const mapconv_format vmf_format = {
    .name = "vmf",
    .title = "Source's Hammer",
    .extension = "vmf",
    .kind = MAPCONV_BRUSHES,
    .game = MAPCONV_SOURCE,
    .form = MAPCONV_VALVE,
    .surface_numbers = LIGHTING_NUMBERS + 1, /* and a side's id */
    .notes = true,
    .bid = vmf_bid,
    .read = vmf_read,
    .write = vmf_write,
    .syntax = &syntax,
};
