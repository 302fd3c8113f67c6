#include "textures/wad.h"

/* Offsets in bytes. */
enum {
    HEADER_COUNT = 4,
    HEADER_DIRECTORY = 8,
    HEADER_BYTES = 12,

    ENTRY_DISK_SIZE = 4,
    ENTRY_TYPE = 12,
    ENTRY_COMPRESSION = 13,
    ENTRY_NAME = 16,
    ENTRY_BYTES = 32,

    /* These count from the end of a texture's own name. */
    MIP_HEIGHT = 4,
    MIP_FIRST = 8,
    MIP_LAST = 20,
    MIP_BYTES = 24,

    WAL_NAME_BYTES = 32,
};

enum {
    LUMP_PALETTE = 0x40,
    LUMP_WAD3_TEXTURE = 0x43,
    LUMP_WAD2_TEXTURE = 0x44,
};

static uint32_t word_at(const char *at)
{
    const uint8_t *b = (const uint8_t *)at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* Null text unless all of it is there. */
static slice part_of(slice whole, uint64_t start, uint64_t length)
{
    bool there = length && start + length <= whole.length;
    return there ? (slice){whole.bytes + start, (size_t)length} : (slice){0};
}

bool wad_open(slice file, wad *w)
{
    if (file.length < HEADER_BYTES || !text_starts(file, "WAD") ||
        !text_has_any(part_of(file, 3, 1), "237"))
        return false;
    uint64_t count = word_at(file.bytes + HEADER_COUNT);
    slice directory = part_of(file, word_at(file.bytes + HEADER_DIRECTORY), count * ENTRY_BYTES);
    *w = (wad){file, file.bytes[3], directory.bytes, (size_t)count};
    return directory.bytes || !count;
}

static const char *entry_of(const wad *w, size_t lump)
{
    return w->directory + lump * ENTRY_BYTES;
}

/* No tool ever compressed a lump, so one that says so is taken as damaged. */
static slice lump_bytes(const wad *w, size_t lump)
{
    const char *entry = entry_of(w, lump);
    return entry[ENTRY_COMPRESSION]
               ? (slice){0}
               : part_of(w->file, word_at(entry), word_at(entry + ENTRY_DISK_SIZE));
}

slice wad_texture_name(const wad *w, size_t lump)
{
    const char *entry = entry_of(w, lump);
    char type = entry[ENTRY_TYPE];
    bool is_texture = w->version == '7' || type == LUMP_WAD2_TEXTURE || type == LUMP_WAD3_TEXTURE;
    return (slice){entry + ENTRY_NAME,
                   is_texture ? strnlen(entry + ENTRY_NAME, WAD_NAME_BYTES) : 0};
}

/* All the kinds of texture have a name, a width, a height and four more words. */
static const char *read_size(slice texture, size_t name_bytes, picture *p)
{
    const char *header = part_of(texture, name_bytes, MIP_BYTES).bytes;
    if (!header)
        return NULL;
    *p = (picture){.width = word_at(header), .height = word_at(header + MIP_HEIGHT)};
    return picture_has_sane_size(p) ? header : NULL;
}

static bool read_pixels(slice texture, uint32_t start, picture *p)
{
    p->bytes = part_of(texture, start, (uint64_t)p->width * p->height * bytes_per_pixel(p->form));
    return p->bytes.bytes != NULL;
}

/* It has a type where Quake has the first offset. */
static bool read_gamestudio_pixels(slice texture, uint32_t type, picture *p)
{
    enum {
        RGB565 = 2,
        BGR = 4,
        BGRA = 5,
        HAS_MIPS = 8
    };
    type &= ~(uint32_t)HAS_MIPS;
    p->form = type == RGB565 ? PIXELS_RGB565 : type == BGR ? PIXELS_BGR : PIXELS_BGRA;
    return (type == RGB565 || type == BGR || type == BGRA) &&
           read_pixels(texture, WAD_NAME_BYTES + MIP_BYTES, p);
}

/* It follows the smallest mip level, and a count that is always 256. */
static bool read_own_palette(slice texture, const char *header, picture *p)
{
    uint64_t end = word_at(header + MIP_LAST) + (uint64_t)(p->width / 8) * (p->height / 8);
    p->palette = part_of(texture, end + sizeof(uint16_t), PALETTE_BYTES).bytes;
    return p->palette != NULL;
}

bool wad_picture(const wad *w, size_t lump, picture *p)
{
    slice texture = lump_bytes(w, lump);
    const char *header = read_size(texture, WAD_NAME_BYTES, p);
    if (!header)
        return false;
    if (w->version == '7')
        return read_gamestudio_pixels(texture, word_at(header + MIP_FIRST), p);
    p->has_holes = text_starts(wad_texture_name(w, lump), "{");
    return read_pixels(texture, word_at(header + MIP_FIRST), p) &&
           (w->version == '2' || read_own_palette(texture, header, p));
}

bool wal_picture(slice file, picture *p)
{
    const char *header = read_size(file, WAL_NAME_BYTES, p);
    return header && read_pixels(file, word_at(header + MIP_FIRST), p);
}

const char *wad_palette(const wad *w)
{
    for (size_t i = 0; i < w->lump_count; i++)
        if (entry_of(w, i)[ENTRY_TYPE] == LUMP_PALETTE && lump_bytes(w, i).length == PALETTE_BYTES)
            return lump_bytes(w, i).bytes;
    return NULL;
}

const char *file_palette(slice file)
{
    enum {
        PCX_MARK = 10,
        PCX_PALETTE_MARK = 12
    };
    if (file.length <= PALETTE_BYTES)
        return file.length == PALETTE_BYTES ? file.bytes : NULL;
    const char *last = text_end(file) - PALETTE_BYTES;
    return file.bytes[0] == PCX_MARK && last[-1] == PCX_PALETTE_MARK ? last : NULL;
}
