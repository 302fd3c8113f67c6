/* The base rules for surfaces, which never change. convert/translate/surface.c has today's rules,
 * which began as these and differ in many cases. */
#include "convert/back/base_surface.h"

#include "games/blocks.h"
#include "games/names.h"
#include "games/surface_meaning.h"

static bool name_says(const game_rules *game, slice name, unsigned face)
{
    unsigned said = name_meaning(game, name, BASE_RULES) & ~(unsigned)MEANS_MORE;
    if (face & MEANS_LIQUID)
        return (said & MEANS_LIQUID) == (face & MEANS_LIQUID);
    return said == face || (face == MEANS_NODRAW && said == (MEANS_NODRAW | MEANS_TRIGGER));
}

/* Keeps as much of the old name as it can: *lava1 before *lavalava1. */
static void put_prefixed(output *out, const game_rules *game, const name_rule *rule, slice name)
{
    slice mark = text_of(rule->text);
    while (mark.length && mark.bytes[mark.length - 1] >= 'a')
        mark.length--;
    name = text_last_part(name);
    name = text_after(name, text_starts(name, "*") || text_starts(name, "!"));
    put_text(out, mark);
    put_text(out, name);
    if (!name_says(game, output_text(out), rule->meaning)) {
        out->length = 0;
        put(out, rule->text);
        put_text(out, name);
    }
}

static void put_name_that_says(output *out, const game_rules *game, slice name, surface_request how)
{
    unsigned face = how.face == MEANS_WARP ? 0 : how.face;
    const name_rule *rule =
        row_with_meaning(game, face | (how.brush & (MEANS_TRIGGER | MEANS_HINT)), BASE_RULES);
    rule = rule ? rule : row_with_meaning(game, face, BASE_RULES);
    rule = rule ? rule : row_with_meaning(game, face & MEANS_LIQUID, BASE_RULES);
    if (how.unseen || name_says(game, name, face) ||
        (rule && rule->match == MATCH_WHOLE && text_like(name, text_of(rule->text)))) {
        put_text(out, name);
    } else if (!rule) {
        put_char(out, '_'); /* the mark keeps a plain wall from turning into sky or water */
        put_text(out, name);
    } else if (rule->match == MATCH_WHOLE) {
        put(out, rule->text);
    } else {
        put_prefixed(out, game, rule, name);
    }
}

/* A face with no flags has its texture's, so flags go only where those would be wrong. Only a name
 * in a folder is one of the game's own, whose file can be trusted to have them. */
static void say_by_flags(mapconv_surface *to, const game_rules *game, surface_request how)
{
    unsigned whole_brush = how.brush & (MEANS_DETAIL | MEANS_PASSABLE);
    bool is_said =
        name_says(game, to->texture, how.face) && (!how.face || text_has_any(to->texture, "/"));
    if (how.unseen || (is_said && !whole_brush))
        return;
    unsigned implied = how.face & MEANS_LIQUID ? MEANS_WARP : 0;
    implied |= how.face & MEANS_CLIP ? MEANS_NODRAW : 0;
    to->number_count = USUAL_NUMBERS;
    add_flags(to, game, how.face | whole_brush | implied, BASE_RULES);
}

static void say_in_other_game(mapconv_surface *to, output *name, const mapconv_surface *from,
                              surface_request how)
{
    const game_rules *game = rules_of(how.game);
    bool bare = !from->texture.length || text_is(from->texture, rules_of(from->game)->no_texture);
    to->texture = bare ? text_of(game->no_texture) : from->texture;
    to->number_count = game->least_numbers;
    if (game->contents_source == CONTENTS_FROM_FLAGS) {
        say_by_flags(to, game, how);
        return;
    }
    if (game->contents_source == CONTENTS_FROM_NAME) {
        put_name_that_says(name, game, to->texture, how);
        add_flags(to, game, how.brush & MEANS_DETAIL, BASE_RULES);
    } else {
        say_by_mode(to, name, how.brush & MEANS_INVISIBLE || how.unseen ? 0 : how.face);
    }
    to->texture = output_text(name);
}

static const mapconv_surface *translate(mapconv_map *map, const mapconv_surface *from,
                                        surface_request how)
{
    const game_rules *game = rules_of(how.game);
    mapconv_surface to = {.game = how.game};
    output name = {0};
    bool same_flags = from->game == how.game || (game->contents_source == CONTENTS_FROM_FLAGS &&
                                                 rules_of(from->game)->flags == game->flags);
    if (same_flags && !(how.gains && from->number_count < USUAL_NUMBERS)) {
        to = *from;
        to.game = how.game;
        if (how.gains)
            add_flags(&to, game, how.brush & (MEANS_DETAIL | MEANS_PASSABLE), BASE_RULES);
        if (how.most_numbers == 1 && to.number_count != 1)
            to = (mapconv_surface){from->texture, how.game, 1}; /* Hexen II needs one number */
    } else {
        say_in_other_game(&to, &name, from, how);
    }
    to.number_count = to.number_count < how.most_numbers ? to.number_count : how.most_numbers;
    const mapconv_surface *result = map_surface(map, &to);
    return output_close(&name) ? result : NULL;
}

const mapconv_surface *base_surface(mapconv_map *map, const mapconv_surface *from,
                                    surface_request how)
{
    return translate_once(translate, BASE_RULES, map, from, how);
}
