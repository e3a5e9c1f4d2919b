/* The reader of LDtk's projects. */
#pragma once

#include "load/loader.h"

/* Makes `node` the map of the level with that identifier or, if `level` is NULL, a map that holds
 * those of all the project's levels. False if there is nothing to show. */
bool ldtk_read(Loader *loader, const Element *root, const char *level, Node *node);
