#include "formats/map/mender.h"
#include "formats/map/tokens.h"

static const struct {
    const char *code, *text;
} flaws[FLAWS] = {
    [FLAW_NO_BREAK_SPACE] = {"no-break-space",
                             "a no-break space stands for a blank, as in text from a web page"},
    [FLAW_BARE_QUOTE] = {"bare-quote",
                         "a value has quotes inside it, which were read as apostrophes"},
    [FLAW_QUEST_BRUSH] = {"quest-brush",
                          "a brush has Quest's list of vertices, and was read as a plain one"},
    [FLAW_COLORED_PATCH] =
        {"colored-patch",
         "a patch is WorldSpawn's, and was read as a patchDef2 without its colours"},
    [FLAW_SPACED_NAME] =
        {"spaced-name", "a texture name has a blank in it, and was read as if it stood in quotes"},
    [FLAW_NO_NAME] = {"no-name", "a face has no texture name, and was read as __TB_empty"},
    [FLAW_NAN_OFFSET] = {"bad-offset", "a texture's offset is no number, and was read as 0"},
};

slice line_ahead(const mender *m)
{
    slice near = text_head(m->rest, LONGEST_LINE_AHEAD);
    return text_take_line(&near);
}

bool mended_up_to(mender *m, const char *end, flaw kind)
{
    m->rest = text_between(end, text_end(m->rest));
    m->out.failed |= !array_push(&m->result->flaws, ((flawed_line){kind, m->line}));
    return true;
}

static void copy(mender *m, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char *at = &m->rest.bytes[i];
        m->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    put_text(&m->out, text_head(m->rest, length));
    m->rest = text_after(m->rest, length);
}

static bool mend_no_break_space(mender *m)
{
    if (!text_starts(m->rest, NO_BREAK_SPACE))
        return false;
    put_char(&m->out, ' ');
    return mended_up_to(m, m->rest.bytes + strlen(NO_BREAK_SPACE), FLAW_NO_BREAK_SPACE);
}

/* A line of a key and a value, where the value runs to the last quote. */
static bool mend_bare_quotes(mender *m)
{
    slice line = *m->rest.bytes == '"' ? line_ahead(m) : (slice){0};
    const char *key_end = line.length ? memchr(line.bytes + 1, '"', line.length - 1) : NULL;
    slice value = key_end ? text_trimmed(text_between(key_end + 1, text_end(line))) : (slice){0};
    if (!text_starts(value, "\"") || reads_as_strings(line, true) || reads_as_strings(line, false))
        return false;
    value = text_after(value, 1);
    while (value.length && !text_ends_like(value, "\""))
        value.length--;
    if (!value.length || !reads_as_strings(text_between(text_end(value), text_end(line)), false))
        return false;
    value.length--;
    put_text(&m->out, text_between(line.bytes, value.bytes));
    for (size_t i = 0; i < value.length; i++) {
        if (!text_starts(text_after(value, i), "\\\""))
            put_char(&m->out, (char)(value.bytes[i] == '"' ? '\'' : value.bytes[i]));
    }
    put_char(&m->out, '"');
    return mended_up_to(m, text_end(value) + 1, FLAW_BARE_QUOTE);
}

/* ":8", and then a line for each vertex. Those lines are left empty. */
static bool mend_quest_vertices(mender *m)
{
    slice line = *m->rest.bytes == ':' ? line_ahead(m) : (slice){0};
    double count;
    if (!line.length || !number_parse(text_trimmed(text_after(line, 1)), &count))
        return false;
    mended_up_to(m, text_end(line), FLAW_QUEST_BRUSH);
    for (m->vertices.count = 0; (double)m->vertices.count < count;) {
        copy(m, strspn(m->rest.bytes, " \t\r\n"));
        line = text_trimmed(line_ahead(m));
        if (numbers_parse(line, (double[4]){0}, 4) != 3)
            break;
        m->out.failed |= !array_push(&m->vertices, line);
        m->rest = text_after(m->rest, line.length);
    }
    return true;
}

/* "4 ( 0 2 6 4 )", of which the first three are the plane's points. */
static bool mend_quest_face(mender *m)
{
    m->vertices.count = *m->rest.bytes == '}' ? 0 : m->vertices.count;
    slice line = m->vertices.count && is_digit(*m->rest.bytes) ? line_ahead(m) : (slice){0};
    const char *end = line.length ? memchr(line.bytes, ')', line.length) : NULL;
    slice list = text_trimmed(text_after(line, line.length ? strspn(line.bytes, "0123456789") : 0));
    double corners[3];
    if (!end || !text_starts(list, "(") ||
        numbers_parse(text_between(list.bytes + 1, end), corners, 3) < 3)
        return false;
    for (int i = 0; i < 3; i++)
        if (!number_is_whole(corners[i]) || corners[i] < 0 ||
            corners[i] >= (double)m->vertices.count)
            return false;
    for (int i = 0; i < 3; i++) {
        put(&m->out, i ? " ( " : "( ");
        put_text(&m->out, m->vertices.items[(size_t)corners[i]]);
        put(&m->out, " )");
    }
    m->rest = text_between(end + 1, text_end(m->rest));
    return true;
}

static bool mend_colored_patch(mender *m)
{
    m->patch = *m->rest.bytes == '}' ? NO_COLORED_PATCH : m->patch;
    if (!text_starts_like(m->rest, "patchDef2WS") && !text_starts_like(m->rest, "patchDef3WS"))
        return false;
    put(&m->out, "patchDef2");
    m->patch = BEFORE_ITS_HEADER;
    return mended_up_to(m, m->rest.bytes + strlen("patchDef2WS"), FLAW_COLORED_PATCH);
}

/* Five numbers stay: a header loses its subdivisions, and a point its colour. */
static bool mend_patch_numbers(mender *m)
{
    slice line = m->patch && *m->rest.bytes == '(' ? text_after(line_ahead(m), 1) : (slice){0};
    const char *end = line.length ? memchr(line.bytes, ')', line.length) : NULL;
    slice words = end ? text_between(line.bytes, end) : (slice){0};
    size_t count = numbers_parse(words, (double[MOST_NUMBERS]){0}, MOST_NUMBERS);
    if (count < CONTROL_NUMBERS)
        return false;
    put_char(&m->out, '(');
    for (size_t i = 0; i < count; i++) {
        slice word = text_take_word(&words);
        if (m->patch == BEFORE_ITS_HEADER ? i < 2 || i + 3 >= count : i < CONTROL_NUMBERS) {
            put_char(&m->out, ' ');
            put_text(&m->out, word);
        }
    }
    put(&m->out, " )");
    m->patch = AMONG_ITS_POINTS;
    m->rest = text_between(end + 1, text_end(m->rest));
    return true;
}

/* It only names the game. There is no real file of these to check a reader against. */
static bool spot_other_game(mender *m)
{
    static const char *const signs[][2] = {
        {"patchDef5 patchTerrainDef3", "Call of Duty"},
        {"terrainDef +surfaceparm -surfaceparm surfaceDensity subdivisions surfaceColor",
         "Medal of Honor"}};
    slice line = text_head(m->rest, SHOWN_SIZE);
    slice word = text_take_word(&line);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        m->result->other_game =
            text_is_among(word, signs[i][0]) ? signs[i][1] : m->result->other_game;
    if (text_is(word, "\"mapversion\"") && text_is(text_take_word(&line), "\"510\""))
        m->result->other_game = "Nightfire";
    return false;
}

static size_t token_length(slice text)
{
    if (*text.bytes == '"')
        return (size_t)(string_end(text) - text.bytes) + (string_end(text) < text_end(text));
    size_t length = 1;
    while (length < text.length && !is_blank(text.bytes[length]) && !strchr("\"{}", *text.bytes) &&
           text.bytes[length] != '"' && !text_starts(text_after(text, length), NO_BREAK_SPACE) &&
           !text_starts(text_after(text, length), "//"))
        length++;
    return length;
}

/* After a face's points, # and ; begin a name. */
static bool is_at_comment(const mender *m)
{
    slice before =
        text_trimmed(text_after(output_text(&m->out), m->out.length > 8 ? m->out.length - 8 : 0));
    return text_starts(m->rest, "//") || text_starts(m->rest, "/*") ||
           ((*m->rest.bytes == ';' || *m->rest.bytes == '#') && !text_ends_like(before, ")"));
}

/* Replaces the result's text. The rules end in NULL. */
static bool run_pass(mender *m, slice text, mending_rule *const *rules)
{
    m->rest = text;
    m->line = 1;
    m->out = (output){0};
    while (m->rest.length && !m->out.failed) {
        mending_rule *const *rule = rules;
        if (is_blank(*m->rest.bytes) || is_at_comment(m)) {
            copy(m, is_blank(*m->rest.bytes) ? 1 : comment_at(m->rest).length);
            continue;
        }
        while (*rule && !(*rule)(m))
            rule++;
        if (!*rule)
            copy(m, token_length(m->rest));
    }
    put_char(&m->out, '\0');
    output_close(&m->result->text);
    m->result->text = m->out;
    m->result->text.length -= !m->out.failed;
    return !m->out.failed;
}

bool mend(slice text, const mapconv_format *declared, mending *result)
{
    static mending_rule *const passes[][6] = {{mend_no_break_space},
                                              {mend_bare_quotes, mend_quest_vertices,
                                               mend_quest_face, mend_colored_patch,
                                               mend_patch_numbers},
                                              {spot_other_game, survey_face},
                                              {mend_face}};
    mender m = {.result = result, .declared = declared};
    bool ok = true;
    *result = (mending){0};
    for (size_t i = 0; ok && i < COUNT_OF(passes); i++)
        ok = run_pass(&m, i ? output_text(&result->text) : text, passes[i]);
    free(m.vertices.items);
    return ok;
}

void mending_free(mending *m)
{
    output_close(&m->text);
    free(m->flaws.items);
}

void report_mending(const mending *m, mapconv_map *map, mapconv_report *report)
{
    static const loss_kind colors = {"patch-colors",
                                     "a patch has",
                                     "patches have",
                                     "lost WorldSpawn's colours, which do not return",
                                     NULL,
                                     true,
                                     true};
    for (size_t i = 0; i < m->flaws.count; i++) {
        flaw kind = m->flaws.items[i].kind;
        mapconv_place place = {m->flaws.items[i].line, 1};
        report_case(report, MAPCONV_WARNING, place, flaws[kind].code,
                    "%s; other tools stop at that, and a conversion mends it", flaws[kind].text);
        if (kind == FLAW_COLORED_PATCH)
            lose_in_reading(map, &colors, place, 0);
    }
}
