/* Carries play over a reload, by a merge of three: the old file, the new file and what play has
 * done. A field that differs between the files takes the new value, and every other keeps its
 * played value.
 *
 * A node is the same node if it has the same id and is the same occurrence of that id. One without
 * an id is known by its parent, its kind and its place among like siblings. */
#pragma once

#include "scene/scene.h"

/* `fresh` has just been loaded. */
void merge_play(Scene *fresh, const Scene *played);
