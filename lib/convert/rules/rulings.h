/* What a user's rules say of each class and each texture of one map. */
#ifndef CONVERT_RULES_RULINGS_H
#define CONVERT_RULES_RULINGS_H

#include "convert/rules/rules.h"
#include "model/entity.h"

/* Another picture for the faces that have a name. */
typedef struct retexture {
    slice from, to;
    double scale[2]; /* of its texels */
    uint32_t line;   /* of its rule */
} retexture;

/* Zero it to start. Then no rule says anything. */
typedef struct rulings {
    table classes; /* where the rules that match each begin among the `matches`, from 1 */
    ARRAY(const user_rule *) matches; /* a NULL ends each class's */
    table textures;                   /* their numbers among the `retextures`, from 1 */
    ARRAY(retexture) retextures;
} rulings;

/* Matches each rule with the map's names, and warns of those that match none. */
bool find_rulings(rulings *r, const mapconv_rules *rules, mapconv_map *map, mapconv_report *report);

/* Its names must last. */
bool add_retexture(rulings *r, retexture change);

/* NULL if the name stays, with its scale. */
const retexture *retexture_of(const rulings *r, slice name);

/* The name of the picture that a face with this name is to show. */
static inline slice picture_name(const rulings *r, slice name)
{
    const retexture *change = retexture_of(r, name);
    return change ? change->to : name;
}

/* The class, drop or model rule that decides for an entity of that class; or NULL. */
const user_rule *class_rule_for(const rulings *r, slice class);

/* Carries out a class or a model rule. A model needs a format of records, and an entity that is a
 * point. Sets `acts` if it does anything. */
bool reclass_by_rule(mapconv_map *map, mapconv_entity *entity, const user_rule *rule,
                     const mapconv_format *target, bool *acts);

/* Carries out the rules for the keys of an entity that had that class. */
bool edit_keys_by_rules(const rulings *r, mapconv_map *map, mapconv_entity *entity, slice class);

/* Leaves it as it was at the start. */
void rulings_free(rulings *r);

#endif
