/* Staging a run's outputs, checking them against its inputs, and committing them. */
#include "base/transaction.h"

#include "base/identity.h"

#include <unistd.h>

bool transaction_add_read(transaction *t, const table *files)
{
    for (size_t i = 0; i < files->capacity; i++) {
        if (!files->entries[i].value)
            continue;
        if (!table_set(&t->read, files->entries[i].key, 1))
            return false;
    }
    return true;
}

size_t *transaction_claim(transaction *t, const char *path)
{
    output key = {0};
    table_entry *entry =
        put_target_key(&key, path) ? table_add(&t->side_files, output_text(&key)) : NULL;
    output_close(&key);
    return entry ? &entry->value : NULL;
}

bool transaction_stage(transaction *t, file_writer *file, bool complete, bool must_sync,
                       mapconv_report *report)
{
    if (!complete)
        return file_end(file, false, report);
    if (!file_close(file, must_sync, report) || !array_push(&t->waiting, *file)) {
        file_release(file);
        return false;
    }
    t->waiting.items[t->waiting.count - 1].name = file->target; /* the caller's path may not last */
    return true;
}

bool transaction_may_write(const transaction *t, const char *path, mapconv_report *report)
{
    return !path || !t->read.count || !file_set_has(&t->read, path) ||
           report_fail(
               report, NOWHERE, "replaces-input",
               "'%s' is read as a texture or as an original; write to another name or folder",
               SHOWN(system_file_name(text_of(path))));
}

bool transaction_may_write_all(const transaction *t, file_range files, mapconv_report *report)
{
    for (size_t i = files.first; i < files.end; i++)
        if (t->waiting.items[i].replaces &&
            !transaction_may_write(t, t->waiting.items[i].target, report))
            return false;
    return true;
}

bool transaction_commit(transaction *t, file_range files, mapconv_report *report)
{
    for (size_t i = files.end; i-- > files.first;)
        if (!file_commit(&t->waiting.items[i], report))
            return false;
    return true;
}

void transaction_release(transaction *t, size_t first)
{
    while (t->waiting.count > first)
        file_release(&t->waiting.items[--t->waiting.count]);
}

void transaction_free(transaction *t)
{
    transaction_release(t, 0);
    for (size_t at = t->folders.length; at--;)
        if (!at || !t->folders.bytes[at - 1])
            rmdir(t->folders.bytes + at);
    output_close(&t->folders);
    free(t->waiting.items);
    table_free(&t->read);
    table_free(&t->outputs);
    table_free(&t->side_files);
}
