/* Each allocation fails in turn. The linker sends the library's allocations here, and the leak
 * checker of the sanitizer build sees the rest. */
#include "base/array.h"
#include "base/file.h"
#include "support.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

static long countdown = -1; /* allocations until the one that fails */

static bool fails(void)
{
    if (countdown < 0 || countdown-- > 0)
        return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    return fails() ? NULL : __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static size_t files_in(const char *folder)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    while (listing && readdir(listing))
        count++;
    assert_true(listing && closedir(listing) == 0);
    return count - 2;
}

static void check_content(const char *path, slice expected)
{
    blob content;
    mapconv_report trouble = {0};
    assert_true(file_read(path, &content, &trouble));
    assert_true(text_equal(blob_text(content), expected));
    free(content.bytes);
}

static bool run(const char *input, const char *path, const char *target, mapconv_options options)
{
    options.texture_size[0] = options.texture_size[1] = 64;
    mapconv_report_free(&report);
    mapconv_map *map = mapconv_load(input, &options, &report);
    bool ok = map && mapconv_save(map, path, mapconv_find_format(target), &options, &report);
    mapconv_free(map);
    return ok;
}

/* A run either fails cleanly, or gives what it gives with all the memory it wants. */
static void sweep(const char *name, const char *target, mapconv_options options)
{
    char folder[] = "memory-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *input = format("%s/%s", PROJECT_FOLDER, name);
    const char *path = format("%s/out", folder);
    blob good;
    assert_true(run(input, path, target, options) && file_read(path, &good, &report));
    long failing = 0;
    for (bool reached = true; reached; failing++) {
        assert_int_equal(truncate(path, 1), 0);
        countdown = failing;
        bool ok = run(input, path, target, options);
        reached = countdown < 0;
        countdown = -1;
        if (!ok)
            assert_string_equal(report.error->code, "out-of-memory");
        check_content(path, text_head(blob_text(good), ok ? good.length : 1));
        assert_int_equal(files_in(folder), 1);
    }
    assert_true(failing > 5);
    free(good.bytes);
    assert_true(unlink(path) == 0 && rmdir(folder) == 0);
}

TEST(every_allocation_of_every_conversion_can_fail)
{
    static const char *const inputs[] = {"samples/room.$$m",
                                         "tests/stored/noted.$$m",
                                         "tests/stored/noted-quake.map",
                                         "tests/stored/noted-level.map",
                                         "tests/stored/odd.map.xml",
                                         "tests/stored/records.$$m.xml",
                                         "tests/stored/quake3.map",
                                         "tests/fuzz/seeds/maps/any-winding.map",
                                         "tests/fuzz/seeds/maps/open-mesh.$$m",
                                         "tests/fuzz/seeds/maps/sheared.map"};
    static const char *const targets[] = {"quake", "quake3-bp", "halflife", "wed", "xml"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        for (size_t k = 0; k < COUNT_OF(targets); k++)
            sweep(inputs[i], targets[k], (mapconv_options){.gzip = k == 0, .repair = k == 2});
}

RUN_TESTS(CASE(every_allocation_of_every_conversion_can_fail))
