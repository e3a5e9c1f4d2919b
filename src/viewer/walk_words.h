/* What the window and stderr say about the walker and its doors. The caller frees each text. */
#pragma once

#include "scene/scene.h"

/* How its start was chosen, as a sentence. NULL if there is no walker. */
char *walker_describe_start(const Scene *scene);

/* The door at a point of the scene, and the one that the walker stands at; or NULL. */
const Link *door_at_point(const Scene *scene, Vec point);
const Link *door_at_walker(const Scene *scene);

/* `how` is what takes it, such as "Click". */
char *door_describe(const Link *door, const char *how);
