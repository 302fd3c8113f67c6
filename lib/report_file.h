/* The file that a job's report is saved in. */
#ifndef REPORT_FILE_H
#define REPORT_FILE_H

#include "base/file.h"

/* NULL for standard output, or if there is none. */
const char *report_file_of(const mapconv_job *job);

/* Fails for a file that holds something else. The name after --report is easily meant as an input.
 */
bool may_replace_report(const mapconv_job *job, mapconv_report *trouble);

/* Writes and settles it. Place and release the file afterwards, unless this fails. */
bool stage_report(const mapconv_job *job, const mapconv_options *options, file_writer *file,
                  mapconv_report *trouble);

/* For a job that has failed, unless that was over this file. */
void save_report_of_failure(mapconv_job *job, const mapconv_options *options);

#endif
