/* What a save changed: the difference between the files of two loads, ignoring play.
 *
 * Each edit is attached to a node's identity. So it follows the node as it moves, shows on each
 * spawned copy of a template, and points into neither scene. A deletion is attached to the nearest
 * surviving ancestor. Editing a layer or a group marks all that is in it, but editing the name,
 * class or properties of a map or layer marks only the map's outline. Editing one of the scene's
 * own rules marks the nodes that it names, or the scene's outline if it names none. */
#pragma once

#include "scene/scene.h"

typedef enum { EDIT_NODE, EDIT_GONE, EDIT_CELLS, EDIT_OUTLINE } EditKind;

typedef struct {
    EditKind kind;
    Transform place; /* from the pixels of `box` or `chunk` to those of its node */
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
