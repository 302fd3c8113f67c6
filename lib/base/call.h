/* The state of one call of a public function: what the call adds to a report that earlier calls may
 * have used, and its progress.
 *
 * Calls nest. A call's work is divided into stages, and a stage into steps. An inner call fills the
 * current stage of the outer one. */
#ifndef BASE_CALL_H
#define BASE_CALL_H

#include "base/report.h"

/* A part of the outermost call's work, within 0 to 1. */
typedef struct span {
    double start, end;
} span;

typedef struct mapconv_call {
    mapconv_report *report;
    mapconv_report before; /* the caller's report as it was, or a substitute if they gave none */
    const mapconv_options *options;
    struct side_files *side_files; /* the side files of the output that is being saved, or NULL */
    span whole, stage;
    size_t steps, taken, due; /* steps of the stage; progress is next reported at step `due` */
    double reported;
} call;

/* Returns the report to work with, in which the error, `unseen` and `no_way_back` speak of this
 * call alone. The report and the options may be NULL; c->options is not. */
mapconv_report *call_begin(call *c, mapconv_report *report, const mapconv_options *options);

/* Begins a call whose messages go to a separate report, `aside`. The files that it reads still
 * count as read by the call that `report` belongs to. */
void call_begin_aside(call *c, mapconv_report *aside, const mapconv_report *report);

/* The files that go with the output which the call is saving; NULL if it saves none. */
static inline struct side_files *side_files_of(const mapconv_report *report)
{
    return report && report->call ? report->call->side_files : NULL;
}

/* Makes the call part number `index`, from 0, of `count` equal parts of the work. */
void call_share(call *c, size_t index, size_t count);

/* Returns whether the call has succeeded: `ok`, unless it has set an error. A failure without an
 * error is reported as a lack of memory. */
bool call_end(call *c, bool ok);

/* Returns whether an argument is `given`. If it is NULL, sets the error "bad-call". */
static inline bool call_needs(mapconv_report *report, const void *given, const char *what)
{
    return given || report_fail(report, NOWHERE, "bad-call", "expected %s, found NULL", what);
}

/* Starts the next stage, which lasts until the fraction `until` of the call's work is done. */
void call_stage(mapconv_report *report, double until);

/* Divides the current stage into that many steps. */
void call_count(mapconv_report *report, size_t steps);

/* Calls the options' on_progress. False, with the error "cancelled", if the caller wants no
 * more. */
bool call_report_progress(mapconv_report *report);

/* Records that the stage has reached that step. False if the caller has cancelled. */
static inline bool call_reach(mapconv_report *report, size_t step)
{
    call *c = report->call;
    return !c || (c->taken = step) < c->due || call_report_progress(report);
}

/* Records one more step. False if the caller has cancelled. */
static inline bool call_step(mapconv_report *report)
{
    return !report->call || call_reach(report, report->call->taken + 1);
}

/* Reports that all the work is done. The caller may still cancel, so no file may have been
 * committed yet. */
bool call_done(mapconv_report *report);

#endif
