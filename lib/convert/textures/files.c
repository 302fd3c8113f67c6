#include "convert/textures/files.h"

#include "convert/textures/destination.h"
#include "convert/textures/steps.h"
#include "convert/textures/names.h"
#include "games/meaning.h"
#include "textures/shader.h"
#include "textures/write/loose.h"
#include "textures/write/miptex.h"

enum {
    SKY_SIDE = 128, /* of each layer */
};

typedef struct porter {
    const conversion *conversion;
    const texture_rules *rules;
    wad_writer wad;
    table written; /* names, in lower case */
    output file, name, shaders, resized;
    size_t picture_count;
} porter;

/* One texture on its way. */
typedef struct parcel {
    const ported_name *name;
    const texture *source; /* NULL if it has no picture */
} parcel;

static size_t left_of(const texture *t)
{
    return t->is_layered_sky ? t->pictures.frames->width / 2 : 0;
}

resizing resizing_of(const conversion *c, const texture *t)
{
    const texture_rules *rules = textures_of(c->target);
    const bitmap *own = &t->pictures.frames[t->pictures.own];
    unsigned least = rules->container == CONTAINER_WAD7 ? 1 << (MIP_LEVELS - 1) : 0;
    return resizing_for((dimensions){{(unsigned)(own->width - left_of(t)), (unsigned)own->height}},
                        (size_limits){rules->side_step, least, rules->most_pixels});
}

/* A tool is of one colour, and what is missing is chequered, so that it is noticed. */
static bitmap plain_picture(unsigned meaning)
{
    bitmap image = {CHEQUER_SIDE, CHEQUER_SIDE, malloc(sizeof(rgba) * CHEQUER_SIDE * CHEQUER_SIDE)};
    rgba color = meaning & MEANS_SKY    ? (rgba){96, 128, 176, 255}
                 : meaning & MEANS_CLIP ? (rgba){144, 64, 96, 255}
                                        : (rgba){144, 120, 64, 255};
    bool is_missing = meaning_is_drawn(meaning) && !(meaning & MEANS_SKY);
    for (size_t i = 0; image.pixels && i < image.width * image.height; i++) {
        uint8_t grey = is_in_first_square(i) ? 64 : 160;
        image.pixels[i] = is_missing ? (rgba){grey, grey, grey, 255} : color;
    }
    return image;
}

/* From a plain picture, which it frees, the back layer is made, and the front is left clear. */
static bitmap layered_sky(bitmap plain)
{
    const resizing layer = {{{SKY_SIDE, SKY_SIDE}}, {{2 * SKY_SIDE, SKY_SIDE}}};
    bitmap sky = plain.pixels ? resized(&plain, 0, layer, false) : plain;
    for (size_t y = 0; sky.pixels && y < sky.height; y++)
        memset(sky.pixels + y * sky.width, 0, SKY_SIDE * sizeof(rgba));
    if (plain.pixels)
        free(plain.pixels);
    return sky;
}

static bitmap picture_of(const porter *p, parcel item, size_t frame)
{
    const resizing both_layers = {{{2 * SKY_SIDE, SKY_SIDE}}, {{2 * SKY_SIDE, SKY_SIDE}}};
    const texture *t = item.source;
    bool is_layered = p->rules->layers_its_sky && item.name->meaning & MEANS_SKY;
    if (is_layered && t && t->is_layered_sky)
        return resized(t->pictures.frames, 0, both_layers, true);
    bitmap image = t ? resized(&t->pictures.frames[frame], left_of(t),
                               resizing_of(p->conversion, t), item.name->is_cutout && t->has_holes)
                     : plain_picture(item.name->meaning);
    return is_layered ? layered_sky(image) : image;
}

/* Sets `is_new` unless a picture of that name has been written. */
static bool enter_name(porter *p, slice name, bool *is_new)
{
    p->name.length = 0;
    put_lower_case(&p->name, name);
    table_entry *entry = p->name.failed ? NULL : table_add(&p->written, output_text(&p->name));
    *is_new = entry && !entry->value++;
    return entry != NULL;
}

static bool deliver_as(porter *p, const char *folder, slice name, const char *ending)
{
    p->name.length = 0;
    put(&p->name, folder);
    if (name.bytes)
        put_text(&p->name, name);
    else
        put_port_stem(&p->name, p->conversion);
    put(&p->name, ending);
    return !p->name.failed && deliver(p->conversion, p->conversion->options->texture_dir,
                                      output_text(&p->name), &p->file, REPLACES_OWN);
}

/* `next` is the frame that follows, or null text. */
static bool write_frame(porter *p, parcel item, size_t frame, slice name, slice next)
{
    bool is_new;
    if (!enter_name(p, name, &is_new))
        return false;
    if (!is_new)
        return true;
    bitmap image = picture_of(p, item, frame);
    if (!image.pixels)
        return false;
    const uint32_t *flags = item.name->flags;
    container_kind kind = p->rules->container;
    if (kind == CONTAINER_WAL)
        put_wal(&p->file, p->wad.palette, name, &image,
                (wal_facts){next, flags[NUMBER_SURFACE], flags[NUMBER_CONTENTS]});
    else if (kind == CONTAINER_IMAGES)
        put_tga(&p->file, &image);
    else
        wad_add(&p->wad, name, &image, item.name->meaning & MEANS_SKY ? 0 : HOLE_INDEX);
    free(image.pixels);
    p->picture_count++;
    return (kind != CONTAINER_WAL && kind != CONTAINER_IMAGES) ||
           deliver_as(p, "textures/", name, p->rules->ending);
}

/* A compiler adds every frame that the WAD has, by its mark. */
static bool write_marked_frames(porter *p, parcel item)
{
    const animation *a = &item.source->pictures;
    char name[WAD_NAME_BYTES];
    slice shown = text_head(item.name->shown, sizeof name);
    memcpy(name, shown.bytes, shown.length);
    bool ok = true;
    for (size_t i = 0; ok && i < a->count + a->switched_count; i++) {
        name[1] = (char)(i < a->count ? '0' + i : 'a' + i - a->count);
        ok = write_frame(p, item, i, (slice){name, shown.length}, (slice){0});
    }
    return ok;
}

/* From the texture's own frame on. Those of its other state have no place in a ring. */
static bool write_ring(porter *p, parcel item)
{
    const animation still = {.count = 1};
    const animation *a = item.source ? &item.source->pictures : &still;
    size_t first = a->own < a->count ? 0 : a->count;
    size_t length = first ? a->switched_count : a->count ? a->count : a->switched_count;
    size_t most = !item.name->is_animated || p->rules->container == CONTAINER_WAD7 ? 1
                  : p->rules->container == CONTAINER_IMAGES ? SHADER_MAX_FRAMES
                                                            : MOST_FRAMES;
    size_t count = length < most ? length : most;
    slice names[MOST_FRAMES] = {item.name->shown};
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++)
        ok = (names[i] = name_for_frame(p->conversion, names[0], i)).bytes != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = write_frame(p, item, first + (a->own - first + i) % length, names[i],
                         count > 1 ? names[(i + 1) % count] : (slice){0});
    if (p->rules->container == CONTAINER_IMAGES)
        put_shader(&p->shaders,
                   &(shader_sketch){names[0], item.name->meaning & ~(unsigned)MEANS_MORE,
                                    item.name->is_cutout && item.source, names, count});
    return ok;
}

static void note_if_resized(porter *p, const texture *t)
{
    dimensions size = resizing_of(p->conversion, t).whole;
    const bitmap *own = &t->pictures.frames[t->pictures.own];
    if (size.side[0] == own->width && size.side[1] == own->height)
        return;
    char line[2 * SHOWN_SIZE];
    snprintf(line, sizeof line, "%s'%s' to %u by %u", p->resized.length ? ", " : "", SHOWN(t->name),
             size.side[0], size.side[1]);
    put(&p->resized, line);
}

/* Where each texture is a file, a stand-in for a missing wall would hide the user's own. */
static bool write_texture(porter *p, const ported_name *name)
{
    const texture_outcome *outcome;
    const texture *source = source_named(p->conversion->textures, name->home, &outcome);
    parcel item = {name, source && source->pictures.frames ? source : NULL};
    container_kind kind = p->rules->container;
    bool has_marks = kind == CONTAINER_WAD2 || kind == CONTAINER_WAD3;
    p->name.length = 0;
    put_lower_case(&p->name, name->shown);
    if ((table_get(&p->written, output_text(&p->name)) && name->is_tool) ||
        (!has_marks && is_no_texture(name->shown)) ||
        (!item.source && !name->meaning && (kind == CONTAINER_WAL || kind == CONTAINER_IMAGES)))
        return true;
    if (item.source && outcome->is_seen)
        note_if_resized(p, source);
    bool has_frames = has_marks && name->is_animated && item.source;
    return has_frames ? write_marked_frames(p, item) : write_ring(p, item);
}

static bool write_rest(porter *p)
{
    container_kind kind = p->rules->container;
    if (kind == CONTAINER_IMAGES) {
        put_text(&p->file, output_text(&p->shaders));
        return deliver_as(p, "scripts/", (slice){0}, ".shader");
    }
    if (kind == CONTAINER_WAL)
        return true;
    /* ericw-tools 2 asks for it, even if no face has it. */
    const ported_name skip = {.shown = text_of("skip"), .meaning = MEANS_NODRAW};
    if (kind == CONTAINER_WAD2 && !write_frame(p, (parcel){&skip}, 0, skip.shown, (slice){0}))
        return false;
    if (p->rules->has_palette_lump)
        wad_add_greys(&p->wad);
    put_wad(&p->file, &p->wad);
    if (!deliver_as(p, "", (slice){0}, p->rules->ending))
        return false;
    if (!p->rules->palette_file)
        return true;
    put_grey_pcx(&p->file);
    return deliver(p->conversion, p->conversion->options->texture_dir,
                   text_of(p->rules->palette_file), &p->file, KEEPS_ANY);
}

static void tell_what_was_written(porter *p)
{
    const conversion *c = p->conversion;
    put_char(&p->resized, '\0');
    if (p->resized.length > 1 && !p->resized.failed)
        report_case(c->report, MAPCONV_NOTE, NOWHERE, "resized",
                    "these textures are resized to suit %s, and their faces follow: %s",
                    c->target->name, p->resized.bytes);
    bool has_script = p->rules->container == CONTAINER_IMAGES;
    slice where = c->textures->container.bytes
                      ? c->textures->container
                      : text_of(has_script ? "textures/ and scripts/" : "textures/");
    report_case(c->report, MAPCONV_NOTE, NOWHERE, "textures", "%zu picture%s into %s%s",
                p->picture_count, p->picture_count == 1 ? " goes" : "s go", SHOWN(where),
                has_script ? "; if you have a shaderlist.txt, add the new script's name to it"
                           : "");
}

bool write_texture_files(const conversion *c)
{
    const texture_plan *plan = c->textures;
    const texture_rules *rules = textures_of(c->target);
    porter p = {c, rules, {rules->container, malloc(sizeof(palette))}};
    bool ok = p.wad.palette != NULL;
    if (ok && rules->colors)
        palette_fix(p.wad.palette, plan->palette, rules->colors);
    call_count(c->report, plan->names.count);
    for (size_t i = 0; ok && i < plan->names.count; i++)
        ok = write_texture(&p, &plan->names.items[i]) && call_step(c->report);
    ok = ok && write_rest(&p);
    if (ok)
        tell_what_was_written(&p);
    free(p.wad.palette);
    table_free(&p.written);
    output *texts[] = {&p.wad.lumps, &p.wad.directory, &p.file, &p.name, &p.shaders, &p.resized};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ok = output_close(texts[i]) && ok;
    return ok;
}
