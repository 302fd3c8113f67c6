/* The file that a job's report is saved in. */
#ifndef REPORT_FILE_H
#define REPORT_FILE_H

#include "base/file.h"

/* The path of the job's report; NULL for standard output, or if no report is wanted. */
const char *report_file_of(const mapconv_job *job);

/* Fails if the report's file holds something other than a report. A name after --report is easily
 * meant as an input. */
bool may_replace_report(const mapconv_job *job, mapconv_report *trouble);

/* Writes and closes the report's file. Commit and release the file afterwards, unless this
 * fails. */
bool stage_report(const mapconv_job *job, const mapconv_options *options, file_writer *file,
                  mapconv_report *trouble);

/* Saves the report of a job that has failed, unless the failure may have been a clash over the
 * report's own file. */
void save_report_of_failure(mapconv_job *job, const mapconv_options *options);

#endif
