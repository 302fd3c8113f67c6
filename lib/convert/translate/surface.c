#include "convert/translate/surface.h"

#include "games/blocks.h"
#include "games/meaning.h"
#include "games/names.h"

static bool name_says(const game_rules *game, slice name, unsigned face, rule_set rules)
{
    unsigned said = name_meaning(game, name, rules) & ~(unsigned)MEANS_MORE;
    if (face & MEANS_LIQUID)
        return (said & MEANS_LIQUID) == (face & MEANS_LIQUID);
    return said == face || (face == MEANS_NODRAW && said == (MEANS_NODRAW | MEANS_TRIGGER));
}

/* Keeps as much of the old name as it can: *lava1 before *lavalava1. */
static void put_prefixed(output *out, const game_rules *game, const name_rule *rule, slice name,
                         rule_set rules)
{
    slice mark = text_of(rule->text);
    while (mark.length && mark.bytes[mark.length - 1] >= 'a')
        mark.length--;
    name = text_last_part(name);
    name = text_after(name, text_starts(name, "*") || text_starts(name, "!"));
    put_text(out, mark);
    put_text(out, name);
    if (!name_says(game, output_text(out), rule->meaning, rules)) {
        out->length = 0;
        put(out, rule->text);
        put_text(out, name);
    }
}

static void put_name_that_says(output *out, const game_rules *game, slice name, surface_request how)
{
    unsigned face = how.face == MEANS_WARP ? 0 : how.face;
    const name_rule *rule =
        row_with_meaning(game, face | (how.brush & (MEANS_TRIGGER | MEANS_HINT)), how.rules);
    rule = rule ? rule : row_with_meaning(game, face, how.rules);
    rule = rule ? rule : row_with_meaning(game, face & MEANS_LIQUID, how.rules);
    if (how.unseen || name_says(game, name, face, how.rules) ||
        (rule && rule->match == MATCH_WHOLE && text_like(name, text_of(rule->text)))) {
        put_text(out, name);
    } else if (!rule) {
        put_char(out, '_'); /* or a plain wall would turn into sky or water */
        put_text(out, name);
    } else if (rule->match == MATCH_WHOLE) {
        put(out, rule->text);
    } else {
        put_prefixed(out, game, rule, name, how.rules);
    }
}

static void set_flags(mapconv_surface *to, const game_rules *game, unsigned meaning)
{
    uint32_t bits[] = {surface_bits(to, NUMBER_CONTENTS), surface_bits(to, NUMBER_SURFACE)};
    for (const flag_rule *rule = game->flags; rule->bits; rule++)
        bits[rule->number] |= rule->meaning & meaning ? rule->bits : 0;
    /* Signed, since ericw-tools stops at 2147483648. */
    to->numbers[NUMBER_CONTENTS] = (int32_t)bits[NUMBER_CONTENTS];
    to->numbers[NUMBER_SURFACE] = (int32_t)bits[NUMBER_SURFACE];
}

/* A face with no flags has its texture's, so flags go only where those would be wrong. Only a name
 * in a folder is one of the game's own, whose file can be trusted to have them. */
static void say_by_flags(mapconv_surface *to, const game_rules *game, surface_request how)
{
    unsigned whole_brush = how.brush & (MEANS_DETAIL | MEANS_PASSABLE);
    bool told = name_says(game, to->texture, how.face, how.rules) &&
                (!how.face || text_has_any(to->texture, "/"));
    if (how.unseen || (told && !whole_brush))
        return;
    unsigned implied = how.face & MEANS_LIQUID ? MEANS_WARP : 0;
    implied |= how.face & MEANS_CLIP ? MEANS_NODRAW : 0;
    to->number_count = USUAL_NUMBERS;
    set_flags(to, game, how.face | whole_brush | implied);
}

static void say_in_other_game(mapconv_surface *to, output *name, const mapconv_surface *from,
                              surface_request how)
{
    const game_rules *game = rules_of(how.game);
    bool bare = !from->texture.length || text_is(from->texture, rules_of(from->game)->no_texture);
    to->texture = bare ? text_of(game->no_texture) : from->texture;
    to->number_count = game->least_numbers;
    if (game->speech == SPEAKS_BY_FLAGS) {
        say_by_flags(to, game, how);
        return;
    }
    if (game->speech == SPEAKS_BY_NAME) {
        put_name_that_says(name, game, to->texture, how);
        set_flags(to, game, how.brush & MEANS_DETAIL);
    } else {
        say_by_mode(to, name, how.brush & MEANS_INVISIBLE || how.unseen ? 0 : how.face);
    }
    to->texture = output_text(name);
}

static const mapconv_surface *translate_afresh(mapconv_map *map, const mapconv_surface *from,
                                               surface_request how)
{
    const game_rules *game = rules_of(how.game);
    mapconv_surface to = {.game = how.game};
    output name = {0};
    bool same_flags = from->game == how.game || (game->speech == SPEAKS_BY_FLAGS &&
                                                 rules_of(from->game)->flags == game->flags);
    if (same_flags && !(how.gains && from->number_count < USUAL_NUMBERS)) {
        to = *from;
        to.game = how.game;
        if (how.gains)
            set_flags(&to, game, how.brush & (MEANS_DETAIL | MEANS_PASSABLE));
        if (how.most_numbers == 1 && to.number_count != 1)
            to = (mapconv_surface){from->texture, how.game, 1}; /* Hexen II needs it */
    } else {
        say_in_other_game(&to, &name, from, how);
    }
    to.number_count = to.number_count < how.most_numbers ? to.number_count : how.most_numbers;
    const mapconv_surface *result = map_surface(map, &to);
    return output_close(&name) ? result : NULL;
}

const mapconv_surface *translate_surface(mapconv_map *map, const mapconv_surface *from,
                                         surface_request how)
{
    known_surface *memory = known(from);
    uint64_t request = (uint64_t)how.face << 48 | (uint64_t)how.brush << 32 |
                       how.most_numbers << 16 | (uint64_t)how.game << 8 | (uint64_t)how.rules << 2 |
                       (uint64_t)how.gains << 1 | how.unseen;
    if (!memory->translation.result || memory->translation.request != request) {
        memory->translation.result = translate_afresh(map, from, how);
        memory->translation.request = request;
    }
    return memory->translation.result;
}
