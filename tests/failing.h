/* Allocations that fail on demand. The linker sends the library's allocations here, and the leak
 * checker of the sanitizer build sees what they leave behind. */
#ifndef TESTS_FAILING_H
#define TESTS_FAILING_H

#include <stdbool.h>

/* Counts down to the one allocation that fails; 0 when none is to, or once it has. */
extern long allocations_left;

/* While this is set, whatever could have had to allocate does: each piece of an arena, each new key
 * of a table and each item of an array. */
extern bool memory_is_tight;

/* Called for each allocation that is counted down. May be NULL. */
extern void (*on_allocation)(void);

/* Begins the function that the linker calls in place of `name`, which is then REAL(name). */
/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl*) */
#define REAL(name) __real_##name
#define WRAPPED(type, name, ...)                                                                   \
    type REAL(name)(__VA_ARGS__);                                                                  \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, cert-dcl*) */

#endif
