/* One arrival in a level of a game, which a session has played up to from the game's start. */
#pragma once

#include "reach/archive.h"
#include "session/session.h"

typedef struct Visit {
    Session *session; /* which only keeps the scene alive, and plays no more */
    Moment *arrival;  /* its owner sets this */
} Visit;

/* Opens the scene and plays the keys. Returns NULL if that ends in no level, or in one whose play
 * has stopped, and then adds the reasons to `faults`. */
Visit *visit_create(const LoadOptions *scene, AssetCache *assets, GByteArray *keys, Faults *faults);
void visit_free(Visit *visit);
