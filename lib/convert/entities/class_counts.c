#include "convert/entities/class_counts.h"

#include "games/game.h"

struct class_count {
    slice class;
    size_t count;
};

bool count_class(class_counts *s, slice class, mapconv_place place)
{
    table_entry *entry = table_add(&s->numbers, class);
    if (!entry || (!entry->value && !array_push(&s->classes, (struct class_count){class})))
        return false;
    entry->value = entry->value ? entry->value : s->classes.count;
    s->classes.items[entry->value - 1].count++;
    s->place = s->count++ ? s->place : place;
    return true;
}

static bool report_class_counts(const class_counts *s, const conversion *c, const complaint *fault)
{
    output text = {0};
    if (s->count > 1)
        put_count(&text, s->count);
    put(&text, s->count > 1 ? " entities " : "an entity ");
    put(&text, s->count > 1 ? fault->many : fault->one);
    put_char(&text, ' ');
    put(&text, rules_of(c->target->game)->title);
    put(&text, fault->rest);
    for (size_t i = 0; i < s->classes.count; i++) {
        put(&text, i ? ", " : ": ");
        put_count(&text, s->classes.items[i].count);
        put_char(&text, ' ');
        put(&text,
            s->classes.items[i].class.length ? SHOWN(s->classes.items[i].class) : "with no class");
    }
    put_char(&text, '\0');
    if (!text.failed)
        report_add(c->report,
                   (mapconv_message){MAPCONV_WARNING, "foreign-entities", .place = s->place,
                                     .count = s->count, .summary = true},
                   "%s", text.bytes);
    c->report->unseen = true;
    return output_close(&text);
}

bool class_counts_finish(class_counts *s, const conversion *c, const complaint *text, bool ok)
{
    ok = ok && (!s->count || report_class_counts(s, c, text));
    table_free(&s->numbers);
    free(s->classes.items);
    return ok;
}
