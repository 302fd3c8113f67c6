/* Beginning and ending a call, and turning its stages and steps into one rising fraction. */
#include "base/call.h"

enum {
    PROGRESS_REPORTS = 200 /* per stage: smooth to watch, and too few to cost time */
};

mapconv_report *call_begin(call *c, mapconv_report *report, const mapconv_options *options)
{
    static const mapconv_options defaults = {0};
    const call *outer = report ? report->call : NULL;
    *c = (call){.report = report ? report : &c->before,
                .options = options ? options : &defaults,
                .side_files = side_files_of(report),
                .whole = outer ? outer->stage : (span){0, 1},
                .reported = outer ? outer->reported : 0};
    c->stage = (span){c->whole.start, c->whole.start};
    if (report)
        c->before = *report;
    report = c->report;
    report->error = NULL;
    report->unseen = report->no_way_back = false;
    report->call = c;
    report->first_of_call = outer ? report->first_of_call : report->message_count;
    call_count(report, 1);
    return report;
}

void call_begin_aside(call *c, mapconv_report *aside, const mapconv_report *report)
{
    call_begin(c, aside, NULL);
    c->side_files = side_files_of(report);
}

void call_share(call *c, size_t index, size_t count)
{
    c->whole = (span){(double)index / (double)count, (double)(index + 1) / (double)count};
    c->stage = (span){c->whole.start, c->whole.start};
    c->reported = c->whole.start;
}

bool call_end(call *c, bool ok)
{
    mapconv_report *report = c->report;
    ok = report_outcome(report, ok);
    if (report == &c->before) {
        mapconv_report_free(report);
        return ok;
    }
    report->error = ok ? c->before.error : report->error;
    report->unseen |= c->before.unseen;
    report->no_way_back |= c->before.no_way_back;
    report->call = c->before.call;
    if (report->call)
        report->call->reported = c->reported;
    return ok;
}

void call_stage(mapconv_report *report, double until)
{
    call *c = report->call;
    if (c)
        c->stage = (span){c->stage.end, c->whole.start * (1 - until) + c->whole.end * until};
    call_count(report, 1);
}

void call_count(mapconv_report *report, size_t steps)
{
    call *c = report->call;
    if (!c)
        return;
    c->steps = steps;
    c->taken = 0;
    c->due = c->options->on_progress ? 0 : SIZE_MAX;
}

bool call_report_progress(mapconv_report *report)
{
    call *c = report->call;
    double part = c->taken < c->steps ? (double)c->taken / (double)c->steps : 1;
    double fraction = c->stage.start * (1 - part) + c->stage.end * part;
    fraction = fraction < c->stage.end ? fraction : c->stage.end; /* in case rounding overshoots */
    c->reported = fraction > c->reported ? fraction : c->reported;
    c->due = c->taken + c->steps / PROGRESS_REPORTS + 1;
    return c->options->on_progress(c->options->context, c->reported) ||
           report_fail(report, NOWHERE, "cancelled", "cancelled before it was done");
}

bool call_done(mapconv_report *report)
{
    call_stage(report, 1);
    return call_reach(report, 1);
}
