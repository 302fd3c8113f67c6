/* What the command shows on a terminal, which a transcript cannot see. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROOM " " PROJECT_FOLDER "/samples/room.map"
#define VALVE_ROOM " " PROJECT_FOLDER "/samples/room-valve.map"

static _Noreturn void become_shell(int terminal, const char *line)
{
    dup2(terminal, STDOUT_FILENO);
    dup2(terminal, STDERR_FILENO);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    execlp("sh", "sh", "-c", line, (char *)NULL);
    _exit(EXIT_FAILURE);
}

/* All that a shell command writes to a new terminal. */
static const char *screen_of(const char *line)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0)
        skip();
    assert_true(grantpt(screen) == 0 && unlockpt(screen) == 0);
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    pid_t child = fork();
    assert_true(terminal >= 0 && child >= 0);
    if (!child)
        become_shell(terminal, line);
    close(terminal);
    const char *text = "";
    char piece[512];
    for (ssize_t got; (got = read(screen, piece, sizeof piece)) > 0;)
        text = format("%s%.*s", text, (int)got, piece);
    waitpid(child, NULL, 0);
    close(screen);
    return text;
}

TEST(many_files_get_progress_and_a_summary)
{
    const char *screen =
        screen_of("d=$(mktemp -d); $MAPCONV -t valve -d \"$d\" missing.map" ROOM "; rm -r \"$d\"");
    assert_contains(screen, "\r[1/2] missing.map\033[K\r\033[Kmissing.map: \033[31merror\033[0m: ");
    assert_contains(screen, "\r\033[K1 of 2 files converted\r\n");
    assert_string_equal(screen_of("$MAPCONV check" ROOM),
                        "1 file checked: 0 errors, 0 warnings\r\n");
    assert_string_equal(screen_of("$MAPCONV diff" ROOM ROOM), "the same level\r\n");
}

/* The input arrives late, so the work is long however small the map is. */
TEST(long_work_on_a_small_map_gets_progress)
{
    assert_contains(screen_of("{ sleep 1; cat" ROOM "; } | $MAPCONV - -t valve -o /dev/null"),
                    "\r[1/1] <stdin>\033[K ");
}

TEST(colour_can_be_refused)
{
    assert_contains(screen_of("NO_COLOR= $MAPCONV diff" ROOM VALVE_ROOM), "\033[33mtexture");
    assert_lacks(screen_of("NO_COLOR=1 $MAPCONV diff" ROOM VALVE_ROOM), "\033");
    assert_lacks(screen_of("TERM=dumb $MAPCONV info" ROOM VALVE_ROOM), "\033");
    assert_lacks(screen_of("$MAPCONV diff" ROOM VALVE_ROOM " | cat"), "\033");
}

TEST(binary_formats_keep_off_the_screen)
{
    if (!mapconv_find_format("glb"))
        skip();
    assert_contains(screen_of("$MAPCONV -t glb" ROOM), "glb is binary");
    assert_contains(screen_of("$MAPCONV -t glb" ROOM " | head -c 4"), "glTF");
}

RUN_TESTS(CASE(many_files_get_progress_and_a_summary), CASE(long_work_on_a_small_map_gets_progress),
          CASE(colour_can_be_refused), CASE(binary_formats_keep_off_the_screen))
