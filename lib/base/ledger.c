#include "base/ledger.h"

#include "base/identity.h"

#include <unistd.h>

bool ledger_add_read(ledger *l, const table *files)
{
    for (size_t i = 0; i < files->capacity; i++) {
        if (!files->entries[i].value)
            continue;
        table_entry *entry = table_add(&l->read, files->entries[i].key);
        if (!entry)
            return false;
        entry->value = 1;
    }
    return true;
}

bool ledger_claim(ledger *l, const char *path, slice content, mapconv_report *report)
{
    output place = {0};
    table_entry *entry =
        put_place_of_file(&place, path) ? table_add(&l->side_files, output_text(&place)) : NULL;
    size_t hash = (size_t)hash_text(0, content) | 1;
    output_close(&place);
    if (entry && !entry->value)
        entry->value = hash;
    return entry &&
           (entry->value == hash ||
            report_fail(report, NOWHERE, "shared-output",
                        "two maps need different files at '%s'; write them to different folders",
                        SHOWN_PATH(path)));
}

bool ledger_take(ledger *l, file_writer *file, bool complete, bool has_company,
                 mapconv_report *report)
{
    if (!complete)
        return file_end(file, false, report);
    if (!file_settle(file, has_company, report) || !array_push(&l->waiting, *file)) {
        file_release(file);
        return false;
    }
    l->waiting.items[l->waiting.count - 1].name = file->target; /* which lasts */
    return true;
}

bool ledger_spares(const ledger *l, const char *path, mapconv_report *report)
{
    return !path || !l->read.count || !file_set_has(&l->read, path) ||
           report_fail(
               report, NOWHERE, "replaces-input",
               "'%s' is read as a texture or as an original; write to another name or folder",
               SHOWN(system_file_name(text_of(path))));
}

bool ledger_spares_all(const ledger *l, file_range files, mapconv_report *report)
{
    for (size_t i = files.first; i < files.end; i++)
        if (l->waiting.items[i].replaces && !ledger_spares(l, l->waiting.items[i].target, report))
            return false;
    return true;
}

bool ledger_place(ledger *l, file_range files, mapconv_report *report)
{
    for (size_t i = files.end; i-- > files.first;)
        if (!file_place(&l->waiting.items[i], report))
            return false;
    return true;
}

void ledger_release(ledger *l, size_t first)
{
    while (l->waiting.count > first)
        file_release(&l->waiting.items[--l->waiting.count]);
}

void ledger_free(ledger *l)
{
    ledger_release(l, 0);
    for (size_t at = l->folders.length; at--;)
        if (!at || !l->folders.bytes[at - 1])
            rmdir(l->folders.bytes + at);
    output_close(&l->folders);
    free(l->waiting.items);
    table_free(&l->read);
    table_free(&l->side_files);
}
