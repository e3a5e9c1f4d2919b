/* Names each node and rule of a tree with its identity, as scene.h defines it. */
#pragma once

#include "scene/scene.h"

/* `scope` keeps this tree's identities apart from any other's. */
void identify_nodes(Scene *scene, Node *root, const char *scope);
