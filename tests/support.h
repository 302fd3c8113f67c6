/* What the tests share. Strings and maps that these return last until the next test begins. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "mapconv.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define KEY(name, value) "\"" name "\" \"" value "\"\n"

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_teardown(name, release_all)
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

int release_all(void **state);

/* The report of the latest read_map or convert. */
extern mapconv_report report;

/* Its message or error of that code, or NULL. */
const mapconv_message *message(const char *code);

char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* With the first `old` replaced, which must be there. */
char *replaced(const char *text, const char *old, const char *with);

/* Without the lines that start, after any blanks, with `start`. */
char *without_lines(const char *text, const char *start);

/* Without its notes, and the key that names its original. */
char *without_notes(const char *text);

/* As an editor saves it: with no comment but its header, and each brush's faces in another order.
 */
char *as_saved(const char *text);

size_t occurrences(const char *text, const char *part);

/* A file, by its path from the top of the project. */
mapconv_text project_file(const char *path);

/* The names of the files in samples/, ending in NULL. */
extern const char *const sample_names[];
const char *sample(const char *name);

/* Reads a map that must be sound, and checks the model's invariants. */
mapconv_map *read_map(const char *text);
mapconv_map *read_map_with(const char *text, const mapconv_options *options);
mapconv_map *read_bytes(mapconv_text bytes, const mapconv_options *options);
void check_invariants(const mapconv_map *map);

/* The bytes of a map in that format, followed by a NUL; null text on failure. */
mapconv_text write_map(mapconv_map *map, const char *target, const mapconv_options *options);
mapconv_text write_as(mapconv_map *map, const mapconv_format *target,
                      const mapconv_options *options);

/* Has the map, which must not be NULL, freed with the others. */
mapconv_map *kept_map(mapconv_map *map);

/* `convert` must succeed; `try_convert` gives NULL on failure. */
const char *convert(const char *text, const char *target);
const char *try_convert(const char *text, const char *target, const mapconv_options *options);

/* What the target's own tools see of a .map in the format `from`, with no notes and its entities
 * kept. The map must also come back from the target with its notes, byte for byte. */
const char *ported(const char *text, const char *from, const char *to);

/* A brush from (0, 0, 0) to (64, 96, 32), with `tail` after the points of each face. Its faces
 * look along -X, +X, -Y, +Y, -Z and +Z. */
char *box_brush(const char *tail);

char *box_between(mapconv_vec3 low, mapconv_vec3 high, const char *tail);

/* One of 16 units along each edge, with its low corner at (x, 0, z). */
char *cube_at(int x, int z, const char *tail);

/* Its plane points are turned by 90 degrees about Z. */
char *turned(const char *brush);

/* A worldspawn that holds this text. */
char *world_with(const char *content);

/* An entity of that class that holds this text. */
char *entity_of(const char *class, const char *content);

/* A $$M whose one block is that same box. */
char *wed_box(const char *texture, const char *face_flags, const char *block_flags);

/* Of the brushes' polygons, worked out without the library's geometry. */
double brush_volume(const mapconv_brush *brush);
double map_volume(mapconv_map *map);

/* Seeded, and the same on every platform. */
void seed_random(uint64_t seed);
unsigned random_below(unsigned limit);
double random_between(double low, double high);

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains((text), (part), false, __FILE__, __LINE__)

#endif
