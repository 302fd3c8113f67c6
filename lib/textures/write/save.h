/* Saving a file beside the output, without replacing one that mapconv did not write for it. */
#ifndef TEXTURES_WRITE_SAVE_H
#define TEXTURES_WRITE_SAVE_H

#include "base/output.h"

/* What to do about a file that already has the name. */
typedef enum overwrite_rule {
    /* Sign the new file. Replace the old one if it was written for this output and nobody has
     * changed it; any other file is replaced only by force. */
    REPLACES_OWN,
    KEEPS_ANY,
} overwrite_rule;

typedef struct save_request {
    const char *folder; /* NULL for the output's own */
    slice name;
    overwrite_rule rule;
    bool force;
} save_request;

/* Adds the content to the side files of the report's call, and empties `content`. */
bool save_side_file(const save_request *request, output *content, mapconv_report *report);

/* The signer of the files that belong to the output of the report's call. */
uint32_t output_signer(const mapconv_report *report);

#endif
