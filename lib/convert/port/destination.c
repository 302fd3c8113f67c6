#include "convert/port/destination.h"

#include "base/gzip.h"
#include "base/identity.h"
#include "base/side_files.h"
#include "convert/notes/note.h"
#include "model/trivia.h"

enum {
    HEAD_BYTES = 256 << 10 /* of an earlier output, which has that note near its top */
};

bool has_destination(const conversion *c)
{
    return side_files_are_wanted(c->map->store->side_files);
}

void put_port_stem(output *out, const conversion *c)
{
    slice stem = stem_of(side_files_main_name(c->map->store->side_files));
    for (size_t i = 0; i < stem.length; i++) {
        char byte = stem.bytes[i];
        put_char(out, (unsigned char)byte <= ' ' || strchr("\"\\;%{}", byte) ? '_' : byte);
    }
    put(out, stem.length ? "" : "_");
}

bool name_container(const conversion *c)
{
    container_kind kind = rules_of(c->target->game)->textures.container;
    if (kind == CONTAINER_WAL || kind == CONTAINER_IMAGES)
        return true;
    output path = {0};
    const char *folder = c->options->texture_dir;
    bool ok = kind == CONTAINER_WAD7 || !folder ||
              put_way_between(&path, side_files_folder(c->map->store->side_files), text_of(folder));
    if (ok && text_has_any(output_text(&path), "\";\r\n"))
        ok = report_fail(c->report, NOWHERE, "unwritable", "a map cannot name the folder '%s'",
                         SHOWN_PATH(folder));
    put_port_stem(&path, c);
    put(&path, rules_of(c->target->game)->textures.ending);
    c->textures->container = arena_text(map_arena(c->map), output_text(&path));
    return output_close(&path) && ok && c->textures->container.bytes;
}

static bool take_checks(table *checks, slice notes)
{
    while (notes.length) {
        note_reader note = {.rest = text_take_line(&notes)};
        for (bool lists_files = note_accept(&note, FILES_NOTE);
             lists_files && note_has_more(&note);) {
            uint32_t check = note_check(&note);
            table_entry *entry = table_add(checks, BYTES_OF(check));
            if (!entry)
                return false;
            entry->value = !note.bad;
        }
    }
    return true;
}

bool recall_own_files(const conversion *c)
{
    const char *path = side_files_main_path(c->map->store->side_files);
    c->textures->sources.own_files = &c->textures->own_files;
    /* An input's own textures are sources, whoever wrote them. */
    if (!path || !is_regular_file(path) ||
        (c->map->store->path && is_same_file(path, c->map->store->path)))
        return true;
    char *head = malloc(HEAD_BYTES);
    if (!head)
        return false;
    output notes = {0};
    for (slice text = {head, read_head(path, head, HEAD_BYTES)}; text.length;) {
        slice line = text_trimmed(text_take_line(&text));
        if (comment_is_note(line))
            collect_note(&notes, line);
    }
    bool ok = take_checks(&c->textures->own_files, output_text(&notes));
    free(head);
    return output_close(&notes) && ok;
}

/* Sets `is_there` if the file already has those bytes. */
static bool may_replace(const conversion *c, const char *path, slice content, bool *is_there)
{
    blob old = {0};
    mapconv_report trouble = {0};
    bool is_read = is_regular_file(path) && file_read(path, &old, &trouble);
    uint32_t check = check_of_file(text_of(path), blob_text(old));
    *is_there = is_read && text_equal(blob_text(old), content);
    bool is_free = *is_there || c->options->force ||
                   (is_read && table_get(&c->textures->own_files, BYTES_OF(check)));
    bool ok = is_read || trouble.error || !is_regular_file(path);
    free(old.bytes);
    mapconv_report_free(&trouble);
    return ok && (is_free || report_fail(c->report, NOWHERE, "file-exists",
                                         "'%s' is there already, and is not as mapconv left it; "
                                         "move it, or add --force to replace it",
                                         SHOWN_PATH(path)));
}

bool deliver(const conversion *c, slice name, output *content, precedence rule, output *checks)
{
    side_files *files = c->map->store->side_files;
    const char *path = side_files_path(files, c->options->texture_dir, name);
    slice bytes = output_text(content);
    bool exists = path && files->main && (is_regular_file(path) || is_stream(path));
    bool is_there = exists && rule == KEEPS_ANY;
    bool ok = path && !content->failed &&
              (!exists || is_there || may_replace(c, path, bytes, &is_there)) &&
              (is_there ||
               (side_files_claim(files, path, c->report) && side_files_add_at(files, path, bytes)));
    if (rule != KEEPS_ANY)
        note_put_check(checks, check_of_file(name, bytes));
    content->length = 0;
    return ok;
}
