/* Nodes as a designer thinks of them. A loader may split one thing in the editor into several
 * nodes, such as the grids of an LDtk layer or the pieces of an entity. Those are parts, and their
 * parent is the thing. */
#pragma once

#include "scene/scene.h"

bool thing_is_part(const Node *node);

/* Its parent if it is a part, or else itself. */
const Node *thing_of(const Node *node);

/* Whether it draws nothing but its children. */
bool thing_is_container(const Node *node);

/* The nearest map at or above it, or NULL. */
const Node *thing_map(const Node *node);

/* In its own pixels. Unlike node_own_bounds, it allows for text, tile offsets and pins. */
Box thing_bounds(const Node *node);
