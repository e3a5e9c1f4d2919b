/* A quick estimate of what would block the walker, for `check`, which has no time to prepare every
 * level for walking. Call these from LoadOptions.prepare. */
#pragma once

#include "project/guess/things.h"
#include "project/survey.h"

typedef enum {
    WALLS_GUESSED,
    WALLS_STATED, /* by <walls> or <floor> */
    WALLS_OF_MAP, /* by the map's own property walk-solid, of which the estimate knows nothing */
} WallSource;

/* `map` is the level that is being loaded, or one of the levels in it. */
WallSource likely_walls_source(const Loader *loader, const Node *map);

/* A new GArray of Thing, each with the role of a wall: all that the settings name and, if walls are
 * guessed, all that has at least that evidence in either view. */
GArray *likely_walls_list(const Loader *loader, Node *map, Evidence weakest);

/* In a load with `wants_walls`: whether the walls are known well enough to warn that something is
 * inside one. They are not if they rest on a weak guess, or if the map has other versions of a wall
 * layer for its scripts to swap in. */
bool likely_walls_are_sure(const Loader *loader, Surveys *surveys);

/* In roles.c. Whether <walls> or <floor> has this very name in its list. */
bool settings_name_as_walls(const Scene *scene, Name name);
