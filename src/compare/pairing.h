/* Finds each item's counterpart in the other tree. An editor's id decides, wherever in its map the
 * item has moved; the rest are paired among siblings, by name and by content. */
#pragma once

#include "compare/item.h"

typedef GHashTable Pairing;

/* Either may be NULL. Roots of different kinds stay unpaired. `shifts` is NULL, or maps new levels
 * to the Vec by which their objects were shifted. The children of a tileset that is shared in
 * either tree stay unpaired, since they are compared by themselves. */
Pairing *pairing_create(const Item *before, const Item *after, GHashTable *shifts);

/* The item's counterpart in the other tree, or NULL. */
static inline const Item *partner_of(Pairing *pairing, const Item *item)
{
    return g_hash_table_lookup(pairing, item);
}

/* Whether two facts, one from each tree, say the same. */
bool facts_agree(Pairing *pairing, const Fact *before, const Fact *after);
