/* Matches texture names with a game's rows, in any letter case. games/game.h explains
 * name_match. */
#include "games/names.h"

static bool name_rule_applies(const name_rule *rule, slice name)
{
    if (rule->match == MATCH_WHOLE)
        return text_like(name, text_of(rule->text));
    if (rule->match == MATCH_START)
        return text_starts_like(name, rule->text);
    if (rule->match == MATCH_WITHIN) {
        const char *rest = strchr(rule->text, '/') + 1;
        slice folder = text_between(rule->text, rest);
        return text_like(text_head(name, folder.length), folder) && text_contains_like(name, rest);
    }
    while (name.length && (is_digit(name.bytes[name.length - 1]) || text_ends_like(name, "_")))
        name.length--;
    if (!text_ends_like(name, rule->text))
        return false;
    size_t before = name.length - strlen(rule->text);
    return rule->match == MATCH_STEM || !before || lower_case(name.bytes[before - 1]) < 'a';
}

unsigned name_meaning(const game_rules *game, slice name, rule_set rules)
{
    if (rules == ALL_RULES && game->quirks.names.ignore_folders)
        name = text_last_part(name);
    for (const name_rule *rule = game->names; rule->text; rule++)
        if (rule->rules <= rules && name_rule_applies(rule, name))
            return rule->meaning;
    return 0;
}

const name_rule *row_with_meaning(const game_rules *game, unsigned meaning, rule_set rules)
{
    for (const name_rule *rule = game->names; rule->text; rule++)
        if (rule->rules <= rules && !rule->borrowed && rule->meaning == meaning)
            return rule;
    return NULL;
}

bool is_trigger_name(slice name)
{
    name = text_last_part(name);
    return text_like(name, text_of("trigger")) || text_like(name, text_of("aaatrigger"));
}
