/* Scene XML into a scene, as diorama-scene(5) describes it. */
#pragma once

#include "load/loader.h"

/* False if the scene has no size, so that there is nothing to show. */
bool scene_read(Loader *loader, const Element *root);

/* What the element holds, without the title, size and background that a scene also has. */
void scene_read_contents(Loader *loader, const Element *root);

/* Adds the only child of `root` to a scene in play. Nodes go into `holder`, whose parent, if it has
 * one, decides which variables are in scope. They may name nodes that do not exist yet. */
void scene_read_addition(Loader *loader, const Element *root, Node *holder);

/* A formula about a scene that is in play, or NULL. It may give nodes more names, so their lists
 * must be made again. */
const Formula *scene_read_formula(Loader *loader, const char *text, Place place);

bool scene_names_behaviour(const char *name);
