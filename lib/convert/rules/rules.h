/* A user's rules, as read from a file of rules. */
#ifndef CONVERT_RULES_RULES_H
#define CONVERT_RULES_RULES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/output.h"

typedef enum rule_verb {
    RULE_TEXTURE,
    RULE_CLASS, /* only the first class, drop or model rule that matches acts */
    RULE_DROP,
    RULE_MODEL,
    RULE_SET, /* every set, rename and unset rule that matches acts */
    RULE_RENAME,
    RULE_UNSET,
} rule_verb;

#define LEAST_RULE_SCALE 1e-6 /* the greatest scale is the inverse of this */

typedef struct user_rule {
    rule_verb verb;
    uint32_t line;
    const char *glob, *words[2]; /* the arguments; NULL for one that is left out */
    double scale[2];
} user_rule;

struct mapconv_rules {
    ARRAY(user_rule) list;
    const char *path; /* the file that the rules came from; or NULL */
    uint32_t check;   /* a hash of what the rules say, whatever their layout; never 0 */
    arena text;
};

/* Writes the rule as a line of a file of rules. */
void put_rule(output *out, const user_rule *rule);

#endif
