/* The records of a text file, which objects name by keyword and number. */
#ifndef FORMATS_WMP_INDEX_H
#define FORMATS_WMP_INDEX_H

#include "formats/gamestudio/text.h"
#include "formats/wmp/level.h"

/* After the last record, this note says whose the notes are that follow it: "of block 3". */
#define NOTES_OF "of "

typedef struct text_record {
    const char *body, *line_start; /* after its brace */
    mapconv_source source;
    slice comment; /* on that line */
    const char *notes;
    bool is_used;
} text_record;

/* Zero it to start. */
typedef struct record_index {
    unsigned version; /* 0 for A4 */
    table numbers;    /* from 1 */
    ARRAY(text_record) records;
} record_index;

/* Reads the whole file, but for the insides of the records. Gives the level its WADs and folders,
 * and the map and the records their notes. */
bool index_records(record_index *index, lexer *l, mapconv_map *map, level *settings);

/* Moves the lexer into that record. Fails if there is none, or it has been entered before. */
const text_record *enter_record(record_index *index, lexer *l, slice keyword, size_t number);

void record_index_free(record_index *index);

/* The rest of the next line that has anything, less its comment. */
bool read_line(lexer *l, slice *text, const char *what);

#endif
