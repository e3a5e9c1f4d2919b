#include "scene/draw_order.h"

#include "scene/depth.h"

/* The shown nodes that may decide where sorted things are drawn. Each may be NULL. */
typedef struct {
    const Node *first_under, *last_layer, *last_node;
} Anchors;

typedef struct {
    const Node *node;
    Box box;
    Anchors anchors;
} Level;

/* A place in the tree, relative to a node. */
typedef struct {
    const Node *node;
    enum { SLOT_BEFORE, SLOT_AT, SLOT_ATOP } where;
} Slot;

/* A node that may be lifted. */
typedef struct {
    const Node *node;
    Level *home; /* NULL outside a world */
    bool is_sorted;
} Candidate;

struct DrawOrder {
    const Scene *scene;
    Anchors anchors; /* of the whole scene */
    GPtrArray *levels;
    GPtrArray *hosts; /* the levels that are shown, and reach into the area */
    GArray *candidates;
    GPtrArray *sorted; /* all the sorted nodes, if they are drawn at one place; or else NULL */

    /* For a world. The first two give a GPtrArray of nodes, and the third the Slot of each. */
    GHashTable *before, *atop, *slots;
};

static const Node *anchor_among(const Anchors *anchors)
{
    return anchors->first_under  ? anchors->first_under
           : anchors->last_layer ? anchors->last_layer
                                 : anchors->last_node;
}

/* Whether a <sort> that names it sorts what is in it, and not the node as a whole. */
static bool is_sorted_in_parts(const Node *node)
{
    return node->kind == NODE_MAP || node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER;
}

static void note_anchor(Anchors *anchors, const Node *node, bool is_sorted)
{
    if (!is_sorted)
        anchors->first_under = anchors->first_under ? anchors->first_under : node;
    else if (is_sorted_in_parts(node))
        anchors->last_layer = node;
    else
        anchors->last_node = node;
}

/* An object that stays where the editor has it is drawn as the editor draws it. */
static bool may_have_moved(const Node *object)
{
    const Node *written = object->state.origin;
    return !object->is_fixed &&
           (object->behaviours || object->state.was_spawned || object->now.x != written->now.x ||
            object->now.y != written->now.y);
}

/* What a node takes from those above it. */
typedef struct {
    Level *level;
    bool is_shown, is_sorted;
} Inherited;

static void gather(DrawOrder *order, const Node *node, const Box *area, Inherited from)
{
    const Sort *sort = &order->scene->sort;
    from.is_shown = from.is_shown && node->now.visible && node->now.opacity > 0;
    if (sort->nodes && !from.is_sorted) {
        from.is_sorted = node_answers_to_any(node, sort->nodes);
        bool is_anchor =
            from.is_shown && (from.is_sorted || node_answers_to_any(node, sort->under));
        if (is_anchor)
            note_anchor(&order->anchors, node, from.is_sorted);
        if (is_anchor && from.level)
            note_anchor(&from.level->anchors, node, from.is_sorted);
    }
    if (node_is_level_of_world(node)) {
        from.level = g_memdup2(&(Level){node, node_scene_bounds(node)}, sizeof(Level));
        g_ptr_array_add(order->levels, from.level);
        if (from.is_shown && (!area || boxes_meet(*area, from.level->box)))
            g_ptr_array_add(order->hosts, from.level);
    }
    bool is_sorted_whole =
        from.is_sorted && (!is_sorted_in_parts(node) || node->kind == NODE_TILE_LAYER);
    guint earlier = order->candidates->len;
    for (size_t i = 0; !is_sorted_whole && i < node_child_count(node); i++)
        gather(order, node_child(node, i), area, from);
    bool has_sorted_part = order->candidates->len > earlier; /* which would be drawn twice */
    if (is_sorted_whole ||
        (from.level && node_is_object(node) && !has_sorted_part && may_have_moved(node)))
        g_array_append_vals(order->candidates, &(Candidate){node, from.level, from.is_sorted}, 1);
}

static bool boxes_overlap(Box a, Box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* The level to draw it with: of those that it reaches into, the one that is drawn last. A level of
 * another z is another floor, and takes only what the keys move or what has left its own level. */
static Level *host_of(const DrawOrder *order, const Candidate *candidate, Box box)
{
    Level *home = candidate->home;
    if (candidate->node->kind == NODE_TILE_LAYER)
        return home;
    bool keeps_floor = home && !node_is_steered(candidate->node) && boxes_meet(home->box, box);
    Level *host = NULL;
    for (guint i = 0; i < order->hosts->len; i++) {
        Level *level = order->hosts->pdata[i];
        double z = level->node->now.z;
        if (boxes_overlap(level->box, box) && (!keeps_floor || z == home->node->now.z) &&
            (!host || z >= host->node->now.z))
            host = level;
    }
    return host ? host : home;
}

/* NULL if there is none, or if a hidden layer holds it. */
static const Node *find_layer(const Node *parent, Name name)
{
    const Node *found = NULL;
    for (size_t i = 0; name && !found && i < node_child_count(parent); i++) {
        const Node *layer = node_child(parent, i);
        if (layer->kind == NODE_LAYER && layer->id == name)
            found = layer;
        else if (layer->kind == NODE_LAYER && !layer->layer.holds_objects && layer->now.visible &&
                 layer->now.opacity > 0)
            found = find_layer(layer, name);
    }
    return found;
}

/* Its node is NULL if the candidate stays where it is. Most of a large world lies outside the area,
 * and is not worth sorting. */
static Slot slot_in_world(const DrawOrder *order, const Candidate *candidate, const Box *area)
{
    Box box = node_scene_bounds(candidate->node);
    if (area && candidate->home && !boxes_meet(*area, candidate->home->box) &&
        !boxes_meet(*area, box))
        return (Slot){0};
    const Level *host = host_of(order, candidate, box);
    if (!host)
        return (Slot){anchor_among(&order->anchors), SLOT_BEFORE};
    if (!candidate->is_sorted && host == candidate->home)
        return (Slot){0};
    const Node *anchor = candidate->is_sorted ? anchor_among(&host->anchors) : NULL;
    anchor = anchor ? anchor : find_layer(host->node, candidate->node->parent->id);
    return anchor ? (Slot){anchor, SLOT_BEFORE} : (Slot){host->node, SLOT_ATOP};
}

static void lift(DrawOrder *order, const Node *node, Slot slot)
{
    GHashTable *lists = slot.where == SLOT_ATOP ? order->atop : order->before;
    GPtrArray *nodes = g_hash_table_lookup(lists, slot.node);
    if (!nodes) {
        nodes = g_ptr_array_new();
        g_hash_table_insert(lists, (void *)slot.node, nodes);
    }
    g_ptr_array_add(nodes, (void *)node);
    g_hash_table_insert(order->slots, (void *)node, g_memdup2(&slot, sizeof slot));
}

static bool is_inside_a_level(const Node *node)
{
    return node->parent &&
           (node_is_level_of_world(node->parent) || is_inside_a_level(node->parent));
}

DrawOrder *draw_order_create(const Scene *scene, const Box *area)
{
    bool may_change_level = scene->has_world && !scene->level; /* in a bare level, nothing moves */
    if (!scene->sort.nodes && !may_change_level)
        return NULL;
    g_autoptr(DrawOrder) order = g_new(DrawOrder, 1);
    *order = (DrawOrder){
        scene,
        .hosts = g_ptr_array_new(),
        .levels = g_ptr_array_new_with_free_func(g_free),
        .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
        .before = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .atop = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .slots = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    gather(order, scene->root, area, (Inherited){.is_shown = true});

    const Node *anchor = anchor_among(&order->anchors);
    if (anchor && !is_inside_a_level(anchor))
        order->sorted = g_ptr_array_sized_new(order->candidates->len);
    for (guint i = 0; i < order->candidates->len; i++) {
        const Candidate *candidate = &g_array_index(order->candidates, Candidate, i);
        Slot slot = {0};
        if (candidate->is_sorted && order->sorted)
            g_ptr_array_add(order->sorted, (void *)candidate->node);
        else if (!candidate->is_sorted || anchor)
            slot = slot_in_world(order, candidate, area);
        if (slot.node)
            lift(order, candidate->node, slot);
    }
    return order->sorted || g_hash_table_size(order->slots) > 0 ? g_steal_pointer(&order) : NULL;
}

void draw_order_free(DrawOrder *order)
{
    if (!order)
        return;
    g_ptr_array_unref(order->levels);
    g_ptr_array_unref(order->hosts);
    g_array_unref(order->candidates);
    g_clear_pointer(&order->sorted, g_ptr_array_unref);
    g_hash_table_unref(order->before);
    g_hash_table_unref(order->atop);
    g_hash_table_unref(order->slots);
    g_free(order);
}

/* Most scenes are no world, and a look-up for each node would slow a crowd down. */
static void *find_in_world(const DrawOrder *order, GHashTable *table, const Node *node)
{
    return order->levels->len > 0 ? g_hash_table_lookup(table, node) : NULL;
}

bool draw_order_lifts(const DrawOrder *order, const Node *node)
{
    return (order->sorted && node_answers_to_any(node, order->scene->sort.nodes)) ||
           find_in_world(order, order->slots, node);
}

const GPtrArray *draw_order_before(const DrawOrder *order, const Node *node)
{
    return order->sorted && node == anchor_among(&order->anchors)
               ? order->sorted
               : find_in_world(order, order->before, node);
}

const GPtrArray *draw_order_atop(const DrawOrder *order, const Node *level)
{
    return find_in_world(order, order->atop, level);
}

/* Where the node is drawn. `*piece` becomes the node or ancestor that is lifted whole, or NULL. */
static Slot slot_of(const DrawOrder *order, const Node *node, const Node **piece)
{
    *piece = NULL;
    const Node *outermost_whole = NULL;
    for (const Node *above = node; order && above; above = above->parent) {
        outermost_whole = is_sorted_in_parts(above) ? outermost_whole : above;
        *piece = draw_order_lifts(order, above) ? outermost_whole : *piece;
    }
    if (!*piece)
        return (Slot){node, SLOT_AT};
    const Slot *in_world = g_hash_table_lookup(order->slots, *piece);
    return in_world ? *in_world : (Slot){anchor_among(&order->anchors), SLOT_BEFORE};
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

bool node_is_drawn_over(const DrawOrder *order, const Node *a, const Node *b)
{
    const Node *piece_of_a = NULL;
    const Node *piece_of_b = NULL;
    Slot first = slot_of(order, a, &piece_of_a);
    Slot second = slot_of(order, b, &piece_of_b);
    if (first.node == second.node && first.where != second.where)
        return first.where > second.where;
    if (first.node == second.node)
        return piece_of_a && piece_of_b && node_depth(piece_of_a) != node_depth(piece_of_b)
                   ? node_depth(piece_of_a) > node_depth(piece_of_b)
                   : is_later_in_tree(a, b);
    if (node_encloses(first.node, second.node))
        return first.where == SLOT_ATOP;
    if (node_encloses(second.node, first.node))
        return second.where != SLOT_ATOP;
    return is_later_in_tree(first.node, second.node);
}
