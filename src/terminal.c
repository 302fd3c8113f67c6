#include "terminal.h"

#include "mapconv.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGE_BYTES = 16 << 20,  /* work on less is over before a line could be read */
    PROGRESS_NAME_SIZE = 56, /* a line that wraps cannot be erased */
};

static bool progress_shown;
static int shown_percent; /* over 100 for a file that is too small to need one */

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

/* In bytes; 0 if it is not known. */
static uintmax_t file_size(const char *file)
{
    struct stat found;
    return file && stat(file, &found) == 0 ? (uintmax_t)found.st_size : 0;
}

void progress_show(size_t index, size_t count, const path *input)
{
    char name[PROGRESS_NAME_SIZE];
    if (!takes_escapes(stderr))
        return;
    bool large = file_size(input->file) >= LARGE_BYTES;
    if (count == 1 && !large)
        return;
    fprintf(
        stderr, "\r[%zu/%zu] %s\033[K", index + 1, count,
        mapconv_printable((mapconv_text){input->shown, strlen(input->shown)}, name, sizeof name));
    progress_shown = true;
    shown_percent = large ? -1 : INT_MAX;
}

/* The cursor goes back to the end of the name. */
void progress_advance(double fraction)
{
    int percent = (int)(100 * fraction);
    if (!progress_shown || percent <= shown_percent)
        return;
    fprintf(stderr, " %3d%%\b\b\b\b\b", percent);
    shown_percent = percent;
}

void progress_clear(void)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
}
