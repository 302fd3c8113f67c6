#include "formats/wed/wed.h"

#include "formats/lexer.h"

/* Doom 3's maps start with "Version", so the letter case matters. */
static int wed_bid(slice input)
{
    lexer l = lexer_start(input, LEXICON_WED, NULL);
    return text_starts(lexer_look_past(&l, l.at), "version") ? 60 : 0;
}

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
    .grammar = &wed_grammar,
};
