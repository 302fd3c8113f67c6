#include "base/side_files.h"

#include "base/system.h"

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
