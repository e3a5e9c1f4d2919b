/* The fewest things that must have moved for a list to have been shuffled as it was. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `positions` are distinct. For each, whether it is in a longest rising run of them, and so can be
 * said to have stayed. The caller frees the result. */
bool *order_find_steady(const guint *positions, guint count);
