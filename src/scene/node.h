/* One node of the scene graph. A parent frees its children; everything else that a node points to
 * belongs to its scene. What the file said and what play has done are kept apart, in `written` and
 * `now`, so that a reload can tell which of the two a difference comes from. */
#pragma once

#include "asset/text_block.h"
#include "base/fault.h"
#include "scene/behaviour.h"
#include "scene/field.h"
#include "scene/map.h"

typedef enum {
    NODE_GROUP,
    NODE_RECT,
    NODE_ELLIPSE,
    NODE_SPRITE,
    NODE_TEXT,
    NODE_MAP,
    NODE_TILE_LAYER,
    NODE_IMAGE_LAYER,
    NODE_TILE_OBJECT,
    NODE_MARKER, /* stands where something could not be loaded */
    NODE_KIND_COUNT,
} NodeKind;

/* The side of a marker for something whose size is not known. */
enum { MARKER_SIDE = 32 };

typedef struct Node Node;

struct Node {
    NodeKind kind;
    Blend blend;
    Fields now;
    Node *parent;
    GPtrArray *children; /* NULL until it has one */
    GArray *behaviours;  /* of Behaviour, in the order in which they run; NULL until it has one */
    union {
        const Animation *sprite;
        const TextBlock *text;
        const Map *map;
        struct {
            const Map *map;
            TileGrid *grid;
        } tile_layer;
        struct {
            Art art;
            bool repeats_x, repeats_y;
        } image_layer;
        struct {
            const Tile *tile;
            Cell flips;
        } tile_object;
    };

    const char *id; /* NULL if it has none */
    Place place;
    Fields written;
};

Node *node_create(NodeKind kind, Place place);
void node_free(Node *node);

void node_add_child(Node *parent, Node *child);
void node_add_behaviour(Node *node, const Behaviour *behaviour);

static inline size_t node_child_count(const Node *node)
{
    return node->children ? node->children->len : 0;
}

static inline Node *node_child(const Node *node, size_t index)
{
    return node->children->pdata[index];
}

static inline size_t node_behaviour_count(const Node *node)
{
    return node->behaviours ? node->behaviours->len : 0;
}

static inline const Behaviour *node_behaviour(const Node *node, size_t index)
{
    return &g_array_index(node->behaviours, Behaviour, index);
}

const char *node_kind_name(NodeKind kind);

/* Parents before children, in document order. */
void node_visit(Node *node, void (*visit)(Node *node, void *context), void *context);

/* From the node's own pixels to its parent's, and to the scene's. NULL stands for the scene. */
Transform node_transform(const Node *node);
Transform node_scene_transform(const Node *node);

/* The node's bounds in its own pixels; a group's are those of its children. */
Box node_own_bounds(const Node *node);
Box node_scene_bounds(const Node *node);

/* Whether it and all its ancestors are visible. */
bool node_is_shown(const Node *node);
