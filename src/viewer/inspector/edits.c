#include "viewer/inspector/edits.h"

#include <string.h>

#include "viewer/inspector/context.h"
#include "viewer/inspector/scene_compare.h"

struct Edits {
    GHashTable *by_identity; /* a GArray of Edit for each node */
};

typedef struct {
    GHashTable *edits;
    GHashTable *old_nodes, *fresh_nodes; /* by identity */
    SceneCompare *comparer;
    GHashTable *rule_targets; /* the names used by scene-level rules that were added or removed */
    GHashTable *unchanged;    /* maps of either scene that hold no edit, and are passed over */
} EditSearch;

static void add_edit(EditSearch *search, const Node *node, const Edit *edit)
{
    GArray *list = g_hash_table_lookup(search->edits, node->identity);
    if (!list) {
        list = g_array_new(FALSE, FALSE, sizeof(Edit));
        g_hash_table_insert(search->edits, g_strdup(node->identity), list);
    }
    g_array_append_vals(list, edit, 1);
}

typedef struct {
    EditSearch *search;
    const Node *layer, *old; /* with no old layer, every tile is a change */
    const Node *anchor;
    Transform place;
} LayerPair;

static const Cell NO_CELLS[CHUNK_SIDE * CHUNK_SIDE];

static const Cell *cells_of(const Node *layer, Rect chunk)
{
    const Cell *cells =
        layer ? tile_grid_chunk_row(layer->tile_layer.grid, chunk.x / CHUNK_SIDE, chunk.y) : NULL;
    return cells ? cells : NO_CELLS;
}

/* The loop has no branches, so it is equally quick however many cells have changed. */
static void compare_chunk(const LayerPair *pair, Rect chunk)
{
    SceneCompare *comparer = pair->search->comparer;
    const Map *map = pair->layer->tile_layer.map;
    const Cell *numbers = scene_compare_tile_numbers(comparer, map);
    const Cell *old_numbers =
        pair->old ? scene_compare_tile_numbers(comparer, pair->old->tile_layer.map) : numbers;
    const Cell *cell = cells_of(pair->layer, chunk);
    const Cell *old = cells_of(pair->old, chunk);
    Edit edit = {EDIT_CELLS, pair->place, .projection = map->projection, .chunk = chunk};
    G_STATIC_ASSERT(CHUNK_SIDE <= 32); /* a row is the bits of one uint32_t */
    uint32_t any = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint32_t row = 0;
        for (int x = 0; x < CHUNK_SIDE; x++, cell++, old++) {
            Cell difference = (numbers[*cell & ~CELL_FLAGS] ^ old_numbers[*old & ~CELL_FLAGS]) |
                              ((*cell ^ *old) & CELL_FLAGS);
            row |= (uint32_t)(difference != 0) << x;
        }
        any |= edit.rows[y] = row;
    }
    if (any)
        add_edit(pair->search, pair->anchor, &edit);
}

static void compare_layers(LayerPair pair)
{
    if (pair.old && pair.old->tile_layer.grid == pair.layer->tile_layer.grid)
        return;
    g_autoptr(GArray) chunks = tile_grid_chunks(pair.layer->tile_layer.grid);
    for (guint i = 0; i < chunks->len; i++)
        compare_chunk(&pair, g_array_index(chunks, Rect, i));
    g_autoptr(GArray) old = pair.old ? tile_grid_chunks(pair.old->tile_layer.grid) : NULL;
    for (guint i = 0; old && i < old->len; i++)
        if (cells_of(pair.layer, g_array_index(old, Rect, i)) == NO_CELLS)
            compare_chunk(&pair, g_array_index(old, Rect, i));
}

static bool add_names(GHashTable *set, const Name *names)
{
    for (const Name *name = names; name && *name; name++)
        g_hash_table_add(set, (void *)*name);
    return names != NULL;
}

/* Returns false if the rule names no node. */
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

/* Collects the names in rules that `root` has and `other` lacks. True if one such rule has none. */
static bool find_unmatched_rules(EditSearch *search, const Node *root, const Node *other)
{
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < node_rule_count(other); i++)
        g_hash_table_add(others, GUINT_TO_POINTER(node_rule(other, i)->digest));
    bool is_general = false;
    for (size_t i = 0; i < node_rule_count(root); i++)
        if (!g_hash_table_contains(others, GUINT_TO_POINTER(node_rule(root, i)->digest)))
            is_general |= !add_names_of_rule(search->rule_targets, node_rule(root, i));
    return is_general;
}

static bool is_rule_target(const EditSearch *search, const Node *node)
{
    if (g_hash_table_size(search->rule_targets) == 0)
        return false;
    bool is_named = g_hash_table_contains(search->rule_targets, node->id) ||
                    g_hash_table_contains(search->rule_targets, node->template);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        is_named |= g_hash_table_contains(search->rule_targets, *tag);
    return is_named;
}

static bool is_map_or_layer(const Node *node)
{
    return node->kind == NODE_MAP || node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER ||
           node->kind == NODE_IMAGE_LAYER;
}

static bool is_same_tree(const EditSearch *search, const Node *old, const Node *node)
{
    bool is_same = node_child_count(old) == node_child_count(node) &&
                   strcmp(old->identity, node->identity) == 0 && !is_rule_target(search, node) &&
                   scene_compare_nodes(search->comparer, old, node) &&
                   scene_compare_labels(old, node) &&
                   (node->kind != NODE_TILE_LAYER || old->tile_layer.grid == node->tile_layer.grid);
    for (size_t i = 0; is_same && i < node_child_count(node); i++)
        is_same = is_same_tree(search, node_child(old, i), node_child(node, i));
    return is_same;
}

/* A save of one map leaves the others of a world as they were, in the same positions. */
static void find_unchanged_maps(EditSearch *search, const Node *old, const Node *node)
{
    if (old->kind == NODE_MAP && node->kind == NODE_MAP && node->map->is_part_of_world) {
        if (is_same_tree(search, old, node)) {
            g_hash_table_add(search->unchanged, (void *)old);
            g_hash_table_add(search->unchanged, (void *)node);
        }
        return;
    }
    for (size_t i = 0; i < MIN(node_child_count(old), node_child_count(node)); i++)
        find_unchanged_maps(search, node_child(old, i), node_child(node, i));
}

static void find_changed(EditSearch *search, const Node *node, bool is_in_changed)
{
    if (!is_in_changed && g_hash_table_contains(search->unchanged, node))
        return;
    const Node *old = g_hash_table_lookup(search->old_nodes, node->identity);
    bool is_changed = is_in_changed || !old || is_rule_target(search, node) ||
                      !scene_compare_nodes(search->comparer, old, node);
    if (!is_changed && !scene_compare_labels(old, node)) {
        const Node *map = is_map_or_layer(node) ? thing_map(node) : NULL;
        if (map)
            add_edit(search, node, &(Edit){EDIT_OUTLINE, TRANSFORM_IDENTITY, map->map->bounds});
        is_changed = !map;
    }
    if (node->kind == NODE_TILE_LAYER)
        compare_layers(
            (LayerPair){search, node, is_changed ? NULL : old, node, TRANSFORM_IDENTITY});
    else if (is_changed && !thing_is_container(node))
        add_edit(search, node, &(Edit){EDIT_NODE, TRANSFORM_IDENTITY});
    for (size_t i = 0; i < node_child_count(node); i++)
        find_changed(search, node_child(node, i), is_changed);
}

/* `place` takes the pixels of the node's parent to the anchor's. */
static void find_gone(EditSearch *search, const Node *node, const Node *anchor, Transform place)
{
    if (g_hash_table_contains(search->unchanged, node))
        return;
    if (g_hash_table_contains(search->fresh_nodes, node->identity)) {
        anchor = node;
        place = TRANSFORM_IDENTITY;
    } else if (!anchor || !node->now.visible) {
        return;
    } else {
        Transform own = node_transform(node);
        place = transform_compose(&place, &own);
        if (node->kind == NODE_TILE_LAYER)
            compare_layers((LayerPair){search, node, NULL, anchor, place});
        else if (!thing_is_container(node))
            add_edit(search, anchor, &(Edit){EDIT_GONE, place, thing_bounds(node)});
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        find_gone(search, node_child(node, i), anchor, place);
}

static void index_tree(const EditSearch *search, const Node *node, GHashTable *nodes)
{
    if (g_hash_table_contains(search->unchanged, node))
        return;
    g_hash_table_insert(nodes, (void *)node->identity, (void *)node);
    for (size_t i = 0; i < node_child_count(node); i++)
        index_tree(search, node_child(node, i), nodes);
}

static void index_scene(const EditSearch *search, const Scene *scene, GHashTable *nodes)
{
    index_tree(search, scene->written, nodes);
    for (guint i = 0; i < scene->templates->len; i++)
        index_tree(search, scene->templates->pdata[i], nodes);
}

Edits *edits_between(const Scene *before, const Scene *fresh)
{
    g_autoptr(GHashTable) edits =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) old_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fresh_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(SceneCompare) comparer = scene_compare_create();
    g_autoptr(GHashTable) rule_targets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unchanged = g_hash_table_new(NULL, NULL);
    EditSearch search = {edits, old_nodes, fresh_nodes, comparer, rule_targets, unchanged};
    bool is_general = find_unmatched_rules(&search, fresh->written, before->written);
    is_general |= find_unmatched_rules(&search, before->written, fresh->written);
    if (is_general)
        add_edit(&search, fresh->written,
                 &(Edit){EDIT_OUTLINE, TRANSFORM_IDENTITY, scene_picture_box(fresh)});
    find_unchanged_maps(&search, before->written, fresh->written);
    index_scene(&search, before, old_nodes);
    index_scene(&search, fresh, fresh_nodes);

    /* The root is passed over, or a new variable would light up the whole level. */
    for (size_t i = 0; i < node_child_count(fresh->written); i++)
        find_changed(&search, node_child(fresh->written, i), false);
    for (guint i = 0; i < fresh->templates->len; i++)
        find_changed(&search, fresh->templates->pdata[i], false);
    find_gone(&search, before->written, NULL, TRANSFORM_IDENTITY);
    for (guint i = 0; i < before->templates->len; i++)
        find_gone(&search, before->templates->pdata[i], NULL, TRANSFORM_IDENTITY);
    if (g_hash_table_size(edits) == 0)
        return NULL;
    return g_memdup2(&(Edits){g_steal_pointer(&edits)}, sizeof(Edits));
}

void edits_free(Edits *edits)
{
    g_hash_table_unref(edits->by_identity);
    g_free(edits);
}

const GArray *edits_on(const Edits *edits, const Node *node)
{
    return node->identity ? g_hash_table_lookup(edits->by_identity, node->identity) : NULL;
}
