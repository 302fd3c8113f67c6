/* A texture's name is chosen when the first face with that texture is translated. The container
 * makes the name fit, the name gets the prefixes that it needs, and it is then made unique. */
#include "convert/textures/names.h"

#include "games/meaning.h"
#include "games/names.h"

enum {
    ALPHA_TEST = 1 << 25, /* the surface flag for holes, in Quake II's newer engines */
};

/* A frame's name is left out where frames are named by a prefix, since name_animation names all the
 * frames together. */
bool reserve_home_names(const conversion *c)
{
    texture_plan *p = c->textures;
    bool ok = true;
    for (size_t i = 0; ok && i < p->sources.list.count; i++) {
        slice own = p->sources.list.items[i].name;
        ok = (is_frame_name(own) && p->target_container->first_frame_prefix) ||
             name_set_reserve(&p->used_names, own, i + 1);
    }
    return ok;
}

/* A wall's name gets a leading '_' if the game would take it for a special texture. */
static void avoid_special_meaning(texture_name *n, const game_rules *game)
{
    slice text = name_text(n);
    if ((game->contents_source == CONTENTS_FROM_NAME && name_meaning(game, text, ALL_RULES)) ||
        text_starts_among(text, game->textures.reserved))
        name_insert(n, 0, text_of("_"));
}

/* All the frames of an animation share the rest of the name, which is made unique under the first
 * frame's prefix. The name that is being chosen is the plan's latest. */
static bool name_animation(texture_plan *p, texture_name *n, const texture *home, size_t longest)
{
    table_entry *earlier = is_frame_name(home->key)
                               ? table_add(&p->animations, text_after(home->key, 2))
                               : &(table_entry){0};
    if (!earlier)
        return false;
    if (earlier->value) {
        n->length = 0;
        name_insert(n, 0, p->names.items[earlier->value - 1].shown);
    } else {
        earlier->value = p->names.count;
        name_insert(n, 0, text_of(p->target_container->first_frame_prefix));
        if (!name_set_add_unique(&p->used_names, n, longest, 0))
            return false;
    }
    n->bytes[1] = frame_character(&home->pictures, home->pictures.own);
    return true;
}

static bool has_frames(const texture *t)
{
    return t->pictures.frames && (t->pictures.count + t->pictures.alternate_count > 1 ||
                                  (is_frame_name(t->key) && t->key.bytes[1] == '0'));
}

/* A name has room for only one prefix, and holes matter more than frames. */
static bool choose_name(const conversion *c, ported_name *ported, const texture *home,
                        const texture_outcome *outcome)
{
    texture_plan *p = c->textures;
    const texture_container *container = p->target_container;
    const game_rules *game = rules_of(c->target->game);
    size_t longest = game->textures.longest_name;
    size_t owner = (size_t)(home - p->sources.list.items) + 1;
    bool is_wall = !(ported->meaning & (MEANS_LIQUID | MEANS_SKY)) && !ported->is_tool;
    ported->is_cutout =
        outcome->is_cutout && (is_wall || game->contents_source != CONTENTS_FROM_NAME);
    bool has_cutout_prefix = ported->is_cutout && container->cutout_prefix;
    ported->is_animated = is_wall && has_frames(home) && !has_cutout_prefix;
    bool has_frame_prefix = ported->is_animated && container->first_frame_prefix;

    texture_name n =
        container->fit_name(&(name_request){game, ported->home, ported->shown, ported->is_tool});
    if (is_wall && !has_cutout_prefix && !has_frame_prefix)
        avoid_special_meaning(&n, game);
    if (game->textures.layers_its_sky && ported->meaning & MEANS_SKY)
        memcpy(n.bytes, "sky", strlen("sky")); /* the engine knows a sky only in lower case */
    if (has_cutout_prefix)
        name_insert(&n, 0, text_of(container->cutout_prefix));
    if (ported->is_tool)
        name_cut(&n, longest);
    else if (has_frame_prefix ? !name_animation(p, &n, home, longest)
                              : !name_set_add_unique(&p->used_names, &n, longest, owner))
        return false;
    ported->shown = arena_text(map_arena(c->map), name_text(&n));
    return ported->shown.bytes != NULL;
}

/* Fills in a new entry of the plan. A trigger's own texture is a tool, though no compiler goes by
 * its name. */
static bool begin_name(const conversion *c, ported_name *ported, const mapconv_surface *to,
                       bool is_trigger)
{
    const game_rules *game = rules_of(c->target->game);
    const texture_outcome *outcome;
    const texture *home = source_named(c->textures, ported->home, &outcome);
    bool by_name = game->contents_source == CONTENTS_FROM_NAME;
    is_trigger = is_trigger && (text_is_among(text_last_part(ported->home), "trigger aaatrigger") ||
                                (by_name && text_is(to->texture, game->trigger_texture)));
    ported->shown = is_trigger && by_name ? text_of(game->trigger_texture) : to->texture;
    ported->meaning = is_trigger ? MEANS_NODRAW
                      : by_name  ? name_meaning(game, to->texture, ALL_RULES)
                                 : surface_meaning(to);
    ported->is_tool =
        (by_name && !meaning_is_drawn(ported->meaning)) || text_is(to->texture, game->no_texture);
    ported->flags[NUMBER_CONTENTS] = ported->flags[NUMBER_SURFACE] = UINT32_MAX;
    return !home || text_is(to->texture, game->no_texture) || choose_name(c, ported, home, outcome);
}

/* Leaves the name only the flags that this face has too. Detail belongs to a brush, and never to a
 * texture. */
static void keep_common_flags(ported_name *ported, const mapconv_surface *to)
{
    mapconv_surface flags = *to;
    remove_flags(&flags, rules_of(to->game), MEANS_DETAIL);
    if (!to->number_count && ported->meaning == MEANS_NODRAW)
        add_flags(&flags, rules_of(to->game), MEANS_NODRAW, ALL_RULES);
    ported->flags[NUMBER_CONTENTS] &= surface_bits(&flags, NUMBER_CONTENTS);
    ported->flags[NUMBER_SURFACE] &=
        surface_bits(&flags, NUMBER_SURFACE) | (ported->is_cutout ? ALPHA_TEST : 0);
}

const mapconv_surface *with_ported_name(const conversion *c, const mapconv_surface *from,
                                        const mapconv_surface *to, bool is_trigger)
{
    texture_plan *p = c->textures;
    if (!to || p->mode == TEXTURES_STAY || from->game != c->home->game)
        return to;
    ported_name *ported = ported_name_of(p, from->texture, to->texture);
    if (!ported || (!ported->shown.bytes && p->mode == TEXTURES_TRAVEL &&
                    !begin_name(c, ported, to, is_trigger)))
        return NULL;
    if (rules_of(to->game)->contents_source == CONTENTS_FROM_FLAGS)
        keep_common_flags(ported, to);
    if (!ported->shown.bytes || p->target_container->is_same_name(ported->shown, to->texture))
        return to;
    return surface_named(c->map, to, ported->shown);
}
