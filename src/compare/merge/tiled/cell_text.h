/* One block of a tile layer's gids, which is all of a finite layer or a chunk of an infinite one,
 * as XML or JSON spells it. */
#pragma once

#include "compare/merge/piece.h"
#include "load/tiled/encodings.h"

typedef struct {
    Piece *piece; /* <data> or <chunk> in XML; in JSON, the object that has "data" */
    Encoding encoding;
    Size size;
} CellBlock;

/* The caller frees the gids, which go row by row. */
Cell *cell_text_read(const CellBlock *block, GError **error);

/* Changes the block to hold these gids, in its encoding and with as few new bytes as may be.
 * `level` is that of compression, or -1. */
void cell_text_write(Pool *pool, const CellBlock *block, const Cell *gids, Size size, int level);
