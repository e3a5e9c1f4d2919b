/* Which members of a list kept their order. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Marks the members of a longest increasing subsequence of `positions`. Those can be said to have
 * stayed, so that as few as possible are reported as reordered. The caller frees the result. */
bool *order_find_unmoved(const guint *positions, guint count);
