/* Today's rules for surfaces. A game says what a face means by its texture's name, by flags, or by
 * a block's mode, and each way has a say_by_ function. These rules run forwards only: a face gets a
 * note wherever the base rules would not give it back. */
#include "convert/translate/surface.h"

#include "convert/back/base_surface.h"
#include "games/gamestudio.h"
#include "games/names.h"
#include "games/surface_meaning.h"

/* The name row that says as much of the request as the game can; NULL for a plain face. */
static const name_rule *row_for(const game_rules *game, surface_request how)
{
    unsigned face = how.face == MEANS_WARP ? 0 : how.face;
    unsigned brush = how.brush & (MEANS_TRIGGER | MEANS_HINT);
    /* In such a game one passable side makes the brush passable, whatever the others show. */
    if (face == MEANS_NODRAW && brush & MEANS_PASSABLE && game->quirks.brushes.any_side_fills &&
        !game->quirks.brushes.any_side_is_solid)
        brush |= MEANS_TRIGGER;
    /* Where there is no lava, slime is nearer to it than a floor would be. */
    const unsigned tries[] = {face | brush, face, face & ~(unsigned)MEANS_CURRENT,
                              face & MEANS_LIQUID, face & MEANS_LAVA ? MEANS_SLIME : face};
    const name_rule *rule = how.brush & MEANS_MONSTER_CLIP
                                ? row_with_meaning(game, MEANS_MONSTER_CLIP, ALL_RULES)
                                : NULL;
    for (size_t i = 0; face && !rule && i < COUNT_OF(tries); i++)
        rule = row_with_meaning(game, tries[i], ALL_RULES);
    return rule;
}

/* Quake's compilers disagree on a tool's name in a folder. */
static bool name_says(const game_rules *game, slice name, const name_rule *rule)
{
    unsigned said = name_meaning(game, name, ALL_RULES) & ~(unsigned)MEANS_MORE;
    if (!rule || text_like(name, text_of(rule->text)))
        return rule || !said;
    return said == rule->meaning &&
           !(game->quirks.names.ignore_folders && text_has_any(name, "/\\"));
}

/* Keeps as much of the old name as it can: *lava1 before *lavalava1, and that before *lava. */
static void put_prefixed(output *out, const game_rules *game, const name_rule *rule, slice name)
{
    slice mark = text_of(rule->text);
    while (mark.length && mark.bytes[mark.length - 1] >= 'a')
        mark.length--;
    name = text_last_part(name);
    name = text_after(name, text_starts(name, "*") || text_starts(name, "!"));
    const slice tries[][2] = {
        {mark, name}, {text_of(rule->text), name}, {text_of(rule->text), {0}}};
    for (size_t i = 0; i < COUNT_OF(tries) && (!i || !name_says(game, output_text(out), rule));
         i++) {
        out->length = 0;
        put_text(out, tries[i][0]);
        put_text(out, tries[i][1]);
    }
}

/* An underscore keeps a plain wall, whose name is special in the target, from turning into sky or
 * water. */
static void put_plain_name(output *out, const game_rules *game, slice name)
{
    slice read = game->quirks.names.ignore_folders ? text_last_part(name) : name;
    put_text(out, text_head(name, name.length - read.length));
    put_char(out, '_');
    put_text(out, read);
}

static void say_by_name(mapconv_surface *to, output *name, const game_rules *game,
                        const game_rules *source, surface_request how)
{
    const name_rule *rule = row_for(game, how);
    add_flags(to, game, how.brush & MEANS_DETAIL, ALL_RULES);
    /* The source's tool may be named like one of the target's, which has no such material. */
    bool is_replaced = source->quirks.names.have_own_tools && rule && rule->match == MATCH_WHOLE;
    if (!is_replaced && name_says(game, to->texture, rule))
        return;
    if (!rule)
        put_plain_name(name, game, to->texture);
    else if (rule->match == MATCH_WHOLE)
        put(name, rule->text);
    else
        put_prefixed(name, game, rule, to->texture);
    to->texture = output_text(name);
}

/* Games with one set of flags may each have bits of their own among them. */
static void copy_shared_flags(mapconv_surface *to, const game_rules *game,
                              const mapconv_surface *from)
{
    const game_rules *source = rules_for(from);
    to->number_count = from->number_count;
    memcpy(to->numbers, from->numbers, sizeof to->numbers);
    for (size_t i = 0; i < COUNT_OF(game->own_bits); i++) {
        uint32_t bits = surface_bits(from, i);
        uint32_t shared = bits & ~(game->own_bits[i] | source->own_bits[i]);
        to->numbers[i] = shared == bits ? from->numbers[i] : (int32_t)shared;
    }
}

/* A face with no flags has those of its texture's file, which another game's texture lacks. So only
 * a plain face goes without, and only if its name does not suggest that its file has any. */
static void say_by_flags(mapconv_surface *to, const game_rules *game, surface_request how)
{
    unsigned brush = how.brush & (how.brush & MEANS_MONSTER_CLIP ? MEANS_MONSTER_CLIP | MEANS_DETAIL
                                                                 : MEANS_PASSABLE | MEANS_DETAIL);
    unsigned missing = (how.face | brush) & ~flag_meaning(game, to, ALL_RULES);
    if (!missing && (to->number_count || !name_meaning(game, to->texture, ALL_RULES)))
        return;
    missing |=
        (missing & MEANS_LIQUID ? MEANS_WARP : 0) | (missing & MEANS_CLIP ? MEANS_NODRAW : 0);
    to->number_count = to->number_count ? to->number_count : USUAL_NUMBERS;
    add_flags(to, game, missing, ALL_RULES);
}

/* A trigger's faces are never seen, and some names would stop a compiler there, or the trigger. */
static void name_trigger(mapconv_surface *to, const game_rules *game, const game_rules *source)
{
    const name_rule *unseen = row_with_meaning(game, MEANS_NODRAW, ALL_RULES);
    unsigned meant =
        source->quirks.names.mark_triggers ? name_meaning(source, to->texture, ALL_RULES) : 0;
    if (meant == MEANS_NODRAW && unseen && game->contents_source == CONTENTS_FROM_NAME)
        to->texture = text_of(unseen->text);
    else if (meant || game->quirks.names.mark_triggers ||
             name_meaning(game, to->texture, ALL_RULES))
        to->texture = text_of(game->trigger_texture);
}

static void make_path(mapconv_surface *to, output *path, const game_rules *game)
{
    slice name = text_head(to->texture, game->name_length);
    for (size_t i = 0; i < name.length; i++) {
        char c = name.bytes[i];
        put_char(path, (char)(c == '\\' ? '/' : c == '"' || (unsigned char)c < ' ' ? '_' : c));
    }
    to->texture = output_text(path);
}

/* A face that is on its way home has whatever name it was given while it was away. */
static const mapconv_surface *with_one_word(mapconv_map *map, const mapconv_surface *surface)
{
    if (!surface || is_one_word(surface->texture))
        return surface;
    output word = {0};
    put_as_word(&word, surface->texture);
    surface = surface_named(map, surface, output_text(&word));
    return output_close(&word) ? surface : NULL;
}

static const mapconv_surface *translate_by_all_rules(mapconv_map *map, const mapconv_surface *from,
                                                     surface_request how)
{
    const game_rules *source = rules_for(from);
    const game_rules *game = rules_in(map, how.game);
    bool gains_flags = how.gains && game->contents_source == CONTENTS_FROM_FLAGS;
    if (game->contents_source == CONTENTS_FROM_BLOCK)
        return with_one_word(map, base_surface(map, from, how));
    if (from->game == how.game && !gains_flags)
        return base_surface(map, from, how);
    bool bare = !from->texture.length || text_is(from->texture, source->no_texture);
    mapconv_surface to = {bare ? text_of(game->no_texture) : from->texture, how.game,
                          game->least_numbers};
    output name = {0};
    if (game->contents_source == CONTENTS_FROM_FLAGS && source->flags == game->flags &&
        from->number_count >= USUAL_NUMBERS)
        copy_shared_flags(&to, game, from);
    bool alike = are_alike(source, game);
    if ((how.unseen || (game->quirks.names.mark_triggers && is_trigger_name(to.texture))) && !alike)
        name_trigger(&to, game, source);
    else if (!how.unseen && game->contents_source == CONTENTS_FROM_FLAGS)
        say_by_flags(&to, game, how);
    else if (!alike)
        say_by_name(&to, &name, game, source, how);
    output path = {0};
    if (game->quirks.names.are_paths)
        make_path(&to, &path, game);
    to.number_count = to.number_count < how.most_numbers ? to.number_count : how.most_numbers;
    const mapconv_surface *result = map_surface(map, &to);
    bool ok = output_close(&path);
    return output_close(&name) && ok ? result : NULL;
}

const mapconv_surface *translate_for(mapconv_map *map, const mapconv_surface *from,
                                     surface_request how, const mapconv_format *format)
{
    return translate_once(translate_by_all_rules, ALL_RULES, map, from, request_in(format, how));
}
