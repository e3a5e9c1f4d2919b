/* Which file holds a game's kept variables. A game that has an id is known by that. Any other is
 * known by the path of the scene that a run begins with. Its file also describes the game, so that
 * it is found again after the game has moved, and is not given to another game at the old path. */
#pragma once

#include "wire/kept.h"

/* The caller frees it. */
char *kept_path_of_game(const char *id);

/* `hash` is that of the scene's load. */
KeptOwner kept_owner_of(const char *scene_path, const Scene *scene, uint64_t hash);

/* The path of the owner's file, which need not exist. A file that the owner had at an earlier path
 * is renamed or copied to it, and another game's is set aside. If that fails, the result is NULL.
 * The caller frees the result, and `*warning` if it is set. */
char *kept_claim(const KeptOwner *owner, char **warning);
