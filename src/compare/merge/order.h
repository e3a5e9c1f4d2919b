/* The order of a merged list. Two things that either side swapped are swapped, and what a side
 * added comes behind the same neighbour as there. */
#pragma once

#include "compare/merge/merger.h"

/* Each list holds pieces that stay in one parent. Appends their matches to `merged`, each once.
 * Returns false if the sides' rearrangements contradict each other; the preferred side then wins.
 */
bool order_merge(const Merger *merger, GPtrArray *const lists[SIDES], GPtrArray *merged);

/* Whether the things whose order matters, and that both lists have, are in one order. */
bool orders_agree(const GPtrArray *first, const GPtrArray *second);

/* Whether each two such things that `first` and `last` have in one order are so in `middle` too. */
bool order_is_between(const GPtrArray *first, const GPtrArray *middle, const GPtrArray *last);
