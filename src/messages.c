#include "messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *printable(const char *string, char *out)
{
    return mapconv_printable((mapconv_text){string, strlen(string)}, out, PRINTABLE_SIZE);
}

bool usage_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("mapconv: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs(" [usage]\nTry 'mapconv --help'.\n", stderr);
    va_end(arguments);
    return false;
}

void print_message(const char *file, const mapconv_message *message)
{
    static const char *const severities[] = {"note", "warning", "error"};
    fputs(PRINTABLE(file), stderr);
    if (message->place.line)
        fprintf(stderr, ":%u:%u", (unsigned)message->place.line, (unsigned)message->place.column);
    fprintf(stderr, ": %s: %s", severities[message->severity], message->text);
    if (message->count > 1 && !message->summary)
        fprintf(stderr, " (and %zu more; --verbose lists them)", message->count - 1);
    fprintf(stderr, " [%s]\n", message->code);
}

void print_report(const char *file, const mapconv_report *report)
{
    for (size_t i = 0; i < report->message_count; i++)
        print_message(file, &report->messages[i]);
    if (report->error)
        print_message(file, report->error);
}
