#include "textures/files.h"

#include "base/file.h"
#include "textures/folders.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

static char first_folder[PATH_MAX];
static char scratch[PATH_MAX];
static arena memory;
static ARRAY(mapconv_map *) maps;

int enter_folder(void **state)
{
    (void)state;
    const char *top = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/mapconv-test-XXXXXX", top ? top : "/tmp");
    return getcwd(first_folder, sizeof first_folder) && mkdtemp(scratch) ? chdir(scratch) : -1;
}

static void remove_tree(const char *path)
{
    if (remove(path) == 0)
        return;
    folders f = {0};
    listing list = folders_list(&f, text_of(path));
    for (size_t i = 0; i < list.count; i++)
        remove_tree(format("%s/%s", path, list.names[i].bytes));
    folders_free(&f);
    assert_int_equal(remove(path), 0);
}

int leave_folder(void **state)
{
    assert_int_equal(chdir(first_folder), 0);
    remove_tree(scratch);
    while (maps.count)
        mapconv_free(maps.items[--maps.count]);
    arena_free(&memory);
    return release_all(state);
}

void make_file(const char *path, slice content)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(format("%.*s", (int)(slash - path), path), 0777);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.bytes, 1, content.length, file), content.length);
    fclose(file);
}

slice content_of(const char *path)
{
    mapconv_report trouble = {0};
    blob file;
    slice content =
        file_read(path, &file, &trouble) ? arena_text(&memory, blob_text(file)) : (slice){0};
    free(file.bytes);
    mapconv_report_free(&trouble);
    return content;
}

const char *names_in(const char *folder)
{
    folders f = {0};
    listing list = folders_list(&f, text_of(folder));
    const char *names = "";
    for (size_t i = 0; i < list.count; i++)
        names = format("%s%s ", names, list.names[i].bytes);
    folders_free(&f);
    return names;
}

slice kept_text(output *out)
{
    slice text = arena_text(&memory, output_text(out));
    assert_true(output_close(out));
    return text;
}

static void put_word(output *out, size_t word)
{
    for (int shift = 0; shift < 32; shift += 8)
        put_char(out, (char)(word >> shift));
}

slice with_word(slice file, size_t at, uint32_t word)
{
    output out = {0};
    put_text(&out, text_head(file, at));
    put_word(&out, word);
    put_text(&out, text_after(file, at + 4));
    return kept_text(&out);
}

static void put_padded(output *out, slice name, size_t length)
{
    put_text(out, name);
    for (size_t i = name.length; i < length; i++)
        put_char(out, '\0');
}

slice palette_file(uint8_t blue)
{
    output out = {0};
    for (int i = 0; i < 256; i++)
        put_text(&out, (slice){(char[]){(char)i, (char)(255 - i), (char)blue}, 3});
    return kept_text(&out);
}

slice pcx_file(uint8_t blue)
{
    output out = {0};
    put_padded(&out, text_of("\x0a\x05\x01\x08"), 128);
    put_char(&out, '\x0c');
    put_text(&out, palette_file(blue));
    return kept_text(&out);
}

static void put_mips(output *out, size_t start, unsigned width, unsigned height, size_t skipped)
{
    size_t end = start;
    put_word(out, width);
    put_word(out, height);
    for (int level = 0; level < 4; level++) {
        put_word(out, end);
        end += (size_t)(width >> level) * (height >> level);
    }
    put_padded(out, (slice){0}, skipped);
    for (size_t i = 0; i < end - start; i++)
        put_char(out, (char)i);
}

slice wal_file(unsigned width, unsigned height)
{
    output out = {0};
    put_padded(&out, text_of("e1u1/any"), 32);
    put_mips(&out, 100, width, height, 44);
    return kept_text(&out);
}

/* Every name gets the same lump. */
static slice wad_of(char version, slice names, size_t type, slice lump)
{
    output directory = {0};
    for (slice name; (name = text_take_word(&names)).length;) {
        put_word(&directory, 12);
        put_word(&directory, lump.length);
        put_word(&directory, lump.length);
        put_word(&directory, type);
        put_padded(&directory, name, 16);
    }
    output out = {0};
    put(&out, format("WAD%c", version));
    put_word(&out, directory.length / 32);
    put_word(&out, 12 + lump.length);
    put_text(&out, lump);
    put_text(&out, kept_text(&directory));
    return kept_text(&out);
}

slice wad_file(char version, const char *names, unsigned width, unsigned height)
{
    output lump = {0};
    put_padded(&lump, (slice){0}, 16);
    put_mips(&lump, 40, width, height, 0);
    if (version == '3') {
        put_text(&lump, (slice){"\0\1", 2});
        put_text(&lump, palette_file(3));
    }
    return wad_of(version, text_of(names), version == '3' ? 0x43 : 0x44, kept_text(&lump));
}

slice gamestudio_wad(const char *name, unsigned type, unsigned width, slice pixels)
{
    output lump = {0};
    put_padded(&lump, text_of(name), 16);
    put_word(&lump, width);
    put_word(&lump, 1);
    put_word(&lump, type);
    put_padded(&lump, (slice){0}, 12);
    put_text(&lump, pixels);
    return wad_of('7', text_of(name), type, kept_text(&lump));
}

static void collect(void *out, void *bytes, int length)
{
    put_text(out, (slice){bytes, (size_t)length});
}

slice image_file(const char *kind, int width, int height, uint8_t first_alpha, uint8_t other_alpha)
{
    size_t count = (size_t)width * (size_t)height;
    rgba *pixels = arena_take(&memory, count, sizeof *pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = i ? (rgba){0, 255, 0, other_alpha} : (rgba){255, 0, 0, first_alpha};
    output out = {0};
    if (strcmp(kind, "png") == 0)
        stbi_write_png_to_func(collect, &out, width, height, 4, pixels, 0);
    else
        stbi_write_tga_to_func(collect, &out, width, height, 4, pixels);
    return kept_text(&out);
}

slice jpeg_header(uint8_t width, uint8_t height)
{
    const uint8_t bytes[] = {0xff, 0xd8,  0xff, 0xc0, 0,    11, 8,    0,   height,
                             0,    width, 1,    1,    0x11, 0,  0xff, 0xd9};
    return arena_text(&memory, (slice){(const char *)bytes, sizeof bytes});
}

bitmap decoded(slice image)
{
    int width;
    int height;
    stbi_uc *pixels = stbi_load_from_memory((const stbi_uc *)image.bytes, (int)image.length, &width,
                                            &height, &(int){0}, 4);
    assert_non_null(pixels);
    bitmap result = {(size_t)width, (size_t)height, NULL};
    result.pixels = arena_copy(&memory, pixels, result.width * result.height, sizeof(rgba));
    free(pixels);
    return result;
}

uint32_t pixel_of(bitmap image, size_t x, size_t y)
{
    assert_true(x < image.width && y < image.height);
    rgba p = image.pixels[y * image.width + x];
    return (uint32_t)p.red << 24 | (uint32_t)p.green << 16 | (uint32_t)p.blue << 8 | p.alpha;
}

mapconv_map *load_map(const char *path, const char *text)
{
    make_file(path, text_of(text));
    mapconv_report_free(&report);
    mapconv_map *map = mapconv_load(path, NULL, &report);
    assert_non_null(map);
    assert_true(array_push(&maps, map));
    return map;
}
