/* A large picture is drawn a part at a time. An index lists what the whole view draws, in order and
 * by row, so that each part costs what it shows and not a walk through the whole scene. It never
 * changes, so threads may share it. */
#pragma once

#include "frame/traversal.h"

/* The scene must not change while the index is in use. */
ViewIndex *view_index_create(const Scene *scene, const View *view);
void view_index_free(ViewIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ViewIndex, view_index_free)

/* For view_draw: draws the nodes that reach into the traversal's view. */
void view_index_draw(const ViewIndex *index, const Traversal *traversal);
