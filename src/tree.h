/* Keeping apart the outputs of inputs that have one name, by keeping their folders. */
#ifndef TREE_H
#define TREE_H

#include "convert.h"

/* If two jobs would write one file in `folder`, gives every output the folders of its input, as far
 * as the inputs do not all share those. False when memory has run out. */
bool keep_tree_if_needed(job *jobs, size_t count, const char *folder);

#endif
