/* Colour and the progress line, by ANSI escape sequences. */
#include "terminal.h"

#include "mapconv.h"

#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    PROGRESS_NAME_SIZE = 56, /* a line that wraps cannot be erased */
};

static const double delay = 0.3; /* seconds; shorter work is over before a line could be read */

/* The progress of the current file. */
static struct {
    char line[PROGRESS_NAME_SIZE + 64]; /* empty if no line is to be shown */
    double start;
    bool is_shown;
    int percent;
} progress;

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

/* Windows's own console, which shows escape sequences as text, sets no TERM. */
static bool takes_escapes(FILE *stream)
{
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") != 0 && is_terminal(stream);
}

void print_coloured(FILE *stream, colour c, const char *text)
{
    const char *refusal = getenv("NO_COLOR");
    if ((!refusal || !*refusal) && takes_escapes(stream))
        fprintf(stream, "\033[%dm%s\033[0m", (int)c, text);
    else
        fputs(text, stream);
}

static double seconds_now(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return (double)now.tv_sec + (double)now.tv_usec / 1e6;
}

static void show_line(void)
{
    if (!progress.is_shown)
        fprintf(stderr, "\r%s\033[K", progress.line);
    progress.is_shown = true;
}

void progress_show(size_t index, size_t count, const path *input)
{
    char name[PROGRESS_NAME_SIZE];
    if (!takes_escapes(stderr))
        return;
    snprintf(
        progress.line, sizeof progress.line, "[%zu/%zu] %s", index + 1, count,
        mapconv_printable((mapconv_text){input->shown, strlen(input->shown)}, name, sizeof name));
    progress.start = seconds_now();
    progress.percent = -1;
    if (count > 1)
        show_line();
}

/* The cursor goes back to the end of the name. */
bool progress_advance(void *unused, double fraction)
{
    (void)unused;
    int percent = (int)(100 * fraction);
    if (!*progress.line || percent <= progress.percent || seconds_now() - progress.start < delay)
        return true;
    show_line();
    fprintf(stderr, " %3d%%\b\b\b\b\b", percent);
    progress.percent = percent;
    return true;
}

void progress_clear(void)
{
    if (progress.is_shown)
        fputs("\r\033[K", stderr);
    progress.is_shown = false;
    *progress.line = '\0';
}
