/* Reads a file of rules. Each line has a verb and its arguments, as in `texture GLOB NEW`. Blanks
 * separate the words, quotes hold a word with blanks, and // starts a comment. */
#include "base/call.h"
#include "base/file.h"
#include "base/hash.h"
#include "convert/rules/rules.h"

static const struct verb {
    const char *name, *usage;
    size_t least, most;
} verbs[] = {
    [RULE_TEXTURE] = {"texture", "GLOB NEW [SCALE [SCALE_V]]", 2, 4},
    [RULE_CLASS] = {"class", "GLOB NEW", 2, 2},
    [RULE_DROP] = {"drop", "GLOB", 1, 1},
    [RULE_MODEL] = {"model", "GLOB FILE [ACTION]", 2, 3},
    [RULE_SET] = {"set", "GLOB KEY VALUE", 3, 3},
    [RULE_RENAME] = {"rename", "GLOB KEY NEW", 3, 3},
    [RULE_UNSET] = {"unset", "GLOB KEY_GLOB", 2, 2},
};

typedef struct rule_reader {
    mapconv_rules *rules;
    mapconv_report *report;
    slice rest;
    const char *line_start;
    mapconv_place place; /* where the latest word starts */
} rule_reader;

#define fail_rule(r, ...) report_fail((r)->report, (r)->place, "bad-rule", __VA_ARGS__)

static bool has_word(rule_reader *r)
{
    r->rest = text_trimmed(r->rest);
    r->place.column = (uint32_t)(r->rest.bytes - r->line_start) + 1;
    return r->rest.length && !text_starts(r->rest, "//");
}

static bool take_word(rule_reader *r, slice *word)
{
    if (text_starts(r->rest, "\"")) {
        const char *end = memchr(r->rest.bytes + 1, '"', r->rest.length - 1);
        if (!end)
            return fail_rule(r, "expected a closing quote, found the end of the line");
        *word = text_between(r->rest.bytes + 1, end);
        r->rest = text_between(end + 1, text_end(r->rest));
    } else {
        *word = text_take_word(&r->rest);
    }
    if (word->length > MAPCONV_MAX_RULE_BYTES)
        return fail_rule(r, "expected a word of at most %d bytes", MAPCONV_MAX_RULE_BYTES);
    return (!text_has_any(*word, "\"") && !text_find(*word, '\0')) ||
           fail_rule(r, "no map can hold '%s', for the quote or the zero byte in it", SHOWN(*word));
}

static bool read_verb(rule_reader *r, user_rule *rule)
{
    slice word;
    if (!take_word(r, &word))
        return false;
    for (rule->verb = 0; rule->verb < COUNT_OF(verbs); rule->verb++)
        if (text_is(word, verbs[rule->verb].name))
            return true;
    return fail_rule(r, "expected texture, class, drop, model, set, rename or unset, found '%s'",
                     SHOWN(word));
}

static bool read_scale(rule_reader *r, slice word, double *scale)
{
    return (number_parse(word, scale) && *scale >= LEAST_RULE_SCALE &&
            *scale <= 1 / LEAST_RULE_SCALE) ||
           fail_rule(r, "expected a scale above 0 and up to a million, such as 0.5, found '%s'",
                     SHOWN(word));
}

/* Reads the argument with that number. The first after the verb is number 0. */
static bool read_argument(rule_reader *r, user_rule *rule, size_t number)
{
    slice word;
    if (!take_word(r, &word))
        return false;
    r->rules->check = (uint32_t)hash_text(hash_word(r->rules->check, rule->verb), word);
    if (rule->verb == RULE_TEXTURE && number >= 2)
        return read_scale(r, word, &rule->scale[1]) &&
               (number > 2 || read_scale(r, word, &rule->scale[0]));
    if (!word.length && !(rule->verb == RULE_SET && number == 2))
        return fail_rule(r, "expected a name, found empty quotes");
    if (text_ends_like(word, "\\") && number)
        return fail_rule(r, "no map can hold '%s', which ends in a backslash", SHOWN(word));
    if (rule->verb == RULE_RENAME && number == 1 && text_is(word, "classname"))
        return fail_rule(r, "an entity needs its classname; to change that, use 'class GLOB NEW'");
    const char **kept = number ? &rule->words[number - 1] : &rule->glob;
    *kept = arena_text(&r->rules->text, word).bytes;
    return *kept != NULL;
}

static bool read_rule(rule_reader *r)
{
    user_rule rule = {.line = r->place.line, .scale = {1, 1}};
    size_t count = 0;
    if (r->rules->list.count == MAPCONV_MAX_RULES)
        return fail_rule(r, "expected at most %d rules", MAPCONV_MAX_RULES);
    if (!read_verb(r, &rule))
        return false;
    const struct verb *v = &verbs[rule.verb];
    for (; has_word(r) && count < v->most; count++)
        if (!read_argument(r, &rule, count))
            return false;
    if (has_word(r))
        return fail_rule(r, "expected only '%s %s', found '%s' after that; quotes hold blanks",
                         v->name, v->usage, SHOWN(r->rest));
    return count < v->least
               ? fail_rule(r, "expected '%s %s', found the end of the line", v->name, v->usage)
               : array_push(&r->rules->list, rule);
}

void put_rule(output *out, const user_rule *rule)
{
    const char *const words[] = {rule->glob, rule->words[0], rule->words[1]};
    put(out, verbs[rule->verb].name);
    for (size_t i = 0; i < COUNT_OF(words) && words[i]; i++) {
        put(out, " \"");
        put(out, words[i]);
        put_char(out, '"');
    }
    if (rule->scale[0] != 1 || rule->scale[1] != 1) {
        put_char(out, ' ');
        put_numbers(out, rule->scale, 2);
    }
    put_char(out, '\n');
}

static mapconv_rules *read_rules(slice text, mapconv_report *report)
{
    rule_reader r = {calloc(1, sizeof *r.rules), report};
    bool ok = r.rules != NULL;
    if (text_starts(text, "\xff\xfe") || text_starts(text, "\xfe\xff"))
        ok = fail_rule(&r, "the file has UTF-16's byte order mark; save it as UTF-8 or ANSI");
    text = text_after(text, text_starts(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    while (ok && text.length) {
        r.rest = text_take_line(&text);
        r.line_start = r.rest.bytes;
        r.place.line++;
        ok = !has_word(&r) || read_rule(&r);
    }
    if (!ok) {
        mapconv_rules_free(r.rules);
        return NULL;
    }
    r.rules->check |= 1;
    return r.rules;
}

mapconv_rules *mapconv_read_rules(const void *bytes, size_t length, mapconv_report *report)
{
    call c;
    report = call_begin(&c, report, NULL);
    mapconv_rules *rules = !length || call_needs(report, bytes, "some bytes")
                               ? read_rules((slice){bytes, length}, report)
                               : NULL;
    call_end(&c, rules != NULL);
    return rules;
}

mapconv_rules *mapconv_load_rules(const char *path, mapconv_report *report)
{
    call c;
    blob file = {0};
    report = call_begin(&c, report, NULL);
    mapconv_rules *rules = call_needs(report, path, "a path") && file_read(path, &file, report)
                               ? read_rules(blob_text(file), report)
                               : NULL;
    free(file.bytes);
    if (call_end(&c, rules && (rules->path = arena_text(&rules->text, text_of(path)).bytes)))
        return rules;
    mapconv_rules_free(rules);
    return NULL;
}

void mapconv_rules_free(mapconv_rules *rules)
{
    if (!rules)
        return;
    free(rules->list.items);
    arena_free(&rules->text);
    free(rules);
}
