/* The levels of a Tiled world or an LDtk project that is opened whole. */
#pragma once

#include "viewer/inspector/context.h"

/* Their nodes in play. It is empty unless there are at least two. */
GPtrArray *world_levels_find(const Scene *scene);

/* The border of each, and its name where that fits. */
void world_levels_draw(const InspectorContext *context);
