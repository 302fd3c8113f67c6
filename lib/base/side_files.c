#include "base/side_files.h"

#include "base/identity.h"

#include <errno.h>

static const char *other_output(const side_files *s, size_t index)
{
    const char *const *others = s->options->other_outputs;
    return others ? others[index] : NULL;
}

bool side_files_claim(const side_files *s, const char *path, mapconv_report *report)
{
    bool shared = false;
    for (size_t i = 0; path && !shared && other_output(s, i); i++)
        if (!compare_targets(path, other_output(s, i), &shared))
            return false;
    return !shared || report_fail(report, NOWHERE, "shared-output",
                                  "two outputs would be written to '%s'; give one another name",
                                  SHOWN(system_file_name(text_of(path))));
}

static bool spare(const char *path, const table *inputs, mapconv_report *report)
{
    return !path || !file_set_has(inputs, path) ||
           report_fail(report, NOWHERE, "replaces-input",
                       "'%s' is one of the map's texture files; write to another name or folder",
                       SHOWN(system_file_name(text_of(path))));
}

bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report)
{
    bool ok = !s->main || spare(s->main->name, inputs, report);
    for (size_t i = 0; ok && other_output(s, i); i++)
        ok = spare(other_output(s, i), inputs, report);
    return ok;
}

slice side_files_main_name(const side_files *s)
{
    const char *name = s->options->output_name;
    return system_file_name(text_of(s->main ? s->main->target : name ? name : "map"));
}

const char *side_files_add(side_files *s, slice name, slice content)
{
    slice folder = s->main ? folder_of(text_of(s->main->target)) : (slice){0};
    side_file file = {.path = arena_join(&s->memory, (slice[]){folder, name}, 2).bytes,
                      .content = arena_text(&s->memory, content)};
    return file.path && file.content.bytes && array_push(&s->list, file) ? file.path : NULL;
}

/* A full disk may not show until the sync, so no file takes its place before all are settled. */
static bool save_all(side_files *s, bool complete, mapconv_report *report)
{
    bool ok = complete && (!s->list.count || file_settle(s->main));
    size_t begun = 0;
    while (ok && begun < s->list.count) {
        side_file *file = &s->list.items[begun];
        const mapconv_sink *sink = &file->writer.sink;
        ok = file_begin(&file->writer, file->path, s->options, report);
        begun += ok;
        ok = ok && sink->write(sink->context, file->content.bytes, file->content.length) &&
             file_settle(&file->writer);
    }
    /* Newest first, so that whoever is told of temporary files can keep them in a stack. */
    while (begun--)
        ok = file_end(&s->list.items[begun].writer, ok, report);
    return file_end(s->main, ok, report);
}

static bool hand_over(const side_files *s, const side_file *file, mapconv_report *report)
{
    errno = 0;
    return s->options->on_side_file(s->options->context, file->path, file->content) ||
           (errno != ENOMEM && report_fail(report, NOWHERE, "cannot-write", "cannot write %s: %s",
                                           SHOWN_PATH(file->path), strerror(errno ? errno : EIO)));
}

bool side_files_end(side_files *s, bool complete, mapconv_report *report)
{
    bool ok = s->main ? save_all(s, complete, report) : complete;
    for (size_t i = 0; ok && !s->main && i < s->list.count; i++)
        ok = hand_over(s, &s->list.items[i], report);
    free(s->list.items);
    arena_free(&s->memory);
    return ok;
}
