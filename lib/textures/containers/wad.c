#include "textures/wad.h"

#include "base/fields.h"
#include "textures/pcx.h"

typedef struct lump_entry {
    slice name, bytes;
    uint8_t type;
} lump_entry;

/* Null text unless all of it is there. */
static slice part_of(slice whole, uint64_t start, uint64_t length)
{
    fields f = fields_at(whole, start);
    return fields_bytes(&f, length);
}

bool wad_open(slice file, wad *w)
{
    fields f = {file};
    slice signature = fields_bytes(&f, strlen("WAD"));
    slice version = fields_bytes(&f, 1);
    uint64_t count = fields_u32(&f);
    slice directory = part_of(file, fields_u32(&f), count * WAD_ENTRY_BYTES);
    if (f.failed || !text_is(signature, "WAD") || !text_has_any(version, "237"))
        return false;
    *w = (wad){file, *version.bytes, directory, (size_t)count};
    return directory.bytes || !count;
}

/* No tool ever compressed a lump, so one that says so is taken as damaged. */
static lump_entry entry_of(const wad *w, size_t lump)
{
    fields f = fields_at(w->directory, lump * WAD_ENTRY_BYTES);
    uint32_t start = fields_u32(&f);
    slice bytes = part_of(w->file, start, fields_u32(&f));
    fields_skip(&f, sizeof(uint32_t)); /* the size without compression */
    uint8_t type = fields_u8(&f);
    bool compressed = fields_u8(&f);
    fields_skip(&f, sizeof(uint16_t)); /* padding */
    return (lump_entry){fields_bytes(&f, WAD_NAME_BYTES), compressed ? (slice){0} : bytes, type};
}

/* All the kinds of texture have a name, a width, a height and four more words. */
static bool read_header(slice texture, size_t name_bytes, picture *p, uint32_t mips[MIP_LEVELS])
{
    fields f = fields_at(texture, name_bytes);
    *p = (picture){.width = fields_u32(&f)};
    p->height = fields_u32(&f);
    for (size_t i = 0; i < MIP_LEVELS; i++)
        mips[i] = fields_u32(&f);
    return !f.failed && picture_has_sane_size(p);
}

static bool read_pixels(slice texture, uint32_t start, picture *p)
{
    p->bytes = part_of(texture, start, (uint64_t)p->width * p->height * bytes_per_pixel(p->form));
    return p->bytes.bytes != NULL;
}

/* It has a type where Quake has the first offset. */
static bool read_gamestudio_pixels(slice texture, uint32_t type, picture *p)
{
    type &= ~(uint32_t)WAD7_HAS_MIPS;
    p->form = type == WAD7_INDEXED  ? PIXELS_INDEXED
              : type == WAD7_RGB565 ? PIXELS_RGB565
              : type == WAD7_BGR    ? PIXELS_BGR
                                    : PIXELS_BGRA;
    p->has_holes = type == WAD7_BGRA;
    return (p->form != PIXELS_BGRA || type == WAD7_BGRA) &&
           read_pixels(texture, MIPTEX_HEADER_BYTES, p);
}

/* It follows the smallest mip level, and a count that is always 256. */
static bool read_own_palette(slice texture, uint32_t last_mip, picture *p)
{
    fields f = fields_at(texture, last_mip);
    fields_skip(&f, (uint64_t)(p->width / 8) * (p->height / 8) + sizeof(uint16_t));
    p->palette = fields_bytes(&f, PALETTE_BYTES).bytes;
    return !f.failed;
}

bool wad_picture(const wad *w, size_t lump, picture *p)
{
    slice texture = entry_of(w, lump).bytes;
    uint32_t mips[MIP_LEVELS];
    if (!read_header(texture, WAD_NAME_BYTES, p, mips))
        return false;
    if (w->version == '7')
        return read_gamestudio_pixels(texture, mips[0], p);
    p->has_holes = text_starts(entry_of(w, lump).name, "{");
    return read_pixels(texture, mips[0], p) &&
           (w->version == '2' || read_own_palette(texture, mips[MIP_LEVELS - 1], p));
}

bool wal_picture(slice file, picture *p)
{
    uint32_t mips[MIP_LEVELS];
    if (!read_header(file, WAL_NAME_BYTES, p, mips) || !read_pixels(file, mips[0], p))
        return false;
    p->has_holes = memchr(p->bytes.bytes, 255, p->bytes.length) != NULL;
    return true;
}

static slice padded_name(slice field)
{
    return text_head(field, field.bytes ? strnlen(field.bytes, field.length) : 0);
}

wal_facts wal_facts_of(slice file)
{
    fields f = fields_at(file, WAL_NAME_BYTES + (2 + MIP_LEVELS) * sizeof(uint32_t));
    wal_facts facts = {.next_frame = padded_name(fields_bytes(&f, WAL_NAME_BYTES))};
    facts.flags = fields_u32(&f);
    facts.contents = fields_u32(&f);
    facts.value = fields_u32(&f);
    return facts;
}

/* qbsp never looks at the type, so a lump of any other is a texture if its header fits. */
slice wad_texture_name(const wad *w, size_t lump)
{
    lump_entry e = entry_of(w, lump);
    bool is_texture = w->version == '7'
                          ? e.type != LUMP_PALETTE
                          : e.type == LUMP_WAD2_TEXTURE || e.type == LUMP_WAD3_TEXTURE;
    bool may_be_one = e.type != LUMP_PALETTE && e.type != LUMP_MENU_PICTURE;
    return is_texture || (may_be_one && wad_picture(w, lump, &(picture){0})) ? padded_name(e.name)
                                                                             : text_head(e.name, 0);
}

const char *wad_palette(const wad *w)
{
    for (size_t i = 0; i < w->lump_count; i++) {
        lump_entry e = entry_of(w, i);
        if (e.type == LUMP_PALETTE && e.bytes.length == PALETTE_BYTES)
            return e.bytes.bytes;
    }
    return NULL;
}

const char *file_palette(slice file)
{
    return file.length == PALETTE_BYTES ? file.bytes : pcx_palette(file);
}
