#include "paths.h"

#include "messages.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static path unmangled(const char *typed)
{
    size_t end = strlen(typed);
    if (end > strlen(".gz") && strcasecmp(typed + end - strlen(".gz"), ".gz") == 0)
        end -= strlen(".gz");
    size_t letter = end && tolower((unsigned char)typed[end - 1]) == 'm' ? end - 1 : 0;
    size_t digits = letter;
    while (digits && isdigit((unsigned char)typed[digits - 1]))
        digits--;
    size_t size = strlen(typed) + sizeof "$$";
    char *meant = digits && digits < letter && typed[digits - 1] == '.' ? malloc(size) : NULL;
    if (!meant)
        return (path){typed, typed, NULL};
    snprintf(meant, size, "%.*s$$%s", (int)digits, typed, typed + letter);
    char text[PRINTABLE_SIZE + 128];
    snprintf(text, sizeof text,
             "taken as '%s'; the shell turns $$ into a number unless it is in single quotes",
             PRINTABLE(meant));
    print_message(typed, &(mapconv_message){.code = "shell-dollars", .text = text});
    return (path){meant, meant, meant};
}

path input_path(const char *typed)
{
    struct stat found;
    if (strcmp(typed, "-") == 0)
        return (path){NULL, "<stdin>", NULL};
    return stat(typed, &found) == 0 ? (path){typed, typed, NULL} : unmangled(typed);
}

path output_path(const char *typed)
{
    return typed && strcmp(typed, "-") != 0 ? unmangled(typed) : (path){NULL, "<stdout>", NULL};
}

void path_free(path *p)
{
    free(p->owned);
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    bool found = (a ? stat(a, &first) : fstat(0, &first)) == 0 && b && stat(b, &second) == 0;
    return found && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
