/* Writes a layer's cells as numbers with commas between, laid out like another such text. */
#pragma once

#include "compare/merge/piece.h"

/* `model` has `model_width` cells in a row. If it has as many cells as `size`, only the numbers
 * that differ change. Otherwise its brackets, spaces and line breaks are imitated. */
const char *number_list_write(Pool *pool, const char *model, int model_width, const Cell *cells,
                              Size size);
