#include "textures/write/loose.h"

#include "base/array.h"
#include "games/meaning.h"
#include "textures/pcx.h"

void put_tga(output *out, const bitmap *image)
{
    const slice maker = text_of("mapconv");
    const unsigned true_color = 2;
    size_t bytes = has_hole(image) ? 4 : 3;
    put_unsigned(out, maker.length, 2);
    put_unsigned(out, true_color, 1);
    put_padded(out, (slice){0}, 9); /* no colour map, and no place on the screen */
    put_unsigned(out, image->width, 2);
    put_unsigned(out, image->height, 2);
    put_unsigned(out, 8 * bytes, 1);
    put_unsigned(out, 8 * (bytes - 3), 1);
    put_text(out, maker);
    for (size_t y = image->height; y--;)
        for (const rgba *p = image->pixels + y * image->width;
             p < image->pixels + (y + 1) * image->width; p++)
            put_text(out, (slice){(const char *)(uint8_t[]){p->blue, p->green, p->red, p->alpha},
                                  bytes});
}

void put_grey_pcx(output *out)
{
    enum {
        SIDE = 16,
        PCX_VERSION = 5,
        PLANES_AT = 65,
    };
    const uint8_t start[] = {PCX_MARK, PCX_VERSION, 1, 8, 0, 0, 0, 0, SIDE - 1, 0, SIDE - 1, 0};
    put_padded(out, BYTES_OF(start), PLANES_AT);
    put_padded(out, (slice){(const char[]){1, SIDE, 0, 1}, 4}, PCX_HEADER_BYTES - PLANES_AT);
    for (unsigned i = 0; i < SIDE * SIDE; i++)
        put_unsigned(out, i << 8 | (PCX_RUN + 1), 2);
    put_char(out, PCX_PALETTE_MARK);
    for (unsigned i = 0; i < PALETTE_BYTES; i++)
        put_unsigned(out, i / 3, 1);
}

static void put_parameters(output *out, unsigned meaning)
{
    static const struct {
        unsigned any;
        const char *word;
    } rows[] = {
        {MEANS_WATER, "water"},
        {MEANS_SLIME, "slime"},
        {MEANS_LAVA, "lava"},
        {MEANS_SKY, "sky"},
        {MEANS_SKY, "noimpact"},
        {MEANS_CLIP, "playerclip"},
        {MEANS_HINT, "hint"},
        {MEANS_HINT, "structural"},
        {MEANS_SKIP, "skip"},
        {MEANS_ORIGIN, "origin"},
        {MEANS_SKY | MEANS_LIQUID, "nolightmap"},
        {MEANS_NODRAW | MEANS_CLIP | MEANS_HINT | MEANS_SKIP | MEANS_ORIGIN, "nodraw"},
        {MEANS_SUBSTANCE | MEANS_HINT | MEANS_SKIP | MEANS_PASSABLE, "nonsolid"},
        {MEANS_SUBSTANCE | MEANS_HINT | MEANS_SKIP | MEANS_PASSABLE | MEANS_FENCE, "trans"},
        {MEANS_FENCE, "alphashadow"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        put(out, meaning & rows[i].any ? "\tsurfaceparm " : "");
        put(out, meaning & rows[i].any ? rows[i].word : "");
        put(out, meaning & rows[i].any ? "\n" : "");
    }
    put(out, meaning & MEANS_SKY ? "\tskyparms - 512 -\n" : "");
    put(out, meaning & MEANS_LIQUID ? "\tcull none\n" : "");
}

static void put_images(output *out, const char *keyword, const slice *names, size_t count)
{
    put(out, keyword);
    for (size_t i = 0; i < count; i++) {
        put(out, " textures/");
        put_text(out, names[i]);
        put(out, ".tga");
    }
    put_char(out, '\n');
}

/* Quake shows five frames a second. */
static void put_stages(output *out, const shader_sketch *s)
{
    put_images(out, s->frame_count > 1 ? "\t{\n\t\tanimMap 5" : "\t{\n\t\tmap", s->frames,
               s->frame_count);
    put(out, s->is_cutout ? "\t\talphaFunc GE128\n\t\tdepthWrite\n" : "");
    put(out, s->meaning & MEANS_LIQUID ? "\t\ttcMod turb 0 0.125 0 0.15\n" : "");
    put(out, s->meaning & MEANS_SKY ? "\t\ttcMod scroll 0.05 0.05\n" : "");
    put(out, "\t}\n");
    if (s->meaning & (MEANS_SKY | MEANS_LIQUID))
        return;
    put(out, "\t{\n\t\tmap $lightmap\n\t\tblendFunc filter\n");
    put(out, s->is_cutout ? "\t\tdepthFunc equal\n\t}\n" : "\t}\n");
}

void put_shader(output *out, const shader_sketch *s)
{
    if (!s->meaning && !s->is_cutout && s->frame_count < 2)
        return;
    put(out, "\ntextures/");
    put_text(out, s->name);
    put(out, "\n{\n");
    if (s->frame_count)
        put_images(out, "\tqer_editorimage", s->frames, 1);
    put_parameters(out, s->meaning | (s->is_cutout ? MEANS_FENCE : 0));
    if (s->frame_count && meaning_is_drawn(s->meaning))
        put_stages(out, s);
    put(out, "}\n");
}
