/* Which levels are of one game. A folder may hold several, or a map of the world beside the levels.
 */
#pragma once

#include "scene/node.h"

/* What a level has in common with the others of its game: the names of its tilesets and of its
 * layers, as sets. */
typedef struct {
    GHashTable *tilesets, *layers;
} Signature;

Signature signature_of(Node *level);
void signature_release(Signature *signature);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Signature, signature_release)

bool signatures_are_alike(const Signature *a, const Signature *b);
