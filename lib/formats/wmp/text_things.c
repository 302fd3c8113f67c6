#include "formats/wmp/text_things.h"

#include "formats/wmp/index.h"

static bool read_name(lexer *l, slice *name, const char *what)
{
    return at_closing_brace(l) ? lexer_expected(l, "syntax", what) : read_line(l, name, what);
}

static bool read_file_name(lexer *l, slice *name, const char *what)
{
    if (!read_name(l, name, what))
        return false;
    if (text_starts(*name, "<"))
        *name = without_ending(text_after(*name, 1), ">");
    return true;
}

/* Later variants have more lines, so the record may end before any of these. */
static bool read_later_name(lexer *l, slice *name)
{
    slice line = {0};
    bool ok = at_closing_brace(l) || read_line(l, &line, "'}' to end the record");
    *name = text_is(line, NO_NAME) ? (slice){0} : line;
    return ok;
}

bool read_text_level(lexer *l, level *settings)
{
    if (!read_file_name(l, &(slice){0}, "the name of the level's texture file") ||
        !read_file_name(l, &settings->palette, "the name of the palette") ||
        !lexer_number(l, &settings->nexus, "the nexus") ||
        !lexer_number(l, &settings->azimuth, "the sun's azimuth") ||
        !lexer_number(l, &settings->elevation, "the sun's elevation") ||
        (!at_closing_brace(l) && !read_file_name(l, &settings->script, "the name of the script")))
        return false;
    for (size_t i = 0; i < LEVEL_COLORS && !at_closing_brace(l); i++)
        if (!lexer_numbers(l, settings->colors[i], 3, "a colour"))
            return false;
    return true;
}

/* A4 has them in single quotes. */
static bool read_quoted_flags(lexer *l, uint32_t *flags)
{
    lexer_peek(l);
    slice word = lexer_word_ahead(l);
    if (!text_starts(word, "'") ||
        !number_parse_binary(without_ending(text_after(word, 1), "'"), flags))
        return read_flags(l, flags, "flags, as 1 to 32 binary digits");
    l->at = text_end(word);
    return true;
}

static bool read_skills(lexer *l, thing *t)
{
    double *skills = value_named(&t->record, "skill")->numbers;
    size_t count = 0;
    while (count < MOST_FIELD_NUMBERS &&
           (count < SHORT_SKILLS || starts_number(lexer_peek_in_line(l))))
        if (!lexer_number(l, &skills[count++], "a skill"))
            return false;
    t->is_short = count == SHORT_SKILLS;
    return true;
}

static bool read_model(lexer *l, thing *t)
{
    record *r = &t->record;
    *r = record_of(BLOCK_MODEL);
    return lexer_numbers(l, value_named(r, "scale")->numbers, 3, "the model's scale") &&
           read_file_name(l, &value_named(r, "model")->word, "the model's file") &&
           read_name(l, &value_named(r, "targetname")->word, "the model's name") &&
           read_name(l, &value_named(r, "action")->word, "the model's action") &&
           read_skills(l, t) && read_quoted_flags(l, &value_named(r, "flags")->flags) &&
           lexer_number(l, value_named(r, "ambient")->numbers, "the ambient") &&
           (at_closing_brace(l) ||
            lexer_number(l, value_named(r, "albedo")->numbers, "the albedo")) &&
           read_later_name(l, &t->path) && read_later_name(l, &t->attached) &&
           read_later_name(l, &value_named(r, "material")->word) &&
           read_later_name(l, &value_named(r, "string1")->word) &&
           read_later_name(l, &value_named(r, "string2")->word);
}

static bool read_start(lexer *l, thing *t)
{
    t->record = record_of(BLOCK_POSITION);
    return read_name(l, &value_named(&t->record, "targetname")->word, "the position's name");
}

static bool read_light(lexer *l, thing *t)
{
    record *r = &t->record;
    *r = record_of(BLOCK_LIGHT);
    return lexer_numbers(l, value_named(r, "light")->numbers, 4, "a light's colour and range") &&
           (at_closing_brace(l) || read_quoted_flags(l, &value_named(r, "_wed_flags")->flags));
}

static bool read_sound(lexer *l, thing *t)
{
    record *r = &t->record;
    *r = record_of(BLOCK_SOUND);
    bool ok = read_file_name(l, &value_named(r, "sound")->word, "the sound's file") &&
              read_quoted_flags(l, &value_named(r, "flags")->flags);
    for (const field *f = field_named(r->type, "volume"); ok && f->key; f++)
        ok = lexer_number(l, value_named(r, f->key)->numbers, "a sound's volume and range");
    return ok;
}

/* Its nodes are stored a quarter turn back. It has no edges, so each node leads to the next. */
static bool read_nodes(lexer *l, const object *o, path *p)
{
    size_t count;
    if (!read_name(l, &p->word, "the path's name") ||
        !lexer_number(l, &(double){0}, "the path's flags") ||
        !lexer_count(l, &count, 0, UINT32_MAX, "the count of nodes"))
        return false;
    while (p->nodes.count < count) {
        path_node node = {.entity.open = source_here(l)};
        vec3 v;
        if (!lexer_vec3(l, &v, "a node's place"))
            return false;
        node.origin = in_world(o, o->is_old ? (vec3){-v.y, v.x, v.z} : v);
        if (!array_push(&p->nodes, node))
            return false;
    }
    for (size_t from = 1; from < count; from++)
        if (!add_straight_edge(p, from, (path_edge){from + 1}))
            return false;
    return true;
}

bool read_text_thing(lexer *l, builder *b, const object *o, slice keyword)
{
    static const struct {
        const char *keyword;
        bool (*read)(lexer *l, thing *t);
    } kinds[] = {
        {"start", read_start}, {"light", read_light}, {"sound", read_sound}, {"model", read_model}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_is(keyword, kinds[i].keyword)) {
            thing t = {0};
            return kinds[i].read(l, &t) && add_thing(b, o, &t);
        }
    }
    if (!text_is(keyword, "path")) {
        warn_of_unknown(l->report, lexer_place(l), SHOWN(keyword));
        return true;
    }
    path p = {0};
    bool ok = read_nodes(l, o, &p) && add_placed_path(b, o, &p);
    path_close(&p);
    return ok;
}
