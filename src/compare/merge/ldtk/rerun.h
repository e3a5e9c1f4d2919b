/* Runs a layer's rules again for the result. The engine is trusted with a layer only if it makes
 * exactly the tiles that each side has stored for it. Those tiles also show, for some cells, what
 * LDtk's Perlin noise is there. */
#pragma once

#include "compare/merge/ldtk/rule_reader.h"

typedef struct Rerun Rerun;

/* For a layer of the merged tree. NULL if the engine is not trusted. The pool keeps it. */
Rerun *rerun_start(Merger *merger, const Piece *layer, const LayerRules *rules);

/* Adds the texts of a cell's tiles, the lowest first. False if they cannot be known. */
bool rerun_cell(Rerun *rerun, int x, int y, GPtrArray *texts);
