/* Allocations that fail on demand. The linker sends the library's allocations here, and the leak
 * checker of the sanitizer build sees what they leave behind. */
#ifndef TESTS_FAILING_H
#define TESTS_FAILING_H

/* Counts down to the one allocation that fails; 0 when none is to, or once it has. */
extern long allocations_left;

#endif
