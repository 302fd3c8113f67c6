/* Each job enters its output into a table. A clash is an output that is there already, or an input
 * that another job has entered. */
#include "clashes.h"

#include "base/identity.h"
#include "base/report.h"
#include "export/export.h"

typedef struct claims {
    const mapconv_job *jobs;
    table writers; /* job numbers, from 1, by the identity or the name of the output */
    output key;
    mapconv_report *report;
} claims;

static const char *shown(const char *path)
{
    return path ? path : "<stdin>";
}

static bool refuse_both(mapconv_report *report, const mapconv_job *a, const mapconv_job *b,
                        bool by_stem)
{
    if (by_stem && !text_like(text_of(a->output), text_of(b->output)))
        return report_fail(report, NOWHERE, "shared-output",
                           "'%s' and '%s' would share one .mtl; nothing was converted",
                           SHOWN_PATH(a->output), SHOWN_PATH(b->output));
    return report_fail(report, NOWHERE, "shared-output",
                       "'%s' and '%s' would both be written to '%s'; nothing was converted",
                       SHOWN_PATH(shown(a->input)), SHOWN_PATH(shown(b->input)),
                       SHOWN_PATH(a->output));
}

/* Enters the job as the writer of the file that `c->key` names. Fails if that file has a writer. */
static bool claim_to_write(claims *c, const mapconv_job *job, bool by_stem)
{
    table_entry *entry = c->key.failed ? NULL : table_add(&c->writers, output_text(&c->key));
    c->key.length = 0;
    if (entry && entry->value)
        return refuse_both(c->report, &c->jobs[entry->value - 1], job, by_stem);
    if (entry)
        entry->value = (size_t)(job - c->jobs) + 1;
    return entry != NULL;
}

/* An OBJ's other files are named after its stem, which a.obj and a.obj.gz share. */
static bool is_obj(const mapconv_job *job)
{
    return (job->target ? mapconv_find_format(job->target) : mapconv_format_of_path(job->output)) ==
           &obj_format;
}

/* A file that exists is known by its identity. Every file is also known by its folder and its name,
 * in any letter case, since such names are one file on Windows and macOS. */
static bool claim_output(claims *c, const mapconv_job *job)
{
    mapconv_identity identity;
    bool exists = mapconv_identify_file(job->output, &identity);
    if (!exists && is_stream(job->output))
        return true;
    if (exists) {
        put_text(&c->key, BYTES_OF(identity));
        if (!claim_to_write(c, job, false))
            return false;
    }
    if (exists && !is_obj(job) && job->input && is_same_file(job->input, job->output))
        return true;
    if (!put_target_key(&c->key, job->output))
        return false;
    if (is_obj(job))
        c->key.length = without_ending(without_ending(output_text(&c->key), ".gz"), ".obj").length;
    return claim_to_write(c, job, is_obj(job));
}

static bool input_is_not_written(claims *c, const mapconv_job *job)
{
    mapconv_identity identity;
    size_t number = mapconv_identify_file(job->input, &identity)
                        ? table_get(&c->writers, BYTES_OF(identity))
                        : 0;
    const mapconv_job *writer = number ? &c->jobs[number - 1] : job;
    return writer == job ||
           report_fail(c->report, NOWHERE, "replaces-input",
                       "'%s' would be written over the input '%s'; nothing was converted",
                       SHOWN_PATH(shown(writer->input)), SHOWN_PATH(shown(job->input)));
}

bool jobs_are_apart(const mapconv_job *jobs, size_t count, table *outputs, mapconv_report *report)
{
    claims c = {jobs, .report = report};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = !jobs[i].output ||
             (claim_output(&c, &jobs[i]) && file_set_add(outputs, jobs[i].output));
    for (size_t i = 0; ok && i < count; i++)
        ok = input_is_not_written(&c, &jobs[i]);
    table_free(&c.writers);
    return output_close(&c.key) && ok;
}
