/* The white space of a merged piece. Each run of it is merged like a value, and ours wins a tie. */
#pragma once

#include "compare/merge/merger.h"

/* Where a side moved a thing to another depth, indents all its versions as the result will be, so
 * that what the other side added to it fits in. */
void layout_follow_moves(Merger *merger);

/* Indents the inside of a copy of a child of `source` for the parent that the copy has now. */
void layout_fit_copy(Pool *pool, Piece *copy, const Piece *source);

/* The white space before the later children of a list in JSON, given that before its first. */
const char *layout_later_lead(const Merger *merger, const Piece *list, const char *first);

/* Sets what comes before the piece's value or its children. */
void layout_merge_start(Piece *merged);

/* Sets what comes between and after its children, once it has them. */
void layout_merge_children(const Merger *merger, Piece *merged);
