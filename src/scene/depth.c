#include "scene/depth.h"

#include <string.h>

/* The bottom of its body, in its own pixels. */
static double own_feet(const Node *node)
{
    return node->hit_area && node->hit_area->has_box ? node->hit_area->box.bottom
                                                     : node_own_bounds(node).bottom;
}

void node_follow_feet(Node *node)
{
    const Node *layer = node->parent;
    if (node->template && !node->now.has_own_z && layer && layer->kind == NODE_LAYER &&
        layer->layer.sorts_by_y)
        node->now.z = node->now.y + own_feet(node) * node->now.scale_y;
}

double node_depth(const Node *node)
{
    if (!node->now.has_own_z && !node->hit_area)
        return node_scene_bounds(node).bottom;
    Transform to_scene = node_scene_transform(node->parent);
    double feet =
        node->now.has_own_z ? node->now.z : node->now.y + own_feet(node) * node->now.scale_y;
    return transform_point(&to_scene, (Vec){node->now.x, feet}).y;
}

/* A merge sort whose choice of the next key is no branch, since that could not be predicted. It is
 * several times as fast as the C library's sort, and runs in every frame. */
static void merge_sort(DepthKey *keys, size_t count, DepthKey *spare)
{
    size_t half = count / 2;
    if (half == 0)
        return;
    merge_sort(keys, half, spare);
    merge_sort(keys + half, count - half, spare);
    if (keys[half - 1].depth <= keys[half].depth)
        return;
    memcpy(spare, keys, half * sizeof *keys);
    size_t left = 0;
    size_t right = half;
    for (DepthKey *next = keys; left < half && right < count; next++) {
        bool takes_right = keys[right].depth < spare[left].depth;
        const DepthKey *choices[] = {&spare[left], &keys[right]};
        *next = *choices[takes_right];
        left += !takes_right;
        right += takes_right;
    }
    memcpy(keys + left + right - half, spare + left, (half - left) * sizeof *keys);
}

void depth_sort(DepthKey *keys, size_t count)
{
    g_autofree DepthKey *spare = g_new(DepthKey, count / 2);
    merge_sort(keys, count, spare);
}
