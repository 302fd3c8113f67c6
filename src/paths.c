/* Making paths from arguments and for outputs, and undoing a shell's expansion of $$. */
#include "paths.h"

#include "messages.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

size_t length_without(const char *name, size_t length, const char *suffix)
{
    size_t cut = strlen(suffix);
    return length > cut && strncasecmp(name + length - cut, suffix, cut) == 0 ? length - cut
                                                                              : length;
}

static size_t length_without_gz(const char *name)
{
    return length_without(name, strlen(name), ".gz");
}

static path unmangled(const char *typed)
{
    size_t end = length_without_gz(typed);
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

const char *file_name_of(const char *file)
{
    const char *name = file + strlen(file);
    while (name > file && !is_separator(name[-1]))
        name--;
    return name;
}

path path_in(const char *folder, const char *file, const char *extension)
{
    const char *name = file_name_of(file);
    size_t kept = extension ? length_without_gz(name) : strlen(name);
    size_t dot = kept;
    while (extension && dot && name[--dot] != '.')
        continue;
    size_t size = strlen(folder) + kept + (extension ? strlen(extension) : 0) + sizeof "/.";
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%s%s%.*s%s%s", folder,
                 is_separator(folder[strlen(folder) - 1]) ? "" : "/", (int)(dot ? dot : kept), name,
                 extension ? "." : "", extension ? extension : "");
    return (path){joined, joined, joined};
}

void path_free(path *p)
{
    free(p->owned);
}

bool same_file(const char *a, const char *b)
{
    mapconv_identity first;
    mapconv_identity second;
    return b && mapconv_identify_file(a, &first) && mapconv_identify_file(b, &second) &&
           first.device == second.device && first.node == second.node;
}
