/* Finds where a level's objects, doors and faults lie in its picture.
 *
 * The site may be published, so it names nothing that is hidden. Games often keep their doors on a
 * layer that the editor hides, so a hidden object or layer keeps its doors and its faults, but
 * without their texts. What the command's options leave out gets no marker at all. */
#pragma once

#include "export/atlas/inspection.h"
#include "export/atlas/level.h"
#include "export/atlas/sources.h"
#include "frame/view.h"

/* Adds all that is at or below `top`, and the places there at which doors arrive. A level that has
 * parts gets no objects and no doors. */
void markers_add(AtlasLevel *level, const Inspection *inspection, Sources *sources,
                 const Scene *scene, const View *view, const Node *top);

/* Replaces the level's faults with the errors that kept it from being drawn. */
void markers_explain_failure(AtlasLevel *level, const RenderSettings *settings);
