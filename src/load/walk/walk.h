/* Turns an editor's level into a scene with a walker in it. Nothing here moves anything: it gives
 * names to the level's walls, and then writes the few lines of scene XML that a user would. */
#pragma once

#include "load/loader.h"

/* `node` is the only node of the loader's scene. */
void walk_prepare(Loader *loader, Node *node, Walk walk);
