/* An editor's shape as straight lines, which is how it collides. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

typedef struct {
    GArray *corners; /* of Vec */
    bool is_closed;
} Contour;

typedef struct Node Node;

/* The outline of a shape, or the box of any other node, transformed by `place` from the node's own
 * pixels. A curve becomes a polygon. The caller frees the corners. */
Contour contour_of_node(const Node *node, const Transform *place);

/* Appends a box at the origin whose corners are quarters of an ellipse with these radii. */
void corners_add_rounded(GArray *corners, Vec size, Vec radii);

void corners_transform(Vec *corners, size_t count, const Transform *transform);

/* Whether the corners form an axis-aligned box, which is then in `box`. */
bool corners_make_box(const Vec *corners, size_t count, Box *box);

bool corners_enclose(const Vec *corners, size_t count, Vec point);
