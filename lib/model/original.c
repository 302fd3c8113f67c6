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

original_key original_key_of(const mapconv_map *map)
{
    slice text = mapconv_value(map_world(map), KEY_ORIGINAL);
    original_key key = {0};
    if (!text.length)
        return key;
    key.format = text_take_word(&text);
    bool ok = text_is(text_take_word(&text), "from");
    key.home = text_take_word(&text);
    ok = ok && take_check(&text, &key.check);
    take_size(&text, key.texture_size);
    slice word = text_take_word(&text);
    if (text_is(word, "with")) {
        ok = ok && take_check(&text, &key.texture_check);
        word = text_take_word(&text);
    }
    key.translates_entities = text_is(word, "recast");
    word = key.translates_entities ? text_take_word(&text) : word;
    key.has_slabs = text_is(word, "slabs");
    word = key.has_slabs ? text_take_word(&text) : word;
    key.is_whole = text_is(word, "whole");
    word = key.is_whole ? text_take_word(&text) : word;
    if (text_is(word, "by")) {
        ok = ok && take_check(&text, &key.rules_check);
        word = text_take_word(&text);
    }
    if (text_is(word, "times")) {
        ok = ok && number_parse(text_take_word(&text), &key.resize) && key.resize > 0;
        word = text_take_word(&text);
    }
    if (text_is(word, "of"))
        key.name = text_take_word(&text);
    return ok ? key : (original_key){0};
}

bool has_lost_notes(const mapconv_map *map)
{
    slice home = original_key_of(map).home;
    return home.length && !text_equal(home, note_header_of(map).home);
}

/* Compilers and editors each have something that they unescape, cut at, or recode. */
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

bool set_original_key(mapconv_map *map, const original_key *key)
{
    mapconv_entity *world = map_world(map);
    output text = {0};
    put_text(&text, key->format);
    put(&text, " from ");
    put_text(&text, key->home);
    put_char(&text, ' ');
    put_hex(&text, key->check, 8);
    for (int i = 0; i < 2 && key->texture_size[0] && key->texture_size[1]; i++) {
        put_char(&text, ' ');
        put_count(&text, key->texture_size[i]);
    }
    if (key->texture_check) {
        put(&text, " with ");
        put_hex(&text, key->texture_check, 8);
    }
    put(&text, key->translates_entities ? " recast" : "");
    put(&text, key->has_slabs ? " slabs" : "");
    put(&text, key->is_whole ? " whole" : "");
    if (key->rules_check) {
        put(&text, " by ");
        put_hex(&text, key->rules_check, 8);
    }
    if (key->resize != 0 && key->resize != 1) {
        put(&text, " times ");
        put_number(&text, key->resize);
    }
    put(&text, key->name.length ? " of " : "");
    put_text(&text, key->name);
    bool ok = !world || entity_set(map, world, KEY_ORIGINAL, output_text(&text));
    return output_close(&text) && ok;
}

bool remove_original_key(mapconv_map *map)
{
    return !original_key_of(map).home.length || entity_remove(map, map_world(map), KEY_ORIGINAL);
}
