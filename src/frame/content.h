/* What one node draws, apart from its children. */
#pragma once

#include "frame/traversal.h"

void draw_content(const Traversal *traversal, const Pen *pen, const Node *node);

/* Sets a box of the frame outside which draw_content draws nothing. False if it never draws. */
bool content_bounds(const Traversal *traversal, const Pen *pen, const Node *node, Box *bounds);
