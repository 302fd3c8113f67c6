#include "failing.h"

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>

long allocations_left;

static bool allocation_fails(void)
{
    if (!allocations_left || --allocations_left)
        return false;
    errno = ENOMEM;
    return true;
}

/* The linker sends calls of `name` to the wrapper. */
/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl*) */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return allocation_fails() ? NULL : __real_##name arguments;                                \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *memory, size_t size), (memory, size))
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl*) */
