/* The end of a port: its files, and the notes that lead back from it. */
#include "convert/textures/steps.h"
#include "games/names.h"

static void end_checked_note(output *notes, size_t start, uint32_t *check)
{
    *check += (uint32_t)hash_text(0, text_after(output_text(notes), start));
    put_char(notes, '\n');
}

static void carry_texture(output *notes, const game_rules *home, slice name,
                          const texture_outcome *outcome, uint32_t *check)
{
    bool says_more = outcome->file_meaning.is_given &&
                     outcome->file_meaning.meaning != name_meaning(home, name, ALL_RULES);
    if (!says_more && !outcome->is_cutout && !outcome->texels[0].side[0])
        return;
    size_t start = notes->length;
    put(notes, "texture");
    note_put_string(notes, name);
    note_put_count(notes, says_more ? outcome->file_meaning.meaning + 1 : 0);
    note_put_count(notes, outcome->is_cutout);
    for (size_t i = 0; outcome->texels[0].side[0] && i < 4; i++)
        note_put_count(notes, outcome->texels[i / 2].side[i % 2]);
    end_checked_note(notes, start, check);
}

static void carry_name(output *notes, const ported_name *name, uint32_t *check)
{
    if (!name->shown.bytes ||
        (text_equal(name->shown, name->translated) && text_equal(name->shown, name->home)))
        return;
    size_t start = notes->length;
    put(notes, name->is_tool ? "tool" : "renamed");
    note_put_string(notes, name->home);
    note_put_string(notes, name->translated);
    note_put_string(notes, name->shown);
    end_checked_note(notes, start, check);
}

static void carry_retexture(output *notes, const retexture *change)
{
    put(notes, "retextured");
    note_put_string(notes, change->from);
    note_put_string(notes, change->to);
    note_put_numbers(notes, change->scale, 2);
    put_char(notes, '\n');
}

bool carry_textures(const conversion *c)
{
note_writer *n = c->notes;
    texture_plan *p = c->textures;
    bool has_files = p->mode != TEXTURES_STAY;
    uint32_t check = 0;
    put(&n->map, has_files ? "ported\n" : "");
    for (size_t i = 0; i < p->outcomes.count; i++)
        carry_texture(&n->map, p->sources.game, p->sources.list.items[i].name,
                      &p->outcomes.items[i], &check);
    for (size_t i = 0; i < p->names.count; i++)
        carry_name(&n->map, &p->names.items[i], &check);
    for (size_t i = 0; i < c->rulings->retextures.count; i++)
        carry_retexture(&n->map, &c->rulings->retextures.items[i]);
    p->check = check & ~1U;
    return true;
}
