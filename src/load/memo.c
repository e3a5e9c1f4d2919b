#include "load/memo.h"

#include "base/limits.h"

/* What counts towards a level's limits, apart from the files, which the cache counts. */
typedef struct {
    int64_t bytes, pixels, nodes, cells, text_bytes;
} Cost;

/* A shared memo that another used, after that many of its own files. */
typedef struct {
    Memo *memo;
    guint files_before;
} Inner;

struct Memo {
    char *key;
    void *result;
    Node *tree;      /* the result, if it is nodes */
    GPtrArray *maps; /* of the tree's tile layers */
    Store *store;
    Place start;

    GArray *files;   /* of AssetUse */
    GArray *inners;  /* of Inner */
    GPtrArray *read; /* for Load.read */
    Faults *faults;  /* NULL if it has none */
    Cost cost;       /* without that of its inners */
    const char *extensions;

    bool serves_later_loads;
    uint64_t current_in, counted_in; /* rounds of the cache */
};

static void memo_unref(void *memo);

static void memo_release(void *data)
{
    Memo *memo = data;
    g_clear_pointer(&memo->tree, node_free);
    g_ptr_array_unref(memo->maps);
    store_free(memo->store);
    for (guint i = 0; i < memo->inners->len; i++)
        memo_unref(g_array_index(memo->inners, Inner, i).memo);
    g_array_unref(memo->inners);
    g_array_unref(memo->files);
    g_ptr_array_unref(memo->read);
    faults_free(memo->faults);
    g_free(memo->key);
}

static void memo_unref(void *memo)
{
    g_atomic_rc_box_release_full(memo, memo_release);
}

static Cost cost_add(Cost a, Cost b, int sign)
{
    return (Cost){a.bytes + sign * b.bytes, a.pixels + sign * b.pixels, a.nodes + sign * b.nodes,
                  a.cells + sign * b.cells, a.text_bytes + sign * b.text_bytes};
}

static Cost cost_so_far(const Loader *loader)
{
    const LoadBudget *all = asset_cache_budget(loader->assets);
    LoadBudget files = asset_cache_taken_by_files(loader->assets);
    return (Cost){all->bytes - files.bytes, all->pixels - files.pixels, loader->node_count,
                  loader->cell_count, loader->text_bytes};
}

static bool is_past_limit(const Loader *loader)
{
    const LoadBudget *taken = asset_cache_budget(loader->assets);
    return taken->bytes > LIMIT_LEVEL_BYTES || taken->pixels > LIMIT_LEVEL_PIXELS ||
           loader->node_count > LIMIT_NODES || loader->cell_count > LIMIT_LEVEL_CELLS ||
           loader->text_bytes > LIMIT_LEVEL_TEXT_BYTES;
}

void memo_note_file(Memo *memo, const char *path, bool was_read)
{
    if (memo && was_read)
        g_ptr_array_add(memo->read, (void *)path);
    else if (memo)
        memo->serves_later_loads = false;
}

static void note_map(Node *node, void *context)
{
    GPtrArray *maps = context;
    if (node->kind == NODE_TILE_LAYER &&
        (maps->len == 0 || maps->pdata[maps->len - 1] != node->tile_layer.map))
        g_ptr_array_add(maps, (void *)node->tile_layer.map);
}

/* A driver can add tiles to a map, which is then no longer what its file says. */
static bool has_altered_map(const Memo *memo)
{
    bool is_altered = false;
    for (guint i = 0; i < memo->maps->len; i++)
        is_altered |= ((const Map *)memo->maps->pdata[i])->is_altered;
    return is_altered;
}

/* Asks for the files in the order in which reading did, and stops at the first that has changed.
 * Reading again would ask for just those first, so the level's hash comes out the same. */
static bool is_current(void *assets, void *thing)
{
    Memo *memo = thing;
    if (memo->current_in == asset_cache_round(assets))
        return true;
    if (!memo->serves_later_loads || has_altered_map(memo))
        return false;
    for (guint file = 0, next = 0;; file++) {
        for (; next < memo->inners->len; next++) {
            const Inner *inner = &g_array_index(memo->inners, Inner, next);
            if (inner->files_before > file)
                break;
            if (kept_table_find(asset_cache_kept(assets), inner->memo->key, is_current, assets) !=
                inner->memo)
                return false;
        }
        if (file == memo->files->len)
            break;
        if (!asset_cache_is_unchanged(assets, &g_array_index(memo->files, AssetUse, file)))
            return false;
    }
    memo->current_in = asset_cache_round(assets);
    return true;
}

/* Counts all that reading it did. */
static void count(Loader *loader, Memo *memo)
{
    uint64_t round = asset_cache_round(loader->assets);
    memo->counted_in = round;
    loader->has_used_memo = true;
    for (guint i = 0; i < memo->files->len; i++)
        asset_cache_charge_again(loader->assets, &g_array_index(memo->files, AssetUse, i));
    for (guint i = 0; i < memo->read->len; i++)
        g_hash_table_add(loader->load->read, memo->read->pdata[i]);
    for (guint i = 0; i < memo->inners->len; i++) {
        Memo *inner = g_array_index(memo->inners, Inner, i).memo;
        if (inner->counted_in != round)
            count(loader, inner);
    }
    LoadBudget *taken = asset_cache_budget(loader->assets);
    taken->bytes += memo->cost.bytes;
    taken->pixels += memo->cost.pixels;
    loader->node_count += memo->cost.nodes;
    loader->cell_count += memo->cost.cells;
    loader->text_bytes += memo->cost.text_bytes;
}

/* Runs the reader with a store, a list of faults and a list of files of the memo's own. */
static void run_reader(Loader *loader, Memo *memo, MemoReader read, const void *context)
{
    Loader outer = *loader;
    Store *outer_store = loader->scene->store;
    g_autoptr(GHashTable) held_images = g_hash_table_new(NULL, NULL);
    loader->memo = memo;
    loader->faults = memo->faults;
    loader->held_images = held_images;
    loader->scene->store = memo->store;
    GArray *outer_files = asset_cache_trace(loader->assets, memo->files);
    Cost before = cost_so_far(loader);

    memo->result = read(loader, context);

    memo->cost = cost_add(memo->cost, cost_add(cost_so_far(loader), before, -1), 1);
    asset_cache_trace(loader->assets, outer_files);
    loader->scene->store = outer_store;
    loader->held_images = outer.held_images;
    loader->faults = outer.faults;
    loader->memo = outer.memo;
}

static Memo *create(Loader *loader, const char *key, MemoReader read, const void *context)
{
    Memo *memo = g_atomic_rc_box_new0(Memo);
    memo->key = g_strdup(key);
    memo->maps = g_ptr_array_new();
    memo->store = store_create();
    memo->files = g_array_new(FALSE, FALSE, sizeof(AssetUse));
    memo->inners = g_array_new(FALSE, FALSE, sizeof(Inner));
    memo->read = g_ptr_array_new();
    memo->faults = faults_create();
    memo->serves_later_loads = true;
    memo->current_in = memo->counted_in = asset_cache_round(loader->assets);
    run_reader(loader, memo, read, context);

    memo->extensions = loader->extensions;
    memo->serves_later_loads &= !is_past_limit(loader);
    for (guint i = 0; i < memo->files->len; i++) /* the search for a missing one is not traced */
        memo->serves_later_loads &= !g_array_index(memo->files, AssetUse, i).has_failed;
    if (faults_count(memo->faults) == 0)
        g_clear_pointer(&memo->faults, faults_free);
    return memo;
}

static void keep(const Loader *loader, Memo *memo)
{
    kept_table_add(asset_cache_kept(loader->assets), memo->key, g_atomic_rc_box_acquire(memo),
                   memo_unref);
}

/* Hands the caller's reference to the scene. */
static void use(Loader *loader, Memo *memo)
{
    scene_own(loader->scene, memo, memo_unref);
    if (memo->faults)
        faults_add_all(loader->faults, memo->faults);
    loader->extensions = memo->extensions;
}

/* Once the list of faults is full, readers skip slow work. A memo's own list would hide that. */
static bool is_hopeless(const Loader *loader)
{
    return faults_count_of(loader->faults, SEVERITY_ERROR) > LIMIT_FAULTS || is_past_limit(loader);
}

void *memo_read_shared(Loader *loader, const char *key, MemoReader read, const void *context)
{
    g_autofree char *whole_key =
        g_strdup_printf("%d %d %s", loader->load->documents != NULL, loader->map_image_depth, key);
    Cost before = cost_so_far(loader);
    Memo *memo =
        kept_table_find(asset_cache_kept(loader->assets), whole_key, is_current, loader->assets);
    if (!memo && is_hopeless(loader))
        return read(loader, context);
    if (!memo) {
        memo = create(loader, whole_key, read, context);
        memo->serves_later_loads &= !loader->load->documents; /* it does not list those again */
        keep(loader, memo);
    } else {
        g_atomic_rc_box_acquire(memo);
        if (memo->counted_in != asset_cache_round(loader->assets))
            count(loader, memo);
    }
    use(loader, memo);

    Memo *outer = loader->memo;
    if (outer) {
        Inner inner = {g_atomic_rc_box_acquire(memo), outer->files->len};
        g_array_append_val(outer->inners, inner);
        outer->cost = cost_add(outer->cost, cost_add(cost_so_far(loader), before, -1), -1);
        outer->serves_later_loads &= memo->serves_later_loads;
    }
    /* Its faults are the one thing that is copied for each use. */
    for (size_t i = 0; memo->faults && i < faults_count(memo->faults); i++)
        loader_count_copied(loader, (size_t)LOAD_BUDGET_ELEMENT_BYTES *
                                        faults_get(memo->faults, i)->subjects->len);
    return memo->result;
}

typedef struct {
    Scene *scene;
    Place from, to;
} Move;

/* The copy borrows all else from the memo's map. */
static const Map *with_neighbours_moved(const Map *map, const Move *move)
{
    GArray *neighbours = scene_array(move->scene, sizeof(Neighbour));
    g_array_append_vals(neighbours, map->neighbours->data, map->neighbours->len);
    for (guint i = 0; i < neighbours->len; i++)
        place_move(&g_array_index(neighbours, Neighbour, i).place, move->from, move->to);
    Map *copy = scene_copy(move->scene, map, sizeof *map);
    copy->neighbours = neighbours;
    return copy;
}

static void move_node(Node *node, void *context)
{
    const Move *move = context;
    place_move(&node->place, move->from, move->to);
    if (node->kind == NODE_MAP && node->map->neighbours && node->map->neighbours->len > 0)
        node->map = with_neighbours_moved(node->map, move);
    if (!node->properties || node->properties->len == 0)
        return;
    GArray *properties = scene_array(move->scene, sizeof(Property));
    g_array_append_vals(properties, node->properties->data, node->properties->len);
    for (guint i = 0; i < properties->len; i++)
        place_move(&g_array_index(properties, Property, i).place, move->from, move->to);
    node->properties = properties;
}

Node *memo_read_node(Loader *loader, const char *key, Place start, MemoReader read,
                     const void *context)
{
    if (!asset_cache_expects_reloads(loader->assets) || loader->load->documents || loader->memo ||
        is_hopeless(loader))
        return read(loader, context);
    Memo *memo = kept_table_find(asset_cache_kept(loader->assets), key, is_current, loader->assets);
    /* A fault's place is also in its words, so it cannot be moved. */
    if (memo && (!memo->faults || place_equal(&memo->start, &start))) {
        count(loader, g_atomic_rc_box_acquire(memo));
    } else {
        memo = create(loader, key, read, context);
        memo->tree = memo->result;
        memo->start = start;
        if (memo->tree)
            node_visit(memo->tree, note_map, memo->maps);
        if (memo->serves_later_loads) /* or else the earlier one may serve when a file is back */
            keep(loader, memo);
    }
    use(loader, memo);
    Node *node = memo->tree ? node_copy(memo->tree, false) : NULL;
    if (node && !place_equal(&memo->start, &start))
        node_visit(node, move_node, &(Move){loader->scene, memo->start, start});
    return node;
}

bool memos_forget_if_past_limit(const Loader *loader)
{
    if (!loader->has_used_memo || !is_past_limit(loader))
        return false;
    kept_table_clear(asset_cache_kept(loader->assets));
    return true;
}
