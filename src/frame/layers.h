/* The nodes that come from a map. Their cost follows what is in view, whatever the map's size. */
#pragma once

#include "frame/stage.h"
#include "scene/node.h"

void draw_tile_layer(Stage *stage, const Pen *pen, const Node *node);
void draw_image_layer(Stage *stage, const Pen *pen, const Node *node);
void draw_tile_object(Stage *stage, const Pen *pen, const Node *node);
void draw_shape(Stage *stage, const Pen *pen, const Node *node);
