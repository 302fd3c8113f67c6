#include "textured.h"

#include "base/hash.h"
#include "textures/write/loose.h"

#include <stdio.h>
#include <stdlib.h>

static bool save(const char *folder, const char *name, output *content)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(content->bytes, 1, content->length, file) == content->length;
    ok = file && fclose(file) == 0 && ok;
    return output_close(content) && ok;
}

static uint64_t noise(uint64_t *state)
{
    return *state = hash_word(*state, 0x5eed);
}

static void put_brush(output *map, unsigned number)
{
    static const char *const planes[] = {
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 )",
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )",
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )", "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )"};
    put(map, "{\n");
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++) {
        put(map, planes[i]);
        put(map, " noise");
        put_count(map, number);
        put(map, " 0 0 0 1 1 0\n");
    }
    put(map, "}\n");
}

bool make_textured_level(const char *folder, unsigned count, unsigned side)
{
    uint64_t state = 1;
    output map = {0};
    output file = {0};
    bitmap image = {side, side, calloc((size_t)side * side, sizeof(rgba))};
    bool ok = image.pixels != NULL;
    put(&map, "{\n\"classname\" \"worldspawn\"\n");
    for (unsigned number = 0; ok && number < count; number++) {
        for (size_t i = 0; i < image.width * image.height; i++) {
            uint64_t bits = noise(&state);
            image.pixels[i] =
                (rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
        }
        char name[32];
        snprintf(name, sizeof name, "noise%u.tga", number);
        put_tga(&file, &image);
        ok = save(folder, name, &file);
        put_brush(&map, number);
    }
    put(&map, "}\n");
    for (size_t i = 0; i < PALETTE_BYTES; i++)
        put_char(&file, (char)noise(&state));
    free(image.pixels);
    ok = save(folder, "target.lmp", &file) && ok;
    return save(folder, "level.map", &map) && ok;
}
