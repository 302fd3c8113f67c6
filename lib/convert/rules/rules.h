/* A user's own rules, as they have been read. */
#ifndef CONVERT_RULES_RULES_H
#define CONVERT_RULES_RULES_H

#include "base/arena.h"
#include "base/array.h"

typedef enum rule_verb {
    RULE_TEXTURE,
    RULE_CLASS, /* of these three, only the first that matches acts */
    RULE_DROP,
    RULE_MODEL,
    RULE_SET, /* of these, all do */
    RULE_RENAME,
    RULE_UNSET,
} rule_verb;

#define LEAST_RULE_SCALE 1e-6 /* and the greatest is its inverse */

typedef struct user_rule {
    rule_verb verb;
    uint32_t line;
    const char *glob, *words[2]; /* NULL for one that is left out */
    double scale[2];
} user_rule;

struct mapconv_rules {
    ARRAY(user_rule) list;
    const char *path; /* or NULL */
    uint32_t check;   /* of what they say, whatever their layout; never 0 */
    arena text;
};

#endif
