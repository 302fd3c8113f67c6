#include "clashes.h"

#include "messages.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A job's need of a file, which is known by its identity or by its name. */
typedef struct claim {
    mapconv_identity identity;
    const char *name; /* or "" */
    size_t length;    /* of as much of the name as counts */
    bool writes;
    const job *job;
} claim;

enum {
    CLAIMS_OF_A_JOB = 3
};

/* Names that differ only in letter case are one file on Windows and macOS. */
static int compare_files(const claim *a, const claim *b)
{
    int order = compare_identities(a->identity, b->identity);
    order = order ? order : (a->length > b->length) - (a->length < b->length);
    return order ? order : strncasecmp(a->name, b->name, a->length);
}

/* Of the claims to one file, a writer's comes first. */
static int compare_claims(const void *left, const void *right)
{
    const claim *a = left;
    const claim *b = right;
    int order = compare_files(a, b);
    order = order ? order : b->writes - a->writes;
    return order ? order : (a->job > b->job) - (a->job < b->job);
}

/* An OBJ's other files are named after its stem, which a.obj and a.obj.gz share. */
static size_t claimed_length(const job *j)
{
    const char *name = j->output.file;
    if (strcmp(j->target, "obj") != 0)
        return strlen(name);
    return length_without(name, length_without(name, strlen(name), ".gz"), ".obj");
}

static size_t stake_claims(const job *j, bool in_place, claim *claims)
{
    size_t count = 0;
    mapconv_identity identity;
    bool exists = mapconv_identify_file(j->output.file, &identity);
    if (exists)
        claims[count++] = (claim){identity, "", 0, true, j};
    if (!exists || !in_place || strcmp(j->target, "obj") == 0)
        claims[count++] = (claim){{0}, j->output.file, claimed_length(j), true, j};
    if (mapconv_identify_file(j->input.file, &identity))
        claims[count++] = (claim){identity, "", 0, false, j};
    return count;
}

static bool refuse(const claim *writer, const claim *other)
{
    const job *a = writer->job;
    const job *b = other->job;
    if (writer->length && strcasecmp(writer->name, other->name) != 0)
        return usage_error("'%s' and '%s' would share one .mtl; nothing was converted",
                           PRINTABLE(a->output.shown), PRINTABLE(b->output.shown));
    if (other->writes)
        return usage_error("'%s' and '%s' would both be written to '%s'; nothing was converted",
                           PRINTABLE(a->input.shown), PRINTABLE(b->input.shown),
                           PRINTABLE(a->output.shown));
    return usage_error("'%s' would be written over the input '%s'; nothing was converted",
                       PRINTABLE(a->input.shown), PRINTABLE(b->input.shown));
}

bool jobs_are_apart(const job *jobs, size_t count, bool in_place)
{
    claim *claims = calloc(count, CLAIMS_OF_A_JOB * sizeof *claims);
    if (!claims)
        return out_of_memory();
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += stake_claims(&jobs[i], in_place, claims + total);
    qsort(claims, total, sizeof *claims, compare_claims);
    bool apart = true;
    for (size_t i = 1, first = 0; apart && i < total; i++) {
        if (compare_files(&claims[first], &claims[i]) != 0)
            first = i;
        else if (claims[first].writes && claims[first].job != claims[i].job)
            apart = refuse(&claims[first], &claims[i]);
    }
    free(claims);
    return apart;
}
