/* Turns an editor's level into a scene with a walker in it. Nothing here moves anything: it gives
 * names to the level's walls, and then writes the few lines of scene XML that a user would. */
#pragma once

#include "load/loader.h"

/* The loader's scene must hold a level, and nothing else. */
void walk_prepare(Loader *loader, Walk walk);
