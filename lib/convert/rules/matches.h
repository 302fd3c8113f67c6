/* The user's rules that match each class and each texture of one map. */
#ifndef CONVERT_RULES_MATCHES_H
#define CONVERT_RULES_MATCHES_H

#include "convert/rules/rules.h"
#include "model/entity.h"

/* What a texture rule does to the faces that have one texture. */
typedef struct retexture {
    slice from, to;
    double scale[2]; /* the factor for the size of a texel, along each axis */
    uint32_t line;   /* the rule's line in its file */
} retexture;

/* Zero the struct to start. In that state no rule matches anything. */
typedef struct rule_matches {
    table classes; /* for each class, the index in `matches` of its first rule, plus 1 */
    ARRAY(const user_rule *) matches; /* a NULL ends the rules of each class */
    table textures;                   /* each texture's index in `retextures`, plus 1 */
    ARRAY(retexture) retextures;
    output used; /* the rules that have matched something, as a file of rules */
} rule_matches;

/* Matches each rule with the map's classes and textures, and warns of the rules that match
 * nothing. */
bool match_rules(rule_matches *r, const mapconv_rules *rules, mapconv_map *map,
                 mapconv_report *report);

/* The names in `change` are not copied, and must last as long as `r`. */
bool add_retexture(rule_matches *r, retexture change);

/* NULL if the texture keeps both its name and its scale. */
const retexture *retexture_of(const rule_matches *r, slice name);

/* The name of the picture that a face with this name is to show. */
static inline slice picture_name(const rule_matches *r, slice name)
{
    const retexture *change = retexture_of(r, name);
    return change ? change->to : name;
}

/* The class, drop or model rule that decides for an entity of that class; or NULL. */
const user_rule *class_rule_for(const rule_matches *r, slice class);

/* Applies a class rule or a model rule. A model rule needs a target that holds records, and an
 * entity without brushes. Sets `acts` if the rule does anything. */
bool reclass_by_rule(mapconv_map *map, mapconv_entity *entity, const user_rule *rule,
                     const mapconv_format *target, bool *acts);

/* Applies the set, rename and unset rules to an entity that had that class. */
bool edit_keys_by_rules(const rule_matches *r, mapconv_map *map, mapconv_entity *entity,
                        slice class);

/* Frees the matches and zeroes the struct, which can then be used again. */
void rule_matches_free(rule_matches *r);

#endif
