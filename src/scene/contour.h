/* An editor's shape as straight lines, which is how it collides. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

typedef struct {
    GArray *corners; /* of Vec */
    bool is_closed;
} Contour;

typedef struct Node Node;

/* The line round a shape or, for any other node, round its size. A curve becomes a polygon. The
 * caller frees the corners, which are in the node's own pixels under `place`. */
Contour contour_of_node(const Node *node, const Transform *place);

/* Appends a box at the origin whose corners are quarters of an ellipse with these radii. */
void corners_add_rounded(GArray *corners, Vec size, Vec radii);

void corners_transform(Vec *corners, size_t count, const Transform *transform);

/* Whether the corners are those of an upright box, and which. */
bool corners_make_box(const Vec *corners, size_t count, Box *box);

bool corners_enclose(const Vec *corners, size_t count, Vec point);
