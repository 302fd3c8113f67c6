/* Reads and writes the key's value, whose words doc/notes.md gives. Users have stored such keys, so
 * a word may be added, but none may change. */
#include "model/original.h"

#include "base/system.h"
#include "model/trivia.h"

static bool take_check(slice *text, uint32_t *check)
{
    slice word = text_take_word(text);
    for (size_t i = 0; i < word.length; i++) {
        if (hex_value(word.bytes[i]) < 0)
            return false;
        *check = *check << 4 | (uint32_t)hex_value(word.bytes[i]);
    }
    return word.length == 8;
}

static void take_size(slice *text, unsigned size[2])
{
    double numbers[2];
    if (numbers_parse(*text, numbers, 2) < 2)
        return;
    for (int i = 0; i < 2; i++) {
        size[i] = numbers[i] >= 1 && numbers[i] <= UINT16_MAX + 1 ? (unsigned)numbers[i] : 0;
        text_take_word(text);
    }
}

static bool accept(slice *text, const char *word)
{
    slice rest = *text;
    if (!text_is(text_take_word(&rest), word))
        return false;
    *text = rest;
    return true;
}

/* The revision stands where 0.2.0 expects the check, so that release takes a later key for none,
 * and does not replay it by the wrong rules. */
static bool take_revision(slice *text, unsigned *revision)
{
    double number = FIRST_REVISION;
    if (accept(text, "revision") && (!number_parse(text_take_word(text), &number) ||
                                     !number_is_whole(number) || number < FIRST_REVISION))
        return false;
    *revision = (unsigned)lesser(number, UINT16_MAX);
    return true;
}

/* The lowest bit of the check after "with" says whether the textures travelled. */
static bool take_recipe(slice *text, recipe *r)
{
    uint32_t textures = 0;
    take_size(text, r->texture_size);
    bool ok = !accept(text, "with") || take_check(text, &textures);
    r->texture_check = textures & ~1U;
    r->takes_textures = textures & 1;
    r->reads_meanings = textures != 0;
    r->translates_entities = accept(text, "recast");
    r->has_slabs = accept(text, "slabs");
    r->has_whole_numbers = accept(text, "whole");
    return ok && (!accept(text, "by") || take_check(text, &r->rules_check)) &&
           (!accept(text, "times") ||
            (number_parse(text_take_word(text), &r->resize) && r->resize > 0));
}

original_key original_key_of(const mapconv_map *map)
{
    slice text = mapconv_value(map_world(map), KEY_ORIGINAL);
    original_key key = {0};
    if (!text.length)
        return key;
    key.format = text_take_word(&text);
    bool ok = accept(&text, "from");
    key.home = text_take_word(&text);
    ok = ok && take_revision(&text, &key.recipe.revision);
    if (ok && key.recipe.revision > CURRENT_REVISION)
        return key; /* its other words are unknown */
    ok = ok && take_check(&text, &key.check) && take_recipe(&text, &key.recipe);
    if (accept(&text, "of"))
        key.name = text_take_word(&text);
    return ok ? key : (original_key){0};
}

bool has_lost_notes(const mapconv_map *map)
{
    slice home = original_key_of(map).home;
    return home.length && !text_equal(home, note_header_of(map).home);
}

/* Each of these bytes is unescaped, taken as an end, or recoded by some compiler or editor. */
static bool is_unsafe(char c)
{
    return (unsigned char)c <= ' ' || (unsigned char)c > '~' || strchr("\"\\;{}", c);
}

bool name_as_original(mapconv_map *keeper, const mapconv_map *map, original_key *key)
{
    output name = {0};
    put_escaped(&name, system_file_name(text_of(map->store->path ? map->store->path : "")),
                is_unsafe);
    key->name = arena_text(map_arena(keeper), output_text(&name));
    key->check = check_of_original(map);
    return output_close(&name) && key->name.bytes;
}

static void put_check(output *text, const char *word, uint32_t check)
{
    if (!check)
        return;
    put(text, word);
    put_hex(text, check, 8);
}

static void put_recipe(output *text, const recipe *r)
{
    for (int i = 0; i < 2 && r->texture_size[0] && r->texture_size[1]; i++) {
        put_char(text, ' ');
        put_count(text, r->texture_size[i]);
    }
    put_check(text, " with ", r->texture_check | r->takes_textures);
    put(text, r->translates_entities ? " recast" : "");
    put(text, r->has_slabs ? " slabs" : "");
    put(text, r->has_whole_numbers ? " whole" : "");
    put_check(text, " by ", r->rules_check);
    if (r->resize != 0 && r->resize != 1) {
        put(text, " times ");
        put_number(text, r->resize);
    }
}

bool set_original_key(mapconv_map *map, const original_key *key)
{
    mapconv_entity *world = map_world(map);
    output text = {0};
    put_text(&text, key->format);
    put(&text, " from ");
    put_text(&text, key->home);
    if (key->recipe.revision > FIRST_REVISION) {
        put(&text, " revision ");
        put_count(&text, key->recipe.revision);
    }
    put_char(&text, ' ');
    put_hex(&text, key->check, 8);
    put_recipe(&text, &key->recipe);
    put(&text, key->name.length ? " of " : "");
    put_text(&text, key->name);
    bool ok = !world || entity_set(map, world, KEY_ORIGINAL, output_text(&text));
    return output_close(&text) && ok;
}

bool remove_original_key(mapconv_map *map)
{
    return !original_key_of(map).home.length || entity_remove(map, map_world(map), KEY_ORIGINAL);
}
