/* The one reader of Tiled's files. It works from a Document in the shape of TMX, and leaves
 * geometry to the map's Projection. Attributes and elements that it does not know are passed over,
 * as Tiled does. */
#pragma once

#include "load/loader.h"
#include "load/recognise.h"

/* See FORMATS in load/formats.c. */
Recognition tiled_recognise(const Element *root, bool is_broken);
bool tiled_claim_json(Document *document);

/* Makes `node` the map, with its layers as children. False if the map has no usable grid. */
bool tiled_read_map(Loader *loader, const Element *root, Node *node);

/* The same for a world, whose maps become the node's children. `level` picks one, unless NULL. */
bool tiled_read_world(Loader *loader, const Element *root, const char *level, Node *node);

/* Gives a JSON map, tileset, template or project the shape of the XML one. */
void tiled_respell_json(Document *document);

/* Reads a tileset or a template by itself, for its faults. */
void tiled_check_part(Loader *loader, const Element *root);
