/* The blocks of a VMF that hold the level: visgroups, the world with its groups, and entities. */
#include "formats/map/tokens.h"
#include "formats/vmf/reader.h"
#include "formats/vmf/vmf.h"

static const loss_kind hidden_solids = {
    "hidden-solids", "a hidden solid is", "hidden solids are",
    "left out, since only a whole entity can be kept from a compile", .no_way_back = true};

static const loss_kind side_lists = {
    "side-lists",    "an entity names",
    "entities name", "faces by their numbers, which change; pick them again in Hammer",
    .unseen = true,  .no_way_back = true};

static const loss_kind instances = {
    "instances",
    "an instance is",
    "instances are",
    "kept as func_instance, without the contents of the file that it names",
    NULL,
    true};

static bool fail_too_deep(lexer *l, const item *i)
{
    return report_fail(l->report, place_of(&i->source), "too-large",
                       "blocks are nested over the limit of %d", DEEPEST_GROUP);
}

/* One inside another is a layer of its own. */
/* NOLINTNEXTLINE(misc-no-recursion): to a stated depth */
static bool read_visgroup(vmf_reader *r, const item *opened, size_t depth)
{
    lexer *l = &r->lexer;
    editor_group_list *list = &r->document.visgroups;
    editor_group g = {.source = opened->source};
    size_t number = list->count;
    size_t notes = l->notes.length;
    bool ok = depth > DEEPEST_GROUP ? fail_too_deep(l, opened) : !depth || array_push(list, g);
    for (item i; ok && next_item(l, &i);) {
        g.name = is_key(&i, "name") ? i.value : g.name;
        g.id = is_key(&i, "visgroupid") ? item_id(&i) : g.id;
        g.membership.is_hidden |= is_key(&i, "visible") && !item_id(&i);
        ok = is_block(&i, "visgroup") ? read_visgroup(r, &i, depth + 1) : skip_item(l, &i);
    }
    ok = items_end_well(l, ok) &&
         (!depth || lexer_take_notes(l, r->document.builder.map, notes, &g.notes));
    if (ok && depth)
        list->items[number] = g;
    return ok;
}

static bool read_group(vmf_reader *r, const item *opened)
{
    lexer *l = &r->lexer;
    editor_group g = {.source = opened->source};
    size_t notes = l->notes.length;
    bool ok = true;
    for (item i; ok && next_item(l, &i);) {
        g.id = is_key(&i, "id") ? item_id(&i) : g.id;
        ok = is_block(&i, "editor") ? read_editor_block(r, &g.membership) : skip_item(l, &i);
    }
    return items_end_well(l, ok) && lexer_take_notes(l, r->document.builder.map, notes, &g.notes) &&
           array_push(&r->document.groups, g);
}

static slice as_value(mapconv_map *map, slice text)
{
    return text_has_any(text, "\\\r\n") &&
                   (text_has_any(text, "\r\n") || !fits_in_quotes(text, false))
               ? keep_as_value(map, text)
               : text;
}

static bool add_pair(mapconv_map *map, pair_list *list, const item *i)
{
    mapconv_pair pair = {as_value(map, i->name), as_value(map, i->value), .source = i->source};
    return pair.key.bytes && pair.value.bytes && array_push(list, pair);
}

/* Newer games part the fields with an escape byte, which a comma can replace unless a field has
 * one. */
static bool add_connection(vmf_reader *r, item i)
{
    const char escape = 0x1b;
    if (memchr(i.value.bytes, escape, i.value.length) && !text_has_any(i.value, ",")) {
        char *copy =
            arena_copy(map_arena(r->document.builder.map), i.value.bytes, i.value.length + 1, 1);
        if (!copy)
            return false;
        for (char *c = copy; c < copy + i.value.length; c++)
            *c = (char)(*c == escape ? ',' : *c);
        i.value.bytes = copy;
    }
    return add_pair(r->document.builder.map, &r->connections, &i);
}

static bool read_connections(vmf_reader *r)
{
    bool ok = true;
    for (item i; ok && next_item(&r->lexer, &i);)
        ok = i.value.bytes ? add_connection(r, i) : skip_item(&r->lexer, &i);
    return items_end_well(&r->lexer, ok);
}

typedef struct owner {
    bool is_world;
    membership membership;
} owner;

static bool read_member(vmf_reader *r, const item *i, const owner *o, bool is_hidden)
{
    if (!is_block(i, "solid"))
        return is_block(i, "group") ? read_group(r, i) : skip_item(&r->lexer, i);
    if (o->is_world || o->membership.is_hidden || !is_hidden)
        return read_solid(r, i, (membership){.is_hidden = is_hidden}, o->is_world);
    lose_in_reading(r->document.builder.map, &hidden_solids, place_of(&i->source), 0);
    return skip_item(&r->lexer, i);
}

static bool read_hidden_members(vmf_reader *r, const owner *o)
{
    bool ok = true;
    for (item i; ok && next_item(&r->lexer, &i);)
        ok = read_member(r, &i, o, true);
    return items_end_well(&r->lexer, ok);
}

/* The id is the editor's, and the world's "mapversion" counts its saves. */
static bool read_entity_item(vmf_reader *r, const item *i, owner *o)
{
    if (i->value.bytes)
        return is_named(i, "id") || (o->is_world && is_named(i, "mapversion")) ||
               add_pair(r->document.builder.map, &r->document.builder.pairs, i);
    if (is_named(i, "connections"))
        return read_connections(r);
    if (is_named(i, "editor"))
        return read_editor_block(r, &o->membership);
    return is_named(i, "hidden") ? read_hidden_members(r, o) : read_member(r, i, o, false);
}

static bool read_entity(vmf_reader *r, const item *opened, bool is_hidden)
{
    lexer *l = &r->lexer;
    document *d = &r->document;
    owner o = {is_named(opened, "world"), {.is_hidden = is_hidden}};
    mapconv_entity entity = {.open = opened->source};
    size_t notes = l->notes.length;
    bool ok = true;
    for (item i; ok && next_item(l, &i);)
        ok = read_entity_item(r, &i, &o);
    for (size_t i = 0; ok && i < r->connections.count; i++)
        ok = array_push(&d->builder.pairs, r->connections.items[i]);
    r->connections.count = 0;
    const mapconv_entity keys = {d->builder.pairs.items, d->builder.pairs.count};
    if (entity_is(&keys, "func_instance"))
        lose_in_reading(d->builder.map, &instances, place_of(&opened->source), 0);
    if (mapconv_value(&keys, "sides").length)
        lose_in_reading(d->builder.map, &side_lists, place_of(&opened->source), 0);
    return items_end_well(l, ok) && lexer_take_notes(l, d->builder.map, notes, &entity.notes) &&
           (!o.is_world || entity_has(&keys, "classname") ||
            add_key(d, text_of("classname"), text_of("worldspawn"))) &&
           (o.is_world ? end_world(d, entity) : end_entity(d, entity, o.membership, 0));
}

static bool read_hidden_entities(vmf_reader *r)
{
    bool ok = true;
    for (item i; ok && next_item(&r->lexer, &i);)
        ok = is_block(&i, "entity") ? read_entity(r, &i, true) : skip_item(&r->lexer, &i);
    return items_end_well(&r->lexer, ok);
}

static bool read_level(vmf_reader *r)
{
    lexer *l = &r->lexer;
    const document *d = &r->document;
    bool ok = true;
    for (item i; ok && next_outer_item(l, &i);)
        ok = is_block(&i, "world") || is_block(&i, "entity") ? read_entity(r, &i, false)
             : is_block(&i, "visgroups")                     ? read_visgroup(r, &i, 0)
             : is_block(&i, "hidden")                        ? read_hidden_entities(r)
                                                             : skip_item(l, &i);
    d->builder.map->store->has_notes = l->has_notes;
    return items_end_well(l, ok) &&
           (d->world.pairs || d->entities.count || lexer_expected(l, "syntax", "the world")) &&
           lexer_take_notes(l, d->builder.map, 0, &d->builder.map->notes);
}

bool vmf_read(mapconv_map *map, const mapconv_options *options, mapconv_report *report)
{
    (void)options;
    vmf_reader r = {lexer_start(map->source, &vmf_tokens, report), {{map}, report}};
    bool ok = document_finish(&r.document, read_level(&r));
    free(r.connections.items);
    free(r.displacements.items);
    free(r.corners.items);
    free(r.sides.items);
    mesher_free(&r.mesher);
    return lexer_finish(&r.lexer) && ok;
}
