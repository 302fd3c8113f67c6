/* Small levels in a short notation, and what their entities become in another game. */
#ifndef TESTS_CONVERT_PLAY_H
#define TESTS_CONVERT_PLAY_H

#include "support.h"

/* A level from lines such as "func_door angle=90 [0,0,0:64,8,96]", with a comma for each blank in a
 * value. A brush may name its texture after its corners. A worldspawn comes first unless one is
 * given. */
const char *level_of(const char *lines);

/* The reverse, without the world unless that has keys. A brush is given by its plane points. */
const char *lines_of(const char *text);

/* The port, with its notes. It must come home with the same entities and brushes. `report` is the
 * port's. */
const char *port_of(const char *lines, const char *from, const char *to, mapconv_options options);

#define assert_plays(from, lines, to, expected)                                                    \
    assert_string_equal(lines_of(port_of(lines, from, to, (mapconv_options){0})), expected)

/* The texts of all the report's messages with that code, each with a line end. */
const char *said(const char *code);

#endif
