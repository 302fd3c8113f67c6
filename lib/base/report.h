/* Adding to a report.
 *
 * Inside the library, a function that returns false without having set the error has run out of
 * memory. Each public function ends in call_end, which says so. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include "base/output.h"

#include <stdio.h>

#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_LIKE(at) __attribute__((format(__MINGW_PRINTF_FORMAT, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

#define NOWHERE ((mapconv_place){0})

/* Pass map text through SHOWN, and fractions through ROUGHLY: "%f" follows the locale. */

/* Sets the error, unless it is set. */
void report_error(mapconv_report *report, mapconv_place place, const char *code, const char *format,
                  ...) PRINTF_LIKE(4);

static inline bool failure(void)
{
    return false;
}

/* Sets the error as report_error does, and has the value false, which an analyser can see. */
#define report_fail(...) (report_error(__VA_ARGS__), failure())

/* Adds one case. A repeat of its code is only counted, unless the report is verbose. */
void report_case(mapconv_report *report, mapconv_severity severity, mapconv_place place,
                 const char *code, const char *format, ...) PRINTF_LIKE(5);

/* Adds the message as it is, with this text. */
void report_add(mapconv_report *report, mapconv_message message, const char *format, ...)
    PRINTF_LIKE(3);

/* Whether the work has succeeded: `ok`, unless a message was lost for want of memory. */
bool report_outcome(mapconv_report *report, bool ok);

static inline mapconv_place place_of(const mapconv_source *source)
{
    return (mapconv_place){.line = source->line, .column = source->column};
}

/* Drops the error and all but the first `message_count` messages, before a step is tried again. */
void report_take_back(mapconv_report *report, size_t message_count);

static inline bool is_out_of_memory(const mapconv_report *r)
{
    return r->error && strcmp(r->error->code, "out-of-memory") == 0;
}

#endif
