/* Safe writing. Signals, pipes and a full disk are in tests/transcripts/safety.txt. */
#include "base/file.h"
#include "support.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static char *folder;
static bool was_root;

static char *in_folder(const char *name)
{
    return format("%s/%s", folder, name);
}

static bool save(const char *path, const char *text)
{
    mapconv_map *map = read_map(text);
    return mapconv_save(map, path, map->format, NULL, &report);
}

static void check_content(const char *path, const char *expected)
{
    blob content;
    assert_true(file_read(path, &content, &(mapconv_report){0}));
    assert_string_equal(content.bytes, expected);
    free(content.bytes);
}

/* Root may write anywhere, so the tests give that up while they run. */
static void enter_folder(void)
{
    was_root = geteuid() == 0;
    assert_true(!was_root || seteuid(NOBODY) == 0);
    folder = mkdtemp(format("/tmp/mapconv-XXXXXX"));
    assert_non_null(folder);
    assert_true(save(in_folder("old"), "{}"));
}

static void leave_folder(void)
{
    assert_true(unlink(in_folder("old")) == 0 && rmdir(folder) == 0);
    assert_true(!was_root || seteuid(0) == 0);
}

TEST(a_replaced_file_keeps_its_mode_and_its_links)
{
    struct stat status;
    enter_folder();
    assert_true(chmod(in_folder("old"), 0640) == 0 && symlink("old", in_folder("near")) == 0 &&
                symlink(in_folder("near"), in_folder("far")) == 0);
    assert_true(save(in_folder("far"), "{ }"));
    check_content(in_folder("old"), "{ }");
    assert_true(stat(in_folder("old"), &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(unlink(in_folder("old")) == 0 && save(in_folder("far"), "{  }"));
    check_content(in_folder("old"), "{  }");
    assert_true(unlink(in_folder("near")) == 0 && symlink("far", in_folder("near")) == 0);
    assert_false(save(in_folder("far"), "{}"));
    assert_true(unlink(in_folder("near")) == 0 && unlink(in_folder("far")) == 0);
    leave_folder();
}

TEST(a_read_only_folder_or_file_is_left_as_it_was)
{
    enter_folder();
    assert_int_equal(chmod(folder, 0500), 0);
    assert_false(save(in_folder("old"), "{ }"));
    assert_contains(message("cannot-write")->text, "Permission denied");
    assert_true(chmod(folder, 0700) == 0 && chmod(in_folder("old"), 0400) == 0);
    assert_false(save(in_folder("old"), "{ }"));
    assert_false(save(folder, "{ }"));
    check_content(in_folder("old"), "{}");
    leave_folder();
}

static void take_first_name(void *context, const char *path)
{
    char **taken = context;
    if (path && !*taken)
        assert_int_equal(link(in_folder("old"), *taken = format("%s", path)), 0);
}

TEST(another_runs_temporary_file_is_not_touched)
{
    char *taken = NULL;
    const mapconv_options options = {.on_temporary = take_first_name, .context = &taken};
    enter_folder();
    mapconv_map *map = read_map("{ }");
    assert_true(mapconv_save(map, in_folder("old"), map->format, &options, &report));
    check_content(taken, "{}");
    check_content(in_folder("old"), "{ }");
    assert_true(taken && unlink(taken) == 0);
    leave_folder();
}

TEST(a_file_past_the_limit_is_refused_unread)
{
    enter_folder();
    assert_int_equal(truncate(in_folder("old"), MAPCONV_MAX_INPUT_BYTES + 1L), 0);
    assert_null(mapconv_load(in_folder("old"), NULL, &report));
    assert_contains(message("too-large")->text, "1024 MiB");
    leave_folder();
}

RUN_TESTS(CASE(a_replaced_file_keeps_its_mode_and_its_links),
          CASE(a_read_only_folder_or_file_is_left_as_it_was),
          CASE(another_runs_temporary_file_is_not_touched),
          CASE(a_file_past_the_limit_is_refused_unread))
