/* The warnings that name each class that will not play as it did. */
#include "convert/entities/class_counts.h"
#include "convert/entities/steps.h"

static const complaint texts[ENTITY_LOSS_KINDS] = {
    [LACKS_COUNTERPART] = {"has no counterpart in", "have no counterpart in", ""},
    [IS_UNKNOWN_CLASS] = {"is a mod's, and goes to", "are a mod's, and go to", " unchanged"},
    [IS_IMITATED] = {"is only imitated in", "are only imitated in", ""},
    [LACKS_LOCK] = {"has no lock in", "have no lock in", ""},
    [IS_OF_OTHER_SKILL] = {"is left out, since", "are left out, since",
                           " gets the level as it is on normal skill"},
    [LACKS_ROOM] = {"has no room to stand in", "have no room to stand in", ""},
};

bool report_entity_losses(const level_entities *c)
{
    bool ok = true;
    for (entity_loss kind = 0; ok && kind < ENTITY_LOSS_KINDS; kind++) {
        class_counts s = {0};
        for (const level_entity *m = c->entities; ok && m < END_OF(c->entities, c->count); m++) {
            bool is_gone = has_loss(&m->edit, IS_OF_OTHER_SKILL) && kind != IS_OF_OTHER_SKILL;
            ok = !has_loss(&m->edit, kind) || is_gone ||
                 count_class(&s, entity_class(m->edit.was.entity),
                             entity_place(c->conversion->map, m->edit.entity));
        }
        ok = class_counts_finish(&s, c->conversion, &texts[kind], ok);
    }
    return ok;
}
