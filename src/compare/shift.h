/* Finds by how many cells a map's content was shifted, as when the map was resized at its top or
 * its left. It knows no format, and tolerates some repainting. The cost is linear in the cells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Cells row by row, each a uint32_t or a uint64_t. 0 is empty. Equal tiles must have equal values
 * in both versions. */
typedef struct {
    const void *cells;
    size_t cell_size; /* in bytes: 4 or 8 */
    int width, height;
} FlatGrid;

/* One layer in the two versions. */
typedef struct {
    FlatGrid before, after;
} GridPair;

typedef struct {
    int x, y; /* the old cell 0,0 is now at x,y */
    bool is_certain;
    bool keeps_most; /* of the old tiles that are still within the map; so it is a fair guess */
} Shift;

/* The offset that best lines up all the layers at once. It is certain if it keeps most of the old
 * cells that are still within the map, and fits much better than any other. If no layer changed
 * its size, the answer is always certain: it is 0,0 unless the proof of a shift is strong. */
Shift shift_find(const GridPair *layers, size_t count);
