/* What the command says. Messages go to standard error, and JSON to standard output. */
#ifndef SRC_MESSAGES_H
#define SRC_MESSAGES_H

#include "command.h"

#include <stdio.h>

enum {
    PRINTABLE_SIZE = 1024
};

/* A file name or an argument, made safe for a terminal. */
char *printable(const char *string, char *out);
#define PRINTABLE(string) printable((string), (char[PRINTABLE_SIZE]){0})

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* usage_error and out_of_memory print an error, and return false. */
bool usage_error(const char *format, ...) PRINTF_LIKE(1);
bool out_of_memory(void);

/* Prints a closing line, but only to a terminal. */
void print_summary(const char *format, ...) PRINTF_LIKE(1);

void print_point(FILE *stream, mapconv_vec3 point);

/* print_line_of prints "file:line:column: ", and print_whereabouts " (entity 0, brush 3, at 64 0
 * 32)", each as far as the place tells. */
void print_line_of(FILE *stream, const char *file, const mapconv_place *place);
void print_whereabouts(FILE *stream, const mapconv_place *place);

/* Prints a message as file:line:column: severity: text [code]. */
void print_message(const char *file, const mapconv_message *message);

/* Prints a message as print_message does, with its entity, brush and position. */
void print_finding(const char *file, const mapconv_message *message);

/* Prints a report's messages, and then its error. */
void print_report(const char *file, const mapconv_report *report);

/* A sink that never fails, since the stream is checked once, at the end. */
extern const mapconv_sink standard_output;

/* Prints a report as JSON. `result` names what a conversion made, or is NULL. False if the JSON
 * could not be made. */
bool print_report_json(const char *file, const char *result, const mapconv_report *report);

/* Prints the report as JSON if that was asked for, or else as messages. */
bool print_outcome(const command *c, const char *file, const char *result,
                   const mapconv_report *report);

#endif
