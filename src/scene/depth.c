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

typedef struct {
    const Scene *scene;
    const Node *first_under, *last_layer, *last_node;
    Box covered; /* by the nodes that are sorted as a whole */
} AnchorSearch;

static void find_anchors(AnchorSearch *search, const Node *node)
{
    if (!node->now.visible || node->now.opacity <= 0)
        return;
    if (node_answers_to_any(node, search->scene->sort.nodes)) {
        if (node_is_sorted_in_parts(node)) {
            search->last_layer = node;
            return;
        }
        Box box = node_scene_bounds(node);
        search->covered = search->last_node ? box_union(search->covered, box) : box;
        search->last_node = node;
        return;
    }
    if (!search->first_under && node_answers_to_any(node, search->scene->sort.under))
        search->first_under = node;
    for (size_t i = 0; i < node_child_count(node); i++)
        find_anchors(search, node_child(node, i));
}

/* The level's layer of that name, or else its top one. */
static const Node *layer_like(const Node *level, Name name)
{
    size_t index = 0;
    while (index + 1 < node_child_count(level) && !(name && node_child(level, index)->id == name))
        index++;
    return node_child(level, index);
}

/* A world is drawn a level at a time, so a later level would hide an object that has walked into
 * it. The object is drawn with the last level that `covered` reaches instead. */
static const Node *anchor_in_world(const Node *node, Box covered)
{
    const Node *home = node;
    while (home && !node_is_level_of_world(home))
        home = home->parent;
    if (!home || !home->parent)
        return node;
    const Node *top = home;
    bool is_later = false;
    for (size_t i = 0; i < node_child_count(home->parent); i++) {
        const Node *level = node_child(home->parent, i);
        if ((level->now.z > top->now.z || (is_later && level->now.z == top->now.z)) &&
            level->now.visible && level->now.opacity > 0 && node_child_count(level) > 0 &&
            node_is_level_of_world(level) && boxes_meet(node_scene_bounds(level), covered))
            top = level;
        is_later |= level == top;
    }
    return top == home ? node : layer_like(top, node->parent->id);
}

const Node *scene_sort_anchor(const Scene *scene)
{
    AnchorSearch search = {scene};
    if (scene->sort.nodes)
        find_anchors(&search, scene->root);
    return search.first_under  ? search.first_under
           : search.last_layer ? search.last_layer
                               : anchor_in_world(search.last_node, search.covered);
}

/* The node or ancestor that the <sort> moves as one piece, or NULL. */
static const Node *sorted_piece(const Scene *scene, const Node *node)
{
    const Node *piece = NULL;
    const Node *outermost_whole = NULL;
    for (; node; node = node->parent) {
        outermost_whole = node_is_sorted_in_parts(node) ? outermost_whole : node;
        piece = node_answers_to_any(node, scene->sort.nodes) ? outermost_whole : piece;
    }
    return piece;
}

static bool is_later_in_tree(const Node *a, const Node *b)
{
    for (; a; a = a->parent)
        for (const Node *other = b; other; other = other->parent)
            if (a->parent == other->parent)
                return a == other                 ? a == b
                       : a->now.z != other->now.z ? a->now.z > other->now.z
                                                  : a->state.slot > other->state.slot;
    return false;
}

bool node_is_drawn_over(const Scene *scene, const Node *a, const Node *b)
{
    const Node *first = sorted_piece(scene, a);
    const Node *second = sorted_piece(scene, b);
    if (first && second && node_depth(first) != node_depth(second))
        return node_depth(first) > node_depth(second);
    if (!first == !second)
        return is_later_in_tree(a, b);
    const Node *anchor = scene_sort_anchor(scene);
    const Node *unsorted = first ? b : a;
    bool is_unsorted_over = node_encloses(anchor, unsorted) || is_later_in_tree(unsorted, anchor);
    return first ? !is_unsorted_over : is_unsorted_over;
}
