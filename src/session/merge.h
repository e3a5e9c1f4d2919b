/* Carries play over a reload, by a merge of three: the old file, the new file and what play has
 * done. A field or a variable that differs between the files takes the new value, and every other
 * keeps its played value. A node that play removed stays removed, and a spawned one is made again
 * from the new template of its name. scene.h says which nodes count as the same. */
#pragma once

#include "scene/scene.h"

/* `fresh` has just been loaded. */
void merge_play(Scene *fresh, const Scene *played);
