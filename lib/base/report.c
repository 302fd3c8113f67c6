/* A report's messages and errors, and the memory that holds their text. */
#include "base/report.h"

#include "base/array.h"

#include <stdarg.h>

static const mapconv_message out_of_memory = {
    .severity = MAPCONV_ERROR, .code = "out-of-memory", .text = "out of memory", .count = 1};

/* An error, with its text after it in the same block. Every error lasts as long as the report,
 * since a caller may have kept its address. */
struct mapconv_error {
    mapconv_message message;
    struct mapconv_error *older;
};

/* The messages are constant for callers only. */
static void free_constant(const void *memory)
{
    free((void *)(uintptr_t)memory); /* NOLINT(performance-no-int-to-ptr) */
}

/* New memory that holds the text after `room` free bytes, or NULL. */
__attribute__((format(printf, 2, 0))) static char *formatted(size_t room, const char *format,
                                                             va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *memory = length < 0 ? NULL : malloc(room + (size_t)length + 1);
    if (memory)
        vsnprintf(memory + room, (size_t)length + 1, format, arguments);
    return memory;
}

void report_error(mapconv_report *report, mapconv_place place, const char *code, const char *format,
                  ...)
{
    if (report->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    struct mapconv_error *error = (void *)formatted(sizeof *error, format, arguments);
    va_end(arguments);
    if (error) {
        *error = (struct mapconv_error){{MAPCONV_ERROR, code, (char *)(error + 1), place, 1},
                                        report->errors};
        report->errors = error;
    }
    report->error = error ? &error->message : &out_of_memory;
}

bool mapconv_fail(mapconv_report *report, mapconv_place place, const char *code, const char *text)
{
    enum {
        LONGEST = 1024
    };
    return report &&
           report_fail(report, place, code ? code : "failed", "%s",
                       mapconv_printable(text_of(text ? text : ""), (char[LONGEST]){0}, LONGEST));
}

/* Adds a message, and takes over its text, which is NULL if memory has run out. */
static void append(mapconv_report *report, mapconv_message message, char *text)
{
    message.text = text;
    if (text &&
        (report->message_count < report->capacity ||
         array_grow(&report->messages, &report->capacity, report->message_count, sizeof message))) {
        report->messages[report->message_count++] = message;
    } else {
        free(text);
        report_outcome(report, false);
    }
}

void report_add(mapconv_report *report, mapconv_message message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(report, message, formatted(0, format, arguments));
    va_end(arguments);
}

void report_case(mapconv_report *report, mapconv_severity severity, mapconv_place place,
                 const char *code, const char *format, ...)
{
    for (size_t i = report->first_of_call; i < report->message_count && !report->verbose; i++) {
        mapconv_message *earlier = &report->messages[i];
        if (earlier->severity == severity && strcmp(earlier->code, code) == 0) {
            earlier->count++;
            return;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    append(report,
           (mapconv_message){.severity = severity, .code = code, .place = place, .count = 1},
           formatted(0, format, arguments));
    va_end(arguments);
}

void report_take_back(mapconv_report *report, size_t message_count)
{
    while (report->message_count > message_count)
        free_constant(report->messages[--report->message_count].text);
    report->error = NULL;
}

bool report_outcome(mapconv_report *report, bool ok)
{
    if (!ok && !report->error)
        report->error = &out_of_memory;
    return !report->error;
}

void mapconv_report_free(mapconv_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->message_count; i++)
        free_constant(report->messages[i].text);
    free(report->messages);
    while (report->errors) {
        struct mapconv_error *older = report->errors->older;
        free(report->errors);
        report->errors = older;
    }
    *report = (mapconv_report){.verbose = report->verbose};
}
