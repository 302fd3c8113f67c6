#include "formats/wed/wed.h"

#include "formats/syntax.h"
#include "games/gamestudio.h"

const lexicon wed_tokens = {.slashes_only = true, .no_break_blanks = true};

/* Doom 3's and Quake 4's maps start with "Version" too, and a single digit. */
static int wed_bid(slice input)
{
    lexer l = lexer_start(input, &wed_tokens, NULL);
    slice text = lexer_peek_past(&l, l.at);
    if (!text_starts_like(text, "version"))
        return 0;
    return text_is(text_take_word(&text), "Version") && text_take_word(&text).length == 1 ? 0 : 60;
}

/* A key that no record has a field for goes into a note, which can hold any text. */
static bool can_write(text_role role, slice text)
{
    return role != ROLE_TEXTURE || is_one_word(text);
}

static const struct mapconv_syntax syntax = {
    .holds = HOLDS_POLYGONS | HOLDS_RECORDS | HOLDS_COMMENTS,
    .lexicon = &wed_tokens,
    .grammar = &wed_grammar,
    .can_write = can_write,
};

const mapconv_format wed_format = {
    .name = "wed",
    .title = "GameStudio WED $$M",
    .extension = "$$m",
    .kind = MAPCONV_BLOCKS,
    .game = MAPCONV_GAMESTUDIO,
    .form = MAPCONV_VECTORS,
    .surface_numbers = MAPCONV_MAX_SURFACE_NUMBERS,
    .notes = true,
    .bid = wed_bid,
    .read = wed_read,
    .write = wed_write,
    .syntax = &syntax,
};
