#include "viewer/inspector/edits.h"

#include "viewer/inspector/context.h"
#include "viewer/inspector/scene_compare.h"

struct Edits {
    GHashTable *by_identity; /* a GArray of Edit for each node */
};

typedef struct {
    GHashTable *changes;
    GHashTable *old_nodes, *fresh_nodes; /* by identity */
    SceneCompare *comparer;
    GHashTable *ruled; /* the names in those of the scene's own rules that came or went */
} EditSearch;

static void add_change(EditSearch *comparison, const Node *node, const Edit *change)
{
    GArray *list = g_hash_table_lookup(comparison->changes, node->identity);
    if (!list) {
        list = g_array_new(FALSE, FALSE, sizeof(Edit));
        g_hash_table_insert(comparison->changes, g_strdup(node->identity), list);
    }
    g_array_append_vals(list, change, 1);
}

typedef struct {
    EditSearch *comparison;
    const Node *layer, *old; /* with no old layer, every tile is a change */
    const Node *anchor;
    Transform place;
} Layers;

static const Cell NO_CELLS[CHUNK_SIDE * CHUNK_SIDE];

static const Cell *cells_of(const Node *layer, Rect chunk)
{
    const Cell *cells =
        layer ? tile_grid_chunk_row(layer->tile_layer.grid, chunk.x / CHUNK_SIDE, chunk.y) : NULL;
    return cells ? cells : NO_CELLS;
}

/* No branch depends on a cell, so it is as quick whatever has changed. */
static void compare_chunk(const Layers *layers, Rect chunk)
{
    SceneCompare *comparer = layers->comparison->comparer;
    const Map *map = layers->layer->tile_layer.map;
    const Cell *numbers = scene_compare_tile_numbers(comparer, map);
    const Cell *old_numbers =
        layers->old ? scene_compare_tile_numbers(comparer, layers->old->tile_layer.map) : numbers;
    const Cell *cell = cells_of(layers->layer, chunk);
    const Cell *old = cells_of(layers->old, chunk);
    Edit change = {EDIT_CELLS, layers->place, .projection = map->projection, .chunk = chunk};
    uint32_t any = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint32_t row = 0;
        for (int x = 0; x < CHUNK_SIDE; x++, cell++, old++) {
            Cell difference = (numbers[*cell & ~CELL_FLAGS] ^ old_numbers[*old & ~CELL_FLAGS]) |
                              ((*cell ^ *old) & CELL_FLAGS);
            row |= (uint32_t)(difference != 0) << x;
        }
        any |= change.rows[y] = row;
    }
    if (any)
        add_change(layers->comparison, layers->anchor, &change);
}

static void compare_layers(Layers layers)
{
    g_autoptr(GArray) chunks = tile_grid_chunks(layers.layer->tile_layer.grid);
    for (guint i = 0; i < chunks->len; i++)
        compare_chunk(&layers, g_array_index(chunks, Rect, i));
    g_autoptr(GArray) old = layers.old ? tile_grid_chunks(layers.old->tile_layer.grid) : NULL;
    for (guint i = 0; old && i < old->len; i++)
        if (cells_of(layers.layer, g_array_index(old, Rect, i)) == NO_CELLS)
            compare_chunk(&layers, g_array_index(old, Rect, i));
}

static bool add_names(GHashTable *set, const Name *names)
{
    for (const Name *name = names; name && *name; name++)
        g_hash_table_add(set, (void *)*name);
    return names != NULL;
}

/* False if the rule is about no node. */
static bool add_names_of_rule(GHashTable *set, const Rule *rule)
{
    bool has_any = add_names(set, rule->subjects);
    has_any |= add_names(set, rule->with);
    for (guint i = 0; i < rule->actions->len; i++) {
        const Action *action = &g_array_index(rule->actions, Action, i);
        has_any |= add_names(set, action->kind == ACTION_SPAWN ? (Name[]){action->template, NULL}
                                                               : action->nodes);
    }
    return has_any;
}

/* Notes the rules that `root` has and `other` lacks. True if one of them is about no node. */
static bool find_lone_rules(EditSearch *comparison, const Node *root, const Node *other)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < node_rule_count(other); i++)
        g_hash_table_add(others, GUINT_TO_POINTER(node_rule(other, i)->digest));
    bool is_general = false;
    for (size_t i = 0; i < node_rule_count(root); i++)
        if (!g_hash_table_contains(others, GUINT_TO_POINTER(node_rule(root, i)->digest)))
            is_general |= !add_names_of_rule(comparison->ruled, node_rule(root, i));
    return is_general;
}

static bool is_ruled(const EditSearch *comparison, const Node *node)
{
    bool is_named = g_hash_table_contains(comparison->ruled, node->id) ||
                    g_hash_table_contains(comparison->ruled, node->template);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        is_named |= g_hash_table_contains(comparison->ruled, *tag);
    return is_named;
}

static bool is_map_or_layer(const Node *node)
{
    return node->kind == NODE_MAP || node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER ||
           node->kind == NODE_IMAGE_LAYER;
}

static void find_changed(EditSearch *comparison, const Node *node, bool is_in_changed)
{
    const Node *old = g_hash_table_lookup(comparison->old_nodes, node->identity);
    bool is_changed = is_in_changed || !old || is_ruled(comparison, node) ||
                      !scene_compare_nodes(comparison->comparer, old, node);
    if (!is_changed && !scene_compare_labels(old, node)) {
        const Node *map = is_map_or_layer(node) ? thing_map(node) : NULL;
        if (map)
            add_change(comparison, node,
                       &(Edit){EDIT_OUTLINE, TRANSFORM_IDENTITY, map->map->bounds});
        is_changed = !map;
    }
    if (node->kind == NODE_TILE_LAYER)
        compare_layers(
            (Layers){comparison, node, is_changed ? NULL : old, node, TRANSFORM_IDENTITY});
    else if (is_changed && !thing_is_container(node))
        add_change(comparison, node, &(Edit){EDIT_NODE, TRANSFORM_IDENTITY});
    for (size_t i = 0; i < node_child_count(node); i++)
        find_changed(comparison, node_child(node, i), is_changed);
}

/* `place` takes the pixels of the node's parent to the anchor's. */
static void find_gone(EditSearch *comparison, const Node *node, const Node *anchor, Transform place)
{
    if (g_hash_table_contains(comparison->fresh_nodes, node->identity)) {
        anchor = node;
        place = TRANSFORM_IDENTITY;
    } else if (!anchor || !node->now.visible) {
        return;
    } else {
        Transform own = node_transform(node);
        place = transform_compose(&place, &own);
        if (node->kind == NODE_TILE_LAYER)
            compare_layers((Layers){comparison, node, NULL, anchor, place});
        else if (!thing_is_container(node))
            add_change(comparison, anchor, &(Edit){EDIT_GONE, place, thing_bounds(node)});
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        find_gone(comparison, node_child(node, i), anchor, place);
}

static void note_node(Node *node, void *nodes)
{
    g_hash_table_insert(nodes, (void *)node->identity, node);
}

Edits *edits_between(const Scene *before, const Scene *fresh)
{
    g_autoptr(GHashTable) changes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) old_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fresh_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(SceneCompare) comparer = scene_compare_create();
    g_autoptr(GHashTable) ruled = g_hash_table_new(NULL, NULL);
    EditSearch comparison = {changes, old_nodes, fresh_nodes, comparer, ruled};
    bool is_general = find_lone_rules(&comparison, fresh->written, before->written);
    is_general |= find_lone_rules(&comparison, before->written, fresh->written);
    if (is_general)
        add_change(&comparison, fresh->written,
                   &(Edit){EDIT_OUTLINE, TRANSFORM_IDENTITY, scene_picture_box(fresh)});
    scene_visit_written(before, note_node, old_nodes);
    scene_visit_written(fresh, note_node, fresh_nodes);

    /* The root is passed over, or a new variable would light up the whole level. */
    for (size_t i = 0; i < node_child_count(fresh->written); i++)
        find_changed(&comparison, node_child(fresh->written, i), false);
    for (guint i = 0; i < fresh->templates->len; i++)
        find_changed(&comparison, fresh->templates->pdata[i], false);
    find_gone(&comparison, before->written, NULL, TRANSFORM_IDENTITY);
    for (guint i = 0; i < before->templates->len; i++)
        find_gone(&comparison, before->templates->pdata[i], NULL, TRANSFORM_IDENTITY);
    if (g_hash_table_size(changes) == 0)
        return NULL;
    return g_memdup2(&(Edits){g_steal_pointer(&changes)}, sizeof(Edits));
}

void edits_free(Edits *changes)
{
    g_hash_table_unref(changes->by_identity);
    g_free(changes);
}

const GArray *edits_on(const Edits *changes, const Node *node)
{
    return node->identity ? g_hash_table_lookup(changes->by_identity, node->identity) : NULL;
}
