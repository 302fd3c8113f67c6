/* Decides by a file's signature whether it may be replaced, and queues the new content. */
#include "textures/write/save.h"

#include "base/call.h"
#include "base/identity.h"
#include "base/side_files.h"
#include "textures/write/signature.h"

uint32_t output_signer(const mapconv_report *report)
{
    return signer_of_stem(stem_of(side_files_main_name(side_files_of(report))));
}

/* Sets `is_there` if the file already has that content, for whichever map it was written. */
static bool may_replace(const char *path, slice content, bool force, bool *is_there,
                        mapconv_report *report)
{
    blob old = {0};
    mapconv_report trouble = {0};
    bool is_read = is_regular_file(path) && file_read(path, &old, &trouble);
    slice old_content = blob_text(old);
    uint32_t signer = take_signature(&old_content);
    *is_there = is_read && text_equal(old_content, content);
    bool ok = is_read || trouble.error || !is_regular_file(path);
    free(old.bytes);
    mapconv_report_free(&trouble);
    return ok &&
           (*is_there || force || signer == output_signer(report) ||
            report_fail(report, NOWHERE, "file-exists",
                        "'%s' is there already, and %s; move it, or add --force to replace it",
                        SHOWN_PATH(path),
                        signer ? "was written for another map"
                               : "is not as mapconv would have left it"));
}

bool save_side_file(const save_request *request, output *content, mapconv_report *report)
{
    side_files *files = side_files_of(report);
    const char *path = side_files_path(files, request->folder, request->name);
    bool exists = path && files->main && (is_regular_file(path) || is_stream(path));
    bool is_there = exists && request->rule == KEEPS_ANY;
    bool ok = path && !content->failed &&
              side_files_share(files, path, output_text(content), report) &&
              (!exists || is_there ||
               may_replace(path, output_text(content), request->force, &is_there, report));
    if (request->rule == REPLACES_OWN)
        put_signature(content, output_signer(report));
    ok = ok && !content->failed &&
         (is_there || (side_files_claim(files, path, report) &&
                       side_files_add_at(files, path, output_text(content))));
    content->length = 0;
    return ok;
}
