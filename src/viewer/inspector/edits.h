/* What a save changed: the difference between what two loads' files said, whatever play has done.
 * Edits hang on identities, so they follow a node as it moves, show on each spawned copy of a
 * template, and hold nothing of either scene. A change to a layer or a group is a change to all
 * that is in it, but a map's or a layer's name, class or property changes only the map's outline.
 * What has gone hangs on the nearest ancestor that is left. One of the scene's own rules is a
 * change to the nodes that it names or, if there are none, to the scene's outline. */
#pragma once

#include "scene/scene.h"

typedef enum { EDIT_NODE, EDIT_GONE, EDIT_CELLS, EDIT_OUTLINE } EditKind;

typedef struct {
    EditKind kind;
    Transform place; /* to the pixels of the node that it hangs on, from those of the below */
    Box box;         /* of what has gone, or of the outline */

    Projection projection;
    Rect chunk;
    uint32_t rows[CHUNK_SIDE]; /* a bit for each cell, the leftmost lowest */
} Edit;

typedef struct Edits Edits;

/* NULL if there are none. */
Edits *edits_between(const Scene *before, const Scene *fresh);
void edits_free(Edits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edits, edits_free)

/* A GArray of Edit, or NULL. */
const GArray *edits_on(const Edits *edits, const Node *node);
