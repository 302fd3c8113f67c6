#include "convert/notes/carry.h"

#include "convert/notes/note.h"
#include "formats/table.h"
#include "games/meaning.h"
#include "model/trivia.h"

static void end_note(output *notes)
{
    put_char(notes, '\n');
}

bool hand_over_notes(fitter *f, output *notes, const char **owner)
{
    bool wanted = notes->length && f->target->notes && !f->options->no_notes;
    f->carried |= notes->length > 0;
    *owner = wanted ? arena_text(map_arena(f->map), output_text(notes)).bytes : NULL;
    notes->length = 0;
    return !notes->failed && (*owner || !wanted);
}

/* A look is given once, among the map's notes. Its name is left out where the face shows it. */
static const table_entry *surface_entry(fitter *f, const mapconv_surface *old, bool named)
{
    f->text.length = 0;
    put(&f->text, rules_of(old->game)->name);
    if (named)
        note_put_string(&f->text, old->texture);
    else
        note_put_word(&f->text, "=");
    note_put_numbers(&f->text, old->numbers, old->number_count);
    if (old->material.length)
        note_put_string(&f->text, old->material);
    table_entry *entry = f->text.failed ? NULL : table_add(&f->surfaces, output_text(&f->text));
    if (entry && !entry->value) {
        entry->value = f->surfaces.count;
        put(&f->map_notes, "look");
        note_put_count(&f->map_notes, entry->value);
        put_char(&f->map_notes, ' ');
        put_text(&f->map_notes, entry->key);
        end_note(&f->map_notes);
    }
    return entry;
}

bool carry_surfaces(fitter *f, const mapconv_brush *brush, const mapconv_face *old,
                    uint32_t setting)
{
    put(&f->brush_notes, "looks");
    for (size_t i = 0; i < brush->face_count; i++) {
        bool renamed = !text_equal(old[i].surface->texture, brush->faces[i].surface->texture);
        const table_entry *noted =
            surface_entry(f, old[i].surface, renamed || speaks_by_its_name(old[i].surface));
        if (!noted)
            return false;
        note_put_count(&f->brush_notes, noted->value);
        note_put_check(&f->brush_notes, hash_noted_face(hash_face(brush, i, f->target->kind),
                                                        setting, hash_text(0, noted->key)));
    }
    end_note(&f->brush_notes);
    return true;
}

void carry_mapping(fitter *f, const mapconv_brush *brush, size_t face,
                   const mapconv_projection *old)
{
    put(&f->brush_notes, "mapping");
    note_put_count(&f->brush_notes, face);
    note_put_check(&f->brush_notes, hash_face(brush, face, f->target->kind));
    note_put_projection(&f->brush_notes, old);
    end_note(&f->brush_notes);
}

static void begin_shape_note(fitter *f, const char *word, const mapconv_brush *brush)
{
    put(&f->brush_notes, word);
    note_put_check(&f->brush_notes, hash_shape(brush, f->target->kind));
}

void carry_planes(fitter *f, const mapconv_brush *brush)
{
    begin_shape_note(f, "planes", brush);
    end_note(&f->brush_notes);
}

void carry_points(fitter *f, size_t face, const vec3 points[3])
{
    put(&f->brush_notes, "points");
    note_put_count(&f->brush_notes, face);
    note_put_points(&f->brush_notes, points, 3);
    end_note(&f->brush_notes);
}

bool carry_side(fitter *f, output *notes, size_t position, const mapconv_face *face)
{
    const table_entry *noted = surface_entry(f, face->surface, true);
    put(notes, "side");
    note_put_count(notes, position);
    note_put_count(notes, noted ? noted->value : 0);
    note_put_points(notes, face->points, 3);
    note_put_projection(notes, &face->projection);
    end_note(notes);
    return noted != NULL;
}

void carry_mesh(fitter *f, const mapconv_brush *brush)
{
    begin_shape_note(f, "mesh", brush);
    note_put_count(&f->brush_notes, brush->mesh->vertex_count);
    note_put_points(&f->brush_notes, brush->mesh->vertices, brush->mesh->vertex_count);
    for (size_t face = 0; face < brush->face_count; face++) {
        mapconv_polygon p = mesh_polygon(brush->mesh, face);
        note_put_count(&f->brush_notes, p.count);
        for (size_t i = 0; i < p.count; i++)
            note_put_count(&f->brush_notes, p.corners[i]);
    }
    end_note(&f->brush_notes);
}

void carry_block(fitter *f, const mapconv_brush *brush)
{
    begin_shape_note(f, "block", brush);
    note_put_count(&f->brush_notes, brush->block->flags);
    note_put_string(&f->brush_notes, brush->block->material);
    end_note(&f->brush_notes);
}

void carry_owner(fitter *f, size_t entity)
{
    put(&f->brush_notes, "owner");
    note_put_count(&f->brush_notes, entity);
    end_note(&f->brush_notes);
}

void carry_position(fitter *f, const mapconv_brush *brush, size_t position)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < brush->face_count; i++)
        hash = hash_word(hash, hash_face(brush, i, f->target->kind));
    put(&f->brush_notes, "at");
    note_put_count(&f->brush_notes, position);
    note_put_check(&f->brush_notes, hash);
    end_note(&f->brush_notes);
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

bool carry_hidden(fitter *f, output *notes, size_t position, mapconv_brush *brush)
{
    put(notes, "hidden");
    note_put_count(notes, position);
    end_note(notes);
    if (brush->patch)
        carry_patch(notes, brush->patch);
    for (size_t i = 0; i < brush->face_count; i++)
        if (!carry_side(f, notes, i, &brush->faces[i]))
            return false;
    carry_comments(notes, SLOT_OPEN, 0, &brush->open, false);
    for (size_t i = 0; i < brush->face_count; i++)
        carry_comments(notes, NULL, i, &brush->faces[i].source, false);
    carry_comments(notes, SLOT_CLOSE, 0, &brush->close, false);
    return true;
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
    end_note(notes);
}

void carry_made(output *notes, const mapconv_entity *entity)
{
    put(notes, "made");
    note_put_check(notes, hash_pairs(entity));
    end_note(notes);
}

void carry_split_off(output *notes, const mapconv_entity *split_off, const mapconv_entity *owner)
{
    put(notes, "part");
    note_put_check(notes, hash_pairs(split_off));
    note_put_check(notes, hash_identity(owner));
    end_note(notes);
}

/* Whether the way back needs to be told the formats, even with nothing else to carry. */
static bool formats_need_naming(const fitter *f)
{
    if (f->target->kind == MAPCONV_BLOCKS)
        return f->home != f->target && f->home != dialect_of(MAPCONV_QUAKE, MAPCONV_VALVE);
    bool same_game = f->source->game == f->target->game;
    /* What the map was recognised by is still there, unless that was notes or its form. */
    bool was_recognised = f->map->store->recognised && !f->map->store->has_notes &&
                          f->source->form != MAPCONV_PRIMITIVES;
    if ((same_game && was_recognised && !f->trimmed) || !f->target->editor_name)
        return false;
    /* To be taken for the game that it came from does no harm if nothing was translated. */
    mapconv_game seen = apparent_dialect(f->map)->game;
    return seen != f->target->game && (seen != f->home->game || f->translated);
}

bool carry_header(fitter *f)
{
    f->map->notes = NULL;
    f->carried |= f->map_notes.length > 0;
    bool carried = f->carried;
    if (!carried && !formats_need_naming(f))
        return true;
    f->text.length = 0;
    put(&f->text, NOTES_VERSION);
    note_put_word(&f->text, f->target->name);
    note_put_word(&f->text, "from");
    note_put_word(&f->text, f->home->name);
    end_note(&f->text);
    put_text(&f->text, output_text(&f->map_notes));
    bool ok = hand_over_notes(f, &f->text, &f->map->notes);
    f->report->no_way_back |= carried && !f->map->notes;
    return ok;
}

/* TrenchBroom takes "/// " for a token, so such a comment could not come back from a $$M. */
static bool is_plain_trivia(slice trivia)
{
    for (slice comment; (comment = trivia_take_comment(&trivia)).length;)
        if (!text_starts(comment, "//") || text_starts(comment, "/// "))
            return false;
    return true;
}

static void carry_trivia(output *notes, const char *slot, size_t number, const char *side,
                         slice trivia)
{
    for (slice comment; (comment = trivia_take_comment(&trivia)).length;) {
        if (comment_is_note(comment))
            continue;
        put(notes, "comment");
        if (slot)
            note_put_word(notes, slot);
        else
            note_put_count(notes, number);
        note_put_word(notes, side);
        note_put_string(notes, comment);
        end_note(notes);
    }
}

void carry_comments(output *notes, const char *slot, size_t number, mapconv_source *source,
                    bool shown)
{
    if (source->lead && !(shown && is_plain_trivia(source_lead(source)))) {
        carry_trivia(notes, slot, number, "before", source_lead(source));
        source->lead = 0;
    }
    if (source->trail > 1)
        carry_trivia(notes, slot, number, "after", source_trail(source));
    source->trail = 0;
}
