#include "base/side_files.h"

#include "base/identity.h"

static const char *other_output(const side_files *s, size_t index)
{
    const char *const *others = s->main->options->other_outputs;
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
    bool ok = spare(s->main->name, inputs, report);
    for (size_t i = 0; ok && other_output(s, i); i++)
        ok = spare(other_output(s, i), inputs, report);
    return ok;
}

const char *side_files_add(side_files *s, slice name, slice content)
{
    slice folder = folder_of(text_of(s->main->target));
    side_file file = {.path = arena_join(&s->memory, (slice[]){folder, name}, 2).bytes,
                      .content = arena_text(&s->memory, content)};
    return file.path && file.content.bytes && array_push(&s->list, file) ? file.path : NULL;
}

/* A full disk may not show until the sync, so no file takes its place before all are settled. */
bool side_files_end(side_files *s, bool complete, mapconv_report *report)
{
    bool ok = complete && (!s->list.count || file_settle(s->main));
    size_t begun = 0;
    while (ok && begun < s->list.count) {
        side_file *file = &s->list.items[begun];
        const mapconv_sink *sink = &file->writer.sink;
        ok = file_begin(&file->writer, file->path, s->main->options, report);
        begun += ok;
        ok = ok && sink->write(sink->context, file->content.bytes, file->content.length) &&
             file_settle(&file->writer);
    }
    /* Newest first, so that whoever is told of temporary files can keep them in a stack. */
    while (begun--)
        ok = file_end(&s->list.items[begun].writer, ok, report);
    free(s->list.items);
    arena_free(&s->memory);
    return file_end(s->main, ok, report);
}
