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

/* A whole number that is in the same order as the depth. */
static uint64_t rank_of(DepthKey key)
{
    double depth = key.depth + 0.0; /* which makes -0 equal to 0 */
    uint64_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return bits ^ (-(bits >> 63) | UINT64_C(1) << 63);
}

static void sort_by_byte(DepthKey *target, const DepthKey *keys, size_t count, int shift)
{
    size_t starts[256 + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(rank_of(keys[i]) >> shift & 0xff) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
        target[starts[rank_of(keys[i]) >> shift & 0xff]++] = keys[i];
}

/* Depths are often whole numbers, which differ in only a few of their bytes. */
static void radix_sort(DepthKey *keys, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= rank_of(keys[i]) ^ rank_of(keys[0]);
    g_autofree DepthKey *spare = g_new(DepthKey, count);
    DepthKey *sorted = keys;
    for (int shift = 0; shift < 64; shift += 8) {
        if (differing >> shift & 0xff) {
            DepthKey *next = sorted == keys ? spare : keys;
            sort_by_byte(next, sorted, count, shift);
            sorted = next;
        }
    }
    if (sorted != keys)
        memcpy(keys, sorted, count * sizeof *keys);
}

static void insertion_sort(DepthKey *keys, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        DepthKey key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1].depth > key.depth; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

/* It runs in every frame, and the C library's sort would take most of a frame's time. */
void depth_sort(DepthKey *keys, size_t count)
{
    enum { FEWEST_FOR_RADIX = 64 };
    (count < FEWEST_FOR_RADIX ? insertion_sort : radix_sort)(keys, count);
}
