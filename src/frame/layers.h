/* The nodes that come from a map. Their cost follows what is in view, whatever the map's size. */
#pragma once

#include "frame/stage.h"
#include "scene/node.h"

void draw_tile_layer(Stage *stage, const Pen *pen, const Node *node);
void draw_image_layer(Stage *stage, const Pen *pen, const Node *node);
void draw_tile_object(Stage *stage, const Pen *pen, const Node *node);
void draw_shape(Stage *stage, const Pen *pen, const Node *node);

/* The part of the node's own plane that each of those draws on. */
Box tile_layer_bounds(const Pen *pen, const Node *node);
Box tile_object_bounds(const Node *node);
Box shape_bounds(const Node *node);

/* For drawing a tile layer cell by cell. The first returns false, and visits nothing, if the cells
 * are too small in this view to be drawn singly. In the second, `at` is the cells that one tile
 * fills. */
typedef void (*CellVisitor)(void *context, int x, int y, Cell cell);
bool visit_cells_in_view(Stage *stage, const Pen *pen, const Node *layer, CellVisitor visit,
                         void *context);
void draw_cell(Stage *stage, const Pen *pen, const Map *map, Rect at, Cell cell);
