/* The rules for surfaces that differ by how a game gives a brush its contents: by texture names, by
 * flags or by blocks. */
#include "games/surfaces.h"

#include "games/gamestudio.h"
#include "games/meaning.h"

enum {
    CONTENTS_SOLID = 1,
    CONTENTS_VISIBLE = 0x7f, /* Quake II's SOLID to MIST */
};

bool game_has_numbers(mapconv_game game, size_t count)
{
    if (rules_of(game)->contents_source == CONTENTS_FROM_BLOCK)
        return count == USUAL_NUMBERS || count == MAPCONV_MAX_SURFACE_NUMBERS;
    return count <= 1 || count == rules_of(game)->most_numbers || count == USUAL_NUMBERS ||
           count == 2 * (size_t)USUAL_NUMBERS;
}

bool game_has_texture_name(mapconv_game game, slice name)
{
    return rules_of(game)->contents_source != CONTENTS_FROM_BLOCK || is_one_word(name);
}

void give_usual_numbers(mapconv_surface *surface)
{
    const game_rules *game = rules_of(surface->game);
    if (surface->number_count)
        return;
    memset(surface->numbers, 0, sizeof surface->numbers);
    surface->number_count = game->least_numbers;
    surface->numbers[NUMBER_ALBEDO] = game->contents_source == CONTENTS_FROM_BLOCK ? WED_ALBEDO : 0;
}

bool has_overruling_side(const mapconv_brush *brush)
{
    for (size_t i = 0; i < brush->face_count; i++) {
        const mapconv_surface *surface = brush->faces[i].surface;
        const char *names = rules_of(surface->game)->overruling_names;
        if (names && text_starts_among(surface->texture, names))
            return true;
    }
    return false;
}

bool surface_contents(const mapconv_surface *surface, uint32_t *contents)
{
    const game_rules *game = rules_for(surface);
    unsigned meaning = surface_meaning(surface);
    if (game->contents_source == CONTENTS_FROM_FLAGS) {
        /* A face without flags takes them from its texture's file, which is not at hand. */
        *contents = surface_bits(surface, NUMBER_CONTENTS);
        *contents |= *contents & CONTENTS_VISIBLE || meaning & (MEANS_CLIP | MEANS_MONSTER_CLIP)
                         ? 0
                         : CONTENTS_SOLID;
        return surface->number_count >= USUAL_NUMBERS && !(meaning & (MEANS_HINT | MEANS_SKIP));
    }
    if (game->quirks.brushes.mix_plain_sides)
        return (*contents = meaning & MEANS_SUBSTANCE) != 0;
    if (game->quirks.compiler.stops_at_mixed_contents && meaning & MEANS_SKY)
        return false;
    *contents = meaning & (MEANS_SUBSTANCE | MEANS_SKY | MEANS_CURRENT);
    *contents |= meaning_is_drawn(meaning) ? meaning & MEANS_PASSABLE : 0;
    return *contents || meaning_is_drawn(meaning);
}
