/* Entities as positions, lights, models, sounds and unknown blocks. */
#include "formats/wed/writer.h"
#include "games/light.h"

void begin_block(writer *w, const mapconv_entity *entity, const char *label)
{
    if (entity)
        put_comment_lines(&w->out, source_lead(&entity->open), "", w->newline);
    put(&w->out, *label ? "{ //" : "{");
    put(&w->out, label);
    put(&w->out, w->newline);
    put_notes(&w->out, entity ? entity->notes : NULL, "\t", w->newline);
    put_char(&w->out, '\t');
}

void end_block(writer *w)
{
    next_line(w, "}");
    next_line(w, "");
}

void put_tidy_numbers(writer *w, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(&w->out, i ? " " : "");
        put_number(&w->out, number_tidy(numbers[i], 1e-9));
    }
}

void put_skills(writer *w, const mapconv_entity *entity, size_t count)
{
    double skills[MOST_FIELD_NUMBERS];
    for (size_t i = 0; i < count; i++)
        skills[i] = entity_number(entity, key_numbered("skill", i + 1).text, 0);
    put_tidy_numbers(w, skills, count);
}

static void put_field_numbers(writer *w, const mapconv_entity *entity, const field *f)
{
    double numbers[MOST_FIELD_NUMBERS] = {0};
    size_t given = entity_numbers(entity, f->key, numbers, f->count);
    /* Editors take one number for a scale that is the same all round. */
    double rest = f->usual == 1 && given == 1 ? numbers[0] : isnan(f->usual) ? 0 : f->usual;
    for (size_t i = given; i < f->count; i++)
        numbers[i] = rest;
    put_tidy_numbers(w, numbers, f->count);
}

static void put_field(writer *w, const mapconv_entity *entity, const field *f)
{
    slice value = mapconv_value(entity, f->key);
    size_t path = table_get(&w->path_numbers, mapconv_value(entity, KEY_PATH));
    if (f->kind == FIELD_WORD) {
        put_value_as_word(&w->out, value);
    } else if (f->kind == FIELD_FLAGS) {
        uint32_t flags = 0;
        number_parse_binary(text_trimmed(value), &flags);
        put_binary(&w->out, flags);
    } else if (f->kind == FIELD_SKILLS) {
        put_skills(w, entity, f->count);
    } else if (f->kind == FIELD_ANGLES) {
        angles a = entity_angles(entity);
        put_tidy_numbers(w, (double[]){a.yaw, -a.pitch, a.roll}, 3);
    } else if (f->kind == FIELD_LIGHT) {
        light l = light_of(entity);
        put_tidy_numbers(
            w, (double[]){100 * l.color[0], 100 * l.color[1], 100 * l.color[2], l.reach}, 4);
    } else if (f->kind == FIELD_PATH && path && entity_has(entity, KEY_PATH)) {
        put_count(&w->out, path);
    } else {
        put_field_numbers(w, entity, f);
    }
}

/* An optional field is needed if it, or one after it, has something to say. */
static bool is_needed(const mapconv_entity *entity, const field *f)
{
    if (f->kind == FIELD_FLAGS)
        return !f->optional || !text_is(mapconv_value(entity, f->key), NO_FLAGS);
    for (; f->key; f++)
        if (!f->optional || entity_has(entity, f->key))
            return true;
    return false;
}

/* A model stays in the short record that it came in, until it is given what only the long one has.
 */
static bool fits_short_record(const mapconv_entity *entity)
{
    const field *short_field = record_of_type(BLOCK_SHORT_MODEL)->fields;
    const field *f = record_of_type(BLOCK_MODEL)->fields;
    bool fits = entity_number(entity, KEY_SHORT_RECORD, 0) != 0 && !entity_has(entity, KEY_PATH);
    for (; short_field->key; short_field++, f++)
        for (size_t skill = short_field->count + 1; skill <= f->count; skill++)
            fits = fits && !entity_has(entity, key_numbered(f->key, skill).text);
    for (; f->key; f++)
        fits = fits && !entity_has(entity, f->key);
    return fits;
}

static block_type type_of(const mapconv_entity *entity)
{
    if (entity_is_light(entity))
        return BLOCK_LIGHT;
    if (entity_is(entity, CLASS_MODEL))
        return fits_short_record(entity) ? BLOCK_SHORT_MODEL : BLOCK_MODEL;
    return entity_is(entity, CLASS_SOUND) ? BLOCK_SOUND : BLOCK_POSITION;
}

/* Braces stand only where they pair up, so that the keys cannot end the block. */
static void put_unknown_line(writer *w, slice line, size_t *depth)
{
    for (slice word; (word = text_take_word(&line)).length;) {
        if (text_is(word, "{") || (text_is(word, "}") && *depth)) {
            *depth = text_is(word, "{") ? *depth + 1 : *depth - 1;
            put_text(&w->out, word);
        } else {
            put_value_as_word(&w->out, word);
        }
        put(&w->out, text_trimmed(line).length ? " " : "");
    }
}

static void write_unknown(writer *w, const mapconv_entity *entity)
{
    size_t depth = 0;
    size_t lines = 0;
    begin_block(w, entity, "");
    for (size_t i = 0; i < entity->pair_count; i++) {
        if (!text_starts(entity->pairs[i].key, "line"))
            continue;
        if (lines++)
            next_line(w, "\t");
        put_unknown_line(w, entity->pairs[i].value, &depth);
    }
    while (depth--)
        put(&w->out, " }");
    end_block(w);
}

void write_record(writer *w, const mapconv_entity *entity)
{
    if (entity_is(entity, CLASS_UNKNOWN)) {
        write_unknown(w, entity);
        return;
    }
    const record_type *record = record_of_type(type_of(entity));
    begin_block(w, entity, record->label);
    put_count(&w->out, record->type);
    for (const field *f = record->fields; f->key && is_needed(entity, f); f++) {
        if (f->joined)
            put_char(&w->out, ' ');
        else
            next_line(w, "\t");
        put_field(w, entity, f);
    }
    end_block(w);
}
