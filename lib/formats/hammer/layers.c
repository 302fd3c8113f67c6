#include "formats/hammer/layers.h"

const loss_kind other_visgroups = {
    "visgroups", "a membership of a visgroup is", "memberships of visgroups are",
    "dropped, since an object or a whole group has one layer", .no_way_back = true};

/* What is known of a group or a visgroup. Both count from 1 here, and 0 is none. */
typedef struct tenancy {
    size_t parent, outermost; /* of a group */
    size_t visgroup;          /* of an outermost group */
    bool has_shown, has_hidden;
    size_t entity; /* that it has become */
    size_t annex;  /* the layer for a visgroup's hidden objects, if it has others too */
} tenancy;

typedef struct arranger {
    document *document;
    table group_numbers, visgroup_numbers, ids;
    tenancy *groups, *visgroups;
    entity_list entities;
    size_t spare_id;
} arranger;

/* An object, by those numbers. */
typedef struct tenant {
    size_t group, visgroup;
    bool is_hidden;
} tenant;

static bool number_folders(table *numbers, const folder_list *folders)
{
    for (size_t i = folders->count; i--;) {
        table_entry *entry = table_add(numbers, BYTES_OF(folders->items[i].id));
        if (!entry)
            return false;
        entry->value = i + 1;
    }
    return true;
}

static tenant tenant_of(const arranger *a, filing f)
{
    return (tenant){f.group ? table_get(&a->group_numbers, BYTES_OF(f.group)) : 0,
                    f.visgroup ? table_get(&a->visgroup_numbers, BYTES_OF(f.visgroup)) : 0,
                    f.is_hidden};
}

static bool find_outermost(arranger *a)
{
    const folder_list *groups = &a->document->groups;
    for (size_t i = 1; i <= groups->count; i++) {
        tenant own = tenant_of(a, groups->items[i - 1].filing);
        a->groups[i] = (tenancy){own.group, .visgroup = own.visgroup};
    }
    for (size_t i = 1; i <= groups->count; i++) {
        size_t at = i;
        for (size_t depth = 0; a->groups[at].parent; depth++, at = a->groups[at].parent)
            if (depth == DEEPEST_GROUP)
                return report_fail(
                    a->document->report, place_of(&groups->items[i - 1].source), "too-large",
                    "groups are nested over the limit of %d, or in a circle", DEEPEST_GROUP);
        a->groups[i].outermost = at;
    }
    return true;
}

static void note_presence(tenancy *t, bool is_hidden)
{
    t->has_hidden |= is_hidden;
    t->has_shown |= !is_hidden;
}

static tenancy *family_of(const arranger *a, size_t group)
{
    return &a->groups[a->groups[group].outermost];
}

static void offer_visgroup(const arranger *a, tenant t)
{
    tenancy *family = family_of(a, t.group);
    if (t.group && t.visgroup && family->visgroup && family->visgroup != t.visgroup)
        lose_in_reading(a->document->map, &other_visgroups, NOWHERE, 0);
    family->visgroup = family->visgroup || !t.group ? family->visgroup : t.visgroup;
}

static void join_family(const arranger *a, tenant t)
{
    offer_visgroup(a, t);
    note_presence(family_of(a, t.group), t.is_hidden);
}

/* A hidden object leaves a group that is shown. */
static tenant settled(const arranger *a, tenant t)
{
    const tenancy *family = family_of(a, t.group);
    if (!t.group || (t.is_hidden && family->has_shown))
        return (tenant){0, t.visgroup ? t.visgroup : family->visgroup, t.is_hidden};
    return (tenant){t.group, family->visgroup, t.is_hidden};
}

static void join_visgroup(const arranger *a, tenant t)
{
    t = settled(a, t);
    note_presence(&a->visgroups[t.visgroup], t.is_hidden);
}

static void visit_objects(const arranger *a, void (*visit)(const arranger *a, tenant t))
{
    const filing_list *lists[] = {&a->document->brush_filings, &a->document->entity_filings};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t k = 0; k < lists[i]->count; k++)
            visit(a, tenant_of(a, lists[i]->items[k]));
}

static bool add_container(arranger *a, container_type type, const folder *f, size_t *number)
{
    size_t id = f->id;
    while (!id || table_get(&a->ids, BYTES_OF(id)))
        id = ++a->spare_id;
    table_entry *taken = table_add(&a->ids, BYTES_OF(id));
    mapconv_entity entity;
    if (!taken || !container_create(a->document->map, &entity, type, f->name, id))
        return false;
    taken->value = 1;
    entity.open = f->source;
    entity.notes = f->notes;
    *number = a->entities.count;
    return array_push(&a->entities, entity);
}

/* What is hidden and in no visgroup has an annex of the default layer. */
static bool add_layers(arranger *a, size_t number)
{
    mapconv_map *map = a->document->map;
    tenancy *t = &a->visgroups[number];
    const folder *f =
        number ? &a->document->visgroups.items[number - 1] : &(folder){.name = text_of("Hidden")};
    bool is_omitted = number && !t->has_shown && (t->has_hidden || f->filing.is_hidden);
    if (number && (!add_container(a, A_LAYER, f, &t->entity) ||
                   ((is_omitted || f->is_unseen) &&
                    !layer_hide(map, &a->entities.items[t->entity], is_omitted))))
        return false;
    t->annex = t->entity;
    return is_omitted || !t->has_hidden ||
           (add_container(a, A_LAYER, &(folder){.name = f->name}, &t->annex) &&
            layer_hide(map, &a->entities.items[t->annex], true));
}

/* The entity that holds an object; 0 is the world. */
static size_t container_for(const arranger *a, tenant t)
{
    const tenancy *visgroup = &a->visgroups[t.visgroup];
    return t.group ? a->groups[t.group].entity : t.is_hidden ? visgroup->annex : visgroup->entity;
}

static bool join(arranger *a, size_t member, size_t container)
{
    return !container ||
           entity_join(a->document->map, &a->entities.items[member], &a->entities.items[container]);
}

static bool add_containers(arranger *a)
{
    const document *d = a->document;
    bool ok = array_push(&a->entities, d->world);
    for (size_t i = 1; ok && i <= d->visgroups.count + 1; i++)
        ok = add_layers(a, i % (d->visgroups.count + 1));
    for (size_t i = 1; ok && i <= d->groups.count; i++)
        ok = add_container(a, A_GROUP, &d->groups.items[i - 1], &a->groups[i].entity);
    for (size_t i = 1; ok && i <= d->groups.count; i++) {
        const tenancy *g = &a->groups[i];
        ok = join(
            a, g->entity,
            container_for(a, (tenant){g->parent, g->visgroup, g->has_hidden && !g->has_shown}));
    }
    return ok;
}

static size_t home_of(const arranger *a, filing f)
{
    return container_for(a, settled(a, tenant_of(a, f)));
}

static bool hand_out_brushes(arranger *a)
{
    document *d = a->document;
    mapconv_entity *homes = a->entities.items;
    if (a->entities.count == 1)
        return map_take_brushes(d->map, &d->world_brushes, homes);
    for (size_t i = 0; i < d->world_brushes.count; i++)
        homes[home_of(a, d->brush_filings.items[i])].brush_count++;
    for (mapconv_entity *home = homes; home < END_OF(homes, a->entities.count); home++) {
        home->brushes = arena_take(map_arena(d->map), home->brush_count, sizeof *home->brushes);
        home->brush_count = 0;
        if (!home->brushes)
            return false;
    }
    for (size_t i = 0; i < d->world_brushes.count; i++) {
        mapconv_entity *home = &homes[home_of(a, d->brush_filings.items[i])];
        home->brushes[home->brush_count++] = d->world_brushes.items[i];
    }
    return true;
}

static bool arrange(arranger *a)
{
    document *d = a->document;
    if (!number_folders(&a->group_numbers, &d->groups) ||
        !number_folders(&a->visgroup_numbers, &d->visgroups) || !find_outermost(a))
        return false;
    for (size_t i = 1; i <= d->groups.count; i++)
        offer_visgroup(a, (tenant){a->groups[i].parent, a->groups[i].visgroup});
    visit_objects(a, join_family);
    visit_objects(a, join_visgroup);
    bool ok = add_containers(a) && hand_out_brushes(a);
    for (size_t i = 0; ok && i < d->entities.count; i++)
        ok = array_push(&a->entities, d->entities.items[i]) &&
             join(a, a->entities.count - 1, home_of(a, d->entity_filings.items[i]));
    return ok && map_keep(d->map, &a->entities, d->map->entities, d->map->entity_count);
}

/* A spare id is above all that the file has, so it takes none that a later one would have kept. */
static size_t highest_id(const folder_list *folders, size_t highest)
{
    for (size_t i = 0; i < folders->count; i++)
        highest = folders->items[i].id > highest && folders->items[i].id < INT32_MAX
                      ? folders->items[i].id
                      : highest;
    return highest;
}

bool make_layers(document *d)
{
    arranger a = {d, .groups = calloc(d->groups.count + 1, sizeof(tenancy)),
                  .visgroups = calloc(d->visgroups.count + 1, sizeof(tenancy)),
                  .spare_id = highest_id(&d->groups, highest_id(&d->visgroups, 0))};
    bool ok = a.groups && a.visgroups && arrange(&a);
    free(a.groups);
    free(a.visgroups);
    free(a.entities.items);
    table_free(&a.group_numbers);
    table_free(&a.visgroup_numbers);
    table_free(&a.ids);
    return ok;
}
