/* Saving a job's report as JSON. An existing file is known as a report by its first bytes. */
#include "report_file.h"

#include "base/gzip.h"
#include "base/identity.h"

const char *report_file_of(const mapconv_job *job)
{
    return job->report_path && strcmp(job->report_path, "-") != 0 ? job->report_path : NULL;
}

bool may_replace_report(const mapconv_job *job, mapconv_report *trouble)
{
    static const char start[] = "{\"input\": ";
    const char *path = report_file_of(job);
    if (!path || !is_regular_file(path))
        return true;
    char head[sizeof start - 1];
    size_t length = read_head(path, head, sizeof head);
    return !length || text_is((slice){head, length}, start) ||
           report_fail(
               trouble, NOWHERE, "not-a-report",
               "'%s' is not a report; give the report another name, or add --force to replace it",
               SHOWN_PATH(path));
}

bool stage_report(const mapconv_job *job, const mapconv_options *options, file_writer *file,
                  mapconv_report *trouble)
{
    const mapconv_report saved = job->report; /* the report may be `trouble` too */
    if (!file_begin(file, report_file_of(job), options, trouble))
        return false;
    bool complete = mapconv_report_json(&saved, job->input ? job->input : "<stdin>",
                                        job->output ? job->output : "<stdout>", &file->sink, NULL);
    if (file_close(file, true, trouble) && complete)
        return true;
    file_release(file);
    return false;
}

void save_report_of_failure(mapconv_job *job, const mapconv_options *options)
{
    const mapconv_message *error = job->report.error;
    if (report_file_of(job) && text_is_among(text_of(error->code), "shared-output replaces-input"))
        return;
    mapconv_report trouble = {0};
    file_writer file;
    if (stage_report(job, options, &file, &trouble)) {
        file_commit(&file, &trouble);
        file_release(&file);
    }
    if (trouble.error && strcmp(trouble.error->text, error->text) != 0)
        report_case(&job->report, MAPCONV_ERROR, NOWHERE, trouble.error->code, "%s",
                    trouble.error->text);
    mapconv_report_free(&trouble);
}
