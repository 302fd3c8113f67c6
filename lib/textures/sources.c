/* Getting a file from a folder or from a pack. */
#include "textures/search.h"
#include "textures/write/mark.h"

enum {
    SHOWN_PATH_SIZE = 512,
    MOST_PACKS = 256, /* of one folder, which are all open at once */
};

bool complain(search *s, slice path, asker by, const char *fault)
{
    char shown[SHOWN_PATH_SIZE];
    mapconv_printable(path, shown, sizeof shown);
    if (by == ASKED_BY_OPTION)
        return report_fail(s->report, NOWHERE, "bad-texture-file", "%s: %s", shown, fault);
    report_case(s->report, MAPCONV_WARNING, NOWHERE, "bad-texture-file", "%s: %s", shown, fault);
    return true;
}

static void discard(fetched *file)
{
    free(file->content.bytes);
    file->content = (blob){0};
}

static bool is_passed_over(search *s, slice path, slice content)
{
    earlier_ports *ports = &s->set->ports;
    uint32_t owner = s->need == NEED_PIXELS ? take_mark(&content) : 0;
    if (!owner)
        return false;
    ports->were_met = true;
    return !ports->are_taken ||
           (owner == ports->own_mark &&
            (text_ends_like(path, ports->own_ending) || text_ends_like(path, ".shader")));
}

bool fetch_path(search *s, slice path, asker by, fetched *file)
{
    mapconv_report trouble = {0};
    file->path = path;
    bool ok = file_read(path.bytes, &file->content, &trouble) ||
              (trouble.error && !is_out_of_memory(&trouble) &&
               complain(s, path, by, trouble.error->text));
    mapconv_report_free(&trouble);
    bool is_wanted = by == ASKED_BY_OPTION || !is_passed_over(s, path, blob_text(file->content));
    ok = ok && (!is_wanted || file_set_add(&s->set->inputs, path.bytes));
    if (!ok || !is_wanted)
        discard(file);
    return ok;
}

bool fetch_member(search *s, opened_pack *from, const pack_member *member, fetched *file)
{
    reading result = pack_read(&from->pack, member, &file->content);
    file->path = folders_join(&s->folders, folders_join(&s->folders, from->path, text_of("/")),
                              member->name);
    if (result != READ_SOUND)
        discard(file);
    return result == READ_SOUND ||
           (result == READ_DAMAGED && complain(s, file->path, ASKED_BY_SEARCH,
                                               "it is damaged, or over the limit of 256 MiB"));
}

static bool open_pack(search *s, root *r, slice path, asker by)
{
    opened_pack opened = {path};
    reading result = pack_open(&opened.pack, fopen(path.bytes, "rb"));
    bool ok = result != READ_NO_MEMORY && file_set_add(&s->set->inputs, path.bytes);
    if (ok && result == READ_SOUND && array_push(&r->packs, opened))
        return true;
    pack_close(&opened.pack);
    return ok && result == READ_DAMAGED &&
           complain(s, path, by, "expected a whole PAK or PK3, of at most 200,000 files");
}

bool open_packs(search *s, root *r)
{
    if (r->packs_are_open)
        return true;
    r->packs_are_open = true;
    if (r->file)
        return !is_pack_name(text_of(r->file)) ||
               open_pack(s, r, text_of(r->file), ASKED_BY_OPTION);
    listing files = folders_list(&s->folders, r->folder);
    for (size_t i = files.count; i-- && r->packs.count < MOST_PACKS;) {
        slice path = is_pack_name(files.names[i])
                         ? folders_join(&s->folders, r->folder, files.names[i])
                         : (slice){0};
        if (path.length && is_regular_file(path.bytes) && !open_pack(s, r, path, ASKED_BY_SEARCH))
            return false;
    }
    return true;
}

void close_packs(root *r)
{
    for (size_t i = 0; i < r->packs.count; i++)
        pack_close(&r->packs.items[i].pack);
    free(r->packs.items);
}

/* Of a file's folder, only what may leave it is sought there: the palettes. */
bool fetch_from(search *s, root *r, slice name, confinement rule, fetched *file)
{
    *file = (fetched){0};
    slice path = !r->file || rule == MAY_LEAVE ? folders_find(&s->folders, r->folder, name, rule)
                                               : (slice){0};
    if ((path.bytes && !fetch_path(s, path, ASKED_BY_SEARCH, file)) ||
        (!file->content.bytes && !open_packs(s, r)))
        return false;
    for (size_t i = 0; !file->content.bytes && i < r->packs.count; i++) {
        const pack_member *member = pack_find(&r->packs.items[i].pack, name);
        if (r->packs.items[i].pack.key.failed ||
            (member && !fetch_member(s, &r->packs.items[i], member, file)))
            return false;
    }
    return true;
}
