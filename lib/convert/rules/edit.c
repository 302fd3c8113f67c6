/* Edits a map in place by a user's rules: drops entities, changes classes and keys, and renames and
 * rescales textures. */
#include "convert/rules/edit.h"

#include "convert/rules/matches.h"
#include "formats/syntax.h"

typedef struct rule_editor {
    mapconv_map *map;
    const mapconv_format *target;
    mapconv_report *report;
    rule_matches rule_matches;
    bool has_acted;
} rule_editor;

static bool check_names(const rule_editor *e)
{
    const struct mapconv_syntax *syntax = syntax_of(e->target);
    for (size_t i = 0; syntax->can_write && i < e->rule_matches.retextures.count; i++) {
        const retexture *change = &e->rule_matches.retextures.items[i];
        if (!syntax->can_write(ROLE_TEXTURE, change->to))
            return report_fail(e->report, NOWHERE, "bad-rule",
                               "the rule on line %u gives the name '%s', which %s cannot hold",
                               (unsigned)change->line, SHOWN(change->to), e->target->name);
    }
    return true;
}

static bool retexture_face(rule_editor *e, mapconv_face *face)
{
    const retexture *change = retexture_of(&e->rule_matches, face->surface->texture);
    const mapconv_surface *surface =
        change ? surface_named(e->map, face->surface, change->to) : NULL;
    if (!surface)
        return !change;
    face_set_surface(face, surface);
    return face_scale_texels(e->map, face, change->scale, false);
}

/* A patch's texture coordinates count in repeats, so only its texture's name changes. */
static bool retexture_brush(rule_editor *e, mapconv_brush *brush)
{
    const retexture *change =
        brush->patch ? retexture_of(&e->rule_matches, brush->patch->texture) : NULL;
    if (change && !patch_set_texture(e->map, brush, change->to))
        return false;
    for (size_t i = 0; i < brush->face_count; i++)
        if (!retexture_face(e, &brush->faces[i]))
            return false;
    return true;
}

static bool edit_entity(rule_editor *e, mapconv_entity *entity, const user_rule *rule)
{
    const mapconv_entity old = *entity;
    bool ok = (!rule || reclass_by_rule(e->map, entity, rule, e->target, &(bool){false})) &&
              edit_keys_by_rules(&e->rule_matches, e->map, entity, entity_class(&old));
    e->has_acted |= !same_pairs(&old, entity);
    for (size_t i = 0; ok && e->rule_matches.retextures.count && i < entity->brush_count; i++)
        ok = retexture_brush(e, &entity->brushes[i]);
    return ok;
}

static bool edit_entities(rule_editor *e)
{
    mapconv_map *map = e->map;
    size_t kept = 0;
    for (size_t i = 0; i < map->entity_count; i++) {
        const user_rule *rule = class_rule_for(&e->rule_matches, entity_class(&map->entities[i]));
        if (rule && rule->verb == RULE_DROP)
            continue;
        if (!edit_entity(e, &map->entities[i], rule))
            return false;
        map->entities[kept++] = map->entities[i];
    }
    e->has_acted |= kept < map->entity_count || e->rule_matches.retextures.count;
    map->entity_count = kept;
    return kept || report_fail(e->report, NOWHERE, "empty", "the rules leave the map no entity");
}

bool edit_by_rules(mapconv_map *map, const mapconv_rules *rules, const mapconv_format *target,
                   mapconv_report *report)
{
    rule_editor e = {map, target, report};
    bool ok =
        match_rules(&e.rule_matches, rules, map, report) && check_names(&e) && edit_entities(&e);
    rule_matches_free(&e.rule_matches);
    map->store->history.edited |= e.has_acted;
    map->store->history.spoilt |= !ok;
    report->no_way_back |= e.has_acted;
    return ok;
}

const mapconv_rules *rules_to_edit_by(const mapconv_map *map, original_key key,
                                      const mapconv_options *options)
{
    const mapconv_rules *rules = options->rules;
    uint32_t of_port = (map->store->original ? *map->store->original : key).recipe.rules_check;
    return rules && rules->check != of_port && rules->check != map->store->history.rules ? rules
                                                                                         : NULL;
}
