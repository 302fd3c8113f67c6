/* Reading the files that a search finds. */
#include "base/call.h"
#include "games/surface_meaning.h"
#include "textures/loose.h"
#include "textures/search.h"
#include "textures/wad.h"
#include "textures/write/mark.h"

bool take_palette(search *s, fetched *file, asker by, const char **palette)
{
    const char *colors = file_palette(blob_text(file->content));
    bool ok = true;
    if (colors)
        ok = (*palette = arena_copy(&s->set->images, colors, PALETTE_BYTES, 1)) != NULL;
    else if (file->content.bytes)
        ok = complain(s, file->path, by, "expected a palette: 768 bytes, or a PCX of 256 colours");
    free(file->content.bytes);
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
    t->is_translucent = p->is_translucent;
    return t->image.bytes ? READ_SOUND : READ_NO_MEMORY;
}

static void clear_front_layer(const picture *p, bitmap *image)
{
    for (size_t i = 0; i < image->width * image->height; i++)
        if (i % image->width < image->width / 2 && !p->bytes.bytes[i])
            image->pixels[i].alpha = 0;
}

static reading keep_pixels(search *s, const picture *p, texture *t)
{
    texture_set *set = s->set;
    if ((size_t)p->width * p->height > MOST_PIXELS_IN_ALL - set->pixel_count)
        return READ_DAMAGED;
    bitmap image;
    reading result = picture_decode(p, &image);
    if (result != READ_SOUND || !arena_adopt(&set->images, image.pixels)) {
        free(image.pixels);
        return result == READ_SOUND ? READ_NO_MEMORY : result;
    }
    set->pixel_count += image.width * image.height;
    t->has_holes =
        p->has_holes && (p->form == PIXELS_INDEXED || settle_alpha(&image)) && has_hole(&image);
    t->is_layered_sky = s->game->textures.layers_its_sky && p->form == PIXELS_INDEXED &&
                        text_starts(t->key, "sky") && p->width == 2 * p->height;
    if (t->is_layered_sky)
        clear_front_layer(p, &image);
    t->pictures = (animation){arena_copy(&set->images, &image, 1, sizeof image), 1};
    return t->pictures.frames ? READ_SOUND : READ_NO_MEMORY;
}

/* `result` is how the reading of the picture went. */
static bool take_picture(search *s, slice path, reading result, picture *p, texture *t)
{
    if (result == READ_SOUND && s->need >= NEED_IMAGES && (p->form != PIXELS_INDEXED || p->palette))
        result = s->need == NEED_IMAGES ? keep_image(s->set, p, t) : keep_pixels(s, p, t);
    if (result == READ_SOUND) {
        t->found = true;
        t->width = p->width;
        t->height = p->height;
        s->unfound -= !t->is_optional;
    } else if (result == READ_DAMAGED) {
        char fault[2 * SHOWN_SIZE + 32];
        snprintf(fault, sizeof fault, "the texture '%s' is damaged, or over %d pixels on a side",
                 SHOWN(t->name), PICTURE_MAX_SIDE);
        complain(s, path, ASKED_BY_SEARCH, fault);
    }
    return result != READ_NO_MEMORY && (s->need != NEED_PIXELS || call_step(s->report));
}

static bool take_wal(search *s, const fetched *file, size_t index)
{
    texture *t = &s->set->list.items[index];
    picture p = {0};
    reading result = wal_picture(blob_text(file->content), &p) ? READ_SOUND : READ_DAMAGED;
    p.palette = s->set->wal_palette ? s->set->wal_palette : s->set->wad_palette;
    if (!take_picture(s, file->path, result, &p, t))
        return false;
    wal_facts facts = wal_facts_of(blob_text(file->content));
    const mapconv_surface own = {.number_count = USUAL_NUMBERS,
                                 .numbers = {facts.contents, facts.flags, facts.value}};
    if (t->found && s->game->textures.container == CONTAINER_WAL)
        t->file_meaning = (file_meaning){true, flag_meaning(s->game, &own, ALL_RULES)};
    unsigned place = t->frames_before + 1;
    if (!t->found || s->need != NEED_PIXELS || !facts.next_frame.length || place >= MOST_FRAMES)
        return true;
    t->next_frame = folders_join(&s->folders, facts.next_frame, (slice){0});
    size_t count = s->set->list.count;
    texture *next = add_part(s, t->next_frame, true);
    if (next && s->set->list.count > count)
        next->frames_before = place;
    return next != NULL;
}

bool take_loose(search *s, const fetched *file, size_t index)
{
    picture p = {0};
    if (text_ends_like(file->path, ".wal"))
        return take_wal(s, file, index);
    return take_picture(s, file->path, loose_picture(blob_text(file->content), &p), &p,
                        &s->set->list.items[index]);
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
    fetched file;
    return s->set->wad_palette || !beside.bytes || file_set_has(&s->set->inputs, beside.bytes) ||
           (fetch_path(s, beside, ASKED_BY_SEARCH, &file) &&
            take_palette(s, &file, ASKED_BY_SEARCH, &s->set->wad_palette));
}

/* What a port has in place of a missing picture says nothing of that one's size. */
static bool take_lumps(search *s, slice path, const wad *w, bool is_a_port)
{
    table lumps = {0};
    bool needs_palette = w->version == '2' && s->need >= NEED_IMAGES;
    bool ok = (!needs_palette || take_palette_beside(s, path)) && index_lumps(w, &lumps);
    const char *palette =
        s->set->wad_palette && w->version != '7' ? s->set->wad_palette : wad_palette(w);
    for (size_t i = 0; ok && i < s->set->list.count; i++) {
        texture *t = &s->set->list.items[i];
        size_t number = t->found ? 0 : lump_number(&lumps, t);
        if (!number)
            continue;
        picture p = {0};
        reading result = wad_picture(w, number - 1, &p) ? READ_SOUND : READ_DAMAGED;
        if (result == READ_SOUND && s->need == NEED_SIZES && is_a_port && is_plain_picture(&p))
            continue;
        p.palette = p.palette ? p.palette : palette;
        ok = take_picture(s, path, result, &p, t);
    }
    table_free(&lumps);
    return ok;
}

bool take_wad(search *s, slice path, asker by)
{
    if (file_set_has(&s->set->inputs, path.bytes))
        return true;
    fetched file;
    wad w;
    bool ok = fetch_path(s, path, by, &file);
    if (ok && wad_open(blob_text(file.content), &w))
        ok = take_lumps(s, path, &w, take_mark(&(slice){file.content.bytes, file.content.length}));
    else if (ok && file.content.bytes)
        ok = complain(s, path, by, "expected a whole WAD2, WAD3 or GameStudio WAD");
    free(file.content.bytes);
    return ok;
}
