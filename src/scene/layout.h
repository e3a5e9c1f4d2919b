/* Where nodes are. Position, scale and rotation pass down the tree. */
#pragma once

#include "scene/node.h"

/* Neither turned nor flipped, as most are. */
static inline bool node_is_straight(const Node *node)
{
    return node->now.rotation == 0 && !node->now.flip_x && !node->now.flip_y;
}

/* How it is scaled, flipped and turned, without its position. */
Transform node_pose(const Node *node);

/* From the node's own pixels to its parent's, and to the scene's. NULL stands for the scene. */
Transform node_transform(const Node *node);
Transform node_scene_transform(const Node *node);

/* Moves it so that the middle of its bounds, unturned, is at that point of its parent. */
void node_centre_on(Node *node, Vec point);

/* The skew that an isometric or oblique map gives its shapes. The identity for other nodes. */
Transform node_slant(const Node *node);

/* The node's bounds in its own pixels; a group's are those of its children. */
Box node_own_bounds(const Node *node);
Box node_scene_bounds(const Node *node);

/* The maps at or below a node that have cells of their own: one, or those of a world. A new array.
 */
GPtrArray *node_list_maps(Node *node);
