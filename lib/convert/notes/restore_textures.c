#include "convert/notes/restore_textures.h"

#include "games/surfaces.h"

static bool read_texture(texture_plan *p, note_reader *note)
{
    slice name = note_string(note);
    unsigned meaning = (unsigned)note_count(note, INT32_MAX); /* 0 for none, or else 1 more */
    texture_outcome read = {{meaning > 0, meaning - 1}};
    read.is_cutout = note_count(note, 1);
    for (size_t i = 0; i < 4 && (i || note_has_more(note)); i++) {
        read.texels[i / 2].side[i % 2] = (unsigned)note_count(note, UINT32_MAX);
        note->bad |= !read.texels[i / 2].side[i % 2];
    }
    if (!note_is_sound(note))
        return true;
    texture_outcome *outcome = add_texture_outcome(p, name);
    if (outcome)
        *outcome = read;
    return outcome != NULL;
}

static bool read_name(texture_plan *p, note_reader *note, const mapconv_format *formats[2],
                      bool is_tool)
{
    slice home = note_string(note);
    slice translated = note_string(note);
    slice shown = note_string(note);
    note->bad |= !game_has_texture_name(formats[0]->game, home) ||
                 !game_has_texture_name(formats[1]->game, shown);
    if (!note_is_sound(note))
        return true;
    ported_name *name = add_texture_outcome(p, home) ? ported_name_of(p, home, translated) : NULL;
    if (name)
        *name = (ported_name){home, translated, shown, .is_tool = is_tool};
    return name != NULL;
}

static bool read_retexture(const conversion *c, note_reader *note)
{
    retexture change = {note_string(note)};
    change.to = note_string(note);
    for (int i = 0; i < 2; i++) {
        change.scale[i] = note_number(note);
        note->bad |= change.scale[i] < LEAST_RULE_SCALE || change.scale[i] > 1 / LEAST_RULE_SCALE;
    }
    note->bad |=
        !change.to.length || !game_has_texture_name(rules_of(c->source->game)->map_game, change.to);
    return !note_is_sound(note) || add_retexture(c->rulings, change);
}

bool read_texture_note(const conversion *c, note_reader *note)
{
    texture_plan *p = c->textures;
    const mapconv_format *formats[] = {c->home, note->map->format};
    if (note_accept(note, "retextured"))
        return read_retexture(c, note);
    if (note_accept(note, "texture"))
        return read_texture(p, note);
    if (note_accept(note, "renamed"))
        return read_name(p, note, formats, false);
    if (note_accept(note, "tool"))
        return read_name(p, note, formats, true);
    p->were_ported |= note_accept(note, "ported");
    return true;
}
