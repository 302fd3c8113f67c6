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

bool side_files_spare(const side_files *s, const table *inputs, mapconv_report *report)
{
    const ledger own = {*inputs};
    bool ok = !s->main ||
              (ledger_add_read(s->ledger, inputs) && ledger_spares(&own, s->main->name, report));
    for (size_t i = 0; ok && other_output(s, i); i++)
        ok = ledger_spares(&own, other_output(s, i), report);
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

static bool stage_all(side_files *s, bool complete, mapconv_report *report)
{
    size_t first = s->ledger->waiting.count;
    bool ok = ledger_take(s->ledger, s->main, complete, s->list.count > 0, report);
    for (size_t i = 0; ok && i < s->list.count; i++) {
        slice content = s->list.items[i].content;
        file_writer file;
        ok = file_begin(&file, s->list.items[i].path, s->options, report) &&
             ledger_take(s->ledger, &file, file.sink.write(&file, content.bytes, content.length),
                         true, report);
    }
    if (!ok)
        ledger_release(s->ledger, first);
    return ok;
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
    bool ok = s->main ? stage_all(s, complete, report) : complete;
    for (size_t i = 0; ok && !s->main && i < s->list.count; i++)
        ok = hand_over(s, &s->list.items[i], report);
    free(s->list.items);
    arena_free(&s->memory);
    return ok;
}
