/* Finds where a level's objects, doors and faults lie in its picture. */
#pragma once

#include "export/atlas/inspection.h"
#include "export/atlas/level.h"
#include "frame/view.h"

/* Adds all that is at or below `top`, and the places there at which doors arrive. */
void markers_add(AtlasLevel *level, const Inspection *inspection, const Scene *scene,
                 const View *view, const Node *top);

/* Replaces the level's faults with all those of its file, none of which has a box. */
void markers_list_faults(AtlasLevel *level, const Inspection *inspection);
