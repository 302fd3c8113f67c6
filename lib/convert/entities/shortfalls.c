/* The warnings that name each class that will not play as it did. */
#include "convert/entities/census.h"
#include "convert/entities/steps.h"

static const complaint texts[SHORTFALLS] = {
    [SHORT_OF_COUNTERPART] = {"has no counterpart in", "have no counterpart in", ""},
    [SHORT_OF_TABLE] = {"is a mod's, and goes to", "are a mod's, and go to", " unchanged"},
    [SHORT_OF_LIKENESS] = {"is only imitated in", "are only imitated in", ""},
    [SHORT_OF_LOCK] = {"has no lock in", "have no lock in", ""},
    [SHORT_OF_SKILL] = {"is left out, since", "are left out, since",
                        " gets the level as it is on normal skill"},
    [SHORT_OF_ROOM] = {"has no room to stand in", "have no room to stand in", ""},
};

bool report_shortfalls(const cast *c)
{
    bool ok = true;
    for (shortfall kind = 0; ok && kind < SHORTFALLS; kind++) {
        census s = {0};
        for (const member *m = c->members; ok && m < END_OF(c->members, c->count); m++) {
            bool is_gone = falls_short(&m->role, SHORT_OF_SKILL) && kind != SHORT_OF_SKILL;
            ok = !falls_short(&m->role, kind) || is_gone ||
                 census_add(&s, entity_class(m->role.was.entity),
                            entity_place(c->conversion->map, m->role.entity));
        }
        ok = census_finish(&s, c->conversion, &texts[kind], ok);
    }
    return ok;
}
