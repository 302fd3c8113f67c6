/* Reading the files that a search finds. */
#include "textures/loose.h"
#include "textures/search.h"
#include "textures/wad.h"

enum {
    SHOWN_PATH_SIZE = 512
};

/* Returns whether the search goes on. */
static bool complain(search *s, const char *path, asker by, const char *fault)
{
    char shown[SHOWN_PATH_SIZE];
    mapconv_printable(text_of(path), shown, sizeof shown);
    if (by == ASKED_BY_OPTION)
        return report_fail(s->report, NOWHERE, "bad-texture-file", "%s: %s", shown, fault);
    report_case(s->report, MAPCONV_WARNING, NOWHERE, "bad-texture-file", "%s: %s", shown, fault);
    return true;
}

/* Returns whether the search goes on, which it may without the content. */
static bool load(search *s, const char *path, asker by, blob *content)
{
    mapconv_report trouble = {0};
    bool ok = file_read(path, content, &trouble) ||
              (trouble.error && strcmp(trouble.error->code, "out-of-memory") != 0 &&
               complain(s, path, by, trouble.error->text));
    mapconv_report_free(&trouble);
    return ok && file_set_add(&s->set->inputs, path);
}

bool take_palette(search *s, const char *path, asker by, const char **palette)
{
    blob file;
    if (!path || *palette)
        return true;
    bool ok = load(s, path, by, &file);
    const char *colors = file_palette(blob_text(file));
    if (ok && colors)
        ok = (*palette = arena_copy(&s->folders.memory, colors, PALETTE_BYTES, 1)) != NULL;
    else if (ok && file.bytes)
        ok = complain(s, path, by, "expected a palette: 768 bytes, or a PCX of 256 colours");
    free(file.bytes);
    return ok;
}

static reading keep_image(texture_set *set, picture *p, texture *t)
{
    set->scratch.length = 0;
    reading result = put_picture(&set->scratch, p);
    if (result != READ_SOUND)
        return result;
    t->image = arena_text(&set->images, output_text(&set->scratch));
    t->is_jpeg = p->form == PIXELS_JPEG;
    t->has_holes = p->has_holes;
    return t->image.bytes ? READ_SOUND : READ_NO_MEMORY;
}

/* `result` is how the reading of the picture went. */
static bool take_picture(search *s, const char *path, reading result, picture *p, texture *t)
{
    if (result == READ_SOUND && s->need == NEED_IMAGES && (p->form != PIXELS_INDEXED || p->palette))
        result = keep_image(s->set, p, t);
    if (result == READ_SOUND) {
        t->found = true;
        t->width = p->width;
        t->height = p->height;
        s->unfound--;
    } else if (result == READ_DAMAGED) {
        char fault[2 * SHOWN_SIZE + 32];
        snprintf(fault, sizeof fault, "the texture '%s' is damaged, or over %d pixels on a side",
                 SHOWN(t->name), PICTURE_MAX_SIDE);
        complain(s, path, ASKED_BY_SEARCH, fault);
    }
    return result != READ_NO_MEMORY;
}

bool take_loose(search *s, slice path, texture *t)
{
    blob file;
    picture p = {0};
    bool ok = load(s, path.bytes, ASKED_BY_SEARCH, &file);
    if (ok && file.bytes && text_ends_like(path, ".wal")) {
        reading result = wal_picture(blob_text(file), &p) ? READ_SOUND : READ_DAMAGED;
        p.palette = s->wal_palette ? s->wal_palette : s->wad_palette;
        ok = take_picture(s, path.bytes, result, &p, t);
    } else if (ok && file.bytes) {
        ok = take_picture(s, path.bytes, loose_picture(blob_text(file), &p), &p, t);
    }
    free(file.bytes);
    return ok;
}

/* Numbers the textures from 1, by their names in lower case. The first of a name wins. */
static bool index_lumps(const wad *w, table *lumps)
{
    for (size_t i = 0; i < w->lump_count; i++) {
        slice name = wad_texture_name(w, i);
        char key[WAD_NAME_BYTES];
        for (size_t k = 0; k < name.length; k++)
            key[k] = lower_case(name.bytes[k]);
        table_entry *entry = table_add(lumps, (slice){key, name.length});
        if (!entry)
            return false;
        if (name.length && !entry->value)
            entry->value = i + 1;
    }
    return true;
}

/* Tools cut a long name to fit, and most of them leave room for a NUL. */
static size_t lump_number(const table *lumps, const texture *t)
{
    size_t number = table_get(lumps, text_head(t->key, WAD_NAME_BYTES));
    return number ? number : table_get(lumps, text_head(t->key, WAD_NAME_BYTES - 1));
}

/* A WAD that worldspawn names may be outside the folders in which a palette was sought. */
static bool take_palette_beside(search *s, slice path)
{
    slice beside = folders_find(&s->folders, folder_of(path), text_of("palette.lmp"), MAY_LEAVE);
    return !beside.bytes || file_set_has(&s->set->inputs, beside.bytes) ||
           take_palette(s, beside.bytes, ASKED_BY_SEARCH, &s->wad_palette);
}

static bool take_lumps(search *s, slice path, const wad *w)
{
    table lumps = {0};
    bool needs_palette = w->version == '2' && s->need == NEED_IMAGES;
    bool ok = (!needs_palette || take_palette_beside(s, path)) && index_lumps(w, &lumps);
    const char *palette = s->wad_palette ? s->wad_palette : wad_palette(w);
    for (size_t i = 0; ok && i < s->set->list.count; i++) {
        texture *t = &s->set->list.items[i];
        size_t number = t->found ? 0 : lump_number(&lumps, t);
        if (!number)
            continue;
        picture p = {0};
        reading result = wad_picture(w, number - 1, &p) ? READ_SOUND : READ_DAMAGED;
        p.palette = p.palette ? p.palette : palette;
        ok = take_picture(s, path.bytes, result, &p, t);
    }
    table_free(&lumps);
    return ok;
}

bool take_wad(search *s, slice path, asker by)
{
    if (file_set_has(&s->set->inputs, path.bytes))
        return true;
    blob file;
    wad w;
    bool ok = load(s, path.bytes, by, &file);
    if (ok && wad_open(blob_text(file), &w))
        ok = take_lumps(s, path, &w);
    else if (ok && file.bytes)
        ok = complain(s, path.bytes, by, "expected a whole WAD2, WAD3 or GameStudio WAD");
    free(file.bytes);
    return ok;
}
