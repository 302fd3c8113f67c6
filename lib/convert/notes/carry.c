#include "convert/notes/carry.h"

#include "convert/notes/seal.h"
#include "games/meaning.h"
#include "geometry/mesher.h"
#include "model/trivia.h"

bool note_writer_close(note_writer *n)
{
    output *texts[] = {&n->map, &n->entity, &n->brush, &n->text};
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ok = output_close(texts[i]) && ok;
    table_free(&n->surfaces);
    return ok;
}

bool hand_over_notes(note_writer *n, output *notes, const char **owner)
{
    bool wanted = notes->length && n->conversion->target->notes;
    n->carried |= notes->length > 0;
    n->anchored = false;
    if (wanted)
        put_seal(notes);
    *owner = wanted ? arena_text(map_arena(n->conversion->map), output_text(notes)).bytes : NULL;
    notes->length = 0;
    return !notes->failed && (*owner || !wanted);
}

/* A surface is given once, among the map's notes. Its name is left out where the face shows it. */
static const table_entry *surface_entry(note_writer *n, const mapconv_surface *old, bool named)
{
    n->text.length = 0;
    put(&n->text, rules_of(old->game)->name);
    if (named)
        note_put_string(&n->text, old->texture);
    else
        note_put_word(&n->text, "=");
    note_put_numbers(&n->text, old->numbers, old->number_count);
    if (old->material.length)
        note_put_string(&n->text, old->material);
    table_entry *entry = n->text.failed ? NULL : table_add(&n->surfaces, output_text(&n->text));
    if (entry && !entry->value) {
        entry->value = n->surfaces.count;
        put(&n->map, "look");
        note_put_count(&n->map, entry->value);
        put_char(&n->map, ' ');
        put_text(&n->map, entry->key);
        end_note(&n->map);
    }
    return entry;
}

bool carry_surfaces(note_writer *n, const mapconv_brush *brush, const mapconv_face *old,
                    unsigned setting)
{
    uint64_t all = 0;
    bool all_same = true;
    put(&n->brush, "looks");
    for (size_t i = 0; i < brush->face_count; i++) {
        bool renamed = !text_equal(old[i].surface->texture, brush->faces[i].surface->texture);
        const table_entry *noted =
            surface_entry(n, old[i].surface, renamed || has_special_name(old[i].surface));
        if (!noted)
            return false;
        note_put_count(&n->brush, noted->value);
        note_put_face_check(&n->brush, face_check(brush, i, n->conversion->target));
        all_same = all_same && old[i].surface == old->surface;
        all = hash_word(all, hash_text(0, noted->key));
    }
    note_put_word(&n->brush, "in");
    note_put_count(&n->brush, setting);
    note_put_check(&n->brush, all);
    if (!all_same) /* so that a turn can be told from a sort */
        note_put_check(&n->brush, hash_unordered_shape(brush, n->conversion->target));
    end_note(&n->brush);
    return true;
}

static void put_anchor(output *notes, const char *word, anchor a)
{
    put(notes, word);
    note_put_check(notes, a.shape);
    note_put_points(notes, &a.corner, 1);
    end_note(notes);
}

/* The first such note of a brush comes after its anchor, which tells whether it has only moved. */
static void begin_shape_note(note_writer *n, const char *word, const mapconv_brush *brush)
{
    if (!n->anchored)
        put_anchor(&n->brush, "anchor", anchor_of(brush, n->conversion->target));
    n->anchored = true;
    put(&n->brush, word);
}

void carry_mapping(note_writer *n, const mapconv_brush *brush, size_t face,
                   const mapconv_projection *old)
{
    begin_shape_note(n, "mapping", brush);
    note_put_count(&n->brush, face);
    note_put_check(&n->brush, hash_alignment(brush, face, n->conversion->target));
    mapconv_mapping shown = mapconv_face_mapping(&brush->faces[face]);
    note_put_numbers(&n->brush, shown.offset, 2);
    note_put_projection(&n->brush, old);
    end_note(&n->brush);
}

void carry_planes(note_writer *n, const mapconv_brush *brush)
{
    begin_shape_note(n, "planes", brush);
    end_note(&n->brush);
}

void carry_points(note_writer *n, size_t face, const vec3 points[3])
{
    put(&n->brush, "points");
    note_put_count(&n->brush, face);
    note_put_points(&n->brush, points, 3);
    end_note(&n->brush);
}

bool carry_side(note_writer *n, output *notes, size_t position, const mapconv_face *face)
{
    const table_entry *noted = surface_entry(n, face->surface, true);
    put(notes, "side");
    note_put_count(notes, position);
    note_put_count(notes, noted ? noted->value : 0);
    note_put_points(notes, face->points, 3);
    note_put_projection(notes, &face->projection);
    end_note(notes);
    return noted != NULL;
}

void carry_mesh(note_writer *n, const mapconv_brush *brush)
{
    begin_shape_note(n, "mesh", brush);
    note_put_count(&n->brush, brush->mesh->vertex_count);
    note_put_points(&n->brush, brush->mesh->vertices, brush->mesh->vertex_count);
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mesh_polygon(brush->mesh, face);
        note_put_count(&n->brush, p.count);
        for (size_t i = 0; i < p.count; i++)
            note_put_count(&n->brush, p.corners[i]);
    }
    end_note(&n->brush);
}

void carry_block(output *notes, const mapconv_block *block)
{
    put(notes, "block");
    note_put_count(notes, block->flags);
    note_put_string(notes, block->material);
    end_note(notes);
}

void carry_plain_block(note_writer *n, const mapconv_brush *block)
{
    put(&n->brush, "plain");
    note_put_count(&n->brush, block->block->flags);
    end_note(&n->brush);
}

void carry_subdivisions(note_writer *n, const mapconv_patch *patch)
{
    put(&n->brush, "subdivided");
    note_put_numbers(&n->brush, patch->header, 2);
    end_note(&n->brush);
}

void carry_made_brush(note_writer *n, const mapconv_brush *brush)
{
    begin_shape_note(n, "made", brush);
    end_note(&n->brush);
}

void carry_owner(note_writer *n, size_t entity, uint64_t keys)
{
    put(&n->brush, "owner");
    note_put_count(&n->brush, entity);
    note_put_check(&n->brush, keys);
    end_note(&n->brush);
}

void carry_position(note_writer *n, size_t position)
{
    put(&n->brush, "at");
    note_put_count(&n->brush, position);
    end_note(&n->brush);
}

void carry_slabs(note_writer *n, output *notes, const mapconv_brush *brush)
{
    if (!(brush->open.changed & HAS_SLABS))
        return;
    put(notes, "slabs");
    note_put_check(notes, slab_check(n->conversion->slabs, brush));
    end_note(notes);
}

void carry_if_slab(note_writer *n, const mapconv_brush *brush)
{
    if (!(brush->open.changed & IS_SLAB))
        return;
    n->brush.length = 0;
    n->anchored = false;
    begin_shape_note(n, "slab", brush);
    note_put_check(&n->brush, slab_check(n->conversion->slabs, brush));
    end_note(&n->brush);
}

void begin_footprint(note_writer *n, const mapconv_entity *entity)
{
    n->footprint = (footprint){0};
    n->hides_patches = false;
    for (size_t i = 0; !n->conversion->target->patches && i < entity->brush_count; i++)
        n->hides_patches |=
            entity->brushes[i].patch && !(entity->brushes[i].open.changed & HAS_SLABS);
}

void add_to_footprint(note_writer *n, const mapconv_brush *brush)
{
    if (n->hides_patches && !(brush->open.changed & IS_SLAB))
        footprint_add(&n->footprint, anchor_of(brush, n->conversion->target));
}

void carry_footprint(note_writer *n, output *notes)
{
    if (n->footprint.count)
        put_anchor(notes, "follows", anchor_of_footprint(&n->footprint));
}

void carry_shift(output *notes, vec3 shift)
{
    put(notes, "shifted");
    note_put_points(notes, &shift, 1);
    end_note(notes);
}

void carry_size(note_writer *n, slice name, unsigned width, unsigned height)
{
    put(&n->map, "size");
    note_put_string(&n->map, name);
    note_put_count(&n->map, width);
    note_put_count(&n->map, height);
    end_note(&n->map);
}

void carry_title(note_writer *n, slice title)
{
    if (!game_akin_to(title, &(mapconv_game){0}) ||
        text_equal(title, header_value(n->conversion->map, GAME_LINE)))
        return;
    put(&n->map, "titled");
    note_put_string(&n->map, title);
    end_note(&n->map);
}

static void carry_patch(output *notes, const mapconv_patch *patch)
{
    put(notes, "patch");
    note_put_string(notes, patch->texture);
    note_put_count(notes, patch->width);
    note_put_count(notes, patch->height);
    note_put_count(notes, patch->header_count);
    note_put_numbers(notes, patch->header, patch->header_count);
    note_put_numbers(notes, patch->controls, patch->width * patch->height * CONTROL_NUMBERS);
    end_note(notes);
}

bool carry_hidden(note_writer *n, output *notes, size_t position, mapconv_brush *brush)
{
    if (brush->open.changed & IS_SLAB)
        return true;
    put(notes, "hidden");
    note_put_count(notes, position);
    end_note(notes);
    if (brush->patch)
        carry_patch(notes, brush->patch);
    if (brush->block)
        carry_block(notes, brush->block);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!carry_side(n, notes, i, &brush->faces[i]))
            return false;
    carry_brush_comments(notes, brush);
    return true;
}

/* A key that is as it was is given by its number. Of the others, only an edit to numbers or the
 * class needs the old value, so the rest have a check. */
static void put_shown_keys(output *notes, const mapconv_entity *shown, const mapconv_entity *old)
{
    const size_t window = 8;
    note_put_word(notes, "as");
    for (size_t i = 0, next = 0; i < shown->pair_count; i++) {
        const mapconv_pair *pair = &shown->pairs[i];
        size_t end = next + window < old->pair_count ? next + window : old->pair_count;
        size_t at = next;
        while (at < end && !(text_equal(old->pairs[at].key, pair->key) &&
                             text_equal(old->pairs[at].value, pair->value)))
            at++;
        if (at < end) {
            note_put_count(notes, at);
            next = at + 1;
        } else {
            note_put_string(notes, pair->key);
            if (text_is(pair->key, "classname") || numbers_parse(pair->value, &(double){0}, 1))
                note_put_string(notes, pair->value);
            else
                note_put_check(notes, hash_pair(pair));
        }
    }
}

void carry_entity(output *notes, size_t position, const mapconv_entity *shown,
                  const mapconv_entity *old)
{
    put(notes, "entity");
    if (position == NO_POSITION)
        note_put_word(notes, "-");
    else
        note_put_count(notes, position);
    if (shown)
        note_put_check(notes, hash_pairs(shown));
    else
        note_put_word(notes, old->brush_count ? "blocks" : "none");
    note_put_word(notes, rules_of(old->game)->name);
    for (size_t i = 0; i < old->pair_count; i++) {
        note_put_string(notes, old->pairs[i].key);
        note_put_string(notes, old->pairs[i].value);
    }
    if (shown)
        put_shown_keys(notes, shown, old);
    end_note(notes);
}

void carry_made(output *notes, const mapconv_entity *entity)
{
    put(notes, "made");
    note_put_check(notes, hash_game_keys(entity));
    end_note(notes);
}

void carry_split_off(output *notes, const mapconv_entity *split_off, const mapconv_entity *owner)
{
    put(notes, "part");
    note_put_check(notes, hash_pairs(split_off));
    note_put_check(notes, hash_identity(owner));
    end_note(notes);
}

bool carry_header(note_writer *n, bool needs_formats)
{
    const conversion *c = n->conversion;
    bool carried = n->carried || n->map.length;
    c->map->notes = NULL;
    c->map->store->history.needs_notes = carried;
    c->report->no_way_back |= carried && !c->target->notes;
    if (!carried && !needs_formats)
        return true;
    n->text.length = 0;
    put(&n->text, NOTES_VERSION);
    note_put_word(&n->text, c->target->name);
    note_put_word(&n->text, "from");
    note_put_word(&n->text, c->home->name);
    end_note(&n->text);
    if (syntax_of(c->target)->is_crlf && strcmp(c->map->store->newline, "\n") == 0) {
        put(&n->text, "lf");
        end_note(&n->text);
    }
    put_text(&n->text, output_text(&n->map));
    return hand_over_notes(n, &n->text, &c->map->notes);
}
