/* How `merge` marks a conflict in a level, and `check` knows it again. */
#pragma once

#define CONFLICT_MARKER_CLASS "merge-conflict"  /* of an object in Tiled */
#define CONFLICT_MARKER_GROUP "Merge conflicts" /* the layer of those objects */
#define CONFLICT_MARKER_LAYER "Merge_conflicts" /* in LDtk */
