/* What sets one moment of a game apart from another at the same place: the value of each variable,
 * and which of the hero's walls are still there. */
#pragma once

#include "sim/world.h"

/* It remembers the first few values of each variable. Others are no facts, or a score or a timer
 * would make every moment a new one. */
typedef struct Facts Facts;

Facts *facts_create(void);
void facts_free(Facts *facts);

/* A hash of each fact that holds now, as a GArray of uint64_t that lasts until the next call. What
 * is as the files have it is left out. */
const GArray *facts_list(Facts *facts, const Sim *sim, const Node *hero);

static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    Random mixed = {random_bits(&(Random){first}) ^ second};
    return random_bits(&mixed);
}
