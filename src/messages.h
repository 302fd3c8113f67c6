/* What the command says on standard error. */
#ifndef SRC_MESSAGES_H
#define SRC_MESSAGES_H

#include "command.h"

enum {
    PRINTABLE_SIZE = 1024
};

/* A file name or an argument, made safe for a terminal. */
char *printable(const char *string, char *out);
#define PRINTABLE(string) printable((string), (char[PRINTABLE_SIZE]){0})

/* Returns false. */
bool usage_error(const char *format, ...) PRINTF_LIKE(1);

/* As file:line:column: severity: text [code]. */
void print_message(const char *file, const mapconv_message *message);

/* Its messages, then its error. */
void print_report(const char *file, const mapconv_report *report);

#endif
