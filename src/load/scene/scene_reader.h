/* Scene XML into a scene. The schema has been applied before any of this runs, so an attribute is
 * either valid or absent; what is checked here is what a schema cannot say. */
#pragma once

#include "load/loader.h"

/* False if the scene has no size, so that nothing can be shown. */
bool scene_read(Loader *loader, const Element *root);

/* The parts of the reader. */
void scene_read_sprite(Loader *loader, const Element *element, Node *node);
void scene_read_text(Loader *loader, const Element *element, Node *node);

/* False if the element is not a behaviour. */
bool scene_read_behaviour(Loader *loader, const Element *element, Node *node);

/* Sets each field that the element has an attribute for. */
void scene_read_fields(Loader *loader, const Element *element, Fields *fields);
