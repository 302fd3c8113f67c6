/* Collecting side files, keeping them off a run's inputs and other outputs, and writing them
 * out. */
#include "base/side_files.h"

#include "base/identity.h"

#include <errno.h>

enum {
    MOST_SYNCED = 16 /* new files; syncing each of hundreds would take longer than all the rest */
};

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

bool side_files_protect_inputs(const side_files *s, const table *inputs, mapconv_report *report)
{
    const transaction own = {*inputs};
    bool ok = !s->main || (transaction_add_read(s->transaction, inputs) &&
                           transaction_may_write(&own, s->main->name, report));
    for (size_t i = 0; ok && other_output(s, i); i++)
        ok = transaction_may_write(&own, other_output(s, i), report);
    return ok;
}

/* Links that go round in a circle lead to no file, and writing to them fails later. */
bool side_files_begin(side_files *s)
{
    const char *name = s->main->name;
    if (!name || is_stream(name))
        return true;
    char *target = system_follow_links(name);
    if (!target || !arena_adopt(&s->memory, target)) {
        bool is_circle = !target && errno != ENOMEM;
        free(target);
        return is_circle;
    }
    s->target = target;
    return true;
}

slice side_files_folder(const side_files *s)
{
    return folder_of(text_of(s->target ? s->target : ""));
}

bool side_files_read(const side_files *s, const char *path)
{
    return !s->transaction || file_set_add(&s->transaction->read, path);
}

slice side_files_main_name(const side_files *s)
{
    const char *name = s->options->output_name;
    return system_file_name(text_of(s->target ? s->target : name ? name : "map"));
}

const char *side_files_path(side_files *s, const char *folder, slice name)
{
    slice start = folder ? text_of(folder) : side_files_folder(s);
    return arena_join(&s->memory,
                      (slice[]){start, text_of(system_file_name(start).length ? "/" : ""), name}, 3)
        .bytes;
}

bool side_files_add_at(side_files *s, const char *path, slice content)
{
    side_file file = {path, arena_text(&s->memory, content)};
    return file.content.bytes && array_push(&s->list, file);
}

static bool stage_all(side_files *s, bool complete, mapconv_report *report)
{
    size_t first = s->transaction->waiting.count;
    bool ok = transaction_stage(s->transaction, s->main, complete, s->list.count > 0, report);
    for (size_t i = 0; ok && i < s->list.count; i++) {
        slice content = s->list.items[i].content;
        file_writer file;
        ok = make_folders_or_fail(s->list.items[i].path, &s->transaction->folders, report) &&

             file_begin(&file, s->list.items[i].path, s->options, report) &&
             transaction_stage(s->transaction, &file,
                               file.sink.write(&file, content.bytes, content.length),
                               s->list.count <= MOST_SYNCED, report);
    }
    if (!ok)
        transaction_release(s->transaction, first);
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
    return ok;
}

void side_files_free(side_files *s)
{
    free(s->list.items);
    arena_free(&s->memory);
}
