/* Goes through the levels of a game, from one scene and along every <go>, and comes to each once:
 *
 *     for (LoadOptions options = base; tour_next(tour, &options);) {
 *         g_autoptr(Load) load = load_level(assets, &options);
 *         tour_follow_doors(tour, load);
 *     }
 *
 * Where a door's target depends on play, it takes every file that the target could be. */
#pragma once

#include "load/load.h"

typedef struct Tour Tour;

/* It borrows the cache, whose root it obeys. */
Tour *tour_create(const AssetCache *assets);
void tour_free(Tour *tour);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tour, tour_free)

/* Adds a level to start from, unless the tour has it. */
void tour_add(Tour *tour, Destination start);

/* Sets the path and the map of the options. Returns false once there are no more levels. */
bool tour_next(Tour *tour, LoadOptions *options);

/* Whether the present level is only one that a door might lead to. Those come last. */
bool tour_is_guessing(const Tour *tour);

/* `load` is of the present level, and has not been played. The second only notes its objects. */
void tour_follow_doors(Tour *tour, const Load *load);
void tour_stop_here(Tour *tour, const Load *load);

/* At the end: reports each door that arrives at an object that its level does not have. */
void tour_check_arrivals(const Tour *tour, Faults *faults);
