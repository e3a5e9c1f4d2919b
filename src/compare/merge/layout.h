/* The white space of a merged piece. Each run of it is merged like a value, and ours wins a tie. */
#pragma once

#include "compare/merge/merger.h"

/* Sets what comes before the piece's value or its children. */
void layout_merge_start(Piece *merged);

/* Sets what comes between and after its children, once it has them. */
void layout_merge_children(const Merger *merger, Piece *merged);
