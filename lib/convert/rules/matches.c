/* Matches the rules once with each distinct class and texture name of a map, and keeps the results
 * in hash tables, so that no glob is matched for each entity or face. */
#include "convert/rules/matches.h"

#include "convert/rules/glob.h"
#include "formats/syntax.h"
#include "games/records.h"
#include "model/original.h"

typedef struct rule_matcher {
    rule_matches *rule_matches;
    const mapconv_rules *rules;
    mapconv_map *map;
    bool *is_used; /* for each rule, whether it has matched anything */
    output text;
} rule_matcher;

static bool matches(rule_matcher *m, size_t index, slice name, bool is_texture)
{
    const user_rule *rule = &m->rules->list.items[index];
    bool does = (rule->verb == RULE_TEXTURE) == is_texture && glob_matches(rule->glob, name);
    m->is_used[index] |= does;
    return does;
}

static bool match_class(rule_matcher *m, slice class)
{
    rule_matches *r = m->rule_matches;
    table_entry *entry = table_add(&r->classes, class);
    if (!entry || entry->value)
        return entry != NULL;
    entry->value = r->matches.count + 1;
    for (size_t i = 0; i < m->rules->list.count; i++)
        if (matches(m, i, class, false) && !array_push(&r->matches, &m->rules->list.items[i]))
            return false;
    return array_push(&r->matches, NULL);
}

bool add_retexture(rule_matches *r, retexture change)
{
    table_entry *entry = table_add(&r->textures, change.from);
    if (entry && array_push(&r->retextures, change))
        entry->value = r->retextures.count;
    return entry && entry->value;
}

/* A new name that turns out empty leaves the texture's name as it was. */
static bool match_texture(rule_matcher *m, slice name)
{
    const user_rule *first = NULL;
    size_t known = m->rule_matches->textures.count;
    if (!table_add(&m->rule_matches->textures, name))
        return false;
    for (size_t i = 0; known < m->rule_matches->textures.count && i < m->rules->list.count; i++)
        if (matches(m, i, name, true) && !first)
            first = &m->rules->list.items[i];
    if (!first)
        return true;
    m->text.length = 0;
    if (strcmp(first->words[0], "=") != 0)
        put_replaced(&m->text, first->glob, name, first->words[0]);
    slice to = m->text.length ? arena_text(map_arena(m->map), output_text(&m->text)) : name;
    bool changes_nothing = text_equal(name, to) && first->scale[0] == 1 && first->scale[1] == 1;
    return changes_nothing ||
           (to.bytes &&
            add_retexture(m->rule_matches,
                          (retexture){name, to, {first->scale[0], first->scale[1]}, first->line}));
}

static bool match_entity(rule_matcher *m, const mapconv_entity *entity)
{
    const mapconv_surface *latest = NULL;
    bool ok = match_class(m, entity_class(entity));
    for (const mapconv_brush *b = entity->brushes;
         ok && b < END_OF(entity->brushes, entity->brush_count); b++) {
        ok = !b->patch || match_texture(m, b->patch->texture);
        for (size_t i = 0; ok && i < b->face_count; latest = b->faces[i++].surface)
            ok = b->faces[i].surface == latest || match_texture(m, b->faces[i].surface->texture);
    }
    return ok;
}

static void warn_of_unused(rule_matcher *m, mapconv_report *report)
{
    mapconv_message message = {MAPCONV_WARNING, "unused-rule", .summary = true};
    m->text.length = 0;
    for (size_t i = 0; i < m->rules->list.count; i++) {
        if (m->is_used[i])
            continue;
        put(&m->text, message.count++ ? ", '" : "'");
        put(&m->text, SHOWN(text_of(m->rules->list.items[i].glob)));
        put(&m->text, "' on line ");
        put_count(&m->text, m->rules->list.items[i].line);
    }
    put_char(&m->text, '\0');
    if (message.count && !m->text.failed)
        report_add(report, message, "%s nothing in this map: %s",
                   message.count > 1 ? "these rules match" : "a rule matches", m->text.bytes);
}

bool match_rules(rule_matches *r, const mapconv_rules *rules, mapconv_map *map,
                 mapconv_report *report)
{
    rule_matcher m = {r, rules, map, calloc(rules->list.count + 1, sizeof(bool))};
    bool ok = m.is_used != NULL;
    for (size_t i = 0; ok && i < map->entity_count; i++)
        ok = match_entity(&m, &map->entities[i]);
    for (size_t i = 0; ok && i < rules->list.count; i++)
        if (m.is_used[i])
            put_rule(&r->used, &rules->list.items[i]);
    ok = ok && !m.text.failed && !r->used.failed;
    if (ok)
        warn_of_unused(&m, report);
    free(m.is_used);
    return output_close(&m.text) && ok;
}

const retexture *retexture_of(const rule_matches *r, slice name)
{
    size_t number = r->retextures.count ? table_get(&r->textures, name) : 0;
    return number ? &r->retextures.items[number - 1] : NULL;
}

/* The rules that match the class, in a list that ends in NULL. */
static const user_rule *const *rules_matching(const rule_matches *r, slice class)
{
    static const user_rule *const none[] = {NULL};
    size_t number = r->matches.count ? table_get(&r->classes, class) : 0;
    return number ? &r->matches.items[number - 1] : none;
}

const user_rule *class_rule_for(const rule_matches *r, slice class)
{
    const user_rule *const *rule = rules_matching(r, class);
    while (*rule && (*rule)->verb > RULE_MODEL)
        rule++;
    return text_like(class, text_of("worldspawn")) ? NULL : *rule;
}

bool reclass_by_rule(mapconv_map *map, mapconv_entity *entity, const user_rule *rule,
                     const mapconv_format *target, bool *acts)
{
    *acts =
        rule->verb == RULE_CLASS || (format_holds(target, HOLDS_RECORDS) && !entity->brush_count);
    if (rule->verb == RULE_CLASS)
        return entity_set(map, entity, "classname", text_of(rule->words[0]));
    return !*acts || become_model(map, entity, text_of(rule->words[0]), rule->words[1]);
}

/* No rule unsets the classname or the key that names the original: the map would not load, or would
 * lose its way back. */
static bool is_unset(slice key, const void *glob)
{
    return !text_is(key, "classname") && !is_original_key(key) && glob_matches(glob, key);
}

bool edit_keys_by_rules(const rule_matches *r, mapconv_map *map, mapconv_entity *entity,
                        slice class)
{
    bool is_world = entity_is(entity, "worldspawn");
    bool ok = true;
    for (const user_rule *const *rule = rules_matching(r, class); ok && *rule; rule++) {
        const char *const *words = (*rule)->words;
        if ((*rule)->verb == RULE_SET && is_world && strcmp(words[0], "classname") == 0)
            continue;
        if ((*rule)->verb == RULE_SET)
            ok = entity_set(map, entity, words[0], text_of(words[1]));
        else if ((*rule)->verb == RULE_RENAME)
            ok = entity_rename(map, entity, words[0], words[1]);
        else if ((*rule)->verb == RULE_UNSET)
            ok = entity_remove_if(map, entity, is_unset, words[0]);
    }
    return ok;
}

void rule_matches_free(rule_matches *r)
{
    table_free(&r->classes);
    table_free(&r->textures);
    free(r->matches.items);
    free(r->retextures.items);
    output_close(&r->used);
    *r = (rule_matches){0};
}
