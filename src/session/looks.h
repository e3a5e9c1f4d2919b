/* An <object> template has no art or size of its own: it adds to a map's object. A copy that play
 * makes, such as a hero that enters a map with no object for it, needs both. So the template takes
 * them from its first object in this level, or else in the last level that had one. */
#pragma once

#include "scene/scene.h"

typedef struct Looks Looks;

Looks *looks_create(void);
void looks_free(Looks *looks);

/* Call once for each newly loaded scene, before it spawns anything. */
void looks_apply(Looks *looks, Scene *scene);
