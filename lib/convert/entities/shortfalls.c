/* The warnings that name each class that will not play as it did. */
#include "convert/entities/steps.h"
#include "games/game.h"

/* Each is followed by the target's title, and then by the rest. */
static const struct {
    const char *one, *many, *rest;
} texts[SHORTFALLS] = {
    [SHORT_OF_COUNTERPART] = {"has no counterpart in", "have no counterpart in", ""},
    [SHORT_OF_TABLE] = {"is a mod's, and goes to", "are a mod's, and go to", " unchanged"},
    [SHORT_OF_LIKENESS] = {"is only imitated in", "are only imitated in", ""},
    [SHORT_OF_LOCK] = {"has no lock in", "have no lock in", ""},
    [SHORT_OF_SKILL] = {"is left out, since", "are left out, since",
                        " gets the level as it is on normal skill"},
    [SHORT_OF_ROOM] = {"has no room to stand in", "have no room to stand in", ""},
};

typedef struct class_count {
    slice class;
    size_t count;
} class_count;

typedef struct census {
    table numbers; /* from 1 */
    ARRAY(class_count) classes;
    mapconv_message message;
} census;

static bool take_census(census *s, const cast *c, shortfall kind)
{
    for (const member *m = c->members; m < c->members + c->count; m++) {
        bool is_gone = falls_short(&m->role, SHORT_OF_SKILL);
        if (!falls_short(&m->role, kind) || (is_gone && kind != SHORT_OF_SKILL))
            continue;
        slice class = entity_class(m->role.was.entity);
        table_entry *entry = table_add(&s->numbers, class);
        if (!entry || (!entry->value && !array_push(&s->classes, (class_count){class})))
            return false;
        entry->value = entry->value ? entry->value : s->classes.count;
        s->classes.items[entry->value - 1].count++;
        if (!s->message.count++)
            s->message.place = entity_place(c->conversion->map, m->role.entity);
    }
    return true;
}

static bool report_census(const census *s, const conversion *c, shortfall kind)
{
    output text = {0};
    if (s->message.count > 1)
        put_count(&text, s->message.count);
    put(&text, s->message.count > 1 ? " entities " : "an entity ");
    put(&text, s->message.count > 1 ? texts[kind].many : texts[kind].one);
    put_char(&text, ' ');
    put(&text, rules_of(c->target->game)->title);
    put(&text, texts[kind].rest);
    for (size_t i = 0; i < s->classes.count; i++) {
        put(&text, i ? ", " : ": ");
        put_count(&text, s->classes.items[i].count);
        put_char(&text, ' ');
        put(&text,
            s->classes.items[i].class.length ? SHOWN(s->classes.items[i].class) : "with no class");
    }
    put_char(&text, '\0');
    if (!text.failed)
        report_add(c->report, s->message, "%s", text.bytes);
    c->report->unseen = true;
    return output_close(&text);
}

bool report_shortfalls(const cast *c)
{
    bool ok = true;
    for (shortfall kind = 0; ok && kind < SHORTFALLS; kind++) {
        census s = {.message = {MAPCONV_WARNING, "foreign-entities", .summary = true}};
        ok = take_census(&s, c, kind) &&
             (!s.message.count || report_census(&s, c->conversion, kind));
        table_free(&s.numbers);
        free(s.classes.items);
    }
    return ok;
}
