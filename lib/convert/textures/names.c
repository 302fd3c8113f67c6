#include "convert/textures/names.h"

#include "games/meaning.h"
#include "games/names.h"
#include "textures/folders.h"

enum {
    NAME_SIZE = 64,       /* more than any game's longest */
    ALPHA_TEST = 1 << 25, /* the surface flag for holes, in Quake II's newer engines */
};

/* In `taken`. Any other value is 1 + the number of the source that the name is reserved for. */
#define IN_USE SIZE_MAX

typedef struct name {
    char bytes[NAME_SIZE];
    size_t length;
} name;

static slice text_of_name(const name *n)
{
    return (slice){n->bytes, n->length};
}

static void insert(name *n, size_t at, slice text)
{
    name was = *n;
    n->length = at;
    for (size_t i = 0; i < text.length + was.length - at && n->length < NAME_SIZE; i++)
        n->bytes[n->length++] =
            *(i < text.length ? &text.bytes[i] : &was.bytes[at + i - text.length]);
}

static bool has_files(const game_rules *game)
{
    return game->textures.container == CONTAINER_WAL ||
           game->textures.container == CONTAINER_IMAGES;
}

/* Cut-outs and frames are known by a mark before the name. */
static bool has_marks(const game_rules *game)
{
    return game->textures.container == CONTAINER_WAD2 || game->textures.container == CONTAINER_WAD3;
}

static bool is_frame_name(slice text)
{
    return text_starts(text, "+") && text.length > 2 &&
           (is_digit(text.bytes[1]) ||
            (lower_case(text.bytes[1]) >= 'a' && lower_case(text.bytes[1]) <= 'j'));
}

/* In a file's name on any system and in a shader; or else as one word of a map. */
static bool is_safe(const game_rules *game, slice part, size_t at)
{
    char c = part.bytes[at];
    if (is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'z'))
        return true;
    if (c == '.')
        return at && at + 1 < part.length && part.bytes[at - 1] != '.';
    return c && strchr(has_files(game) ? "_-+~=@!" : "_-+~=@!*{}$%&'()^,[]", c);
}

static bool is_device(slice part)
{
    const char *dot = memchr(part.bytes, '.', part.length);
    part = dot ? text_between(part.bytes, dot) : part;
    bool is_numbered = part.length == 4 && is_digit(part.bytes[3]);
    return text_is_among(text_head(part, part.length - is_numbered),
                         is_numbered ? "com lpt" : "con prn aux nul");
}

static void add_part(name *n, const game_rules *game, slice part)
{
    insert(n, n->length, text_of(n->length ? "/" : ""));
    insert(n, n->length, text_of(has_files(game) && is_device(part) ? "_" : ""));
    for (size_t i = 0; i < part.length && n->length < NAME_SIZE; i++)
        n->bytes[n->length++] = (char)(is_safe(game, part, i) ? part.bytes[i] : '_');
}

/* Without the marks that the target has no use for, or is given afresh. */
static name cleaned(const game_rules *game, slice text)
{
    name n = {0};
    text = without_image_ending(text);
    slice last = text_last_part(text);
    bool keeps_folders = has_files(game) && (text.length <= game->textures.longest_name ||
                                             game->contents_source == CONTENTS_FROM_NAME);
    for (slice rest = text_head(text, keeps_folders ? text.length - last.length : 0);
         rest.length;) {
        slice part = path_take_part(&rest);
        if (part.length)
            add_part(&n, game, part);
    }
    if (text_starts(last, "{") || (!has_marks(game) && text_has_any(text_head(last, 1), "*!")))
        last = text_after(last, 1);
    else if (has_marks(game) && is_frame_name(last))
        last = text_after(last, 2);
    add_part(&n, game, last.length ? last : text_of("_"));
    return n;
}

static void cut_to(name *n, size_t most)
{
    n->length = n->length < most ? n->length : most;
    if (text_has_any((slice){&n->bytes[n->length - 1], 1}, "./"))
        n->bytes[n->length - 1] = '_';
}

/* Maps share a folder of textures, so there a name must not depend on which others a map has. One
 * that has lost its mark gets a word for that, and one that has lost anything else gets a hash of
 * what it was. */
static void make_unmistakable(name *n, const ported_name *ported, size_t longest)
{
    slice was = without_image_ending(ported->shown);
    bool is_unmarked =
        text_has_any(text_head(was, 1), "*!{") && text_like(text_after(was, 1), text_of_name(n));
    insert(n, n->length, text_of(!is_unmarked ? "" : *was.bytes == '{' ? "_fence" : "_liquid"));
    bool is_whole = is_unmarked || text_like(was, text_of_name(n));
    if (!is_whole || n->length > longest ||
        (text_has_any(ported->home, "/\\") && !text_like(ported->home, ported->shown))) {
        uint64_t hash = 0;
        for (size_t i = 0; i < ported->home.length; i++)
            hash = hash_word(hash, (unsigned char)lower_case(ported->home.bytes[i]));
        char suffix[8];
        snprintf(suffix, sizeof suffix, "_%04x", (unsigned)(hash & 0xffff));
        cut_to(n, longest - strlen(suffix));
        insert(n, n->length, text_of(suffix));
    }
    for (size_t i = 0; i < n->length; i++)
        n->bytes[i] = lower_case(n->bytes[i]);
}

static void defuse(name *n, const game_rules *game)
{
    slice text = text_of_name(n);
    if ((game->contents_source == CONTENTS_FROM_NAME && name_meaning(game, text, ALL_RULES)) ||
        text_starts_among(text, game->textures.reserved))
        insert(n, 0, text_of("_"));
}

static table_entry *entry_for(texture_plan *p, table *t, slice text)
{
    p->key.length = 0;
    put_lower_case(&p->key, text);
    return p->key.failed ? NULL : table_add(t, output_text(&p->key));
}

/* Numbers it until it is free, or is reserved for `owner`. */
static bool claim(texture_plan *p, name *n, size_t longest, size_t owner)
{
    cut_to(n, longest);
    const name wanted = *n;
    for (;;) {
        table_entry *entry = entry_for(p, &p->taken, text_of_name(n));
        if (!entry)
            return false;
        if (!entry->value || (entry->value == owner && n->length == wanted.length)) {
            entry->value = IN_USE;
            return true;
        }
        table_entry *uses =
            entry_for(p, &p->suffixes, text_head(text_of_name(&wanted), longest - 2));
        if (!uses)
            return false;
        char suffix[32];
        snprintf(suffix, sizeof suffix, "_%zu", ++uses->value + 1);
        *n = wanted;
        cut_to(n, longest - strlen(suffix));
        insert(n, n->length, text_of(suffix));
    }
}

bool reserve_plain_names(const conversion *c)
{
    texture_plan *p = c->textures;
    for (size_t i = 0; i < p->sources.list.count; i++) {
        slice own = p->sources.list.items[i].name;
        if (is_frame_name(own) && has_marks(rules_of(c->target->game)))
            continue;
        table_entry *entry = entry_for(p, &p->taken, own);
        if (!entry)
            return false;
        entry->value = i + 1;
    }
    return true;
}

/* All the frames share the rest of the name, which is claimed under the first frame's mark. */
static bool name_frame(texture_plan *p, name *n, const texture *source, size_t longest)
{
    const animation *a = &source->pictures;
    table_entry *family = is_frame_name(source->key)
                              ? table_add(&p->families, text_after(source->key, 2))
                              : &(table_entry){0};
    if (!family)
        return false;
    if (family->value) {
        n->length = 0;
        insert(n, 0, p->names.items[family->value - 1].shown);
    } else {
        family->value = p->names.count;
        insert(n, 0, text_of("+0"));
        if (!claim(p, n, longest, 0))
            return false;
    }
    n->bytes[1] = (char)(a->own < a->count ? '0' + a->own : 'a' + a->own - a->count);
    return true;
}

static bool choose_name(const conversion *c, ported_name *ported, const texture *source,
                        const texture_outcome *outcome)
{
    texture_plan *p = c->textures;
    const game_rules *game = rules_of(c->target->game);
    size_t longest = game->textures.longest_name;
    size_t owner = (size_t)(source - p->sources.list.items) + 1;
    name n = cleaned(game, ported->shown);
    bool is_wall = !(ported->meaning & (MEANS_LIQUID | MEANS_SKY)) && !ported->is_tool;
    bool has_frames = source->pictures.count + source->pictures.switched_count > 1 ||
                      (is_frame_name(source->key) && lower_case(source->key.bytes[1]) == '0');
    ported->is_cutout =
        outcome->is_cutout && (is_wall || game->contents_source != CONTENTS_FROM_NAME);
    ported->is_animated =
        has_frames && is_wall && source->pictures.frames && !(has_marks(game) && ported->is_cutout);
    bool is_marked = has_marks(game) && (ported->is_cutout || ported->is_animated);
    if (has_files(game) && !ported->is_tool)
        make_unmistakable(&n, ported, longest);
    if (is_wall && !is_marked)
        defuse(&n, game);
    if (game->textures.layers_its_sky && ported->meaning & MEANS_SKY)
        memcpy(n.bytes, "sky", strlen("sky")); /* the engine knows it only in lower case */
    insert(&n, 0, text_of(is_marked && ported->is_cutout ? "{" : ""));
    if (ported->is_tool)
        cut_to(&n, longest);
    else if (is_marked && ported->is_animated ? !name_frame(p, &n, source, longest)
                                              : !claim(p, &n, longest, owner))
        return false;
    ported->shown = arena_text(map_arena(c->map), text_of_name(&n));
    return ported->shown.bytes != NULL;
}

/* A trigger's own texture is a tool, though no compiler goes by its name. */
static bool begin_name(const conversion *c, ported_name *ported, const mapconv_surface *to,
                       bool is_trigger)
{
    const game_rules *game = rules_of(c->target->game);
    const texture_outcome *outcome;
    const texture *source = source_named(c->textures, ported->home, &outcome);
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
    return !source || text_is(to->texture, game->no_texture) ||
           choose_name(c, ported, source, outcome);
}

static void share_flags(ported_name *ported, const mapconv_surface *to)
{
    mapconv_surface flags = *to;
    remove_flags(&flags, rules_of(to->game), MEANS_DETAIL); /* which is a brush's own */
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
        share_flags(ported, to);
    /* Only files care for letter case. */
    if (!ported->shown.bytes ||
        (has_files(rules_of(to->game)) ? text_equal : text_like)(ported->shown, to->texture))
        return to;
    return surface_named(c->map, to, ported->shown);
}

slice name_for_frame(const conversion *c, slice first, size_t number)
{
    name n = {0};
    char suffix[32];
    size_t longest = rules_of(c->target->game)->textures.longest_name;
    snprintf(suffix, sizeof suffix, "_f%zu", number);
    if (first.length + strlen(suffix) > longest)
        snprintf(suffix, sizeof suffix, "_%04x_f%zu", (unsigned)(hash_text(0, first) & 0xffff),
                 number);
    insert(&n, 0, text_head(first, longest - strlen(suffix)));
    insert(&n, n.length, text_of(suffix));
    return claim(c->textures, &n, longest, 0) ? arena_text(map_arena(c->map), text_of_name(&n))
                                              : (slice){0};
}
