/* The order of a merged list. It is that of the side that rearranged the list, with what the other
 * side added put behind the same neighbours. */
#pragma once

#include "compare/merge/merger.h"

/* Each list holds pieces that stay in one parent. Appends their matches to `merged`, each once.
 * Returns false if the sides rearranged things in different ways; the preferred side then wins. */
bool order_merge(const Merger *merger, GPtrArray *const lists[SIDES], GPtrArray *merged);

/* Whether the things whose order matters, and that both lists have, are in one order. */
bool orders_agree(const GPtrArray *first, const GPtrArray *second);
