/* The grammar of a $$M: the elements that an archive takes its text apart into. */
#include "formats/gamestudio/text.h"
#include "formats/text/outline.h"
#include "formats/wed/wed.h"

static word_fit fit_word(slice word, bool quoted)
{
    (void)quoted;
    for (size_t i = 0; i < word.length; i++)
        if (splits_word(text_after(word, i)))
            return WORD_UNFIT;
    return word.length ? WORD_FITS : WORD_UNFIT;
}

static word_fit fit_flags(slice word, bool quoted)
{
    (void)quoted;
    return number_parse_binary(word, &(uint32_t){0}) ? WORD_FITS : WORD_UNFIT;
}

static const word_class words = {"a word without blanks or //", true, fit_word};
static const word_class flags = {"1 to 32 binary digits", true, fit_flags};

/* The tab of a layout is %09. */
#define LINE "|%09"
#define NUMBERS(name, layout)                                                                      \
    {                                                                                              \
        (name), &number_words, (layout)                                                            \
    }
#define ONE(name) NUMBERS(name, LINE "_")
#define THREE(name) NUMBERS(name, LINE "_ _ _")
#define WORD(name)                                                                                 \
    {                                                                                              \
        (name), &words, LINE "_"                                                                   \
    }
#define FLAGS                                                                                      \
    {                                                                                              \
        "flags", &flags, LINE "_"                                                                  \
    }
#define MAYBE(name, class, layout)                                                                 \
    {                                                                                              \
        (name), &(class), (layout), .optional = true                                               \
    }

/* Each of the file's blocks starts with a brace, perhaps a label, and its type. */
#define START MAYBE("label", comment_words, " _"), ONE("type")
#define RECORD(name, ...)                                                                          \
    {                                                                                              \
        (name), {"map"}, "|{", "|}", .attributes = { START, __VA_ARGS__ }                          \
    }

enum {
    LABEL,
    TYPE,
    AFTER_TYPE
};

static const element header = {
    "header", {"map"}, "|version", "", .attributes = {NUMBERS("version", " _")}};

static const element world = {
    "world", {"map"}, "|{", "", "|}", .attributes = {START, WORD("textures"), WORD("palette")}};

static const element brush = {
    "brush",
    {"world"},
    LINE "{",
    "",
    LINE "}",
    .attributes = {MAYBE("label", comment_words, "   _"),
                   {"vertices", &number_words, LINE "%09vertices _", .counts = {{"vertex", 1}}},
                   {"faces", &number_words, LINE "%09faces _", .counts = {{"face", 1}}}}};

static const element vertex = {"vertex", {"brush"},      LINE "%09",
                               "",       .to_a_line = 3, .attributes = {NUMBERS("at", "_ _ _")}};

static const element face = {
    "face",
    {"brush"},
    LINE "%09",
    "",
    .attributes = {{"corners", &number_words, " _", .repeats = true, .numbered = true},
                   {"texture", &words, " : _"},
                   MAYBE("uvs", number_words, " [ _ _ _ _ _ _ ]"),
                   NUMBERS("u", " ( _ _ _ _ )"),
                   NUMBERS("v", " ( _ _ _ _ )"),
                   {"flags", &flags, " : _"},
                   NUMBERS("ambient", " _"),
                   NUMBERS("albedo", " _"),
                   {"material", &words, " _"}}};

static const element block = {"block",
                              {"brush"},
                              LINE "%09{",
                              LINE "%09}",
                              .attributes = {{"flags", &flags, LINE "%09%09_"},
                                             {"material", &words, LINE "%09%09_"},
                                             NUMBERS("number", LINE "%09%09_")}};

static const element position = RECORD("position", THREE("at"), THREE("angles"), WORD("name"));

static const element light = RECORD("light", THREE("at"), THREE("angles"), THREE("color"),
                                    NUMBERS("range", " _"), MAYBE("flags", flags, " _"));

static const element model =
    RECORD("model", THREE("at"), THREE("angles"), THREE("scale"), WORD("file"), WORD("name"),
           WORD("action"), NUMBERS("skills", LINE "_ _ _ _ _ _ _ _"),
           MAYBE("more-skills", number_words, " _ _ _ _ _ _ _ _ _ _ _ _"), FLAGS, ONE("ambient"),
           MAYBE("albedo", number_words, LINE "_"), MAYBE("path", number_words, LINE "_"),
           MAYBE("attached", number_words, LINE "_"), MAYBE("material", words, LINE "_"),
           MAYBE("string1", words, LINE "_"), MAYBE("string2", words, LINE "_"));

static const element sound =
    RECORD("sound", THREE("at"), THREE("angles"), WORD("file"), FLAGS, ONE("volume"),
           NUMBERS("reserved", " _ _"), NUMBERS("range", " _"));

static const element sun = RECORD("sun", ONE("azimuth"), ONE("elevation"));

static const element path = {
    "path",
    {"map"},
    "|{",
    "",
    "|}",
    .attributes = {START,
                   WORD("name"),
                   {"nodes", &number_words, LINE "_", .counts = {{"node", 1}}},
                   {"size", &number_words, LINE "_", .counts = {{"node", 3}, {"edge", 2}}}}};

static const element node = {"node", {"path"}, "", "", .attributes = {THREE("at")}};

static const element skills = {
    "skills", {"path"}, "", "", .attributes = {NUMBERS("values", LINE "_ _ _ _ _ _")}};

static const element edge = {"edge",
                             {"path"},
                             "",
                             "",
                             .attributes = {ONE("from"), NUMBERS("to", " _"),
                                            NUMBERS("length", " _"), NUMBERS("bezier", " _"),
                                            NUMBERS("weight", " _"), NUMBERS("skill", " _")}};

static const element unknown = {
    "unknown",
    {"map"},
    "|{",
    "|}",
    .attributes = {MAYBE("label", comment_words, " _"),
                   {"words", &words, LINE "_", .optional = true, .repeats = true}}};

static slice take_word(outline *o, size_t number)
{
    slice word = {o->lexer.at, 0};
    lexer_word(&o->lexer, &word, "");
    outline_word(o, number, word);
    return word;
}

static void take_label(outline *o)
{
    lexer *l = &o->lexer;
    lexer_accept(l, '{');
    lexer_peek_in_line(l);
    if (lexer_at_comment(l)) {
        outline_word(o, LABEL, comment_at(text_between(l->at, l->end)));
        l->at = o->taken;
    }
}

/* Takes the element's attributes from number `first` up to `end`, as their layouts have them. */
static void take_attributes(outline *o, size_t first, size_t end)
{
    const attribute *attributes = o->current.element->attributes;
    for (size_t i = first; i < end && attributes[i].name; i++) {
        if (attributes[i].optional && at_closing_brace(&o->lexer))
            return;
        if (attributes[i].words == &number_words)
            outline_numbers(o, i, count_words_in_layout(text_of(attributes[i].layout)));
        else
            take_word(o, i);
    }
}

static void take_leaves(outline *o, const element *e, size_t count)
{
    for (; count && !o->stopped; count--) {
        outline_begin(o, e);
        take_attributes(o, 0, MOST_ATTRIBUTES);
        outline_leaf(o);
    }
}

static size_t take_count(outline *o, size_t number)
{
    lexer *l = &o->lexer;
    size_t count = 0;
    lexer_peek(l);
    const char *start = l->at;
    lexer_count(l, &count, 0, SIZE_MAX / 4, "");
    if (number < MOST_ATTRIBUTES)
        outline_word(o, number, text_between(start, l->at));
    return count;
}

static void take_face(outline *o)
{
    lexer *l = &o->lexer;
    outline_begin(o, &face);
    outline_numbers(o, 0, take_count(o, MOST_ATTRIBUTES));
    lexer_accept(l, ':');
    take_word(o, 1);
    take_attributes(o, lexer_peek(l) == '[' ? 2 : 3, 3);
    take_attributes(o, 3, 5);
    lexer_accept(l, ')');
    lexer_accept(l, ':');
    take_attributes(o, 5, MOST_ATTRIBUTES);
    outline_leaf(o);
}

static void take_brush(outline *o)
{
    lexer *l = &o->lexer;
    outline_begin(o, &brush);
    take_label(o);
    lexer_accept_word(l, "vertices");
    size_t vertices = take_count(o, 1);
    lexer_accept_word(l, "faces");
    size_t faces = take_count(o, 2);
    outline_open(o);
    take_leaves(o, &vertex, vertices);
    for (; faces && !o->stopped; faces--)
        take_face(o);
    outline_begin(o, &block);
    lexer_accept(l, '{');
    take_attributes(o, 0, MOST_ATTRIBUTES);
    lexer_accept(l, '}');
    outline_leaf(o);
    outline_close(o, "}");
}

static void take_world(outline *o)
{
    take_attributes(o, AFTER_TYPE, MOST_ATTRIBUTES);
    for (outline_open(o); outline_has_more(o, '}');)
        take_brush(o);
    outline_close(o, "}");
}

static void take_path(outline *o)
{
    take_word(o, AFTER_TYPE);
    size_t nodes = take_count(o, AFTER_TYPE + 1);
    size_t size = take_count(o, AFTER_TYPE + 2);
    outline_open(o);
    take_leaves(o, &node, nodes);
    take_leaves(o, &skills, nodes);
    take_leaves(o, &edge, (size - 3 * nodes) / 2);
    outline_close(o, "}");
}

static void take_record(outline *o, double type)
{
    enum {
        MORE_SKILLS = AFTER_TYPE + 7,
        ALBEDO = MORE_SKILLS + 3
    };
    if (o->current.element == &unknown) {
        for (size_t depth = 0; depth || !at_closing_brace(&o->lexer);) {
            slice word = take_word(o, 1);
            depth = depth + text_is(word, "{") - text_is(word, "}");
        }
    } else if (type == BLOCK_SHORT_MODEL) {
        take_attributes(o, AFTER_TYPE, MORE_SKILLS);
        take_attributes(o, MORE_SKILLS + 1, ALBEDO);
    } else {
        take_attributes(o, AFTER_TYPE, MOST_ATTRIBUTES);
    }
    lexer_accept(&o->lexer, '}');
    outline_leaf(o);
}

static void take_block(outline *o, bool *has_sun)
{
    static const element *const by_type[] = {&world, &position, &light, &model,
                                             &sound, &sun,      &path,  &model};
    lexer *l = &o->lexer;
    double type = -1;
    outline_begin(o, &unknown);
    take_label(o);
    lexer_peek(l);
    number_parse(lexer_word_ahead(l), &type);
    if (number_is_whole(type) && type >= 0 && type <= BLOCK_MODEL &&
        !(type == BLOCK_SUN && *has_sun)) {
        o->current.element = by_type[(size_t)type];
        take_word(o, TYPE);
    }
    *has_sun |= type == BLOCK_SUN;
    if (o->current.element == &world)
        take_world(o);
    else if (o->current.element == &path)
        take_path(o);
    else
        take_record(o, type);
}

static void take_level(outline *o)
{
    outline_begin(o, &header);
    lexer_accept_word(&o->lexer, "version");
    outline_numbers(o, 0, 1);
    outline_leaf(o);
    for (bool has_sun = false; outline_has_more(o, '\0');)
        take_block(o, &has_sun);
}

static const element *const elements[] = {&vertex,   &face,   &brush, &block,   &header, &world,
                                          &position, &light,  &model, &sound,   &sun,    &path,
                                          &node,     &skills, &edge,  &unknown, NULL};

const grammar wed_grammar = {elements, take_level};
