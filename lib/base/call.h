/* One call of a public function: what it adds to a report that others may have used, and how far
 * it has come. Calls nest. */
#ifndef BASE_CALL_H
#define BASE_CALL_H

#include "base/report.h"

/* A part of the outermost call's work, within 0 to 1. */
typedef struct span {
    double start, end;
} span;

typedef struct mapconv_call {
    mapconv_report *report;
    mapconv_report before; /* the caller's, as it was; or the report itself, if they gave none */
    const mapconv_options *options;
    struct side_files *side_files; /* of the output that is being saved, or NULL */
    span whole, stage;
    size_t steps, taken, due; /* of the stage; `due` is when the caller is next told */
    double reported;
} call;

/* Returns the report to work with, in which the error, `unseen` and `no_way_back` speak of this
 * call alone. The report and the options may be NULL; c->options is not. */
mapconv_report *call_begin(call *c, mapconv_report *report, const mapconv_options *options);

/* Begins a call whose messages go to a report of their own, `aside`, but whose files count as those
 * of the call that `report` belongs to. */
void call_begin_aside(call *c, mapconv_report *aside, const mapconv_report *report);

/* The files that go with the output which the call is saving; NULL if it saves none. */
static inline struct side_files *side_files_of(const mapconv_report *report)
{
    return report && report->call ? report->call->side_files : NULL;
}

/* Makes the call one of so many equal parts of the work, counted from 0. */
void call_share(call *c, size_t index, size_t count);

/* Returns whether the call has succeeded: `ok`, unless it has set an error. A failure without one
 * is for want of memory. */
bool call_end(call *c, bool ok);

/* Unless `given` is set, the error for an argument that is NULL. Returns whether it is. */
static inline bool call_needs(mapconv_report *report, const void *given, const char *what)
{
    return given || report_fail(report, NOWHERE, "bad-call", "expected %s, found NULL", what);
}

/* Starts the next stage, which lasts until this part of the call's work is done. */
void call_stage(mapconv_report *report, double until);

/* Starts a count of steps through the stage at hand. */
void call_count(mapconv_report *report, size_t steps);

bool call_report_progress(mapconv_report *report);

/* These three are false, with the error "cancelled", if the caller wants no more. */
static inline bool call_reach(mapconv_report *report, size_t step)
{
    call *c = report->call;
    return !c || (c->taken = step) < c->due || call_report_progress(report);
}

static inline bool call_step(mapconv_report *report)
{
    return !report->call || call_reach(report, report->call->taken + 1);
}

/* Tells that the call's work is done. No file may have taken its place yet. */
bool call_done(mapconv_report *report);

#endif
