/* A layer's list of tiles, each of which is one piece whose text is like
 * { "px": [32,0], "src": [16,0], "f": 0, "t": 1, "d": [2], "a": 1 }. */
#pragma once

#include "compare/merge/merger.h"

/* The number at that index of a member, or -1. */
int tile_number(const char *tile, const char *member, int index);

/* The tile's text with another number there. */
const char *tile_with_number(Pool *pool, const char *tile, const char *member, int index,
                             int number);

/* The tiles of a list, or NULL if it is no list. */
const GPtrArray *tile_list_items(const Piece *list);

/* A layer's tiles by their cells. */
typedef struct {
    TileGrid *indexes; /* into `stacks`, plus one */
    GPtrArray *stacks; /* of GPtrArrays of pieces */
} TileStacks;

/* Hand-placed tiles go by where they are, and those of rules by the cell that made them. The pool
 * keeps the result. `layer` may be NULL. */
TileStacks tile_stacks_read(Pool *pool, const Piece *layer, bool of_rules);
const GPtrArray *tile_stacks_at(const TileStacks *stacks, int x, int y); /* NULL if none */

/* Makes the result's list of that name hold these texts, spaced like a side's list. */
void tile_list_write(Merger *merger, Piece *layer, const char *name, const GPtrArray *tiles);

/* A JSON array of these texts. */
const char *list_on_one_line(Pool *pool, const GPtrArray *items);
