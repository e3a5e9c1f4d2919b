/* The reader of LDtk's projects, from 0.9.3 to 1.5. A level becomes a map, and a world a map of
 * maps. It reads what the editor worked out when it saved, so auto-layer rules are never run. */
#pragma once

#include "load/loader.h"
#include "load/recognise.h"

/* See FORMATS in load/formats.c. */
Recognition ldtk_recognise(const Element *root, bool is_broken);
bool ldtk_claim_json(Document *document);

/* Makes `node` the map of the level or the world with that identifier or, if `level` is NULL, a map
 * that holds those of all the project's levels. False if there is nothing to show. */
bool ldtk_read(Loader *loader, const Element *root, const char *level, Node *node);
