/* Puts the result together from matched pieces. Whatever one side changed is taken from that side;
 * what both changed in different ways is a conflict, and is taken from the preferred side. */
#pragma once

#include "compare/merge/merger.h"

/* Sets merger->merged, and the `merged` of each Match that is in it. */
void combine(Merger *merger);

/* Says that the result uses this. If a side removed it, the result is put together again with it,
 * and that is a conflict. */
void combine_needs(Merger *merger, Match *match);
