/* Trivia: the white space and comments around things, which mean nothing to a compiler. */
#ifndef MODEL_TRIVIA_H
#define MODEL_TRIVIA_H

#include "model/map.h"

#define NOTE_MARK "//mapconv"

static inline slice source_lead(const mapconv_source *source)
{
    return (slice){source->lead ? source->start - source->lead : source->start, source->lead};
}

static inline slice source_body(const mapconv_source *source)
{
    return (slice){source->start, source->body};
}

static inline slice source_trail(const mapconv_source *source)
{
    return (slice){source->trail ? source->start + source->body : NULL, source->trail};
}

/* The comment that starts the text, without its line end. An unclosed one takes all the text. */
slice comment_at(slice text);

/* Whether text from elsewhere would stay a comment, from its first byte to its last. */
bool is_one_comment(slice text);

/* Whether it is only blanks and comments, and leaves none open for the next token to fall into. */
bool is_whole_trivia(slice text);

/* Takes the next comment off some trivia. It is empty when there is none. */
slice trivia_take_comment(slice *trivia);

static inline bool comment_is_note(slice comment)
{
    return text_starts(comment, NOTE_MARK " ") || text_starts(comment, NOTE_MARK "+");
}

/* QuArK's //TX1 or //TX2, which is part of a face and no comment. */
static inline bool comment_is_quark(slice comment)
{
    return text_starts(comment, "//TX1") || text_starts(comment, "//TX2");
}

/* Each comment, apart from notes, on a line of its own. */
void put_comment_lines(output *out, slice trivia, const char *indent, const char *newline);

/* Whether any comment starts with another mark than //. */
bool has_odd_comment(slice trivia);

/* The trivia with each such comment as lines of //. */
void put_with_plain_comments(output *out, slice trivia, const char *newline);

/* The trivia as it is, less its notes. A note takes its line end with it only if it has the whole
 * line. */
void put_without_notes(output *out, slice trivia, bool at_line_start);

/* Notes, one to a line as the model holds them, as comments. Long ones are folded. */
void put_notes(output *out, const char *notes, const char *indent, const char *newline);

/* The reverse, for one comment: adds it to the notes that are being collected. */
void collect_note(output *notes, slice comment);

/* Gives a thing new trivia, and a new body unless that is empty. */
bool source_rewrite(mapconv_map *map, mapconv_source *source, slice lead, slice body, slice trail);

/* Moves the comments of a thing that is going to the end of the one before it. */
bool source_inherit_comments(mapconv_map *map, mapconv_source *heir, const mapconv_source *going);

/* What TrenchBroom's "// Game:" or "// Format:" line says; null text if there is no such line. */
#define GAME_LINE "// Game: "
#define FORMAT_LINE "// Format: "
slice header_value(const mapconv_map *map, const char *line_start);

/* If the map has such a line. The value must be one line. */
bool set_header_value(mapconv_map *map, const char *line_start, slice value);

/* The first of a map's notes: "1 wed from quake2". */
typedef struct note_header {
    slice version; /* empty if there is none */
    slice format;  /* that the file was written in */
    slice home;    /* that the map first came from */
} note_header;

note_header note_header_of(const mapconv_map *map);

#endif
