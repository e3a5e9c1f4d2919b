/* The place in a level at which a door arrives: an object, a cell or a point. */
#pragma once

#include "scene/scene.h"

static inline bool entrance_names_place(const Entrance *entrance)
{
    return entrance->at || entrance->has_point;
}

/* Finds the place in an editor's level, in the scene's pixels. Returns false if there is no such
 * place, or if it is a cell or a point far outside the level. */
bool entrance_locate(const Scene *scene, const Entrance *entrance, Box *box);

/* Such as: the cell 4, 7. The entrance must name a place. The caller frees it. */
char *entrance_in_words(const Entrance *entrance);
