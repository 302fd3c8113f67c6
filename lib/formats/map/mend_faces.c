/* What stands between a face's plane and its numbers is its name. The other faces tell how many
 * numbers there are. */
#include "formats/map/mender.h"
#include "formats/text/lexer.h"
#include "games/game.h"

enum {
    MOST_WORDS = 32,
    STANDARD_NUMBERS = 5,
    HEXEN2_NUMBERS = 6,
    CALL_OF_DUTY_NUMBERS = 9,
    VALVE_WORDS = 15, /* two axes in brackets, the rotation and the scales */
};

typedef struct face_line {
    const char *plane_end;
    bool is_primitive;
    slice words[MOST_WORDS]; /* after the plane */
    size_t count;
    size_t numbers; /* the last so many of those; in Valve 220, from the first bracket on */
    bool is_valve;
} face_line;

/* As C libraries print one. */
static bool is_nan(slice word)
{
    word = text_after(word, text_starts(word, "-") || text_starts(word, "+"));
    return text_like(word, text_of("nan")) || text_like(word, text_of("inf")) ||
           text_starts_like(word, "nan(") || text_starts(word, "1.#");
}

static bool is_number(slice word)
{
    return is_nan(word) ||
           (starts_number(*word.bytes) && strspn(word.bytes, "0123456789+-.,eE") >= word.length);
}

/* Passes over one group in parentheses, which has that many inside it. */
static bool take_group(slice *line, size_t inner)
{
    slice rest = text_trimmed(*line);
    size_t length = 0;
    size_t opened = 0;
    for (size_t closed = 0; length < rest.length && (!length || closed < opened); length++) {
        opened += rest.bytes[length] == '(';
        closed += rest.bytes[length] == ')';
    }
    bool found = text_starts(rest, "(") && opened == inner + 1 && rest.bytes[length - 1] == ')' &&
                 (inner || numbers_parse(text_between(rest.bytes + 1, rest.bytes + length - 1),
                                         (double[4]){0}, 4) == 3);
    *line = found ? text_after(rest, length) : *line;
    return found;
}

static void take_words(slice line, face_line *f)
{
    for (slice word; f->count < MOST_WORDS && (word = text_take_word(&line)).length;) {
        slice whole = word;
        for (word.length = 0; word.length < whole.length &&
                              (!f->count || !text_starts(text_after(whole, word.length), "//"));)
            word.length++;
        if (!word.length || text_is(word, "}") ||
            (f->count && (text_starts(word, ";") || text_starts(word, "/*") || text_is(word, "#"))))
            return;
        f->words[f->count++] = word;
        line.length = word.length < whole.length ? 0 : line.length;
    }
}

/* False unless the line has one face, whose name is not in quotes. */
static bool read_face_line(const mender *m, face_line *f)
{
    slice line = *m->rest.bytes == '(' ? line_ahead(m) : (slice){0};
    for (int i = 0; i < 3; i++)
        if (!take_group(&line, 0))
            return false;
    *f = (face_line){.is_primitive = take_group(&line, 2)};
    f->plane_end = line.bytes;
    take_words(line, f);
    size_t first = 0;
    while (first < f->count && !text_is(f->words[first], "[") && !text_is(f->words[first], "("))
        first++;
    f->is_valve = first < f->count && text_is(f->words[first], "[");
    while (f->numbers < f->count && is_number(f->words[f->count - 1 - f->numbers]))
        f->numbers++;
    f->numbers = f->is_valve ? f->count - first : f->numbers;
    return f->count && f->count < MOST_WORDS &&
           (f->is_valve ? f->numbers >= VALVE_WORDS : first == f->count);
}

bool survey_face(mender *m)
{
    face_line f;
    if (read_face_line(m, &f) && !f.is_valve && f.numbers < f.count && f.numbers <= MOST_NUMBERS)
        m->faces_with[f.is_primitive][f.numbers]++;
    return false;
}

static size_t commonest_count(const size_t faces_with[MOST_NUMBERS + 1])
{
    size_t best = 0;
    for (size_t count = 1; count <= MOST_NUMBERS; count++)
        best = faces_with[count] > faces_with[best] ? count : best;
    return best;
}

/* Hexen II's sixth number is 0 or -1 as a rule. */
static bool has_sixth_number(const mender *m, const face_line *f)
{
    bool is_commonest = commonest_count(m->faces_with[0]) == HEXEN2_NUMBERS;
    bool is_on_all = is_commonest && !m->faces_with[0][STANDARD_NUMBERS];
    bool is_usual = text_is_among(f->words[f->count - 1], "0 -1");
    if (m->declared)
        return m->declared->surface_numbers == 1 || (is_commonest && is_usual);
    return is_on_all ||
           (is_usual && f->numbers == HEXEN2_NUMBERS && f->count == HEXEN2_NUMBERS + 1);
}

static bool is_count_of_file(const mender *m, const face_line *f, size_t count)
{
    if (f->is_primitive)
        return count == USUAL_NUMBERS || (!count && m->faces_with[1][0]);
    if (count == HEXEN2_NUMBERS)
        return has_sixth_number(m, f);
    bool is_known = count == STANDARD_NUMBERS + USUAL_NUMBERS || count == MOST_NUMBERS;
    return count == STANDARD_NUMBERS || (is_known && m->faces_with[0][count]);
}

/* A face with as many words as the others has one name, and perhaps a mistake for the parser to
 * find. A name may end in one number, but more would be a guess. */
static size_t words_of_name(const mender *m, const face_line *f)
{
    if (f->is_valve)
        return f->count - f->numbers;
    if (is_count_of_file(m, f, f->count - 1))
        return 1;
    for (size_t lent = 0; lent <= 1 && lent <= f->numbers; lent++)
        if (is_count_of_file(m, f, f->numbers - lent))
            return f->count - f->numbers + lent;
    return 1;
}

static void mend_name(mender *m, const face_line *f, size_t words)
{
    slice name = words ? text_between(f->words[0].bytes, text_end(f->words[words - 1]))
                       : text_of(rules_of(MAPCONV_QUAKE)->no_texture);
    put_text(&m->out, text_between(m->rest.bytes, f->plane_end));
    put(&m->out, words ? " \"" : " ");
    put_text(&m->out, name);
    put(&m->out, words ? "\"" : " ");
    mended_up_to(m, words ? text_end(name) : f->words[0].bytes,
                 words ? FLAW_SPACED_NAME : FLAW_NO_NAME);
}

bool mend_face(mender *m)
{
    const char *start = m->rest.bytes;
    face_line f;
    if (!read_face_line(m, &f))
        return false;
    if (commonest_count(m->faces_with[0]) == CALL_OF_DUTY_NUMBERS &&
        !m->faces_with[0][CALL_OF_DUTY_NUMBERS - 1])
        m->result->other_game = "Call of Duty";
    bool is_quoted = text_has_any(text_between(f.plane_end, text_end(f.words[f.count - 1])), "\"");
    size_t name = is_quoted ? f.count - f.numbers : words_of_name(m, &f);
    if (name != 1 && !is_quoted)
        mend_name(m, &f, name);
    for (size_t i = 0; !f.is_primitive && i < 2; i++) {
        size_t at = name + (f.is_valve ? 4 + 6 * i : i);
        if (at >= f.count || !is_nan(f.words[at]))
            continue;
        put_text(&m->out, text_between(m->rest.bytes, f.words[at].bytes));
        put_char(&m->out, '0');
        mended_up_to(m, text_end(f.words[at]), FLAW_NAN_OFFSET);
    }
    return m->rest.bytes != start;
}
