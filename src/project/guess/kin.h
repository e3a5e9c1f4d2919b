/* Which levels are of one game. A folder may hold several, or a map of the world beside the levels.
 */
#pragma once

#include "scene/node.h"

/* The names of a level's tilesets and of its layers, as sets. */
typedef struct {
    GHashTable *tilesets, *layers;
} Habits;

Habits habits_of(Node *level);
void habits_release(Habits *habits);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Habits, habits_release)

bool habits_are_alike(const Habits *a, const Habits *b);
